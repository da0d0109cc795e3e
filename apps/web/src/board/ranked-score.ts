import type { Schemas } from '@holdout/client';
import { leadScore, rankedFirst } from '@holdout/formats/tables';

export type RankedScore = Schemas['Entry']['score'] & { value: number };

/** The score that a row draws: that of the slice, task or statistic which the board is ranked by. */
export function rankedScore(board: Schemas['Leaderboard'], entry: Schemas['Entry']): RankedScore {
  const { sliceScore } = entry;
  return sliceScore
    ? { ...sliceScore, value: sliceScore.median }
    : leadScore(entry, rankedFirst(board)[0]);
}

/** That score in words, to follow "ranked by". */
export function rankedBy(board: Schemas['Leaderboard']): string {
  const { slice, columns } = board;
  if (slice) return `the median on the slice ${slice.column}: ${slice.value} of ${slice.task}`;
  const [{ task, statistic }] = rankedFirst(board);
  if (task !== undefined) return `the median on ${task}`;
  const isSuite = columns.some((one) => one.task !== undefined && one.metric === undefined);
  return `the ${statistic} over seeds${isSuite ? ', averaged over the tasks' : ''}`;
}
