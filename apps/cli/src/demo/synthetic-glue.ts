import { stringify } from 'yaml';
import type { Files } from './demo-benchmark.js';
import { bySeed, column, writeFiles } from './files.js';
import { goldColumn, predictionColumn, type Sizes, TASKS } from './synthetic-tasks.js';

const SEEDS = 5;
/** The tasks on which fine-tuning is known to fail now and then. */
const FRAGILE_TASKS = ['CoLA', 'RTE'];

interface SyntheticEntry {
  sizes: Sizes;
  name: string;
  /** From 0, little better than chance, to 1, as good as a strong model. */
  skill: number;
  /** A seed that learnt nothing of the fragile tasks. */
  collapsedSeed?: number;
}

const goldPath = (task: string): string => `labels/${task}.tsv`;

export const GLUE_DEFINITION = {
  slug: 'synthetic-glue',
  title: 'Synthetic GLUE',
  feedback: 'full',
  seeds: SEEDS,
  preset: 'glue-dev-8',
  tasks: TASKS.map(({ name }) => ({ name, gold: goldPath(name) })),
};

/** GLUE's tasks and label spellings, with random labels. */
export const glueLabels = (sizes: Sizes): Files =>
  Object.fromEntries(
    TASKS.map((task) => [goldPath(task.name), column('label', goldColumn(task, sizes))]),
  );

/** `seed-1/CoLA.tsv` and so on. The same options always give the same files. */
export function gluePredictions(entry: SyntheticEntry): Files {
  if (!(entry.skill >= 0 && entry.skill <= 1)) throw new RangeError('skill must be from 0 to 1.');
  return bySeed(SEEDS, (seed) =>
    Object.fromEntries(
      TASKS.map((task) => {
        const collapsed = seed === entry.collapsedSeed && FRAGILE_TASKS.includes(task.name);
        const run = { ...entry, seed, skill: collapsed ? 0 : entry.skill };
        return [`${task.name}.tsv`, column('prediction', predictionColumn(task, run))];
      }),
    ),
  );
}

/** Writes `benchmark.yaml` and `labels/`. */
export function writeSyntheticBenchmark(
  directory: string,
  { sizes }: { sizes: Sizes },
): Promise<void> {
  const note = '# The labels are synthetic: scores on them say nothing about any model.\n';
  const definition = note + stringify(GLUE_DEFINITION);
  return writeFiles(directory, { 'benchmark.yaml': definition, ...glueLabels(sizes) });
}

export const writeSyntheticEntry = (directory: string, entry: SyntheticEntry): Promise<void> =>
  writeFiles(directory, gluePredictions(entry));
