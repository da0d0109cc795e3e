import { dataOf, type Query, type Schemas } from '@holdout/client';
import {
  type TableFormat,
  asOfNote,
  counted,
  countsReveals,
  minuteInUtc,
  TEAM_REVEALS_NOTE,
  describeDetectableGap,
  describeRounding,
  digitsOf,
  describeSlice,
  formatScore,
  hasInterval,
  leadScore,
  printable,
  rankedFirst,
  scoreIn,
  type ScoredSystem,
  ROUNDING_ONLY_SLOWS,
  roundingNote,
  UNROUNDED_NOTE,
} from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { marked, markedInterval, unreliableNotes } from '../../terminal/intervals.js';
import { report, type ReportOptions } from '../../terminal/output.js';
import { renderSliceList } from '../../terminal/slices.js';
import { ONE_RUN, table } from '../../terminal/table.js';
import { printOverview } from './overview.js';

type Score = Schemas['Entry']['score'] | Schemas['Entry']['tasks'][string]['metrics'][string];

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
  board: Schemas['Leaderboard'],
  { frontier: budget, field, search }: Query<'getLeaderboard'>,
): string {
  const {
    phase,
    track,
    version,
    basis,
    precision,
    provisional,
    sealed,
    withheld,
    unrounded,
    reveals,
    inputsPublished,
    total,
    entries,
    fields = [],
    slice,
    sort,
    filter,
  } = board;
  const [first, ...columns] = rankedFirst(board);
  const ofFirst = digitsOf(precision, first.task);
  if (withheld) {
    return `The board of the phase ${phase} is withheld until another phase, which seals the same labels, is revealed.`;
  }
  const next = reveals?.next && `The next reveal is due at ${minuteInUtc(reveals.next)}.`;
  const alone = (text: string): string =>
    [text, asOfNote(reveals), next].filter(Boolean).join('\n');
  if (sealed) return alone(`The board of the phase ${phase} is sealed until a reveal.`);
  if (total === 0) {
    const none =
      first.task === undefined ? 'No entries yet.' : `No entry has a score on ${first.task}.`;
    return alone(field || search ? 'No entry matches.' : none);
  }
  const hasReveals = countsReveals(reveals);
  const ofSlice = digitsOf(precision, slice?.task);
  const scoresOf = (entry: ScoredSystem<Score>): (Score | undefined)[] =>
    columns.map((column) => scoreIn<Score>(entry, column));
  const cellsOf = (entry: ScoredSystem<Score>): string[] =>
    scoresOf(entry).map((own, at) => {
      const { statistic, task, metric } = columns[at];
      const text = formatScore(own?.[statistic], digitsOf(precision, task, metric));
      return task === undefined ? text : marked(own, text);
    });
  const rows = entries.map(({ rankRange, sliceScore, ...entry }) => [
    String(entry.rank),
    [...new Set(rankRange)].join('-'),
    entry.trainedAfterInputs ? `${entry.name} †` : entry.name,
    entry.team.name,
    ...(sliceScore
      ? [formatScore(sliceScore.median, ofSlice), markedInterval(sliceScore, ofSlice)]
      : []),
    formatScore(leadScore(entry, first).value, ofFirst),
    markedInterval(leadScore(entry, first), ofFirst),
    ...cellsOf(entry),
    String(entry.teamSubmissions ?? ''),
    ...(hasReveals ? [String(entry.teamReveals ?? '')] : []),
    ...(budget ? [Number(entry.declared[budget]).toExponential(2)] : []),
    ...fields.map(({ name }) => entry.fields?.[name] ?? ''),
  ]);
  const header = [
    'Rank',
    'Range',
    'Entry',
    'Team',
    ...(slice ? [`${slice.column}=${slice.value}`, '95% interval', 'Overall'] : [first.title]),
    '95% interval',
    ...columns.map(({ title }) => title),
  ];
  // Each metric stands under its column's title.
  const measures = [first.measure, '', ...columns.map(({ measure }) => measure)];
  const notes = [
    slice && printable(`Ranked by the median on ${describeSlice(slice)}.`),
    first.task !== undefined &&
      `Ranked by the median on ${first.task}. The ranges and intervals are that task's.`,
    (phase !== 'main' || track !== 'main' || version > 1) &&
      `Phase ${phase}, track ${track}, test set version ${version}.`,
    provisional &&
      `Provisional: these are scores on the public part${precision.rounding ? `, ${describeRounding(precision.rounding)}` : ''}.`,
    !provisional && precision.rounding && `${roundingNote(precision)} ${ROUNDING_ONLY_SLOWS}`,
    unrounded && UNROUNDED_NOTE,
    sort === 'mean' &&
      `Ranked by the mean${columns.length > 1 ? ', and the columns after it have means too' : ''}.`,
    filter && printable(filter),
    basis === 'private' && 'These are scores on the private part.',
    asOfNote(reveals),
    next,
    hasReveals && TEAM_REVEALS_NOTE,
    entries.length < total &&
      `${counted(entries.length)} of ${counted(total)} shown. See --limit and --offset.`,
    entries.some(
      (entry) => !hasInterval(entry.sliceScore ?? leadScore(entry, first)) && !entry.rankRange,
    ) && 'A score without an interval has no rank range, and a gap to it may be luck.',
    entries
      .map((entry) => leadScore(entry, first))
      .some((score) => hasInterval(score) && !score.seedVarianceIncluded) && ONE_RUN,
    entries.some((entry) => Object.values(entry.tasks).some((task) => task.selfReported)) &&
      'Language-modelling scores are self-reported.',
    entries.some(({ trainedAfterInputs }) => trainedAfterInputs) &&
      `† Its training cut-off is after ${inputsPublished}, when the test inputs were published.`,
    ...unreliableNotes(
      entries.flatMap((one) => [one.sliceScore, leadScore(one, first), ...scoresOf(one)]),
    ),
    describeResolution(board),
  ].filter(Boolean);
  const subheader = [...header.slice(measures.length).fill(''), ...measures];
  header.push('Tries', ...(hasReveals ? ['Reveals'] : []), ...(budget ? [budget] : []));
  const titles = [...header, ...fields.map(({ name }) => name)];
  const grid = table(
    [titles, titles.map((_, at) => subheader[at] ?? ''), ...rows],
    (at) => at === 2 || at === 3 || at >= header.length,
  );
  return [grid, notes.join('\n')].join('\n\n').trimEnd();
}

function describeResolution(board: Schemas['Leaderboard']): string {
  const { saturated, topUnresolved, nearCeiling } = board.resolution ?? {};
  const gaps = describeDetectableGap(board);
  return [
    saturated && 'This benchmark is saturated.',
    topUnresolved && 'The first and fifth teams are not distinguishable.',
    nearCeiling && "The leader's interval reaches the ceiling.",
    gaps && `${gaps} are not distinguishable.`,
  ]
    .filter(Boolean)
    .join(' ');
}
