import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dataOf, type Api, type Schemas } from '@holdout/client';
import { bundleNames } from '@holdout/formats';
import { choose, type BoardOptions } from '../choose.js';
import { isFile } from '../is-file.js';
import { packSubmission } from '../pack.js';
import { multipart, type OnProgress } from './multipart.js';
import { retrying, untilFinal } from './retry.js';

/** What an entry may declare, under the names of the form's fields. */
const DECLARED = [
  'parameters',
  'pretrainingTokens',
  'steps',
  'flops',
  'paperUrl',
  'codeUrl',
  'preprocessingOnTrainOnly',
  'testSetGuidedChoices',
] as const satisfies (keyof Schemas['Declared'])[];

export interface EntryOptions
  extends BoardOptions, Partial<Record<(typeof DECLARED)[number], string>> {
  name: string;
  private?: boolean;
}

/** Packs and uploads the paths, and returns the submission as the server took it. */
export async function sendSubmission(
  api: Api,
  slug: string,
  paths: string[],
  options: EntryOptions,
  onProgress?: OnProgress,
): Promise<Schemas['Submission']> {
  const path = { slug };
  const benchmark = await dataOf(api.GET('/api/v1/benchmarks/{slug}', { params: { path } }));
  const phase = choose('phase', benchmark.phases, options);
  const track = choose('track', benchmark.tracks, options);
  const inTrack = phase.tasks.filter(({ name }) => track.tasks.includes(name));
  const others = phase.tasks.filter((task) => !inTrack.includes(task));

  const directory = await mkdtemp(join(tmpdir(), 'holdout-'));
  try {
    // Files go unopened, so that the server's limits decide and not our defaults.
    const uploads = paths.every(isFile)
      ? bundleNames(paths).map((name, at) => ({ name, path: paths[at] }))
      : (await packSubmission(paths, inTrack, phase.seeds, directory, others)).uploads;
    const fields: Record<string, string> = {
      name: options.name,
      private: String(options.private ?? false),
    };
    for (const key of DECLARED) if (options[key] !== undefined) fields[key] = options[key];
    const params = {
      path,
      query: { phase: phase.name, track: track.name },
      header: { 'Idempotency-Key': randomUUID() },
    };
    return await retrying(async () => {
      const body = await multipart(fields, uploads, onProgress);
      return dataOf(api.POST('/api/v1/benchmarks/{slug}/submissions', { params, ...body }));
    });
  } finally {
    await rm(directory, { recursive: true });
  }
}

export function finalSubmission(
  api: Api,
  submission: Schemas['Submission'],
): Promise<Schemas['Submission']> {
  const path = { id: submission.id };
  return untilFinal(submission, (query) =>
    dataOf(api.GET('/api/v1/submissions/{id}', { params: { path, query } })),
  );
}
