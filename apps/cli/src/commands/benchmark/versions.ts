import { setTimeout as sleep } from 'node:timers/promises';
import { ApiProblem, dataOf, type Query, type Schemas } from '@holdout/client';
import { counted, describeProblem, formatScore, printable } from '@holdout/formats';
import { askingFirst } from '../../remote/ask-first.js';
import { connect } from '../../remote/connect.js';
import type { ConfirmOptions } from '../../terminal/confirm.js';
import { progress, report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems, withWarnings } from '../../terminal/problems.js';
import { listing } from '../../terminal/table.js';

const VERSIONS = '/api/v1/benchmarks/{slug}/versions';
const LOOK_EVERY_MS = 1000;

type PhaseOptions = ReportOptions & { phase?: string };

const load = (slug: string, phase?: string): Promise<Schemas['VersionList']> =>
  dataOf(connect().GET(VERSIONS, { params: { path: { slug }, query: { phase } } }));

function render({ versions, warnings }: Schemas['VersionList']): string {
  const rows = versions.map(({ version, isLive, createdAt, scored, waiting, unfit, leftOut }) => [
    `${version}${isLive ? ' (live)' : ''}`,
    createdAt,
    ...[scored, waiting, unfit, leftOut].map(String),
  ]);
  const header = ['Version', 'Pushed', 'Scored', 'Waiting', 'Unfit', 'Left out'];
  return withWarnings({ warnings }, listing(header, rows));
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

function renderPreview(preview: Schemas['Preview']): string {
  const { from, to, sealed, tracks, unfit, problems } = preview;
  const boards = tracks.map(({ track, entries, precision }) => {
    const rows = entries.map(({ name, team, before, after }) => [
      name,
      team,
      `${before?.rank ?? '-'} -> ${after?.rank ?? '-'}`,
      `${formatScore(before?.median, precision.before)} -> ${formatScore(after?.median, precision.after)}`,
    ]);
    const grid =
      rows.length > 0 ? listing(['Entry', 'Team', 'Rank', 'Median'], rows) : 'No entries.';
    const moves = sealed ? 'The ranks are sealed. Add --sealed to see them.' : grid;
    return `Track ${track}, from version ${from} to ${to}:\n${moves}`;
  });
  const notes = [
    ...unfit.map(({ name, submissionId, problems }) =>
      printable(
        `No longer fits: ${name} (${submissionId}). ${problems.slice(0, 1).map(describeProblem).join()}`,
      ),
    ),
    ...renderProblems(preview),
    ...(problems.length > 0 ? ['A switch to this version would be refused.'] : []),
  ];
  return [...boards, notes.join('\n')].filter(Boolean).join('\n\n');
}

export async function makeLive(
  slug: string,
  version: number,
  options: PhaseOptions & ConfirmOptions,
): Promise<void> {
  const { phase } = options;
  await untilRescored(slug, version, phase);
  try {
    const params = { path: { slug, version }, query: { phase } };
    report(
      options,
      await askingFirst(options, (api) =>
        dataOf(api.POST(`${VERSIONS}/{version}/switch`, { params })),
      ),
      render,
    );
  } catch (error) {
    // A new entry may have arrived since the rescoring ended, so wait again.
    if (error instanceof ApiProblem && error.document.code === 'rescoring')
      return makeLive(slug, version, options);
    throw error;
  }
}
