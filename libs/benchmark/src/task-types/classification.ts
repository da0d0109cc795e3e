import { findColumns, parseNumber, quote, quoteSome } from '@holdout/formats';
import type { Metric } from '@holdout/metrics';
import { suggest } from '../nearest.js';
import { labelKey, labelMatcher } from './labels.js';
import { openGold } from './rows/gold-columns.js';
import { readRowGold } from './rows/read-gold.js';
import { readRowPredictions } from './rows/read-predictions.js';
import { type Fault, type RowGold, type RowPredictions, rowScorer } from './rows/rows.js';
import type { TaskType } from './task-type.js';

/** One of the declared labels a row, held as its position among them. */
export const classification: TaskType<RowGold, RowPredictions> = {
  takes: 'classes',
  keys: ['labels', 'labelAliases', 'ignoreLabels', 'positive'],
  goldFiles: 1,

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
    const labelAliases = Object.entries({ ...preset?.labelAliases, ...entry.labelAliases })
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

    // Only an export is known to number the classes in the preset's order, and `idx` marks one.
    const exported = gold.layout?.exportedClasses ?? [];
    const isExport =
      exported.length > 0 &&
      exported.every((label) => labels.includes(label)) &&
      findColumns(columns.table, ['idx']).length > 0 &&
      !labelAliases.some(([alias]) => isClassNumber(alias)) &&
      isClassNumber(columns.table.firstRow?.cells[columns.label] ?? '');
    if (isExport) {
      const message =
        "This file has an `idx` column and class numbers, so they were read in the order of Hugging Face's " +
        'export of the data set. If they follow another, declare it in `labelAliases`.';
      columns.warnings.push({ code: 'exported-classes', file: columns.table.file, message });
    }
    const read = isExport
      ? labelMatcher(
          labels,
          exported.map((label, at) => [String(at), label]),
        )
      : declared;
    return readRowGold(
      columns,
      { read, explain: (cell) => explainGold(cell, labels) },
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
      reader: { read, explain: predictionExplainer(labels, labelAliases) },
      values: new Int32Array(task.size),
    });
  },

  prepare: ({ labels = [] }, gold, metric) =>
    rowScorer(gold, (of) => (metric as Metric<'classes'>).prepare({ labels, of })),
};

const isClassNumber = (cell: string): boolean =>
  /^\d+$/.test(labelKey(cell)) || /^label_\d+$/i.test(cell.trim());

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

function predictionExplainer(
  labels: string[],
  aliases: [string, string][],
): (cell: string) => Fault {
  const spellings = [...labels, ...aliases.map(([alias]) => alias)];
  const takesNumbers = spellings.some(isClassNumber);
  const choices = `one of ${quoteSome(labels, 10)}`;
  return (cell) => {
    if (isClassNumber(cell) && !takesNumbers) {
      const message = (): string =>
        `The predictions are class numbers, such as ${quote(cell)}, and toolkits number the classes ` +
        `differently. Write the names: ${choices}.`;
      return { code: 'class-numbers', message, ofFile: true };
    }
    const number = parseNumber(cell, true);
    const isVector = /^\s*(tensor\()?[[(]?\s*-?\d*\.\d[\de.+-]*[\s,]+-?\d*\.\d/.test(cell);
    if (isVector || (Number.isFinite(number) && !Number.isInteger(number))) {
      const message = (): string =>
        `${quote(cell)} looks like probabilities or logits. Write the label that they choose: ${choices}.`;
      return { code: 'probabilities', message, ofFile: true };
    }
    const message = (): string =>
      `${quote(cell)} is not a label.${suggest(cell, spellings)} Write ${choices}.`;
    return { code: 'unknown-label', message };
  };
}
