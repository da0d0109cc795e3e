import type { Schemas } from '@holdout/client';
import { counted } from '@holdout/formats';
import { points, table } from './table.js';

export function renderBoard({ total, entries }: Schemas['Leaderboard']): string {
  if (total === 0) return 'No entries yet.';
  const tasks = Object.keys(entries.at(0)?.tasks ?? {});
  const rows = entries.map((entry) => [
    String(entry.rank),
    entry.name,
    entry.team.name,
    points(entry.score.median),
    points(entry.score.mean),
    ...tasks.map((task) => points(entry.tasks[task].score.median, 1)),
  ]);
  const header = ['Rank', 'Entry', 'Team', 'Median', 'Mean', ...tasks];
  const grid = table([header, ...rows], (column) => column === 1 || column === 2);
  if (entries.length === total) return grid;
  return `${grid}\n\n${counted(entries.length)} of ${counted(total)} shown. See --limit and --offset.`;
}
