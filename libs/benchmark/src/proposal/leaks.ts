/** Finds what would tell participants the labels: a column, the ids, or the order of the rows. */
import { createHash } from 'node:crypto';
import { parseNumber } from '@holdout/formats';
import { compareIds } from '../readers/ids.js';
import type { Column, LabelledFile } from './labelled-file.js';

/** Labels that take turns repeat after this many rows at most. */
const LONGEST_CYCLE = 12;
/** In standard deviations. A false alarm only costs a shuffle. */
const BEYOND_CHANCE = 4;
const FEWEST_PAIRS = 6;
const SAMPLE_ROWS = 5000;
const RANDOM_BYTES = 6;

/** Kappas from which an order, and a column, count as telling. */
const TELLING_ORDER = 0.1;
const TELLING_COLUMN = 0.3;

/** The rows in an order that only someone with the whole file can compute. The same file gives the same. */
export function secretOrder({ size, columns }: LabelledFile): number[] {
  const hash = createHash('shake256', { outputLength: RANDOM_BYTES * size });
  for (const { cells } of columns) for (const cell of cells) hash.update(`${cell}\0`);
  const random = hash.digest();
  const order = [...Array(size).keys()];
  for (let at = size - 1; at > 0; at--) {
    const other = random.readUIntBE(RANDOM_BYTES * at, RANDOM_BYTES) % (at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}

/**
 * New ids for rows in this order. They name the order, since a corrected file is shuffled anew, and
 * predictions for the old order would otherwise be joined to the wrong rows without a word.
 */
export function idsFor(order: number[]): string[] {
  const tag = createHash('sha256').update(order.join()).digest('hex').slice(0, 4);
  const digits = String(order.length).length;
  return order.map((_, at) => `ex-${tag}-${String(at + 1).padStart(digits, '0')}`);
}

/**
 * How much more often than by chance two rows that are `gap` apart have one label, as Cohen's kappa.
 * It is 0 where luck could explain that.
 */
function agreement(labels: string[], gap: number, chance: number): number {
  const pairs = labels.length - gap;
  if (pairs < FEWEST_PAIRS || chance === 1) return 0;
  let same = 0;
  for (let row = gap; row < labels.length; row++) same += Number(labels[row] === labels[row - gap]);
  const excess = same - pairs * chance;
  // With many classes a few lucky pairs are many deviations, so count at least one.
  const deviation = Math.max(1, Math.sqrt(pairs * chance * (1 - chance)));
  return excess >= BEYOND_CHANCE * deviation ? excess / (pairs * (1 - chance)) : 0;
}

export function tally(values: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Whether labels in this order lie in blocks, or repeat in a cycle of up to `cycle` rows. */
function hasPattern(labels: string[], least: number, cycle: number): boolean {
  const { length } = labels;
  const counts = [...tally(labels).values()];
  if (counts.length < 2) return false;
  // A small file can be wholly sorted, and yet too short for the test.
  const blocks = labels.filter((label, row) => label !== labels[row - 1]).length;
  const others = length - counts.reduce((most, count) => Math.max(most, count));
  if (blocks === counts.length && others > 2 && length >= 3 * blocks) return true;
  const chance =
    counts.reduce((sum, count) => sum + count * (count - 1), 0) / length / (length - 1);
  for (let gap = 1; gap <= cycle; gap++) if (agreement(labels, gap, chance) >= least) return true;
  return false;
}

export const orderTells = (labels: string[]): boolean =>
  hasPattern(labels, TELLING_ORDER, LONGEST_CYCLE);

const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Sorts `rows` by their keys. They come in the secret order, so that ties say nothing. */
const sortedLabels = <Key>(
  labels: string[],
  rows: number[],
  keys: Key[],
  compare: (a: Key, b: Key) => number,
): string[] => rows.toSorted((a, b) => compare(keys[a], keys[b])).map((row) => labels[row]);

/** Ids tell by their number, by how they start or end, or by a word in them: `test-pos-17`. */
export function idsTell(ids: string[], labels: string[], secret: number[]): boolean {
  if (orderTells(sortedLabels(labels, secret, ids, compareIds))) return true;
  const rows = secret.slice(0, SAMPLE_ROWS);
  const spellings = [
    (id: string): string => id,
    (id: string): string => Array.from(id).reverse().join(''),
    (id: string): string => id.replace(/[\da-f]{6,}|\d+/gi, ''),
  ];
  return spellings.some((spell) => {
    const keys = rows.map((row) => spell(ids[row]));
    const sorted = [...keys.keys()].sort((a, b) => byText(keys[a], keys[b]));
    return hasPattern(
      sorted.map((at) => labels[rows[at]]),
      TELLING_ORDER,
      1,
    );
  });
}

/** Whether rows with equal or neighbouring cells mostly have one label. */
export function columnTells(column: Column, labels: string[], secret: number[]): boolean {
  const rows = secret.slice(0, SAMPLE_ROWS);
  const { cells, isNumeric } = column;
  const numbers = isNumeric ? cells.map((cell) => parseNumber(cell, true) || 0) : undefined;
  const sorted = numbers
    ? sortedLabels(labels, rows, numbers, (a, b) => a - b)
    : sortedLabels(labels, rows, cells, byText);
  return hasPattern(sorted, TELLING_COLUMN, 1);
}

/** Whether nearly every text holds its own class as a word, and no other class. */
export function spellsClass({ cells }: Column, labels: string[], secret: number[]): boolean {
  const classes = new Set(labels);
  const rows = secret.slice(0, SAMPLE_ROWS);
  const spelt = rows.filter((row) => {
    const words = cells[row].toLowerCase().split(/[^\p{L}\p{N}]+/u);
    const named = words.filter((word) => classes.has(word));
    return named.length > 0 && named.every((word) => word === labels[row]);
  });
  return spelt.length >= 0.9 * rows.length;
}
