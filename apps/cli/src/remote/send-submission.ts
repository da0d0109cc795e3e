import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dataOf, type Api, type Schemas } from '@holdout/client';
import { bundleNames } from '@holdout/formats';
import type { BoardOptions } from '../choose.js';
import { isFile } from '../is-file.js';
import { packSubmission } from '../pack.js';
import { findTrack } from './find-track.js';
import { multipart, type OnProgress } from './multipart.js';
import { retrying, untilFinal } from './retry.js';

/** The options that go to the server as fields of the same name. */
const FIELDS = [
  'private',
  'description',
  'anonymous',
  'anonymousUntil',
  'parameters',
  'pretrainingTokens',
  'steps',
  'flops',
  'trainingCutoff',
  'paperUrl',
  'codeUrl',
  'preprocessingOnTrainOnly',
  'testSetGuidedChoices',
] as const;

export interface EntryOptions
  extends BoardOptions, Partial<Record<(typeof FIELDS)[number], string | boolean>> {
  name: string;
  baseline?: boolean;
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
  const { phase, track } = await findTrack(api, slug, options);
  const inTrack = phase.tasks.filter(({ name }) => track.tasks.includes(name));
  const others = phase.tasks.filter((task) => !inTrack.includes(task));

  const directory = await mkdtemp(join(tmpdir(), 'holdout-'));
  try {
    // Files go unopened, so that the server's limits decide and not our defaults.
    const uploads = paths.every(isFile)
      ? bundleNames(paths).map((name, at) => ({ name, path: paths[at] }))
      : (await packSubmission(paths, inTrack, phase.seeds, directory, others)).uploads;
    const fields: Record<string, string> = { name: options.name };
    for (const key of FIELDS) if (options[key] !== undefined) fields[key] = String(options[key]);
    const params = {
      path,
      query: {
        // As the user gave it: only the server knows whether another phase is still open to the team.
        phase: options.phase,
        track: track.name,
        baseline: options.baseline ? ('true' as const) : undefined,
      },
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
