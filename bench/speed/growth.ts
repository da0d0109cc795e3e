import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { residentBytes, scorersOf, withServer, type Server } from '../server.js';
import { quantile, type Comparison, type Figure } from './measure.js';
import { call, submit } from './submit.js';

const WARM_UP = 600;
const SUBMISSIONS = 1000;
const AT_ONCE = 4;
/** Resident memory rises and falls with each collection, so a figure is the median of this many. */
const SAMPLES = 200;
const ROWS = 200;

const DEFINITION = {
  slug: 'small',
  title: 'Small and synthetic',
  feedback: 'full',
  tasks: [
    {
      name: 'task',
      type: 'classification',
      labels: [0, 1],
      metrics: ['accuracy'],
      gold: 'gold.tsv',
    },
  ],
};

/** Each number gives other rows. */
function column(name: string, number: number): string {
  const row = (_: unknown, at: number): string => `${at}\t${(number >> (at % 16)) & 1}\n`;
  return `index\t${name}\n${Array.from({ length: ROWS }, row).join('')}`;
}

export const compare: Comparison = (folder) =>
  withServer('apart', async (server) => {
    writeFileSync(join(folder, 'benchmark.yaml'), JSON.stringify(DEFINITION));
    writeFileSync(join(folder, 'gold.tsv'), column('label', 0xaaaa));
    server.holdout('benchmark', 'push', folder);
    const before = await megabytesAfter(server, 0, WARM_UP);
    const after = await megabytesAfter(server, WARM_UP, WARM_UP + SUBMISSIONS);
    return ['API', 'Worker', 'Scorers'].map((name, at): Figure => ({
      work: `${name}, resident memory after 1,000 more submissions`,
      beside: `after the first ${WARM_UP}`,
      ours: after[at],
      theirs: before[at],
      unit: 'MB',
      goal: { atMost: 1.1 },
    }));
  });

/** Of the API, the worker and its scorers. One entry in ten is public: a rerank needs room for a whole board. */
async function megabytesAfter(server: Server, from: number, to: number): Promise<number[]> {
  const samples: number[][] = [];
  const megabytes = (pids: number[]): number =>
    pids.reduce((sum, pid) => sum + residentBytes(pid, 'now') / 1e6, 0);
  let next = from;
  const send = async (): Promise<void> => {
    while (next < to) {
      const number = next++;
      const isPrivate = number % 10 > 0;
      await submit(server, 'small', 'task.tsv', [column('prediction', number)], { isPrivate });
      if (!isPrivate) await call(server, 'benchmarks/small/leaderboard?entries=all');
      samples.push([[server.api], [server.worker], scorersOf(server.worker)].map(megabytes));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, send));
  const last = samples.slice(-SAMPLES);
  const medianOf = (at: number): number =>
    quantile(
      last.map((sample) => sample[at]),
      0.5,
    );
  return [0, 1, 2].map(medianOf);
}
