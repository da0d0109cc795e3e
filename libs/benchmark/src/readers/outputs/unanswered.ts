/** Counts the outputs that are empty or hold no answer. They are wrong, and reject nothing. */
import { counted } from '@holdout/formats';
import { createMetric, type Output, type RightChoice } from '@holdout/metrics';
import {
  type Breakdown,
  type Finding,
  type MetricSpec,
  type ScoredTask,
  scoredRows,
  type TaskManifest,
} from '../../model/index.js';
import { aligned, type Joined } from '../tables/join.js';
import type { RowGold } from '../tables/read-gold.js';

export interface OutputKind<Label> {
  takes: 'choices' | 'short-answers';
  /** What decides, beside an output, whether it holds an answer. It must not be the answer itself. */
  choicesOf?(label: Label): Pick<RightChoice, 'lengths'>;
}

type Rows = ArrayLike<Output[]>;

interface Counts {
  outputs: number;
  empty: number;
  /** Those that are not empty, but in which the metric finds no answer. */
  unextracted: number;
}

/** Above this share, the format of the outputs decides the score more than the model's knowledge does. */
const MOSTLY = 0.5;

function count<Label>(
  kind: OutputKind<Label>,
  { id, options }: MetricSpec,
  values: Rows,
  rows: Iterable<number>,
  labels?: Label[],
): Counts {
  const { answers } = createMetric(id, options, kind.takes);
  const counts = { outputs: 0, empty: 0, unextracted: 0 };
  for (const row of rows) {
    answers?.(values[row], labels && kind.choicesOf?.(labels[row])).forEach((answer, at) => {
      const output = values[row][at];
      counts.outputs++;
      if (answer !== null) return;
      const isEmpty = (typeof output === 'string' ? output.trim() : output).length === 0;
      counts[isEmpty ? 'empty' : 'unextracted']++;
    });
  }
  return counts;
}

export function answerTable<Label>(
  kind: OutputKind<Label>,
  task: TaskManifest,
  labels: Label[],
  values: Rows,
  isKept: (row: number) => boolean,
): Breakdown {
  const rows = [...labels.keys()].filter(isKept);
  return {
    id: 'answers',
    title: 'Outputs without an answer, which count as wrong',
    columns: ['Outputs', 'Empty', 'No answer found'],
    rows: task.metrics.map((spec) => {
      const { outputs, empty, unextracted } = count(kind, spec, values, rows, labels);
      return { name: spec.name, values: [outputs, empty, unextracted] };
    }),
  };
}

/** Warns of the first metric of the score that finds no answer in most outputs. */
function mostlyUnanswered(task: TaskManifest, countBy: (spec: MetricSpec) => Counts[]): Finding[] {
  for (const spec of task.metrics.filter(({ averaged }) => averaged)) {
    const found = countBy(spec).find((one) => one.empty + one.unextracted > MOSTLY * one.outputs);
    if (!found) continue;
    const { outputs, empty, unextracted } = found;
    const advice =
      empty > unextracted
        ? 'Most of those are empty: check that the requests succeeded, and that the right column was read.'
        : adviseOnFormat(spec);
    const message = `${spec.name} finds no answer in ${counted(empty + unextracted)} of ${counted(outputs, 'output')}, and counts those as wrong. ${advice}`;
    return [{ code: 'mostly-unanswered', message }];
  }
  return [];
}

function adviseOnFormat({ id, options: { extract } }: MetricSpec): string {
  if (extract) {
    return `The task takes the answer by \`${String(extract)}\`. Ask the model for that format, and check that its outputs are not cut short.`;
  }
  const form = id === 'numeric-match' ? 'one number' : "a choice's letter or index";
  return `The task has no \`extract\` rule, so each output must be ${form} and nothing else.`;
}

/** The warning of a dry run, which has no gold. */
export const warnOfUnanswered = (
  kind: OutputKind<never>,
  task: TaskManifest,
  values: Output[][],
): Finding[] => mostlyUnanswered(task, (spec) => [count(kind, spec, values, values.keys())]);

export function unansweredFindings<Label>(
  kind: OutputKind<Label>,
  scored: ScoredTask<Joined<Rows>>,
  gold: RowGold<Label>,
): Finding[] {
  const rows = scoredRows(scored);
  return mostlyUnanswered(scored.task, (spec) =>
    scored.runs.map(({ predictions }) =>
      count(kind, spec, aligned(gold, predictions), rows, gold.values),
    ),
  );
}
