// Macro F1 of very many classes, with its interval.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Result } from '@holdout/benchmark';
import { runHoldout } from './command.js';
import { Inventor, times } from './invented.js';
import { checkAgreement, type Comparison, quantile } from './measure.js';

const CLASSES = 20_000;
const ROWS = 40_000;
const RUNS = 3;
/** A third of the 8.2 s and 521 MB that a full table of each block's counts takes on a 2.8 GHz Xeon. */
const LIMITS = { seconds: 2.73, megabytes: 173 };

function plainMacroF1(gold: string[], predicted: string[]): number {
  const classes = new Map([...gold, ...predicted].map((label) => [label, { hits: 0, rows: 0 }]));
  gold.forEach((label, row) => {
    for (const counts of [classes.get(label), classes.get(predicted[row])]) {
      if (!counts) continue;
      counts.rows++;
      counts.hits += Number(label === predicted[row]);
    }
  });
  const total = [...classes.values()].reduce((sum, { hits, rows }) => sum + hits / rows, 0);
  return (100 * total) / classes.size;
}

export const compare: Comparison = (folder) => {
  const { random } = new Inventor('classes');
  const labels = times(CLASSES, (at) => `c${at}`);
  const anyLabel = (): string => labels[Math.floor(random() * CLASSES)];
  const gold = times(ROWS, anyLabel);
  const predicted = gold.map((label) => (random() < 0.7 ? label : anyLabel()));

  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const table = (column: string, cells: string[]): string =>
    `id\t${column}\n${cells.map((cell, id) => `${id}\t${cell}\n`).join('')}`;
  write('gold.tsv', table('label', gold));
  const run = write('topics.tsv', table('prediction', predicted));
  const task = { name: 'topics', type: 'classification', gold: 'gold.tsv', metrics: ['macro-f1'] };
  const top = { slug: 'bench', title: 'Synthetic', feedback: 'full' };
  const file = write('benchmark.yaml', JSON.stringify({ ...top, tasks: [{ ...task, labels }] }));

  const runs = times(RUNS, () => runHoldout(['score', run, '--benchmark', file, '--json']));
  const { score } = (JSON.parse(runs[0].stdout) as { result: Result }).result;
  checkAgreement('Macro F1', score.median, plainMacroF1(gold, predicted));
  const median = (cost: 'cpuSeconds' | 'peakMegabytes'): number =>
    quantile(
      runs.map((one) => one[cost]),
      0.5,
    );
  const limit = { beside: 'the limit', goal: { atMost: 1 } };
  return Promise.resolve([
    {
      work: '`holdout score`, macro F1 of 20,000 classes on 40,000 rows, in processor time',
      ours: median('cpuSeconds'),
      theirs: LIMITS.seconds,
      unit: 's',
      ...limit,
    },
    {
      work: 'Its peak memory',
      ours: median('peakMegabytes'),
      theirs: LIMITS.megabytes,
      unit: 'MB',
      ...limit,
    },
  ]);
};
