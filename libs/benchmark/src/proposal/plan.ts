import { metricIds } from '@holdout/metrics';
import { type Problem, quote } from '@holdout/formats';
import type { Draft } from '../definition/definition-text.js';
import { typeOf } from '../task-types/registry.js';
import { ask } from './choose-columns.js';
import type { ProposalChoices, ProposalReport, ProposedType } from './schemas.js';

export interface ProposedFile {
  path: string;
  role: ProposalReport['files'][number]['role'];
  bytes: Buffer;
}

/** What is known so far. A planner fills it in as it goes, so that a question comes with all that led to it. */
export interface Findings {
  report: ProposalReport;
  warnings: Problem[];
}

/** The part of a benchmark that depends on the kind of upload. */
export interface Plan {
  draft: Pick<Draft, 'preset' | 'tasks' | 'ownTask' | 'downloads'>;
  files: ProposedFile[];
  /** One run of a trivial system. Without it, the sample submission serves. */
  baseline?: { name: string; file: string; bytes: () => Buffer };
  /** Moves a problem of the gold that was written to its place in the upload. */
  locate?: (problem: Problem) => Problem;
}

/** The task's `metrics` and `report`. `usual` starts with the metric to propose. */
export function chooseMetrics(
  type: ProposedType,
  usual: string[],
  given: ProposalChoices,
  report: ProposalReport,
): { metrics: string[]; report?: string[] } {
  const { metrics, takes } = typeOf({ type });
  const ofGroups = metricIds('groups');
  report.metrics = (metrics ?? metricIds(takes)).filter((id) => !ofGroups.includes(id));
  const metric = given.metric ?? usual[0];
  if (!report.metrics.includes(metric)) {
    ask(
      'metric',
      `${quote(metric)} does not fit ${type}. Choose one of ${report.metrics.join(', ')}.`,
    );
  }
  report.choices.metric = metric;
  const shown = usual.filter((id) => id !== metric);
  return { metrics: [metric], ...(shown.length > 0 && { report: shown }) };
}
