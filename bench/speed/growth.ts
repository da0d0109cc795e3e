import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../e2e/support/children.js';
import { residentBytes, scorersOf, withServer, type Server } from '../server.js';
import { quantile, type Figure } from './measure.js';
import { pushSmall, submitSmall } from './small-benchmark.js';
import { call } from './submit.js';

const WARM_UP = 600;
const SUBMISSIONS = 4000;
/** Resident memory rises and falls with each collection, so its figure is the median of this many. */
const SAMPLES = 200;
const AT_ONCE = 4;

/** Loaded into API and worker: on SIGUSR2 it collects garbage, and writes what is left to a file. */
const probe = (folder: string): string => `
  import { renameSync, writeFileSync } from 'node:fs';
  process.on('SIGUSR2', () => {
    const file = ${JSON.stringify(join(folder, 'held-'))} + process.pid;
    gc();
    gc();
    const { heapUsed, external } = process.memoryUsage();
    writeFileSync(file + '.new', String(heapUsed + external));
    renameSync(file + '.new', file);
  });`;

/** It shows a leak that is still too small to stand out in resident memory. */
async function heldBytes(folder: string, pid: number): Promise<number> {
  const file = join(folder, `held-${pid}`);
  rmSync(file, { force: true });
  process.kill(pid, 'SIGUSR2');
  return Number(await eventually(() => existsSync(file) && readFileSync(file, 'utf8')));
}

/** Of the API, the worker and its scorers. */
const residentNow = ({ api, worker }: Server): number[] =>
  [[api], [worker], scorersOf(worker)].map((pids) =>
    pids.reduce((sum, pid) => sum + residentBytes(pid, 'now'), 0),
  );

const MEASURES = [
  'API, resident memory',
  'Worker, resident memory',
  'Scorers, resident memory',
  'API, heap and buffers in use',
  'Worker, heap and buffers in use',
];

export function compare(folder: string): Promise<Figure[]> {
  async function measure(server: Server): Promise<Figure[]> {
    pushSmall(server, folder);
    const bytesAfter = async (from: number, to: number): Promise<number[]> => {
      const samples = (await send(server, from, to)).slice(-SAMPLES);
      const ofProcess = samples[0].map((_, at) => samples.map((sample) => sample[at]));
      return [
        ...ofProcess.map((sizes) => quantile(sizes, 0.5)),
        await heldBytes(folder, server.api),
        await heldBytes(folder, server.worker),
      ];
    };
    const before = await bytesAfter(0, WARM_UP);
    const after = await bytesAfter(WARM_UP, SUBMISSIONS);
    return MEASURES.map((name, at) => ({
      work: `${name}, after 4,000 submissions`,
      beside: `after the first ${WARM_UP}`,
      ours: after[at] / 1e6,
      theirs: before[at] / 1e6,
      unit: 'MB',
      goal: { atMost: 1.1 },
    }));
  }
  const module = `data:text/javascript,${encodeURIComponent(probe(folder))}`;
  return withServer('apart', measure, { NODE_OPTIONS: `--expose-gc --import=${module}` });
}

/** One entry in ten is public, and the board is read after it. Returns `residentNow` after each. */
async function send(server: Server, from: number, to: number): Promise<number[][]> {
  const samples: number[][] = [];
  let next = from;
  const sendInTurn = async (): Promise<void> => {
    while (next < to) {
      const number = next++;
      const isPrivate = number % 10 > 0;
      await submitSmall(server, number, isPrivate);
      if (!isPrivate) await call(server, 'benchmarks/small/leaderboard?entries=all');
      samples.push(residentNow(server));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sendInTurn));
  return samples;
}
