/** What a board is ranked by. Its table puts that score first, and shows that score's interval. */
import { digitsOf, formatGap, type Precision } from './format-score.js';
import type { ScoreColumn } from './score-columns.js';
import { scoreIn, type ScoredSystem, type TableScore } from './score-table.js';

interface SortedBoard {
  sort: string;
  /** The overall median comes first. */
  columns: ScoreColumn[];
}

/** The `sort` that ranks by a column. A board cannot be ranked by a reported metric. */
export function sortOf({ task, metric, statistic }: ScoreColumn): string | undefined {
  if (task === undefined) return statistic;
  return metric === undefined ? `task:${task}` : undefined;
}

/** The columns, with the one that ranks first. A slice has no column, and a lone task's is the overall median. */
export function rankedFirst({ sort, columns }: SortedBoard): ScoreColumn[] {
  const ranked = columns.find((column) => sortOf(column) === sort) ?? columns[0];
  // Beside a task's score, "Median" alone would seem to be that task's.
  const retitled = (column: ScoreColumn): ScoreColumn =>
    ranked.task !== undefined && column.task === undefined
      ? { ...column, title: `Overall ${column.statistic}` }
      : column;
  return [ranked, ...columns.filter((column) => column !== ranked).map(retitled)];
}

type Summary = TableScore & {
  median: number;
  mean: number;
  interval: number[];
  meanInterval: number[];
};

/** An entry's score in the first of `rankedFirst`. `value` and `interval` are of that column's statistic. */
export function leadScore<Score extends Summary>(
  entry: ScoredSystem & { score: Score },
  column: ScoreColumn,
): Score & { value: number } {
  // A board lists only entries that have the score that it is ranked by.
  const score = scoreIn(entry, column) as Score;
  const interval = column.statistic === 'mean' ? score.meanInterval : score.interval;
  return { ...score, value: score[column.statistic], interval };
}

/** How small a gap in the ranking score is luck, if the board knows. */
export function describeDetectableGap(
  board: SortedBoard & {
    precision: Precision;
    resolution: { detectableGap: number | null } | null;
  },
): string | undefined {
  const gap = board.resolution?.detectableGap;
  if (!gap) return undefined;
  const [{ task, statistic }] = rankedFirst(board);
  const where = task === undefined ? (statistic === 'mean' ? ' in the mean' : '') : ` on ${task}`;
  return `Gaps${where} below about ${formatGap(gap, digitsOf(board.precision, task))}`;
}
