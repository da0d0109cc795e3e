import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Backend, liveHeartbeats } from '@holdout/backend';
import { connect } from '../remote/connect.js';
import { progress } from '../terminal/output.js';
import { addBenchmark } from './add-benchmark.js';
import { addEntry } from './add-entry.js';
import { glue } from './benchmarks/glue.js';
import { languageModelling } from './benchmarks/language-modelling.js';
import { llm } from './benchmarks/llm.js';
import { ownScorer } from './benchmarks/own-scorer.js';
import { sharedTask } from './benchmarks/shared-task.js';
import { topics } from './benchmarks/topics.js';
import { translation } from './benchmarks/translation.js';
import type { DemoBenchmark } from './demo-benchmark.js';
import type { DemoSite } from './demo-site.js';
import { DemoUsers } from './demo-users.js';
import { writeSyntheticEntry } from './synthetic-glue.js';

const BENCHMARKS = [glue, llm, translation, sharedTask, topics, languageModelling, ownScorer];
const UPLOADS_AT_ONCE = 4;

export interface Sample {
  slug: string;
  folder: string;
}

/**
 * Sends the synthetic benchmarks and their entries through the server's own routes, leaving out
 * what is already there. Returns a sample that is ready to submit, if its benchmark is there.
 */
export async function fillDemo(
  url: string,
  adminToken: string | undefined,
  { db, config }: Backend,
): Promise<Sample | undefined> {
  const [scratch, folder] = ['scratch', 'sample'].map((name) =>
    join(config.dataFolder, 'demo', name),
  );
  // The server calls itself, so through no proxy.
  const site = { url, db, admin: connect(url, adminToken ?? '', fetch), scratch };
  const users = new DemoUsers(site);
  const filled: DemoBenchmark[] = [];
  await mkdir(scratch, { recursive: true });
  // First, so that it can be submitted as soon as its benchmark is on the site.
  await writeSyntheticEntry(folder, { sizes: 'demo', name: 'sample', skill: 0.8 });
  for (const demo of BENCHMARKS) {
    const { slug, title } = demo.definition;
    try {
      if (demo.needsSandbox && !(await runsPrograms(site))) {
        console.log(
          `  ${title} is left out: its scorer needs a sandbox and python3. See: holdout doctor`,
        );
        continue;
      }
      await fillBenchmark(site, users, demo);
      filled.push(demo);
      console.log(`  ${title} (${slug})`);
    } catch (error) {
      progress(`The demo could not fill ${slug}: ${(error as Error).message}`);
    }
  }
  await users.signOut();
  await rm(scratch, { recursive: true, force: true });

  return filled.includes(glue) ? { slug: glue.definition.slug, folder } : undefined;
}

const runsPrograms = async ({ db }: DemoSite): Promise<boolean> =>
  (await liveHeartbeats(db.manager)).some(({ environments }) => environments.length > 0);

async function fillBenchmark(site: DemoSite, users: DemoUsers, demo: DemoBenchmark): Promise<void> {
  const benchmark = await addBenchmark(site, demo);
  if (!benchmark) throw new Error('It was pushed by someone else, and is left as it is.');

  const waiting = [...demo.entries];
  const sendInTurn = async (): Promise<void> => {
    for (let entry = waiting.shift(); entry; entry = waiting.shift()) {
      await addEntry(site, users, benchmark, entry);
    }
  };
  // Wait for every upload, even after a failure, before the files and tokens are deleted.
  const outcomes = await Promise.allSettled(Array.from({ length: UPLOADS_AT_ONCE }, sendInTurn));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
