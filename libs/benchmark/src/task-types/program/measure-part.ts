/** Scores a slice by a program: from the values of its examples, or else by a run on its rows. */
import { InputError } from '@holdout/formats';
import type { Finding, MeasuredMetric, MeasuredPart, Part } from '../../model/index.js';
import { tallyExamples } from './example-values.js';
import { jackknifeOf, leaveGroupsOut } from './leave-groups-out.js';
import { isOutOfTime, keepLog, refusalOf, type Request, scoreRows } from './run-program.js';

/** For each metric, each run's values of the examples, if every run has them. */
export type ExamplesByMetric = (Float64Array[] | undefined)[];

// Teams read these, so they name no slice: a small one is for organisers only.
const FAILED: Finding = {
  code: 'slice-unscored',
  message:
    'The program failed on a slice, which therefore has no score. The organisers can read why.',
};
const OUT_OF_TIME: Finding = {
  code: 'slice-unscored',
  message:
    'Some slices have no score. Each needs a run of the program, and the time for them ran out.',
};

export function partMeasurer(
  request: Request,
  examples: ExamplesByMetric,
): (part: Part) => Promise<MeasuredPart> {
  const { task, plan } = request;
  /** By run and metric. A slice of `averageOver` is asked for twice. */
  const known = new Map<string, number[][]>();

  return async (part) => {
    const { rows, blocks, groups, words, required } = part;
    const wanted = task.metrics.flatMap(({ averaged }, at) => (averaged || required ? at : []));
    // The program was not given rows that lie outside all slices of `averageOver`.
    const isCovered = rows.every((row) => plan.blocks.of[row] >= 0);
    const fromExamples = wanted.map((at): MeasuredMetric | undefined => {
      const own = isCovered ? examples[at] : undefined;
      const byBlocks = own?.map((values) => tallyExamples(values, blocks, rows));
      const byGroups = own?.map((values) => tallyExamples(values, groups, rows));
      return byBlocks && { values: byBlocks.map((one) => one.value() ?? 0), byBlocks, byGroups };
    });
    if (fromExamples.every((one) => one !== undefined))
      return { metrics: fromExamples, findings: [] };

    const byRun = known.get(words) ?? (await runOn(request, part));
    if (!Array.isArray(byRun)) return { findings: [byRun] };
    known.set(words, byRun);
    const metrics = wanted.map(
      (at, place): MeasuredMetric => fromExamples[place] ?? { values: byRun.map((own) => own[at]) },
    );

    const withIntervals = async (): Promise<MeasuredPart> => {
      const left = await leaveGroupsOut(request, { rows: [...rows], groups, words });
      const findings: Finding[] = [];
      const jackknifed = metrics.map(({ values, ...tallies }, place): MeasuredMetric => {
        if (tallies.byGroups) return metrics[place];
        const byGroups = jackknifeOf(left, wanted[place], values);
        if (typeof byGroups !== 'string') return { values, byGroups };
        const what = required ? task.metrics[wanted[place]].name : 'some slices';
        findings.push({
          code: 'no-interval',
          message: `There is no interval for ${what}. ${byGroups}`,
        });
        return { values };
      });
      return { metrics: jackknifed, findings };
    };
    return { metrics, findings: [], ...(groups.count > 1 && { withIntervals }) };
  };
}

/** Each run's values on the part's rows, or why there are none. */
async function runOn(
  request: Request,
  { rows, words, required }: Part,
): Promise<number[][] | Finding> {
  const byRun: number[][] = [];
  for (const run of request.runs) {
    if (!required && isOutOfTime(request)) return OUT_OF_TIME;
    const attempt = await scoreRows(request, run, [...rows], words);
    if ('failure' in attempt) {
      keepLog(request, attempt.log);
      if (required) throw new InputError(refusalOf(request, run, attempt.failure));
      return FAILED;
    }
    byRun.push(attempt.values);
  }
  return byRun;
}
