import type { SampleFile, TaskManifest } from '../../../model/index.js';
import { sampleRows } from '../../../readers/sample-file.js';

/** Each label in turn gets a half more than the others, so that the rows differ. */
function placeholders(
  { labels = [], positive }: TaskManifest,
  row: number,
): [string, number][] | number {
  const chance = (at: number): number =>
    (Number(at === row % labels.length) + 1 / labels.length) / 2;
  if (positive !== undefined) return chance(labels.indexOf(positive));
  return labels.map((label, at) => [label, Number(chance(at).toPrecision(6))]);
}

/** All of a row's probabilities as one value, for a format that names one column. */
export function probabilityPlaceholder(task: TaskManifest, row: number): unknown {
  const own = placeholders(task, row);
  return typeof own === 'number' ? own : JSON.stringify(Object.fromEntries(own));
}

export const probabilitySample = (task: TaskManifest): SampleFile =>
  sampleRows(task, (row) => {
    const own = placeholders(task, row);
    if (typeof own === 'number') return { probability: own };
    return Object.fromEntries(own.map(([label, chance]) => [`prob_${label}`, chance]));
  });
