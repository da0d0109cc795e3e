import { dataOf, type Query, type Schemas } from '@holdout/client';
import {
  type TableFormat,
  counted,
  type Digits,
  describeRounding,
  digitsOf,
  formatGap,
  describeSlice,
  formatScore,
  hasInterval,
  printable,
} from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { marked, markedInterval, unreliableNotes } from '../../terminal/intervals.js';
import { report, type ReportOptions } from '../../terminal/output.js';
import { renderSliceList } from '../../terminal/slices.js';
import { ONE_RUN, table } from '../../terminal/table.js';
import { printOverview } from './overview.js';

type Options = ReportOptions &
  Query<'getLeaderboard'> & { format?: TableFormat | 'json'; slices?: boolean };

export function run(
  slug: string,
  { overview, ...options }: Options & { overview?: true },
): Promise<void> {
  return overview ? printOverview(slug, options) : printBoard(slug, options);
}

async function printBoard(
  slug: string,
  { json, format, slices, ...query }: Options,
): Promise<void> {
  const api = connect();
  const path = { slug };
  if (slices) {
    const params = { path, query };
    const list = await dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard/slices', { params }));
    report({ json }, list, renderSliceList);
  } else if (format) {
    const file = api.GET('/api/v1/benchmarks/{slug}/leaderboard/export', {
      params: { path, query: { ...query, format } },
      parseAs: 'text',
    });
    process.stdout.write(await dataOf(file));
  } else {
    const params = { path, query };
    const board = await dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard', { params }));
    report({ json }, board, () => renderBoard(board, query));
  }
}

/** A `frontier` adds a column with what the entries declare of it. */
function renderBoard(
  {
    phase,
    track,
    version,
    basis,
    precision,
    provisional,
    sealed,
    withheld,
    inputsPublished,
    total,
    entries,
    resolution,
    fields = [],
    slice,
  }: Schemas['Leaderboard'],
  { frontier: budget, field: filter }: Query<'getLeaderboard'>,
): string {
  if (withheld) {
    return `The board of the phase ${phase} is withheld until another phase, which seals the same labels, is revealed.`;
  }
  if (sealed) return `The board of the phase ${phase} is sealed until a reveal.`;
  if (total === 0) return filter ? 'No entry matches.' : 'No entries yet.';
  const names = [...new Set(entries.flatMap(({ tasks }) => Object.keys(tasks)))];
  const tasks = names.length > 1 ? names : [];
  const ofSlice = digitsOf(precision, slice?.task);
  const taskScores = (
    entry: Pick<Schemas['Entry'], 'tasks'>,
  ): (Schemas['Entry']['score'] | undefined)[] => tasks.map((task) => entry.tasks[task]?.score);
  const rows = entries.map(({ rankRange, score, sliceScore, ...entry }) => [
    String(entry.rank),
    [...new Set(rankRange)].join('-'),
    entry.trainedAfterInputs ? `${entry.name} †` : entry.name,
    entry.team.name,
    ...(sliceScore
      ? [formatScore(sliceScore.median, ofSlice), markedInterval(sliceScore, ofSlice)]
      : []),
    formatScore(score.median, precision),
    markedInterval(score, precision),
    formatScore(score.mean, precision),
    ...taskScores(entry).map((own, at) =>
      marked(own, formatScore(own?.median, digitsOf(precision, tasks[at]))),
    ),
    String(entry.teamSubmissions ?? ''),
    ...(budget ? [Number(entry.declared[budget]).toExponential(2)] : []),
    ...fields.map(({ name }) => entry.fields?.[name] ?? ''),
  ]);
  const header = [
    'Rank',
    'Range',
    'Entry',
    'Team',
    ...(slice ? [`${slice.column}=${slice.value}`, '95% interval', 'Overall'] : ['Median']),
    '95% interval',
    'Mean',
    ...tasks,
  ];
  const notes = [
    slice && printable(`Ranked by the median on ${describeSlice(slice)}.`),
    (phase !== 'main' || track !== 'main' || version > 1) &&
      `Phase ${phase}, track ${track}, test set version ${version}.`,
    provisional &&
      `Provisional: these are scores on the public part${precision.rounding ? `, ${describeRounding(precision.rounding)}` : ''}.`,
    filter && fields.length > 0 && 'Ranks are those of the whole board.',
    basis === 'private' && 'These are scores on the private part.',
    entries.length < total &&
      `${counted(entries.length)} of ${counted(total)} shown. See --limit and --offset.`,
    entries.some(
      ({ score, sliceScore, rankRange }) => !hasInterval(sliceScore ?? score) && !rankRange,
    ) && 'A score without an interval has no rank range, and a gap to it may be luck.',
    entries.some(({ score }) => hasInterval(score) && !score.seedVarianceIncluded) && ONE_RUN,
    entries.some((entry) => Object.values(entry.tasks).some((task) => task.selfReported)) &&
      'Language-modelling scores are self-reported.',
    entries.some(({ trainedAfterInputs }) => trainedAfterInputs) &&
      `† Its training cut-off is after ${inputsPublished}, when the test inputs were published.`,
    ...unreliableNotes(entries.flatMap((one) => [one.sliceScore, one.score, ...taskScores(one)])),
    resolution && describeResolution(resolution, precision),
  ].filter(Boolean);
  header.push('Tries', ...(budget ? [budget] : []));
  const grid = table(
    [[...header, ...fields.map(({ name }) => name)], ...rows],
    (at) => at === 2 || at === 3 || at >= header.length,
  );
  return [grid, notes.join('\n')].join('\n\n').trimEnd();
}

function describeResolution(resolution: Schemas['Resolution'], digits: Digits): string {
  const { saturated, topUnresolved, nearCeiling, detectableGap } = resolution;
  return [
    saturated && 'This benchmark is saturated.',
    topUnresolved && 'The first and fifth teams are not distinguishable.',
    nearCeiling && "The leader's interval reaches the ceiling.",
    detectableGap &&
      `Gaps below about ${formatGap(detectableGap, digits)} are not distinguishable.`,
  ]
    .filter(Boolean)
    .join(' ');
}
