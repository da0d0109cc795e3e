// A benchmark of many small tasks: the peak memory of the command, and of a server's scorer.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Result } from '@holdout/benchmark';
import type { Files } from '../../apps/cli/src/demo/demo-benchmark.js';
import { column, writeFiles } from '../../apps/cli/src/demo/files.js';
import { pick } from '../../apps/cli/src/demo/random.js';
import { residentBytes, scorersOf, withServer } from '../server.js';
import { runHoldout } from './command.js';
import { writeZip } from './glue-files.js';
import { Inventor, times } from './invented.js';
import { checkAgreement, type Comparison, type Figure } from './measure.js';
import { call, submit } from './submit.js';

const TASKS = 500;
const ROWS = 1024;
const LETTERS = ['A', 'B', 'C', 'D'];
const MOST_MEGABYTES = 250 * 1.048576;

/** Writes a benchmark and a run, and returns the run's accuracy over all tasks. */
async function writeWide(benchmark: string, run: string): Promise<number> {
  const { random } = new Inventor('wide');
  const golds: Files = {};
  const predictions: Files = {};
  let right = 0;
  const tasks = times(TASKS, (at) => {
    const name = `task-${at}`;
    const gold = times(ROWS, () => pick(random, LETTERS));
    const answers = gold.map((label) => (random() < 0.6 ? label : pick(random, LETTERS)));
    right += answers.filter((answer, row) => answer === gold[row]).length;
    golds[`${name}.tsv`] = column('label', gold);
    predictions[`${name}.tsv`] = column('prediction', answers);
    return {
      name,
      type: 'classification',
      labels: LETTERS,
      metrics: ['accuracy'],
      gold: `${name}.tsv`,
    };
  });
  const definition = { slug: 'wide', title: 'Synthetic', feedback: 'full', seeds: 1, tasks };
  await writeFiles(benchmark, { ...golds, 'benchmark.yaml': JSON.stringify(definition) });
  await writeZip(run, predictions);
  return (100 * right) / (TASKS * ROWS);
}

export const compare: Comparison = async (folder) => {
  const [benchmark, run] = [join(folder, 'benchmark'), join(folder, 'run.zip')];
  const expected = await writeWide(benchmark, run);

  const command = runHoldout(['score', run, '--benchmark', benchmark, '--json']);
  const { result } = JSON.parse(command.stdout) as { result: Result };
  checkAgreement('The offline score', result.score.median, expected);

  const ofScorer = await withServer('apart', async (server) => {
    server.holdout('benchmark', 'push', benchmark);
    const id = await submit(server, 'wide', 'run.zip', [readFileSync(run)]);
    const scored = await call<{ result: Result }>(server, `submissions/${id}`);
    checkAgreement("The server's score", scored.result.score.median, expected);
    return Math.max(...scorersOf(server.worker).map((pid) => residentBytes(pid, 'peak'))) / 1e6;
  });

  const figure = (where: string, ours: number): Figure => ({
    work: `500 synthetic tasks of 1,024 rows: peak memory of ${where}`,
    beside: 'the limit, 250 MiB',
    ours,
    theirs: MOST_MEGABYTES,
    unit: 'MB',
    goal: { atMost: 1 },
  });
  return [figure('`holdout score`', command.peakMegabytes), figure("a server's scorer", ofScorer)];
};
