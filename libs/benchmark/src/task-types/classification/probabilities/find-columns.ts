/** Finds the probabilities in a table: a column for each label, or one that has a list or a number. */
import { columnKey, counted, quote, quoteSome, type Table } from '@holdout/formats';
import type { PredictionRequest, TaskManifest } from '../../../model/index.js';
import { chosenColumn, refuseDoubt } from '../../../readers/column-doubts.js';
import { kindOfName } from '../../../readers/column-names.js';
import { idLookup } from '../../../readers/ids.js';
import { labelMatcher } from '../../../readers/labels.js';
import { refuse } from '../../../readers/refuse.js';
import { cellSampler } from '../../../readers/tables/column-cells.js';
import {
  columnOfEachLabel,
  labelColumnSets,
  labelsFound,
} from '../../../readers/tables/label-columns.js';
import { isNumber } from '../../../readers/tables/number-cells.js';
import {
  besideColumns,
  findPredictionColumns,
  type PredictionColumns,
} from '../../../readers/tables/prediction-columns.js';
import { openPredictionTable } from '../../../readers/tables/read-predictions.js';
import { howToWrite, isVector, unnamedOrder } from './vectors.js';

const NAMES = ['probability', 'probabilities', 'prob', 'probs', 'proba'];
const FALLBACK_NAMES = ['score', 'scores', 'label', 'labels', 'target'];
const PROBABILITY = /(^|[^a-z])prob(s|as?|abilit(y|ies))?($|[^a-z])/i;
const SCORE = /(^|[^a-z])(score|confidence|logit)s?($|[^a-z])/i;

export interface ProbabilityColumns extends PredictionColumns {
  /** Each label's column. Absent where `value` has it all. */
  ofLabel?: number[];
}

const isValue = (cell: string): boolean => isNumber(cell) || isVector(cell);

export async function openProbabilities(request: PredictionRequest): Promise<Table> {
  const { labels = [], size } = request.task;
  const names = [...NAMES, ...FALLBACK_NAMES, ...labels];
  const table = await openPredictionTable(request, names, isValue);
  if (table.header) return table;
  // A header of class numbers looks like a row, and "0,1" may even be one.
  const cells = table.firstRow?.cells.filter((cell) => cell !== '') ?? [];
  const areNumbers = cells.every((cell) => /^-?\d+$/.test(cell));
  const [set] = labelColumnSets({ ...table, header: cells }, request.task);
  const namesAll = (set && labelsFound(set) === labels.length) || countsFromZero(cells);
  const isHeader =
    areNumbers &&
    namesAll &&
    cells.length === labels.length &&
    table.forEachRow(() => undefined) > size;
  return isHeader ? openPredictionTable(request, names, isValue, true) : table;
}

const countsFromZero = (names: string[]): boolean => names.every((name, at) => name === String(at));

export function findProbabilities(table: Table, request: PredictionRequest): ProbabilityColumns {
  const { task } = request;
  const isGiven =
    task.predictions?.label !== undefined || chosenColumn(table, request.column) !== undefined;
  const named = isGiven ? undefined : namedColumns(table, task);
  const unnamed = isGiven || named ? undefined : unnamedColumns(table, task);
  const taken = named ?? unnamed;
  if (taken) {
    const found = besideColumns(table, request, taken);
    if (!unnamed) return { ...found, ofLabel: named };
    const { places, warnings } = unnamedOrder(table, task);
    const ofLabel = places.map((place) => unnamed[place]);
    return { ...found, ofLabel, warnings: [...warnings, ...found.warnings] };
  }

  const own = isGiven ? undefined : loneColumn(table, task);
  const column = own === undefined ? request.column : { name: own + 1, isOptional: false };
  const names = { names: NAMES, fallbackNames: FALLBACK_NAMES, isValue };
  const found = findPredictionColumns(table, { ...request, column }, names);
  refuseOtherLabel(table, task, found.value);
  return found;
}

/** The one full set of columns that are named after the labels, if there is one. */
function namedColumns(table: Table, task: TaskManifest): number[] | undefined {
  const full = labelColumnSets(table, task).filter(
    (set) => labelsFound(set) === task.labels?.length && kindOfName(set.affix) !== 'gold',
  );
  const plain = full.filter(({ affix }) => PROBABILITY.test(affix));
  const sets = plain.length > 0 ? plain : full;
  if (sets.length > 1) {
    const names = quoteSome(sets.map(({ ofLabel }) => table.header?.[ofLabel[0][0]] ?? ''));
    const message = `Several sets of columns are named after the labels, such as ${names}. Keep only the probabilities.`;
    refuse(table, 'ambiguous-column', message);
  }
  return sets.length > 0 ? columnOfEachLabel(table, task, sets[0], '') : undefined;
}

/** As many columns as there are labels, with no names or numbered from 0, as pandas and `LABEL_0` are. */
function unnamedColumns(table: Table, task: TaskManifest): number[] | undefined {
  const { length } = task.labels ?? [];
  if (table.header) {
    const numbers = { labels: Array.from({ length: length + 1 }, (_, at) => String(at)) };
    const sets = labelColumnSets(table, numbers).filter(({ ofLabel }) =>
      ofLabel.every((own, at) => own.length === Number(at < length)),
    );
    return sets.length === 1 ? sets[0].ofLabel.flat() : undefined;
  }
  const placeOf = idLookup(task);
  const first = cellSampler(table)(0);
  const ids = new Set(first.map(placeOf).filter((at) => at >= 0)).size;
  // In a few rows, certain probabilities of 0 and 1 can pass for ids.
  const areIds = 2 * ids > first.length && (ids > 2 || length === 2 || table.width > length);
  const from = Number(areIds || !first.every(isNumber));
  if (table.width - from === length) return Array.from({ length }, (_, at) => from + at);
  if (table.width - from <= 1) return undefined;
  const message = `This file has ${counted(table.width, 'column')} and no header, but the task has ${counted(length, 'label')}. ${howToWrite(task)}`;
  return refuse(table, 'missing-column', message);
}

/** The column whose name says that it has probabilities. Without one, the usual rules choose. */
function loneColumn(table: Table, task: TaskManifest): number | undefined {
  const { labels = [], labelAliases, positive } = task;
  const header = table.header ?? [];
  const sets = labelColumnSets(table, task).filter(({ affix }) => kindOfName(affix) !== 'gold');
  if (sets.length > 0 && labelsFound(sets[0]) > 1) {
    columnOfEachLabel(table, task, sets[0], 'Give the probability of every label.');
  }
  const cellsOf = cellSampler(table);
  const match = labelMatcher(labels, labelAliases);
  const hasScores = (at: number): boolean =>
    cellsOf(at).some((cell) => isValue(cell) && Number.isNaN(match(cell)));
  const named = (fits: (name: string) => boolean): number[] =>
    [...header.keys()].filter((at) => fits(header[at]) && cellsOf(at).some(isValue));
  const candidates = [
    named((name) => columnKey(name) === 'prediction').filter(hasScores),
    sets.flatMap(({ ofLabel }) => ofLabel[labels.indexOf(positive ?? '')] ?? []).filter(hasScores),
    named((name) => PROBABILITY.test(name)),
    named((name) => kindOfName(name) === 'prediction').filter(hasScores),
    named((name) => SCORE.test(name)),
  ].find((some) => some.length > 0);
  if (candidates && candidates.length > 1) refuseDoubt(table, candidates);
  return candidates?.[0];
}

function refuseOtherLabel(table: Table, task: TaskManifest, column: number): void {
  const { labels = [], positive } = task;
  // pandas names a nameless column "0".
  if (table.header?.[column] === '0' || positive === undefined) return;
  const other = 1 - labels.indexOf(positive);
  if (!labelColumnSets(table, task).some(({ ofLabel }) => ofLabel[other].includes(column))) return;
  const message = `The only column that is read is named after ${quote(labels[other])}. ${howToWrite(task)}`;
  refuse(table, 'missing-column', message);
}
