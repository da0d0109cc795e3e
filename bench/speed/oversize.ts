// A small gzip that unpacks to far more rows than its task has, and what refusing it costs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem } from '@holdout/formats';
import { gzipOfRows } from '../../e2e/support/excesses.js';
import { resetPeak, residentBytes, scorersOf, withServer } from '../server.js';
import { runHoldout } from './command.js';
import { times } from './invented.js';
import { type Comparison, type Figure, secondsOf } from './measure.js';
import { judge } from './submit.js';

function checkRefusal({ problems }: { problems: Problem[] }): void {
  if (problems.length === 1 && problems[0].code === 'task-size-limit') return;
  throw new Error(`The file was not refused for its size: ${JSON.stringify(problems)}`);
}

function figures(work: string, seconds: number, whose: string, megabytes: number): Figure[] {
  const limit = { beside: 'the limit', goal: { atMost: 1 } };
  return [
    { work, ours: seconds, theirs: 2, unit: 's', ...limit },
    { work: `${whose} peak memory`, ours: megabytes, theirs: 200, unit: 'MB', ...limit },
  ];
}

export const compare: Comparison = async (folder) => {
  const [definition, file] = [join(folder, 'benchmark.yaml'), join(folder, 'pets.tsv.gz')];
  const task = { name: 'pets', type: 'classification', labels: ['a', 'b'], metrics: ['accuracy'] };
  const top = { slug: 'pets', title: 'Synthetic', feedback: 'full' };
  writeFileSync(definition, JSON.stringify({ ...top, tasks: [{ ...task, gold: 'gold.tsv' }] }));
  const gold = times(100, (row) => `${row}\t${task.labels[row % 2]}\n`);
  writeFileSync(join(folder, 'gold.tsv'), `index\tlabel\n${gold.join('')}`);
  const packed = gzipOfRows();
  writeFileSync(file, packed);

  const run = runHoldout(['score', file, '--benchmark', definition, '--json'], 1);
  checkRefusal(JSON.parse(run.stdout) as { problems: Problem[] });
  const work = '`holdout score` refuses a gzip of 210 million rows for a task of 100';

  const byServer = await withServer('apart', async (server) => {
    server.holdout('benchmark', 'push', definition);
    scorersOf(server.worker).forEach(resetPeak);
    const seconds = await secondsOf(async () => {
      checkRefusal(await judge(server, 'pets', 'pets.tsv.gz', [packed]));
    });
    const peak = Math.max(...scorersOf(server.worker).map((pid) => residentBytes(pid, 'peak')));
    return figures(
      'The same, from upload until it is rejected',
      seconds,
      "The scorer's",
      peak / 1e6,
    );
  });
  return [...figures(work, run.seconds, 'Its', run.peakMegabytes), ...byServer];
};
