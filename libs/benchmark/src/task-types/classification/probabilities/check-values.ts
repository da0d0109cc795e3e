/** Tells probabilities from logits, percentages and labels. Nothing is converted: that would be a guess. */
import { counted, type Problem, quote, type Table } from '@holdout/formats';
import type { MetricSpec, TaskManifest } from '../../../model/index.js';
import { labelMatcher } from '../../../readers/labels.js';
import { refuse } from '../../../readers/refuse.js';
import { AREAS, takesProbabilities } from './rules.js';

/** How far a row's sum may be from 1: by floating point, and by rounding to a few decimals. */
const [EXACT, ROUNDED] = [1e-4, 0.02 + 1e-9];

/** Something that keeps a file's numbers from being probabilities. */
interface Fault {
  code: string;
  message: string;
  /** Whether a metric is right all the same. */
  spares: (metric: MetricSpec) => boolean;
}

/** What the checks need to know of a file's numbers. */
export class Survey {
  least = Infinity;
  most = -Infinity;
  areWhole = true;
  /** The rows whose sum is not 1: how many, the furthest sum, and by how much they exceed 1 in all. */
  readonly sums = { off: 0, furthest: 1, excess: 0 };
  rows = 0;

  add(row: number | number[]): void {
    this.rows++;
    if (typeof row === 'number') return this.see(row);
    let sum = 0;
    for (const value of row) {
      this.see(value);
      sum += value;
    }
    if (Math.abs(sum - 1) > EXACT) this.sums.off++;
    if (Math.abs(sum - 1) > Math.abs(this.sums.furthest - 1)) this.sums.furthest = sum;
    this.sums.excess += sum - 1;
  }

  get isInRange(): boolean {
    return this.least >= 0 && this.most <= 1;
  }

  private see(value: number): void {
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
    this.areWhole &&= Number.isInteger(value);
  }
}

const brief = (value: number): string => String(Number(value.toPrecision(7)));

/** Refuses the file if a fault would make one of the task's metrics wrong, and otherwise warns of it. */
export function checkValues(
  table: Table,
  task: TaskManifest,
  survey: Survey,
  isLone: boolean,
): Problem[] {
  const faults = [hardLabels(task, survey, isLone), outOfRange(survey, isLone), wrongSums(survey)];
  const found = faults.filter((fault) => fault !== undefined);
  for (const { code, message, spares } of found) {
    const harmed = task.metrics.find((metric) => !spares(metric));
    if (harmed) refuse(table, code, `${message} As they are, ${harmed.name} would be wrong.`);
  }
  return found.slice(0, 1).map(({ code, message }) => ({
    code,
    file: table.file,
    message: `${message} They were scored as they are.`,
  }));
}

function hardLabels(task: TaskManifest, survey: Survey, isLone: boolean): Fault | undefined {
  const { labels = [], labelAliases, positive = '' } = task;
  const { least, most, areWhole, isInRange } = survey;
  const match = labelMatcher(labels, labelAliases);
  const [low, high] = [least, most].map((value) => match(String(value)));
  if (!areWhole || !(isInRange || (isLone && low >= 0 && high >= 0))) return undefined;
  // A label 0 that is the positive one would be read as its opposite.
  const own = labels.indexOf(positive);
  const meansTheSame = isInRange && (!isLone || (match('0') !== own && match('1') !== 1 - own));
  const lone = isLone ? ` of ${quote(positive)}` : '';
  return {
    code: 'hard-labels',
    message: `Every value is a whole number, so these look like labels. Write the model's probabilities${lone}, as \`predict_proba\` gives them.`,
    spares: () => meansTheSame,
  };
}

function outOfRange(survey: Survey, isLone: boolean): Fault | undefined {
  const { least, most, isInRange, sums } = survey;
  if (isInRange) return undefined;
  const isPercent =
    least >= 0 && most <= 100 && (isLone ? most > 2 : Math.abs(sums.furthest - 100) <= 2);
  const cause =
    least > -EXACT && most < 1 + EXACT
      ? 'That looks like an error of rounding: clip them.'
      : isPercent
        ? 'If they are percentages, divide them by 100.'
        : most <= 0
          ? 'If they are log-probabilities, take `exp` of them.'
          : `If they are logits, take their ${isLone ? 'sigmoid' : 'softmax'}.`;
  return {
    code: 'not-probabilities',
    message: `The values run from ${brief(least)} to ${brief(most)}, but a probability is from 0 to 1. ${cause}`,
    // A lone score has no known threshold. A softmax keeps the order within a row, but not among rows.
    spares: (metric) =>
      AREAS.includes(metric.id) ? sums.off === 0 : !isLone && needsOnlyOrderInRow(metric),
  };
}

const needsOnlyOrderInRow = (metric: MetricSpec): boolean =>
  metric.id === 'top-k' || !takesProbabilities(metric);

function wrongSums({ sums: { off, furthest, excess }, rows }: Survey): Fault | undefined {
  if (off === 0) return undefined;
  // Errors of rounding mostly cancel. Sums that are all a little high would buy a lower log loss.
  const isRounding =
    Math.abs(furthest - 1) <= ROUNDED && excess <= EXACT * rows + ROUNDED * Math.sqrt(rows);
  const fix = isRounding ? 'Write them with more decimals' : 'Take a softmax over all the labels';
  return {
    code: 'sum-not-one',
    message: `In ${counted(off, 'row')} the probabilities do not add up to 1, but to as ${furthest < 1 ? 'little' : 'much'} as ${brief(furthest)}. ${fix}, or divide each row by its sum.`,
    // scikit-learn refuses ROC AUC of several classes unless the sums are exact.
    spares: (metric) =>
      needsOnlyOrderInRow(metric) ||
      (isRounding && (metric.id !== 'roc-auc' || metric.options.average === 'binary')),
  };
}
