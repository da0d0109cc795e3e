import { quote } from '@holdout/formats';
import { type LabelSet, type Metric, perLabelScores } from '@holdout/metrics';
import { suggest } from '../../model/index.js';
import { isNamed } from '../../readers/columns.js';
import { ID_NAMES } from '../../readers/ids.js';
import { labelKey } from '../../readers/labels.js';
import { rowTaskType } from '../../readers/rows/row-type.js';
import { isPlain, sampleRows } from '../../readers/sample-file.js';
import { aligned } from '../../readers/tables/join.js';
import { setFindings } from './findings.js';
import { openSets, SET_NAMES } from './open-gold.js';
import { readSetRun, setFormat } from './read-run.js';
import { SetReader } from './set-reader.js';

/** With more labels than this, the sample file has lists in place of columns. */
const MOST_SAMPLE_COLUMNS = 50;

/** Each row has any number of the declared labels, which are stored as their positions among them. */
export const multiLabel = rowTaskType<LabelSet, LabelSet>({
  takes: 'label-sets',
  keys: ['columns', 'header', 'labels', 'labelAliases'],
  labelKind: 'other',
  goldNames: { label: SET_NAMES, open: openSets },

  resolveRules(entry, preset, report) {
    const { labels = [], labelAliases = {} } = { ...preset, ...entry };
    if (labels.length < 2 || new Set(labels.map(labelKey)).size < labels.length) {
      const message =
        'List two or more labels that differ in more than case, such as [anger, fear, joy]. ' +
        'They are public, so they are not taken from the gold file.';
      report(['labels'], entry.labels ? 'bad-value' : 'missing-key', message);
      return undefined;
    }
    for (const [alias, label] of Object.entries(labelAliases)) {
      const refuse = (message: string): void =>
        report(['labelAliases', alias], 'bad-value', message);
      if (!labels.includes(label)) {
        refuse(`${quote(label)} is not in \`labels\`.${suggest(label, labels)}`);
      } else if (labels.map(labelKey).includes(labelKey(alias))) {
        refuse('This is a label already.');
      }
    }
    const sorted = Object.entries(labelAliases).sort(([a], [b]) => (a < b ? -1 : 1));
    return { labels, labelAliases: sorted };
  },

  checkMetric({ labels = [] }, metric) {
    (metric as Metric<'label-sets'>).prepare({ labels, of: [] });
  },

  isLabel(task) {
    const reader = new SetReader(task, 'gold');
    return (cell) => cell.trim() === '' || reader.isSet(cell);
  },

  goldReader(task, { table, warnings }) {
    const { labels = [] } = task;
    const reader = new SetReader(task, 'gold');
    const warn = (code: string, message: string): unknown =>
      warnings.push({ code, file: table.file, message });
    return {
      read: (cell) => reader.read(cell),
      finish: (problems) => reader.finish(problems),
      check(sets) {
        const doubt = reader.warning();
        if (doubt) warn(doubt.code, doubt.message);
        const unused = labels.length - new Set(sets.flat()).size;
        if (unused === 0) return;
        const message = `No row has ${unused} of the ${labels.length} labels. Macro averages count them all the same, as 0 by default. Check the file and \`labels\`.`;
        warn('unused-labels', message);
      },
    };
  },

  spell: ({ labels = [] }, set) => JSON.stringify(set.map((at) => labels[at]).sort()),

  predictionFormat: setFormat,
  readPredictions: readSetRun,

  placeholder: ({ labels = [] }, row) => [labels[row % labels.length]],

  sample(task) {
    const { labels = [] } = task;
    const isName = (label: string): boolean =>
      isPlain(label) && /^\p{L}/u.test(label) && !isNamed(label, ID_NAMES);
    const hasColumns = labels.length <= MOST_SAMPLE_COLUMNS && labels.every(isName);
    return sampleRows(task, (row) => {
      const own = labels[row % labels.length];
      return hasColumns
        ? Object.fromEntries(labels.map((label) => [label, Number(label === own)]))
        : { prediction: [own] };
    });
  },

  prepare({ labels = [] }, gold, metric) {
    const prepared = (metric as Metric<'label-sets'>).prepare({ labels, of: gold.values });
    return (run, blocks) => prepared.tally(aligned(gold, run), blocks);
  },

  breakdown({ labels = [], metrics }, gold, run, { isKept }) {
    const [actual, predicted] = [gold.values, aligned(gold, run)].map((sets) =>
      Array.from(sets).filter((_, row) => isKept(row)),
    );
    const zeroDivision = metrics[0].options.zeroDivision === 1 ? 1 : 0;
    const rows = perLabelScores({ labels, of: actual }, predicted, zeroDivision).map(
      ({ label, precision, recall, f1, support }) => ({
        name: label,
        values: [100 * precision, 100 * recall, 100 * f1, support],
      }),
    );
    const columns = ['precision', 'recall', 'f1', 'support'];
    return [{ id: 'per-label', title: 'Each label', columns, rows }];
  },

  findings: setFindings,
});
