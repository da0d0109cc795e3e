import { quote } from '@holdout/formats';
import type { Metric } from '@holdout/metrics';
import { suggest } from '../nearest.js';
import { isClassNumber, labelKey, labelMatcher } from './labels.js';
import { classBreakdown } from './rows/class-breakdown.js';
import { classFindings } from './rows/class-findings.js';
import { ClassReader } from './rows/class-reader.js';
import { goldMatcher } from './rows/gold-numbering.js';
import { openGold } from './rows/gold-columns.js';
import { readRowGold } from './rows/read-gold.js';
import { readRowPredictions } from './rows/read-predictions.js';
import {
  alignedValues,
  type Fault,
  restrictRows,
  type RowGold,
  type RowPredictions,
  rowScorer,
  rowUnits,
} from './rows/rows.js';
import { sampleRows } from './sample-file.js';
import { classText } from './rows/read-text.js';
import type { TaskType } from './task-type.js';

/** One of the declared labels a row, held as its position among them. */
export const classification: TaskType<RowGold, RowPredictions> = {
  takes: 'classes',
  keys: ['columns', 'header', 'labels', 'labelAliases', 'ignoreLabels', 'positive'],
  goldFiles: 1,
  text: classText,

  resolveRules(entry, preset, report) {
    const { labels = [], positive, ignoreLabels = [] } = { ...preset, ...entry };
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
    // Half of one numbering beside half of another would misread files of both.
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
    return { labels, labelAliases };
  },

  checkMetric({ labels = [] }, metric) {
    (metric as Metric<'classes'>).prepare({ labels, of: [] });
  },

  async readGold({ labels = [], labelAliases = [], gold }, [source], limits) {
    const ignored = labelMatcher(gold.ignoreLabels);
    const isIgnored = (cell: string): boolean => !Number.isNaN(ignored(cell));
    const declared = labelMatcher(labels, labelAliases);
    const columns = await openGold(
      gold,
      source,
      limits,
      (cell) => isIgnored(cell) || !Number.isNaN(declared(cell)),
    );

    const read = goldMatcher(columns, labels, labelAliases, gold.layout);
    return readRowGold(
      columns,
      { readsClasses: true, read, explain: (cell) => explainGold(cell, labels) },
      isIgnored,
      limits,
    );
  },

  readPredictions(task, source, manifest, limits) {
    const { labels = [], labelAliases = [] } = task;
    const read = labelMatcher(labels, labelAliases);
    return readRowPredictions(task, source, manifest, limits, {
      fallbackNames: ['label', 'labels', 'class', 'category', 'target'],
      isValue: (cell) => !Number.isNaN(read(cell)),
      reader: new ClassReader(labels, labelAliases),
      values: new Int32Array(task.size),
    });
  },

  prepare: ({ labels = [] }, gold, metric) =>
    rowScorer(gold, (of) =>
      (metric as Metric<'classes'>).prepare({ labels, of: new Int32Array(of) }),
    ),

  units: rowUnits,

  examples: ({ labels = [] }, { values, fileRows }) => ({
    labels: values.map((value) => (value === null ? '' : labels[value])),
    fileRows,
  }),

  restrict: restrictRows,

  predicted: (gold, run) => new Int32Array(alignedValues(gold, run)),

  sample(task) {
    const { labels = [] } = task;
    return sampleRows(task, (row) => ({ prediction: labels[row % labels.length] }));
  },

  breakdown: ({ labels = [] }, gold, run) => classBreakdown(labels, gold, run),

  findings: classFindings,
};

function explainGold(cell: string, labels: string[]): Fault {
  if (isClassNumber(cell) && !labels.some(isClassNumber)) {
    const message =
      'The labels are class numbers, but the task declares names. Say what each number means in `labelAliases`.';
    return { code: 'class-numbers', message, ofFile: true };
  }
  const message =
    "This row's label is not among the task's `labels`. Correct it, or declare it in `labels`, " +
    '`labelAliases` or `ignoreLabels`.';
  return { code: 'unknown-label', message };
}
