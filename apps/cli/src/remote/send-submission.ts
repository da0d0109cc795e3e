import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ReadingOptions } from '@holdout/benchmark';
import { dataOf, type Api, type Schemas } from '@holdout/client';
import { bundleNames, printable } from '@holdout/formats';
import { isFile } from '../local/is-file.js';
import { packForTracks, packSubmission, type Upload } from '../local/pack.js';
import { choose, type BoardOptions } from '../terminal/choose.js';
import type { OnProgress } from '../terminal/progress-bar.js';
import { answerParts } from './answers.js';
import { findPhase } from './find-phase.js';
import { multipart, type StreamedBody } from './multipart.js';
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
  extends BoardOptions, ReadingOptions, Partial<Record<(typeof FIELDS)[number], string | boolean>> {
  name: string;
  baseline?: boolean;
  field?: string[];
}

/** Packs and uploads the paths, and returns the submission as the server took it. */
export async function sendSubmission(
  api: Api,
  slug: string,
  paths: string[],
  options: EntryOptions,
  onProgress?: OnProgress,
): Promise<Schemas['Submission']> {
  const { phase, fields } = await findPhase(api, slug, options);
  const track = choose('track', phase.tracks, options);
  const inTrack = phase.tasks.filter(({ name }) => track.tasks.includes(name));
  const others = phase.tasks.filter((task) => !inTrack.includes(task));
  const params = paramsOf(slug, options, { track: track.name });
  return upload(paths, formOf(options, fields), onProgress, {
    pack: async (directory) =>
      (await packSubmission(paths, inTrack, phase.seeds, directory, others)).uploads,
    post: (body) => dataOf(api.POST('/api/v1/benchmarks/{slug}/submissions', { params, ...body })),
  });
}

/** As `sendSubmission`, with a submission for each track whose tasks the files name. */
export async function sendToAllTracks(
  api: Api,
  slug: string,
  paths: string[],
  options: EntryOptions,
  onProgress?: OnProgress,
): Promise<Schemas['TrackSubmissions']> {
  const { phase, fields } = await findPhase(api, slug, options);
  const params = paramsOf(slug, options, {});
  let unsent: string[] = [];
  const reply = await upload(paths, formOf(options, fields), onProgress, {
    pack: async (directory) => {
      const { uploads, ignored } = await packForTracks(paths, phase, directory);
      unsent = ignored.map(printable);
      return uploads;
    },
    post: (body) =>
      dataOf(api.POST('/api/v1/benchmarks/{slug}/submissions/all-tracks', { params, ...body })),
  });
  return { ...reply, ignored: [...new Set([...unsent, ...reply.ignored])] };
}

function formOf(options: EntryOptions, asked?: Schemas['Field'][]): Record<string, string> {
  const form: Record<string, string> = { name: options.name, ...answerParts(asked, options) };
  for (const key of FIELDS) if (options[key] !== undefined) form[key] = String(options[key]);
  const { column } = options;
  if (typeof column === 'object') {
    for (const [task, name] of Object.entries(column)) form[`column.${task}`] = String(name);
  } else if (column !== undefined) {
    form.column = String(column);
  }
  return form;
}

function paramsOf<More>(
  slug: string,
  { phase, baseline }: EntryOptions,
  more: More,
): {
  path: { slug: string };
  query: { phase?: string; baseline?: 'true' } & More;
  header: { 'Idempotency-Key': string };
} {
  // Send the phase as the user gave it: only the server knows which are still open to the team.
  const query = { phase, ...more, baseline: baseline ? ('true' as const) : undefined };
  return { path: { slug }, query, header: { 'Idempotency-Key': randomUUID() } };
}

/** `pack` makes the files to send where a path is a folder. `post` may be called again. */
async function upload<Reply>(
  paths: string[],
  fields: Record<string, string>,
  onProgress: OnProgress | undefined,
  {
    pack,
    post,
  }: {
    pack: (directory: string) => Promise<Upload[]>;
    post: (body: StreamedBody) => Promise<Reply>;
  },
): Promise<Reply> {
  const directory = await mkdtemp(join(tmpdir(), 'holdout-'));
  try {
    // Upload files without opening them, so that the server's limits apply and not our defaults.
    const uploads = paths.every(isFile)
      ? bundleNames(paths).map((name, at) => ({ name, path: paths[at] }))
      : await pack(directory);
    return await retrying(async () => post(await multipart(fields, uploads, onProgress)));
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
