import type { TaskManifest } from '../../model/index.js';
import { typeOf } from '../../task-types/registry.js';
import { type HiddenRows, nameOf, type Pairing, pairerByKey, PRIVATE } from '../hidden-rows.js';
import { BLANK, type CellKey, cellKey, mixKey } from './cell-key.js';

/** A task's gold in the form that a column would hold it in. */
export interface SoughtLabels {
  /** Classes and tags may go by other names in a file. Numbers and texts must be equal. */
  kind: 'classes' | 'tags' | 'numbers' | 'texts';
  /** Each row's label, or any of its references. Empty for a row without one. */
  accepted: CellKey[][];
  isPrivate: boolean[];
  /** The orders in which a file without ids may list the rows. */
  orders: number[][];
  ids?: SoughtIds;
}

export interface SoughtIds {
  /** How many columns, side by side, name a row: two for a word pair. */
  width: number;
  /** They only count the rows, so the rows of another split may have the same ones. */
  areCounted: boolean;
  pair: (keys: Int32Array) => Pairing;
}

/** The forms of a task's gold. A tagging task has two: a row for each sentence, and for each token. */
export function soughtLabels(task: TaskManifest, hidden: HiddenRows): SoughtLabels[] {
  const { takes } = typeOf(task);
  // The first is scored on public text. The second has no one value for a row.
  if (takes === 'likelihoods' || takes === 'rankings') return [];
  // A program without rows has no labels that a column could hold.
  if (task.size === 0) return [];
  const { labels, fileRows, split } = hidden;
  const hasLists = task.type === 'generation' || task.type === 'extractive-qa';
  const rows = labels.map((_, row) => row);
  const byRow: SoughtLabels = {
    kind: task.type === 'classification' ? 'classes' : takes === 'numbers' ? 'numbers' : 'texts',
    accepted: labels.map((label) =>
      (hasLists ? (JSON.parse(label) as string[]) : [label])
        .map(cellKey)
        .filter((key) => key !== BLANK),
    ),
    isPrivate: rows.map((row) => split?.[row] === PRIVATE),
    orders: fileRows ? [rows.toSorted((a, b) => fileRows[a] - fileRows[b]), rows] : [rows],
    ids: soughtIds(task, hidden),
  };
  if (takes !== 'entities') return [byRow];

  const sentences = labels.map((label) => label.split(' '));
  const accepted = sentences.flat().map((tag) => [cellKey(tag)]);
  const isPrivate = sentences.flatMap((tags, row) => tags.map(() => byRow.isPrivate[row]));
  return [byRow, { kind: 'tags', accepted, isPrivate, orders: [accepted.map((_, row) => row)] }];
}

function soughtIds(task: TaskManifest, hidden: HiddenRows): SoughtIds {
  const names = hidden.labels.map((_, row) => nameOf(hidden, row));
  // A type that names its rows itself does so by their words.
  const areWords = hidden.names !== task.ids;
  const wordsOf = (name: string): string[] =>
    task.type === 'word-similarity' ? (JSON.parse(name) as string[]) : name.split(' ');
  const parts = names.map((name) => (areWords ? wordsOf(name) : [name]));
  const isCount = (name: string): boolean =>
    Number(/^\D*(\d+)$/.exec(name)?.[1]) <= names.length && !/test/i.test(name);
  return {
    width: parts[0].length,
    areCounted: names.every(isCount),
    pair: pairerByKey(parts.map((words) => words.map(cellKey).reduce(joinKeys))),
  };
}

/** The key of an id that has several parts. */
export const joinKeys = (first: CellKey, second: CellKey): CellKey =>
  mixKey(mixKey(first, 0), second);
