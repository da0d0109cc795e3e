import { countEach, disagreement } from '../hidden-rows.js';
import type { CellKey } from './cell-key.js';
import type { SoughtLabels } from './sought-labels.js';

/**
 * A copy may differ in this share of the rows in which unrelated labels would (1 - Cohen's kappa).
 * A good model's predictions differ in more. Taggers get nearly all tokens right.
 */
const MOST_DIFFERING = { classes: 0.05, numbers: 0.05, texts: 0.05, tags: 0.01 };
/** The evidence that a match needs, in bits: chance gives one of n bits once in 2^n columns. */
const BITS_FOR_EXACT_COPY = 7;
const BITS_FOR_OTHERS = 20;
/** A text or a number is one of many possible ones, however few the rows. */
const BITS_OF_A_VALUE = 8;

export interface Candidate {
  kind: SoughtLabels['kind'];
  /** The gold and the cells of the rows that were paired, in the order of their ids or lines. */
  labels: CellKey[];
  cells: CellKey[];
  /** The file has exactly the test set's rows. */
  isWhole: boolean;
  /** Ids that no other split would have show that the rows are the same examples. */
  areSameExamples: boolean;
  /** How many columns had the chance to match. */
  columns: number;
}

const hasClasses = ({ kind }: Candidate): boolean => kind === 'classes' || kind === 'tags';

/** Whether the cells are the labels, as they are or under other names. */
export function isCopy(candidate: Candidate): boolean {
  if (agrees(candidate, 0)) return true;
  const names = hasClasses(candidate) ? namesOfClasses(candidate) : undefined;
  if (!names) return false;
  // Of the k! ways to name k classes, the best was chosen.
  let bitsOfChoice = 0;
  for (let count = 2; count <= names.size; count++) bitsOfChoice += Math.log2(count);
  const cells = candidate.cells.map((cell) => names.get(cell) ?? NaN);
  return agrees({ ...candidate, cells }, bitsOfChoice);
}

function agrees(candidate: Candidate, bitsOfChoice: number): boolean {
  const { kind, labels, cells, isWhole, columns } = candidate;
  const agreeing = labels.filter((label, row) => label === cells[row]);
  // This spares most columns the counting.
  if (agreeing.length < (1 - MOST_DIFFERING[kind]) * labels.length) return false;
  const { differing, byChance } = disagreement(labels, cells);
  if (differing > MOST_DIFFERING[kind] * byChance) return false;
  const needed = isWhole && differing === 0 ? BITS_FOR_EXACT_COPY : BITS_FOR_OTHERS;
  return evidence(agreeing, candidate) >= needed + bitsOfChoice + Math.log2(columns);
}

/** Gives each class the one cell that most often stands for it, so a column of ids explains nothing. */
function namesOfClasses({ labels, cells }: Candidate): Map<CellKey, CellKey> | undefined {
  const classes = new Set(labels).size;
  const byCell = new Map<CellKey, CellKey[]>();
  for (const [row, cell] of cells.entries()) {
    if (!byCell.get(cell)?.push(labels[row])) byCell.set(cell, [labels[row]]);
    if (byCell.size > 2 * classes) return undefined;
  }
  const pairs = [...byCell].flatMap(([cell, own]) =>
    [...countEach(own)].map(([label, count]) => ({ cell, label, count })),
  );
  const names = new Map<CellKey, CellKey>();
  const named = new Set<CellKey>();
  for (const { cell, label } of pairs.sort((a, b) => b.count - a.count)) {
    if (names.has(cell) || named.has(label)) continue;
    names.set(cell, label);
    named.add(label);
  }
  // Where most classes have one row, any column of distinct cells would fit.
  return labels.length >= 2 * classes ? names : undefined;
}

/** How unlikely it is that a file of other examples has these labels in this order, in bits. */
function evidence(labels: CellKey[], candidate: Candidate): number {
  const { isWhole, areSameExamples } = candidate;
  const counts = countEach(labels);
  if (counts.size < 2) return 0;
  let bits = hasClasses(candidate) ? 0 : BITS_OF_A_VALUE * counts.size;
  for (const count of counts.values()) bits += count * Math.log2(labels.length / count);
  if (areSameExamples || (!hasClasses(candidate) && counts.size > labels.length / 2)) return bits;
  if (!isWhole && isCycle(labels)) return 0;

  // In files that are sorted by class, no class comes back once it has ended.
  const runs = labels.filter((label, row) => label !== labels[row - 1]).length;
  const changesIfShuffled = disagreement(labels, labels).byChance;
  return bits * Math.min(1, (2 * (runs - counts.size)) / changesIfShuffled);
}

/** Whether the classes take turns, as they do in every split of some balanced data sets. */
function isCycle(labels: CellKey[]): boolean {
  const [first] = labels;
  const period = labels.findIndex(
    (label, row) => row > 0 && label === first && labels[row - 1] !== first,
  );
  if (period < 0 || period > labels.length / 2) return false;
  const breaks = labels.filter((label, row) => row >= period && label !== labels[row - period]);
  return (
    breaks.length <= labels.length / 10 && breaks.length < disagreement(labels, labels).byChance / 4
  );
}
