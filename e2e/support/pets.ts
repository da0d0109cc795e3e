import { gzipSync } from 'node:zlib';
import { column } from './files.js';
import type { Site } from './site.js';

/** An invented benchmark of one task, small enough to score in one's head. */
const LABELS = Array.from({ length: 10 }, (_, row) => (row % 2 ? 'dog' : 'cat'));

export const PETS_GOLD = { 'pets.tsv': column('label', LABELS) };

export const petsDefinition = (slug: string, keys = {}) => ({
  slug,
  title: 'Pets',
  feedback: 'full',
  tasks: [
    {
      name: 'pets',
      type: 'classification',
      labels: ['cat', 'dog'],
      metrics: ['accuracy'],
      gold: 'pets.tsv',
    },
  ],
  ...keys,
});

export async function pushPets(site: Site, slug: string, keys = {}) {
  const pushed = await site.push(petsDefinition(slug, keys), PETS_GOLD);
  expect(pushed).toMatchObject({ status: 'imported', problems: [] });
}

/** A file in which this many of the ten predictions are right. */
export function petsFile(right: number) {
  const wrong = (label: string) => (label === 'cat' ? 'dog' : 'cat');
  return column(
    'prediction',
    LABELS.map((label, row) => (row < right ? label : wrong(label))),
  );
}

/** A file whose names do not say which column is the model's: `answer` is the gold, and `label` has 7 right. */
export const PETS_IN_DOUBT = `index\tlabel\tanswer\n${petsFile(7)
  .split('\n')
  .slice(1, -1)
  .map((line, row) => `${line}\t${LABELS[row]}\n`)
  .join('')}`;

export const pets = (right: number) => ({ 'pets.tsv': petsFile(right) });

/** It unpacks to 252 MB in 2.4 million rows: within the task's limits, and more than a small scorer can hold. */
export function heavyPets() {
  const piece = gzipSync(`0\tcat\t${'x'.repeat(98)}\n`.repeat(100_000));
  return { 'pets.tsv.gz': Buffer.concat(Array(24).fill(piece)) };
}
