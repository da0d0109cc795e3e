import { quote } from '@holdout/formats';
import { defaultsForLabels, type Metric, metricIds } from '@holdout/metrics';
import { suggest, type TaskManifest } from '../../model/index.js';
import { withoutFastText } from '../../readers/fasttext.js';
import { isClassNumber, labelKey, labelMatcher } from '../../readers/labels.js';
import { type RowTaskType, rowTaskType } from '../../readers/rows/row-type.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import { aligned } from '../../readers/tables/join.js';
import { ClassReader } from './class-reader.js';
import { alignedProbabilities, classBreakdown, type ClassRun } from './class-tables.js';
import { classFindings } from './findings.js';
import { goldMatcher } from './gold-numbering.js';
import { warnOfUnorderedGrades } from './grades.js';
import { warnOfAbsentLabels } from './probabilities/findings.js';
import { readProbabilities } from './probabilities/read.js';
import { labelsOf, positiveLabel, takesProbabilities } from './probabilities/rules.js';
import { probabilityPlaceholder, probabilitySample } from './probabilities/sample.js';

const needsProbabilities = ({ metrics }: TaskManifest): boolean => metrics.some(takesProbabilities);

/** Each row has one of the declared labels, which is stored as its position among them. */
const byLabels = rowTaskType<number | null, number>({
  takes: 'classes',
  metrics: [...metricIds('classes'), ...metricIds('probabilities')],
  keys: ['columns', 'header', 'labels', 'labelAliases', 'ignoreLabels', 'positive'],
  labelKind: 'class',

  resolveRules(entry, preset, report) {
    const written = { ...preset, ...entry };
    const { labels = [], positive, ignoreLabels = [] } = written;
    if (labels.length < 2 || new Set(labels).size < labels.length) {
      const message =
        'List two or more labels, each once, such as [negative, positive] or [0, 1]. ' +
        'They are public, so they are not taken from the gold file.';
      report(['labels'], entry.labels ? 'bad-value' : 'missing-key', message);
      return undefined;
    }
    const notALabel = (text: string): string =>
      `${quote(text)} is not in \`labels\`.${suggest(text, labels)}`;
    const isFree = (text: string): boolean =>
      !labels.some((label) => labelKey(label) === labelKey(text));

    for (const [alias, label] of Object.entries(entry.labelAliases ?? {})) {
      if (!labels.includes(label)) report(['labelAliases', alias], 'bad-value', notALabel(label));
      else if (!isFree(alias))
        report(['labelAliases', alias], 'bad-value', 'This is a label already.');
    }
    // Class numbers in the entry replace all of the preset's: a mix of two numberings fits no file.
    const renumbers = Object.keys(entry.labelAliases ?? {}).some(isClassNumber);
    const inherited = Object.entries(preset?.labelAliases ?? {}).filter(
      ([alias]) => !(renumbers && isClassNumber(alias)),
    );
    const labelAliases = Object.entries({ ...Object.fromEntries(inherited), ...entry.labelAliases })
      .filter(([alias, label]) => labels.includes(label) && isFree(alias))
      .sort(([a], [b]) => (a < b ? -1 : 1));

    const match = labelMatcher(labels, labelAliases);
    ignoreLabels.forEach((text, at) => {
      if (Number.isNaN(match(text))) return;
      report(['ignoreLabels', at], 'bad-value', 'A label cannot be both scored and left out.');
    });
    if (positive !== undefined && !labels.includes(positive)) {
      report(['positive'], 'bad-value', notALabel(positive));
      return undefined;
    }
    const metrics = [...(written.metrics ?? []), ...(written.report ?? [])];
    const lone = metrics.some(takesProbabilities) ? positiveLabel(labels, positive) : undefined;
    return { labels, labelAliases, ...(lone !== undefined && { positive: lone }) };
  },

  metricDefaults: (rules, id) => defaultsForLabels(id, labelsOf(rules)),

  checkMetric({ labels = [] }, metric) {
    (metric as Metric<'classes'>).prepare({ labels, of: [] });
  },

  isLabel({ labels = [], labelAliases, gold }) {
    const matchers = [labelMatcher(labels, labelAliases), labelMatcher(gold.ignoreLabels)];
    return (cell) => matchers.some((match) => !Number.isNaN(match(cell)));
  },

  goldReader(task, columns) {
    const ignored = labelMatcher(task.gold.ignoreLabels);
    const match = goldMatcher(task, columns);
    const read = (cell: string): number | null | CellError => {
      if (!Number.isNaN(ignored(cell))) return null;
      const position = match(cell);
      return Number.isNaN(position)
        ? explainGold(withoutFastText(cell), task.labels ?? [])
        : position;
    };
    return { readsClasses: true, read };
  },

  spell: ({ labels = [] }, label) => (label === null ? undefined : labels[label]),

  predictionFormat({ labels = [], labelAliases = [], size }) {
    const match = labelMatcher(labels, labelAliases);
    return {
      fallbackNames: ['label', 'labels', 'class', 'category', 'target'],
      isValue: (cell) => !Number.isNaN(match(cell)),
      reader: new ClassReader(labels, labelAliases),
      values: new Int32Array(size),
    };
  },

  placeholder(task, row) {
    const { labels = [] } = task;
    return needsProbabilities(task)
      ? probabilityPlaceholder(task, row)
      : labels[row % labels.length];
  },

  prepare(task, gold, metric) {
    // The null of a row that is not scored becomes 0.
    const of = new Int32Array(gold.values as number[]);
    if (metric.takes === 'probabilities') {
      const prepared = metric.prepare({ ...labelsOf(task), of });
      return (run, blocks) => prepared.tally(alignedProbabilities(gold, run), blocks);
    }
    const prepared = (metric as Metric<'classes'>).prepare({ labels: task.labels ?? [], of });
    return (run, blocks) => prepared.tally(aligned(gold, run), blocks);
  },

  units(_, { values }) {
    const units = new Int32Array(values.length);
    for (let row = 0; row < values.length; row++) units[row] = values[row] === null ? -1 : row;
    return units;
  },

  restrict: (gold, isKept) => ({
    ...gold,
    values: gold.values.map((value, row) => (isKept(row) ? value : null)),
  }),

  predicted: (gold, run: ClassRun) =>
    run.probabilities
      ? Array.from<unknown>(alignedProbabilities(gold, run))
      : new Int32Array(aligned(gold, run)),

  breakdown: ({ labels = [] }, gold, run) => classBreakdown(labels, gold, run),

  findings: classFindings,
});

/** Predictions are labels or, if any of the task's metrics needs them, the labels' probabilities. */
export const classification: RowTaskType<number | null, number> = {
  ...byLabels,

  async readGold(request) {
    const imported = await byLabels.readGold(request);
    imported.warnings.push(
      ...warnOfAbsentLabels(request.task, imported.gold),
      ...warnOfUnorderedGrades(request.task),
    );
    return imported;
  },

  readPredictions: (request) =>
    needsProbabilities(request.task)
      ? readProbabilities(request)
      : byLabels.readPredictions(request),

  sample: (task) => (needsProbabilities(task) ? probabilitySample(task) : byLabels.sample(task)),
};

function explainGold(cell: string, labels: string[]): CellError {
  if (isClassNumber(cell) && !labels.some(isClassNumber)) {
    const message =
      'The labels are class numbers, but the task declares names. Say what each number means in `labelAliases`.';
    return new CellError('class-numbers', message, 'file');
  }
  const message =
    "This row's label is not among the task's `labels`. Correct it, or declare it in `labels`, " +
    '`labelAliases` or `ignoreLabels`.';
  return new CellError('unknown-label', message);
}
