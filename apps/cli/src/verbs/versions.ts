import { setTimeout as sleep } from 'node:timers/promises';
import { ApiProblem, dataOf, type Query, type Schemas } from '@holdout/client';
import { counted, describeProblem, decimalsFor, formatScore, printable } from '@holdout/formats';
import { progress, report, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { listing } from '../render/table.js';

const VERSIONS = '/api/v1/benchmarks/{slug}/versions';
const LOOK_EVERY_MS = 1000;

type PhaseOptions = ReportOptions & { phase?: string };

const load = (slug: string, phase?: string): Promise<Schemas['VersionList']> =>
  dataOf(connect().GET(VERSIONS, { params: { path: { slug }, query: { phase } } }));

function render({ versions }: Schemas['VersionList']): string {
  const rows = versions.map(({ version, isLive, createdAt, scored, waiting, unfit, leftOut }) => [
    `${version}${isLive ? ' (live)' : ''}`,
    createdAt,
    ...[scored, waiting, unfit, leftOut].map(String),
  ]);
  return listing(['Version', 'Pushed', 'Scored', 'Waiting', 'Unfit', 'Left out'], rows);
}

async function untilRescored(slug: string, version: number, phase?: string): Promise<void> {
  for (let shown = 0; ; await sleep(LOOK_EVERY_MS)) {
    const found = (await load(slug, phase)).versions.find((one) => one.version === version);
    if (!found?.waiting) return;
    const done = found.scored + found.unfit;
    if (found.waiting !== shown)
      progress(`Rescored ${counted(done)} of ${counted(done + found.waiting)}.`);
    shown = found.waiting;
  }
}

export async function list(slug: string, options: PhaseOptions): Promise<void> {
  report(options, await load(slug, options.phase), render);
}

export async function preview(
  slug: string,
  version: number,
  { json, ...query }: ReportOptions & Query<'previewVersion'>,
): Promise<void> {
  await untilRescored(slug, version, query.phase);
  const params = { path: { slug, version }, query };
  report(
    { json },
    await dataOf(connect().GET(`${VERSIONS}/{version}/preview`, { params })),
    renderPreview,
  );
}

function renderPreview({
  from,
  to,
  track,
  basis,
  sealed,
  entries,
  unfit,
}: Schemas['Preview']): string {
  const rows = entries.map(({ name, team, before, after }) => [
    name,
    team,
    `${before?.rank ?? '-'} -> ${after?.rank ?? '-'}`,
    `${formatScore(before?.median, decimalsFor(basis))} -> ${formatScore(after?.median, decimalsFor(basis))}`,
  ]);
  return [
    `Track ${track}, from version ${from} to ${to}:`,
    sealed
      ? 'The ranks are sealed. Add --sealed to see them.'
      : listing(['Entry', 'Team', 'Rank', 'Median'], rows),
    ...unfit.map(({ name, submissionId, problems }) =>
      printable(
        `No longer fits: ${name} (${submissionId}). ${problems.slice(0, 1).map(describeProblem).join()}`,
      ),
    ),
  ].join('\n');
}

export async function makeLive(
  slug: string,
  version: number,
  options: PhaseOptions,
): Promise<void> {
  const { phase } = options;
  await untilRescored(slug, version, phase);
  try {
    const params = { path: { slug, version }, query: { phase } };
    report(
      options,
      await dataOf(connect().POST(`${VERSIONS}/{version}/switch`, { params })),
      render,
    );
  } catch (error) {
    // An entry may have arrived in between.
    if (error instanceof ApiProblem && error.document.code === 'rescoring')
      return makeLive(slug, version, options);
    throw error;
  }
}
