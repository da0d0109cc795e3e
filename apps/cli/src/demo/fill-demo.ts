import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { dataOf, type Schemas } from '@holdout/client';
import { describeProblem, type Problem } from '@holdout/formats';
import { readLocalBenchmark } from '../local-benchmark.js';
import { connect } from '../remote/connect.js';
import { pushBenchmark } from '../remote/push-benchmark.js';
import { finalSubmission, sendSubmission } from '../remote/send-submission.js';
import { renderBoard } from '../render/board.js';
import { writeSyntheticBenchmark, writeSyntheticEntry } from './synthetic-glue.js';

const ENTRIES = [
  { name: 'synthetic-large', team: 'Synthetic team A', skill: 0.85, parameters: '340M' },
  { name: 'synthetic-base', team: 'Synthetic team B', skill: 0.75, parameters: '110M' },
  { name: 'synthetic-distilled', team: 'Synthetic team C', skill: 0.73, parameters: '66M' },
  { name: 'synthetic-bag-of-words', team: 'Synthetic team D', skill: 0.35, parameters: '2M' },
];
const SAMPLE = { name: 'sample', skill: 0.8 };

/**
 * Sends a synthetic benchmark and its entries through the server's own routes, leaving out what
 * is already there. Returns a sample that is ready to submit.
 */
export async function fillDemo(
  url: string,
  adminToken: string | undefined,
  folder: string,
): Promise<{ slug: string; sample: string }> {
  const admin = connect(url, adminToken ?? '');
  const [definition, sample] = [join(folder, 'benchmark'), join(folder, 'sample')];
  await writeSyntheticBenchmark(definition, { sizes: 'demo' });
  await writeSyntheticEntry(sample, { sizes: 'demo', ...SAMPLE });
  const benchmark = await readLocalBenchmark(definition);
  const { slug } = benchmark.definition;

  const params = { path: { slug }, query: { limit: 1000 } };
  const readBoard = (): Promise<{ data?: Schemas['Leaderboard']; response: Response }> =>
    admin.GET('/api/v1/benchmarks/{slug}/leaderboard', { params });
  const before = (await readBoard()).data;
  if (!before) check(await pushBenchmark(admin, benchmark));

  for (const { name, team, skill, parameters } of ENTRIES) {
    if (before?.entries.some((entry) => entry.name === name)) continue;
    const body = { name: team, email: `${randomBytes(6).toString('hex')}@synthetic.invalid` };
    const member = connect(url, (await dataOf(admin.POST('/api/v1/users', { body }))).token);
    const files = join(folder, name);
    await writeSyntheticEntry(files, { sizes: 'demo', name, skill });
    check(
      await finalSubmission(
        member,
        await sendSubmission(member, slug, [files], { name, parameters }),
      ),
    );
    await rm(files, { recursive: true });
  }
  console.log(`\n${benchmark.definition.title}\n${renderBoard(await dataOf(readBoard()))}`);
  return { slug, sample };
}

function check({ problems }: { problems: Problem[] }): void {
  if (problems.length > 0) throw new Error(describeProblem(problems[0]));
}
