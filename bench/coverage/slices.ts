/** How often the intervals of slices, and of their mean, hold the truth. It scores whole submissions. */
import {
  evaluateSubmission,
  importTestSet,
  parseDefinition,
  type Summary,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, type Source } from '@holdout/formats';
import { seededRandom } from '../../libs/metrics/src/statistics/random.js';

interface Design {
  /** The number of examples in each slice. */
  sizes: number[];
  /** So many examples share a cluster, which is easy or hard for all of them. */
  perCluster: number;
}

const alike = (count: number, size: number): number[] => new Array<number>(count).fill(size);

export const DESIGNS: Record<string, Design> = {
  '32 slices of 30 examples': { sizes: alike(32, 30), perCluster: 1 },
  '32 slices of 100': { sizes: alike(32, 100), perCluster: 1 },
  'Slices of 10, 30, 100 and 500': { sizes: [10, 30, 100, 500], perCluster: 1 },
  '8 slices of 6 clusters of 10': { sizes: alike(8, 60), perCluster: 10 },
};

/** Every slice's true accuracy. A cluster's lies this far above or below it. */
const TRUTH = 0.7;
const SWING = 0.25;

const tableOf = (name: string, rows: unknown[][]): Source => ({
  name,
  read: () => Promise.resolve(Buffer.from(rows.map((cells) => `${cells.join('\t')}\n`).join(''))),
});

/** Both coverages, in percent. */
export async function simulateSlices(
  { sizes, perCluster }: Design,
  trials: number,
): Promise<{ slices: number; mean: number }> {
  const rows = sizes
    .flatMap((size, slice) => alike(size, slice))
    .map((slice, id) => [id, 1, slice, Math.floor(id / perCluster)]);
  const gold = tableOf('gold.tsv', [['id', 'label', 'part', 'doc'], ...rows]);
  const columns = { slices: 'part', cluster: 'doc' };
  const task = { name: 'T', type: 'classification', labels: [0, 1], metrics: ['accuracy'] };
  const tasks = [{ ...task, gold: gold.name, columns, averageOver: 'part' }];
  const definition = { slug: 'bench', title: 'Synthetic', feedback: 'full', tasks };
  const { phases, tracks } = parseDefinition(JSON.stringify(definition));
  const { testSet } = await importTestSet(phases[0], () => gold, DEFAULT_LIMITS);

  const random = seededRandom(Buffer.from('slices'));
  const holds = (score?: Summary | null): number =>
    Number(!!score && score.interval[0] <= 100 * TRUTH && 100 * TRUTH <= score.interval[1]);
  const held = { slices: 0, mean: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const chances = rows.map(() => TRUTH + (random() < 0.5 ? SWING : -SWING));
    const run = rows.map(([id, , , cluster]) => [id, Number(random() < chances[cluster])]);
    const bundles = [
      { name: 'upload', members: [tableOf('T.tsv', [['id', 'prediction'], ...run])] },
    ];
    const { result } = await evaluateSubmission(testSet, tracks[0], bundles, DEFAULT_LIMITS);
    held.mean += holds(result?.score);
    for (const { score } of Object.values(result?.tasks.T.slices?.part ?? {}))
      held.slices += holds(score);
  }
  return { slices: (100 * held.slices) / trials / sizes.length, mean: (100 * held.mean) / trials };
}
