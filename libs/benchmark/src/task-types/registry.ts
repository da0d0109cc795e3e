import { createMetric } from '@holdout/metrics';
import type { MetricFacts, MetricSpec, Result, TaskManifest, TaskType } from '../model/index.js';
import { withGroupMetrics } from './classification/groups.js';
import { classification } from './classification/index.js';
import { dependencyParsing } from './dependency-parsing/index.js';
import { extractiveQa } from './extractive-qa/index.js';
import { generation } from './generation/index.js';
import { languageModelling } from './language-modelling/index.js';
import { multipleChoice } from './multiple-choice/index.js';
import { multiLabel } from './multi-label/index.js';
import { program } from './program/index.js';
import { regression } from './regression/index.js';
import { retrieval } from './retrieval/index.js';
import { sequenceLabelling } from './sequence-labelling/index.js';
import { shortAnswer } from './short-answer/index.js';
import { wordAnalogy } from './word-analogy/index.js';
import { wordSimilarity } from './word-similarity/index.js';

export const TASK_TYPES: ReadonlyMap<string, TaskType> = new Map([
  ['classification', withGroupMetrics(classification) as TaskType],
  ['multi-label', multiLabel as TaskType],
  ['regression', regression as TaskType],
  ['extractive-qa', extractiveQa as TaskType],
  ['multiple-choice', multipleChoice as TaskType],
  ['short-answer', shortAnswer as TaskType],
  ['sequence-labelling', sequenceLabelling as TaskType],
  ['dependency-parsing', dependencyParsing as TaskType],
  ['generation', generation as TaskType],
  ['retrieval', retrieval as TaskType],
  ['language-modelling', languageModelling as TaskType],
  ['word-similarity', wordSimilarity as TaskType],
  ['word-analogy', wordAnalogy as TaskType],
  ['program', program as TaskType],
]);

export function typeOf({ type = '' }: { type?: string }): TaskType {
  const found = TASK_TYPES.get(type);
  if (!found) throw new Error(`This version of Holdout has no task type "${type}". Upgrade it.`);
  return found;
}

/** The facts of one of a task's metrics, whether it is Holdout's or the type's own. */
export function metricOf(
  task: {
    type?: string;
    inputs?: unknown;
    averageOver?: string;
    options?: Record<string, unknown>;
  },
  spec: MetricSpec,
): MetricFacts {
  const facts =
    typeOf(task).ownMetrics?.describe(spec, task.inputs) ??
    createMetric(spec.id, spec.options, typeOf(task).takes);
  const { averageOver: column, options = {} } = task;
  const settings = (typeOf(task).signedOptions ?? [])
    .filter((key) => options[key])
    .map((key) => `${key}:${JSON.stringify(options[key])}`);
  if (column !== undefined) {
    settings.push(`averageOver:${/^[\w.+@-]+$/.test(column) ? column : JSON.stringify(column)}`);
  }
  return { ...facts, signature: [facts.signature, ...settings].join('|') };
}

/** Marks a task whose scores are not all points. Those of a program may be anything. */
export function unitsOf(task: TaskManifest): Pick<Result, 'ownUnits'> {
  const inPoints = !task.program && task.metrics.every((one) => metricOf(task, one).scale === 100);
  return inPoints ? {} : { ownUnits: true };
}
