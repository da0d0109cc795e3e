import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { goldColumn, predictionColumn, type Sizes, TASKS } from './synthetic-tasks.js';

const SEEDS = 5;

/** Writes `benchmark.yaml` and `labels/`: GLUE's tasks and label spellings, with random labels. */
export async function writeSyntheticBenchmark(
  directory: string,
  { sizes }: { sizes: Sizes },
): Promise<void> {
  const tasks = [];
  for (const task of TASKS) {
    const gold = `labels/${task.name}.tsv`;
    await writeColumn(join(directory, gold), 'label', goldColumn(task, sizes));
    tasks.push({ name: task.name, gold });
  }
  const definition = {
    slug: 'synthetic-glue',
    title: 'Synthetic GLUE (generated data)',
    feedback: 'full',
    seeds: SEEDS,
    preset: 'glue-dev-8',
    tasks,
  };
  const note = '# The labels are synthetic: scores on them say nothing about any model.\n';
  await writeFile(join(directory, 'benchmark.yaml'), note + stringify(definition));
}

/**
 * Writes `seed-1/CoLA.tsv` and so on for that benchmark. `skill` runs from 0, little better than
 * chance, to 1, as good as a strong model. The same options always give the same files.
 */
export async function writeSyntheticEntry(
  directory: string,
  entry: { sizes: Sizes; name: string; skill: number },
): Promise<void> {
  if (!(entry.skill >= 0 && entry.skill <= 1)) throw new RangeError('skill must be from 0 to 1.');
  for (let seed = 1; seed <= SEEDS; seed++) {
    for (const task of TASKS) {
      const path = join(directory, `seed-${seed}`, `${task.name}.tsv`);
      await writeColumn(path, 'prediction', predictionColumn(task, { ...entry, seed }));
    }
  }
}

async function writeColumn(path: string, header: string, values: string[]): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const rows = values.map((value, index) => `${index}\t${value}\n`);
  await writeFile(path, `index\t${header}\n${rows.join('')}`);
}
