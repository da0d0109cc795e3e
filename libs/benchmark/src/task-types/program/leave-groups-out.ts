/** The jackknife of a program: it runs again without each group of rows. */
import {
  type Blocks,
  JACKKNIFE_GROUPS,
  jackknifeTally,
  seedSummary,
  type Tally,
} from '@holdout/metrics';
import { lastPlace } from './rounding.js';
import { isOutOfTime, keepLog, type Request, scoreRows } from './run-program.js';

/** The rows that a jackknife is made of. `groups.of` follows `rows`. */
export interface GroupedRows {
  rows: number[];
  groups: Blocks;
  words: string;
}

/** Each metric without each group, by run, metric and group. A text says why that could not be had. */
export async function leaveGroupsOut(
  request: Request,
  { rows, groups: { count, of }, words }: GroupedRows,
): Promise<number[][][] | string> {
  const byRun: number[][][] = [];
  for (const run of request.runs) {
    const without = request.task.metrics.map((): number[] => []);
    for (let group = 0; group < count; group++) {
      if (isOutOfTime(request)) {
        return `One needs up to ${JACKKNIFE_GROUPS} more runs of the program for each seed, and the time for them ran out.`;
      }
      const kept = rows.filter((_, at) => of[at] >= 0 && of[at] !== group);
      const attempt = await scoreRows(
        request,
        run,
        kept,
        `${words} but for group ${group + 1} of ${count}`,
      );
      if ('failure' in attempt) {
        keepLog(request, attempt.log);
        return 'The program failed when some rows were left out. The organisers can read why.';
      }
      attempt.values.forEach((value, at) => without[at].push(value));
    }
    byRun.push(without);
  }
  return byRun;
}

/** Each run's tally of the metric at this place, or why there is none. `left` is what `leaveGroupsOut` gave. */
export function jackknifeOf(
  left: number[][][] | string,
  metric: number,
  values: number[],
): Tally[] | string {
  if (typeof left === 'string') return left;
  const without = left.map((own) => own[metric]);
  const tallyOf = (own: number[], run: number): Tally => ({
    ...jackknifeTally(values[run], own),
    lastPlace: lastPlace([values[run], ...own]),
  });
  return tooCoarse(values, without) ?? without.map(tallyOf);
}

/** The jackknife magnifies small changes of a score, which rounding hides. A perfect score has none. */
function tooCoarse(values: number[], without: number[][]): string | undefined {
  const isHidden = (own: number[], run: number): boolean => {
    const sd = seedSummary(own).sd ?? 0;
    const isAtAnEnd = [-1, 0, 1, 100].includes(values[run]) && sd === 0;
    const isConstant = own.every((value) => value === values[run]);
    return !isAtAnEnd && (isConstant || lastPlace([values[run], ...own]) > sd);
  };
  return without.some(isHidden)
    ? 'The value hardly moves when rows are left out, as when the program rounds it to few digits.'
    : undefined;
}
