/** What each type makes of the labels: its classes, its gold, its metrics and a trivial system. */
import { counted, parseNumber, type Problem, quote, quoteSome } from '@holdout/formats';
import { choiceNamed } from '@holdout/metrics';
import { listIn, nestedValue } from '../readers/columns.js';
import { labelKey } from '../readers/labels.js';
import { choicesInCell } from '../readers/outputs/choice-cells.js';
import { flagOf } from '../task-types/multi-label/set-reader.js';
import { ask, firstNamed, isFlag, namesOf } from './choose-columns.js';
import { answersIn, choiceColumns, isList, separatorIn } from './choose-type.js';
import { marksAmong, SAME_LABEL, withClasses } from './classes.js';
import { PASSAGE_NAMES } from './column-names.js';
import type { Column, LabelledFile } from './labelled-file.js';
import { tally } from './leaks.js';
import type { ProposalChoices, ProposalReport, ProposedType } from './schemas.js';

export type TableType = Exclude<ProposedType, 'dependency-parsing'>;

export interface Labels {
  /** Each row's label, as the gold file gets it. */
  values: unknown[];
  /** Equal for rows whose labels are alike. None where the order of the rows is part of the task. */
  kinds?: string[];
  classes?: ProposalReport['classes'];
  /** The first is the score, and the others are shown beside it. */
  metrics: string[];
  /** What each metric needs to read this file rightly. */
  metricOptions?: object;
  /** Further keys of the task. */
  keys?: Record<string, unknown>;
  /** Columns that participants cannot do without. */
  needed?: Column[];
  baseline: { name: string; predict: (row: number, text: Column[]) => unknown };
  warnings?: Problem[];
}

type Reader = (label: Column[], file: LabelledFile, given: ProposalChoices) => Labels;

/** Accuracy misleads once the largest class is this many times the smallest. */
const IMBALANCE = 2;
const QUANTILES = 4;

const mostFrequent = (values: string[]): string =>
  [...tally(values)].reduce((best, one) => (one[1] > best[1] ? one : best), ['', 0])[0];

export const valueOf = ({ cells, isNested }: Column, row: number): unknown =>
  isNested ? nestedValue(cells[row]) : cells[row];
const valuesOf = (column: Column): unknown[] => column.cells.map((_, row) => valueOf(column, row));

function refuseMissing({ name, cells }: Column, { lines }: LabelledFile): void {
  const isEmpty = (cell: string): boolean => cell.trim() === '';
  const first = cells.findIndex(isEmpty);
  if (first < 0) return;
  const cause = `${quote(name)} has no label in ${counted(cells.filter(isEmpty).length, 'row')}, first in row ${first + 1}.`;
  ask('label', `${cause} Label or remove them, or choose another column.`, lines?.[first]);
}

const classification: Reader = ([label], file, given) => {
  refuseMissing(label, file);
  const trimmed = label.cells.map((cell) => cell.trim());
  const { plain, doubtful } = marksAmong([...new Set(trimmed)]);
  const listed = given.classes?.map(labelKey) ?? [];
  const ignored = [...plain, ...(listed.length > 0 ? doubtful : [])].filter(
    (mark) => !listed.includes(labelKey(mark)),
  );
  const rows = trimmed.map((cell) => (ignored.includes(cell) ? [] : [cell]));
  const { sets, classes, warnings } = withClasses(rows, file, given.classes, label.classes);
  if (ignored.length > 0) {
    const message = `Rows whose label is ${quoteSome(ignored)} are not scored. If that is a class, add it to the classes.`;
    warnings.push({ code: 'rows-ignored', message });
  }
  for (const one of classes)
    if (doubtful.some((mark) => labelKey(mark) === labelKey(one.name))) one.isDoubtful = true;
  const values = sets.map((set, row) => set.at(0) ?? trimmed[row]);
  const sizes = classes.map((one) => one.rows).filter((size) => size > 0);
  const isBalanced = Math.max(...sizes) <= IMBALANCE * Math.min(...sizes);
  const majority = mostFrequent(sets.flat());
  return {
    values,
    kinds: values.map(labelKey),
    classes,
    metrics: isBalanced ? ['accuracy', 'macro-f1'] : ['macro-f1', 'accuracy'],
    keys: { positive: given.positive, ignoreLabels: ignored.length > 0 ? ignored : undefined },
    baseline: { name: 'Most frequent class', predict: () => majority },
    warnings,
  };
};

/** The trivial system for a metric of probabilities. */
export function classFrequencies({ classes = [] }: Labels): Labels['baseline'] {
  const total = classes.reduce((sum, { rows }) => sum + rows, 0);
  const shares = Object.fromEntries(classes.map(({ name, rows }) => [name, rows / total]));
  return { name: 'Class frequencies', predict: () => shares };
}

const multiLabel: Reader = (columns, file, given) => {
  const unfit = columns.length > 1 && columns.find((one) => !isFlag(one));
  if (unfit) {
    ask(
      'label',
      `${quote(unfit.name)} has other values than 0 and 1. Choose one column of lists, or one of 0 and 1 for each label.`,
    );
  }
  // Where no label is written `[]`, an empty cell is a row that nobody labelled.
  if (columns[0].cells.some(isList)) refuseMissing(columns[0], file);
  const separator = separatorIn(columns[0].cells);
  const listOf = (cell: string): string[] =>
    (isList(cell) ? listIn(cell) : cell.split(separator)).map((one) => one.trim()).filter(Boolean);
  const rows = columns[0].cells.map((cell, row) =>
    columns.length > 1
      ? namesOf(columns.filter(({ cells }) => flagOf(cells[row]) === 1))
      : listOf(cell),
  );
  const isVector = (list: string[]): boolean =>
    list.length === rows[0].length &&
    list.length > 1 &&
    list.every((one) => flagOf(one) !== undefined);
  const repeats = (list: string[]): boolean => new Set(list).size < list.length;
  if (columns.length === 1 && (rows.some(repeats) || rows.every(isVector))) {
    const cause = `${quote(columns[0].name)} has lists that repeat a value, or vectors of 0 and 1.`;
    ask('label', `${cause} List the names of the labels that apply, or give each label a column.`);
  }
  const names = given.classes ?? (columns.length > 1 ? namesOf(columns) : undefined);
  const { sets, classes, warnings } = withClasses(rows, file, names, columns[0].classes);
  const likeliest = [mostFrequent(sets.flat())];
  return {
    values: sets,
    kinds: sets.map((set) => set.toSorted().join('\0')),
    classes,
    metrics: ['macro-f1', 'micro-f1'],
    baseline: { name: 'Most frequent label', predict: () => likeliest },
    warnings,
  };
};

/** The gold gets the cells as they are, so that its own reader judges how they are spelt. */
const regression: Reader = ([{ cells }]) => {
  const numbers = cells.map((cell) => parseNumber(cell, true) || 0);
  const sorted = numbers.toSorted((a, b) => a - b);
  const cuts = [...Array(QUANTILES).keys()].map(
    (at) => sorted[Math.floor((at * sorted.length) / QUANTILES)],
  );
  const mean = numbers.reduce((sum, value) => sum + value, 0) / numbers.length;
  return {
    values: cells,
    kinds: numbers.map((value) => String(cuts.findLastIndex((cut) => value > cut))),
    metrics: ['spearman', 'pearson', 'rmse'],
    baseline: { name: 'Mean value', predict: () => mean },
  };
};

const multipleChoice: Reader = ([label], { columns }) => {
  if (label.distinct === 1)
    ask(
      'label',
      `${SAME_LABEL} If the right choice always comes first, shuffle each row's choices.`,
    );
  const needed = choiceColumns(columns.filter((one) => one !== label));
  const choicesOf = (row: number): number =>
    needed.length === 1 ? choicesInCell(needed[0].cells[row]).length : needed.length;
  // An index past the last choice proves that they count from 1. Otherwise the gold's reader decides.
  const isFromOne = label.cells.some(
    (cell, row) => /\d/.test(cell) && choicesOf(row) > 0 && choiceNamed(cell) === choicesOf(row),
  );
  const options = {
    ...(needed.length > 1 && { choices: namesOf(needed) }),
    ...(isFromOne && { firstIndex: 1 }),
  };
  const likeliest = mostFrequent(label.cells);
  return {
    values: label.cells,
    kinds: label.cells.map(labelKey),
    metrics: ['accuracy'],
    keys: Object.keys(options).length > 0 ? { options } : {},
    needed,
    baseline: { name: 'Most frequent choice', predict: () => likeliest },
  };
};

const shortAnswer: Reader = ([label]) => {
  const areNumbers =
    label.isNumeric || label.cells.every((cell) => /#### *-?[\d.,]+\s*$/.test(cell));
  return {
    values: valuesOf(label),
    kinds: label.cells.map(labelKey),
    metrics: areNumbers ? ['numeric-match'] : ['exact-match', 'token-f1'],
    baseline: areNumbers
      ? { name: 'Always 1', predict: () => '1' }
      : { name: 'Copy of the input', predict: (row, [text]) => text.cells[row] },
  };
};

const extractiveQa: Reader = ([label], { columns }) => {
  const passage = firstNamed(columns, PASSAGE_NAMES);
  return {
    values: valuesOf(label),
    kinds: label.cells.map((cell) => String(answersIn(cell).length > 0)),
    metrics: ['token-f1', 'exact-match'],
    needed: passage ? [passage] : [],
    baseline: {
      name: 'Start of the passage',
      predict: (row, [text]) => (passage ?? text).cells[row].split(/\s+/, 3).join(' '),
    },
  };
};

const sequenceLabelling: Reader = ([{ cells }]) => {
  const values = cells.map(listIn);
  const isBilou = values.some((tags) => tags.some((tag) => /^[LU]-/.test(tag)));
  return {
    values,
    ...(isBilou && { metricOptions: { mode: 'strict', scheme: 'BILOU' } }),
    metrics: ['entity-f1', 'entity-precision', 'entity-recall'],
    baseline: { name: 'No entities', predict: (row) => values[row].map(() => 'O') },
  };
};

const generation: Reader = ([label]) => ({
  values: valuesOf(label),
  metrics: /summary|highlights/i.test(label.name)
    ? ['rougeL', 'rouge1', 'rouge2']
    : ['chrf', 'bleu'],
  baseline: { name: 'Copy of the input', predict: (row, [text]) => text.cells[row] },
});

export const READERS: Record<TableType, Reader> = {
  classification,
  'multi-label': multiLabel,
  regression,
  'multiple-choice': multipleChoice,
  'short-answer': shortAnswer,
  'extractive-qa': extractiveQa,
  'sequence-labelling': sequenceLabelling,
  generation,
};
