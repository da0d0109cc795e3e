import { auditPaths, goldPaths } from '@holdout/benchmark';
import { dataOf, type Api, type Schemas } from '@holdout/client';
import { isFile } from '../is-file.js';
import type { LocalBenchmark } from '../local-benchmark.js';
import { multipart, type OnProgress } from './multipart.js';
import { untilFinal } from './retry.js';

/** Uploads a benchmark and waits for its import. */
export async function pushBenchmark(
  api: Api,
  { text, definition, locate }: LocalBenchmark,
  onProgress?: OnProgress,
): Promise<Schemas['Import']> {
  // The server warns of one that is lacking, and the push goes ahead.
  const forAudit = auditPaths(definition).filter((path) => isFile(locate(path)));
  const paths = new Set([...goldPaths(definition), ...definition.downloads, ...forAudit]);
  const files = [...paths].map((path) => ({
    name: encodeURIComponent(path),
    path: locate(path),
  }));
  const accepted = await dataOf(
    api.POST('/api/v1/benchmarks/{slug}/imports', {
      params: { path: { slug: definition.slug } },
      ...(await multipart({ definition: text }, files, onProgress)),
    }),
  );
  return untilFinal(accepted, (query) =>
    dataOf(api.GET('/api/v1/imports/{id}', { params: { path: { id: accepted.id }, query } })),
  );
}
