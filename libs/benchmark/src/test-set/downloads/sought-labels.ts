import type { TaskManifest } from '../../model/index.js';
import { typeOf } from '../../task-types/registry.js';
import {
  countEach,
  type HiddenRows,
  nameOf,
  type Pairing,
  pairerByKey,
  PRIVATE,
} from '../hidden-rows.js';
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

const LIST_SEPARATORS = [' ', ',', ', ', ';', '|'];
const MOST_SOUGHT_LABELS = 10;

/** The forms of a task's gold. Tags and parses have two: a row for each sentence, and for each token. */
export function soughtLabels(task: TaskManifest, hidden: HiddenRows): SoughtLabels[] {
  const { takes } = typeOf(task);
  // The first is scored on public text. The second has no one value for a row.
  if (takes === 'likelihoods' || takes === 'rankings') return [];
  // A program without rows has no labels that a column could hold.
  if (task.size === 0) return [];
  const { labels, fileRows, split } = hidden;
  const hasLists = takes === 'texts' || takes === 'answers' || takes === 'short-answers';
  const hasClasses = task.type === 'classification' || takes === 'choices';
  const rows = labels.map((_, row) => row);
  const byRow: SoughtLabels = {
    kind: hasClasses ? 'classes' : takes === 'numbers' ? 'numbers' : 'texts',
    accepted: labels.map((label) =>
      (hasLists ? (JSON.parse(label) as string[]) : [label])
        .map(cellKey)
        .filter((key) => key !== BLANK),
    ),
    isPrivate: rows.map((row) => split?.[row] === PRIVATE),
    orders: fileRows ? [rows.toSorted((a, b) => fileRows[a] - fileRows[b]), rows] : [rows],
    ids: soughtIds(task, hidden),
  };
  if (takes === 'label-sets') return soughtSets(task, labels, byRow);
  if (takes === 'parses') return soughtParses(labels, byRow);
  if (takes !== 'entities') return [byRow];
  const sentences = labels.map((label) => label.split(' '));
  return [byRow, byToken(sentences, byRow)];
}

/** Each scored column of a treebank, whose words are parted by line ends and their columns by tabs. */
function soughtParses(labels: string[], byRow: SoughtLabels): SoughtLabels[] {
  const sentences = labels.map((label) => label.split('\n').map((word) => word.split('\t')));
  return sentences[0][0].flatMap((_, column) => {
    const cells = sentences.map((words) => words.map((word) => word[column]));
    const accepted = cells.map((words) => [cellKey(words.join(' '))]);
    return [{ ...byRow, accepted }, byToken(cells, byRow)];
  });
}

function byToken(sentences: string[][], byRow: SoughtLabels): SoughtLabels {
  const accepted = sentences.flat().map((tag) => [cellKey(tag)]);
  const isPrivate = sentences.flatMap((tags, row) => tags.map(() => byRow.isPrivate[row]));
  return { kind: 'tags', accepted, isPrivate, orders: [accepted.map((_, row) => row)] };
}

/** A column of lists, by names or by positions, and the 0/1 columns of the commonest labels. */
function soughtSets(
  { labels: names = [] }: TaskManifest,
  labels: string[],
  byRow: SoughtLabels,
): SoughtLabels[] {
  const sets = labels.map((label) => JSON.parse(label) as string[]);
  const places = new Map(names.map((name, at) => [name, at]));
  const spellings = (set: string[]): CellKey[] => {
    const positions = set.map((name) => places.get(name) ?? 0).sort((a, b) => a - b);
    const lists = [set, positions, positions.map((at) => names[at])];
    return lists.flatMap((list) => LIST_SEPARATORS.map((between) => cellKey(list.join(between))));
  };
  const commonest = [...countEach(sets.flat())]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_SOUGHT_LABELS);
  const flags = [[cellKey('0')], [cellKey('1')]];
  const forms = [
    sets.map((set) => (set.length > 0 ? spellings(set) : [])),
    ...commonest.map(([name]) => sets.map((set) => flags[Number(set.includes(name))])),
  ];
  return forms.map((accepted) => ({ ...byRow, kind: 'classes', accepted }));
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
