import { auditPaths, goldPaths, pagePaths, programPaths } from '@holdout/benchmark';
import { dataOf, type Api, type Query, type Schemas } from '@holdout/client';
import type { LocalBenchmark } from '../local/benchmark.js';
import { isFile, isFolder } from '../local/is-file.js';
import type { OnProgress } from '../terminal/progress-bar.js';
import { multipart } from './multipart.js';
import { untilFinal } from './retry.js';

/** Uploads a benchmark and waits for its import. */
export async function pushBenchmark(
  api: Api,
  { text, definition, locate, open }: LocalBenchmark,
  query: Query<'pushBenchmark'> = {},
  onProgress?: OnProgress,
): Promise<Schemas['Import']> {
  // Skip audit files that are missing: the server warns of them and accepts the push.
  const forAudit = auditPaths(definition).filter((path) => isFile(locate(path)));
  const paths = new Set([
    ...goldPaths(definition),
    ...programPaths(definition),
    ...definition.downloads,
    ...pagePaths(definition),
    ...forAudit,
  ]);
  const files = await Promise.all(
    [...paths].map(async (path) => ({
      name: encodeURIComponent(path),
      ...(isFolder(locate(path)) ? { bytes: await open(path).read() } : { path: locate(path) }),
    })),
  );
  const accepted = await dataOf(
    api.POST('/api/v1/benchmarks/{slug}/imports', {
      params: { path: { slug: definition.slug }, query },
      ...(await multipart({ definition: text }, files, onProgress)),
    }),
  );
  return finalImport(api, accepted);
}

/** Pushes what a dry run checked, with no second upload. */
export async function confirmPush(api: Api, { id }: Schemas['Import']): Promise<Schemas['Import']> {
  const call = api.POST('/api/v1/imports/{id}/confirmation', { params: { path: { id } } });
  return finalImport(api, await dataOf(call));
}

function finalImport(api: Api, accepted: Schemas['Import']): Promise<Schemas['Import']> {
  return untilFinal(accepted, (query) =>
    dataOf(api.GET('/api/v1/imports/{id}', { params: { path: { id: accepted.id }, query } })),
  );
}
