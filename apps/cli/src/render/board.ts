import type { Schemas } from '@holdout/client';
import { counted, decimalsFor, formatScore } from '@holdout/formats';
import { formatInterval, ONE_RUN, table } from './table.js';

/** `budget` adds a column with what the entries declare of it. */
export function renderBoard(
  {
    phase,
    track,
    version,
    basis,
    provisional,
    sealed,
    inputsPublished,
    total,
    entries,
    resolution,
  }: Schemas['Leaderboard'],
  budget?: keyof Schemas['Declared'],
): string {
  if (sealed) return `The board of the phase ${phase} is sealed until a reveal.`;
  if (total === 0) return 'No entries yet.';
  const names = [...new Set(entries.flatMap(({ tasks }) => Object.keys(tasks)))];
  const tasks = names.length > 1 ? names : [];
  const decimals = decimalsFor(basis);
  const rows = entries.map(({ rankRange, score, ...entry }) => [
    String(entry.rank),
    [...new Set(rankRange)].join('-'),
    entry.trainedAfterInputs ? `${entry.name} †` : entry.name,
    entry.team.name,
    formatScore(score.median, decimals),
    formatInterval(score.interval, decimals),
    formatScore(score.mean, decimals),
    ...tasks.map((task) => formatScore(entry.tasks[task]?.score?.median, 1)),
    String(entry.teamSubmissions ?? ''),
    ...(budget ? [Number(entry.declared[budget]).toExponential(2)] : []),
  ]);
  const header = ['Rank', 'Range', 'Entry', 'Team', 'Median', '95% interval', 'Mean', ...tasks];
  const notes = [
    (phase !== 'main' || track !== 'main' || version > 1) &&
      `Phase ${phase}, track ${track}, test set version ${version}.`,
    provisional && 'Provisional: these are scores on the public part, to a tenth of a point.',
    basis === 'private' && 'These are scores on the private part.',
    entries.length < total &&
      `${counted(entries.length)} of ${counted(total)} shown. See --limit and --offset.`,
    entries.some(({ score }) => !score.seedVarianceIncluded) && ONE_RUN,
    entries.some((entry) => Object.values(entry.tasks).some((task) => task.selfReported)) &&
      'Language-modelling scores are self-reported.',
    entries.some(({ trainedAfterInputs }) => trainedAfterInputs) &&
      `† Its training cut-off is after ${inputsPublished}, when the test inputs were published.`,
    resolution && describeResolution(resolution),
  ].filter(Boolean);
  const grid = table(
    [[...header, 'Tries', ...(budget ? [budget] : [])], ...rows],
    (at) => at === 2 || at === 3,
  );
  return [grid, notes.join('\n')].join('\n\n').trimEnd();
}

function describeResolution(resolution: Schemas['Resolution']): string {
  const { saturated, topUnresolved, nearCeiling, detectableGap } = resolution;
  return [
    saturated && 'This benchmark is saturated.',
    topUnresolved && 'The first and fifth teams are not distinguishable.',
    nearCeiling && "The leader's interval reaches the ceiling.",
    detectableGap && `Gaps below about ${formatScore(detectableGap)} are not distinguishable.`,
  ]
    .filter(Boolean)
    .join(' ');
}
