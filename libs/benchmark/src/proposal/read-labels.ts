/** What each type makes of the labels: its classes, its gold, its metrics and a trivial system. */
import { counted, parseNumber, type Problem, quote } from '@holdout/formats';
import { choiceNamed } from '@holdout/metrics';
import { listIn, nestedValue } from '../readers/columns.js';
import { labelKey, labelMatcher } from '../readers/labels.js';
import { choicesInCell } from '../readers/outputs/choice-cells.js';
import { flagOf } from '../task-types/multi-label/set-reader.js';
import { ask, firstNamed, isFlag, namesOf } from './choose-columns.js';
import { answersIn, choiceColumns, isList, SEPARATOR } from './choose-type.js';
import { PASSAGE_NAMES } from './column-names.js';
import type { Column, LabelledFile } from './labelled-file.js';
import { tally } from './leaks.js';
import { MOST_CLASSES, type ProposalChoices, type ProposalReport } from './schemas.js';
import type { ProposedType } from './schemas.js';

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

/** SNLI's mark for a row on which the annotators did not agree. */
const NO_AGREEMENT = '-';
const MISSING = /^(|nan|n\/a|null|#n\/a)$/i;
/** A class is rare if it has this share of the rows of an average class, or less. */
const RARE = 0.05;
/** Accuracy misleads once the largest class is this many times the smallest. */
const IMBALANCE = 2;
const QUANTILES = 4;

const RARE_CLASSES = {
  code: 'rare-classes',
  message:
    'Some classes have very few rows. Check that none is a misspelling or a mark for "no label".',
};
const SIMILAR_CLASSES = {
  code: 'similar-classes',
  message: 'Some classes differ only in spaces or punctuation. If they are one, correct the file.',
};

const mostFrequent = (values: string[]): string =>
  [...tally(values)].reduce((best, one) => (one[1] > best[1] ? one : best), ['', 0])[0];

export const valueOf = ({ cells, isNested }: Column, row: number): unknown =>
  isNested ? nestedValue(cells[row]) : cells[row];
const valuesOf = (column: Column): unknown[] => column.cells.map((_, row) => valueOf(column, row));

/** Each row's labels, spelt as in the list of classes. That list is sorted, since its order is public too. */
function withClasses(
  rows: string[][],
  file: LabelledFile,
  given: string[] | undefined,
): { sets: string[][]; classes: ProposalReport['classes']; warnings: Problem[] } {
  const usual = new Map<string, string>();
  for (const [spelling] of [...tally(rows.flat())].sort((a, b) => b[1] - a[1])) {
    const key = labelKey(spelling);
    if (!usual.has(key)) usual.set(key, /^-?\d+[.,]0+$/.test(spelling) ? key : spelling);
  }
  if (usual.size > MOST_CLASSES) {
    const cause = `The labels have ${counted(usual.size)} different values, and a proposal lists up to ${counted(MOST_CLASSES)} classes.`;
    ask('type', `${cause} Choose another type, or another column.`);
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  const names = given?.length
    ? given.map((name) => name.trim())
    : [...usual.values()].sort((a, b) => parseNumber(a) - parseNumber(b) || compare(a, b));
  const match = labelMatcher(names);
  const isStray = (labels: string[]): boolean => labels.some((one) => Number.isNaN(match(one)));
  const stray = rows.findIndex(isStray);
  if (stray >= 0) {
    const cause = `The classes lack a label of ${counted(rows.filter(isStray).length, 'row')}, first of row ${stray + 1}.`;
    ask('classes', `${cause} Add it, or correct the file.`, file.lines?.[stray]);
  }
  if (names.length < 2) {
    const message =
      'Every row has the same label, as in a test split whose labels are hidden. Choose another column, or use a file with the real labels.';
    ask('label', message);
  }
  const sets = rows.map((labels) => [...new Set(labels.map((one) => names[match(one)]))]);
  const counts = tally(sets.flat());
  const classes = names.map((name) => ({ name, rows: counts.get(name) ?? 0 }));
  const rare = classes.filter(
    (one) => one.rows > 0 && one.rows <= (RARE * file.size) / names.length,
  );
  return {
    sets,
    classes,
    warnings: [
      ...(rare.length > 0 ? [RARE_CLASSES] : []),
      ...(haveTwins(names) ? [SIMILAR_CLASSES] : []),
    ],
  };
}

/** Such as `pos` and `pos.`, but not `-1` and `1`, or the grades `B+` and `B`. */
function haveTwins(names: string[]): boolean {
  const bare = names.map((name) =>
    labelKey(name).replace(/[\s.,;:!'"_]|(?<=\p{L})-(?=\p{L})/gu, ''),
  );
  const words = bare.filter((name) => /\p{L}/u.test(name));
  return new Set(words).size < words.length;
}

const classification: Reader = ([{ name, cells }], file, given) => {
  const trimmed = cells.map((cell) => cell.trim());
  const isListed = (cell: string): boolean => given.classes?.includes(cell) ?? false;
  const isMissing = (cell: string): boolean => MISSING.test(cell) && !isListed(cell);
  const missing = trimmed.findIndex(isMissing);
  if (missing >= 0) {
    const cause = `${quote(name)} has no label in ${counted(trimmed.filter(isMissing).length, 'row')}, first in row ${missing + 1}.`;
    ask('label', `${cause} Label or remove them, or choose another column.`, file.lines?.[missing]);
  }
  // Beside `+`, a `-` is a class.
  const ignores =
    trimmed.includes(NO_AGREEMENT) && !trimmed.includes('+') && !isListed(NO_AGREEMENT);
  const rows = trimmed.map((cell) => (ignores && cell === NO_AGREEMENT ? [] : [cell]));
  const { sets, classes, warnings } = withClasses(rows, file, given.classes);
  if (ignores) {
    const message = `Rows whose label is "${NO_AGREEMENT}" are not scored. If that is a class, add it to the classes.`;
    warnings.push({ code: 'rows-ignored', message });
  }
  const values = sets.map((set) => set.at(0) ?? NO_AGREEMENT);
  const sizes = classes.map((one) => one.rows).filter((size) => size > 0);
  const isBalanced = Math.max(...sizes) <= IMBALANCE * Math.min(...sizes);
  const majority = mostFrequent(sets.flat());
  return {
    values,
    kinds: values.map(labelKey),
    classes,
    metrics: isBalanced ? ['accuracy', 'macro-f1'] : ['macro-f1', 'accuracy'],
    keys: { positive: given.positive, ignoreLabels: ignores ? [NO_AGREEMENT] : undefined },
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
  const listOf = (cell: string): string[] =>
    (isList(cell) ? listIn(cell) : cell.split(SEPARATOR)).map((one) => one.trim()).filter(Boolean);
  const rows = columns[0].cells.map((cell, row) =>
    columns.length > 1
      ? namesOf(columns.filter(({ cells }) => flagOf(cells[row]) === 1))
      : listOf(cell),
  );
  if (columns.length === 1 && rows.some((list) => new Set(list).size < list.length)) {
    const cause = `${quote(columns[0].name)} has lists that repeat a value, as vectors of 0 and 1 do.`;
    ask('label', `${cause} List the names of the labels that apply, or give each label a column.`);
  }
  const names = given.classes ?? (columns.length > 1 ? namesOf(columns) : undefined);
  const { sets, classes, warnings } = withClasses(rows, file, names);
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
