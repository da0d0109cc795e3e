/** Scores a task's runs by its program, and finds what their intervals can be made from. */
import { InputError } from '@holdout/formats';
import type { Blocks, Tally } from '@holdout/metrics';
import type { Finding, Measured, MeasuredMetric } from '../../model/index.js';
import {
  type ExampleValues,
  NO_VALUES,
  readExampleValues,
  tallyExamples,
} from './example-values.js';
import { jackknifeOf, leaveGroupsOut } from './leave-groups-out.js';
import { type ExamplesByMetric, partMeasurer } from './measure-part.js';
import {
  keepLog,
  messageIn,
  type ProgramRunOf,
  refusalOf,
  type Request,
  scoreRows,
} from './run-program.js';

/** These lists have an item for each metric. */
interface ScoredRun {
  values: number[];
  examples?: ExampleValues[];
}

export async function measure(request: Request): Promise<Measured> {
  const { task, plan, groups, rows: words } = request;
  const scored: ScoredRun[] = [];
  for (const run of request.runs) scored.push(await scoreRun(request, run));

  const findings = scored.flatMap(({ examples }) => unusedExamples(request, examples)).slice(0, 1);
  const byMetric = task.metrics.map((_, at) => scored.map((run) => run.values[at]));
  const examples: ExamplesByMetric = task.metrics.map((_, at) => {
    const byRun = scored.map((run) => run.examples?.[at]);
    return byRun.every((own) => own instanceof Float64Array) ? byRun : undefined;
  });
  const part = partMeasurer(request, examples);
  if (task.averageOver !== undefined) {
    return { metrics: byMetric.map((values) => ({ values })), findings, part };
  }

  const left = !task.rows
    ? "The organiser's program scores the files as a whole, since the task has no `rows`."
    : groups.blocks.count < 2
      ? 'There is only one example or cluster.'
      : examples.every(Boolean)
        ? []
        : await leaveGroupsOut(request, {
            rows: [...groups.blocks.of.keys()],
            groups: groups.blocks,
            words,
          });

  /** The metrics without an interval, by the reason. */
  const lacking = new Map<string, string[]>();
  const metrics = task.metrics.map(({ name }, at): MeasuredMetric => {
    const [values, ofRuns] = [byMetric[at], examples[at]];
    if (ofRuns) {
      const tallies = (blocks: Blocks): Tally[] =>
        ofRuns.map((own, run) => tallyMean(values[run], own, blocks));
      return { values, byBlocks: tallies(plan.blocks), byGroups: tallies(groups.blocks) };
    }
    const byGroups = jackknifeOf(left, at, values);
    if (typeof byGroups !== 'string') return { values, byGroups };
    lacking.set(byGroups, [...(lacking.get(byGroups) ?? []), name]);
    return { values };
  });
  for (const [reason, names] of lacking) {
    const message = `There is no interval for ${names.join(', ')}. ${reason}`;
    findings.push({ code: 'no-interval', message });
  }
  return { metrics, findings, part };
}

async function scoreRun(request: Request, run: ProgramRunOf): Promise<ScoredRun> {
  const { task, plan, rows } = request;
  const kept = [...plan.blocks.of.keys()].filter((row) => plan.blocks.of[row] >= 0);
  const attempt = await scoreRows(request, run, kept, rows);
  const { log } = attempt;
  if ('failure' in attempt) {
    keepLog(request, task.program?.showErrors ? { ...log, message: messageIn(log) } : log);
    throw new InputError(refusalOf(request, run, attempt.failure));
  }
  keepLog(request, log);
  const { values, examples } = attempt;
  if (!task.rows || !examples) return { values };
  return { values, examples: readExampleValues(examples, task, kept, values) };
}

/** The mean of the examples' values in each resample. The score itself stays as the program wrote it. */
function tallyMean(score: number, values: Float64Array, blocks: Blocks): Tally {
  const mean = tallyExamples(values, blocks);
  return { value: (weights) => (weights ? mean.value(weights) : score) };
}

/** A program need not give values for a metric under `report`. */
function unusedExamples({ task }: Request, examples: ExampleValues[] = []): Finding[] {
  return examples.flatMap((reason, at) => {
    const { name, averaged } = task.metrics[at];
    if (typeof reason !== 'string' || (reason === NO_VALUES && !averaged)) return [];
    const message = `The program's examples.jsonl was not used for ${name}, since it ${reason}. The jackknife was tried instead.`;
    return { code: 'examples-unused', message };
  });
}
