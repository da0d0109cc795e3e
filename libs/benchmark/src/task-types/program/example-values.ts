import { type Blocks, mean, type Tally, tallySums } from '@holdout/metrics';
import type { TaskManifest } from '../../model/index.js';
import { idLookup } from '../../readers/ids.js';
import { numberOf, parseObject } from './read-output.js';
import { lastPlace } from './rounding.js';

/** A value for each of the task's rows, or why there is none. The reason quotes nothing. */
export type ExampleValues = Float64Array | string;

export const NO_VALUES = 'has no values of it';

/** Reads examples.jsonl. `rows` are those that the program scored, and `scores` what it gave for them. */
export function readExampleValues(
  bytes: Buffer,
  task: TaskManifest,
  rows: number[],
  scores: number[],
): ExampleValues[] {
  const forAll = (reason: string): string[] => scores.map(() => reason);
  const lines = bytes
    .toString()
    .split('\n')
    .filter((line) => line.trim() !== '');
  if (lines.length !== rows.length) return forAll('does not have one line for each example');

  const placeOf = idLookup(task);
  const byRow = new Map<number, Map<string, unknown>>();
  for (const line of lines) {
    const keys = parseObject(line);
    const id = keys?.get('id') ?? keys?.get(String(task.rows?.id));
    if (!keys || (typeof id !== 'string' && typeof id !== 'number')) {
      return forAll('has a line that is not a JSON object with an `id`');
    }
    byRow.set(placeOf(String(id)), keys);
  }
  if (!rows.every((row) => byRow.has(row))) return forAll("does not have each example's id");

  return task.metrics.map(({ id }, at) => {
    const cells = rows.map((row) => byRow.get(row)?.get(id));
    if (cells.every((cell) => cell === undefined)) return NO_VALUES;
    const values = cells.map((cell) => (typeof cell === 'boolean' ? Number(cell) : numberOf(cell)));
    if (!values.every(Number.isFinite)) return 'has a value that is missing or not a finite number';
    if (!roundsTo(mean(values), scores[at])) return 'has values that do not average to it';
    const all = new Float64Array(task.size);
    rows.forEach((row, place) => (all[row] = values[place]));
    return all;
  });
}

/** The mean of the examples' values: of all, or of `rows`. */
export function tallyExamples(values: Float64Array, blocks: Blocks, rows?: Int32Array): Tally {
  return tallySums(
    {
      rows: (rows ?? values).length,
      width: 1,
      add: (row, sums, at) => (sums[at] += values[rows ? rows[row] : row]),
      value: (totals, count) => totals[0] / count,
    },
    blocks,
  );
}

/** A score may be rounded, but 0.5 is taken to mean 0.50, and does not stand for 0.46. */
function roundsTo(exact: number, score: number): boolean {
  const size = Math.abs(score);
  const rounding = Math.min(lastPlace([score]) / 2, 0.005 * Math.max(1, size));
  return Math.abs(exact - score) <= rounding + 1e-6 * size;
}
