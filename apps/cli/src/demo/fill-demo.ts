import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Backend } from '@holdout/backend';
import { progress } from '../output.js';
import { connect } from '../remote/connect.js';
import { addBenchmark } from './add-benchmark.js';
import { addEntry } from './add-entry.js';
import { glue } from './benchmarks/glue.js';
import { languageModelling } from './benchmarks/language-modelling.js';
import { sharedTask } from './benchmarks/shared-task.js';
import { topics } from './benchmarks/topics.js';
import { translation } from './benchmarks/translation.js';
import type { DemoBenchmark } from './demo-benchmark.js';
import type { DemoSite } from './demo-site.js';
import { DemoUsers } from './demo-users.js';
import { writeSyntheticEntry } from './synthetic-glue.js';

const BENCHMARKS = [glue, translation, sharedTask, topics, languageModelling];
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
  const site = { url, db, admin: connect(url, adminToken ?? ''), scratch };
  const users = new DemoUsers(site);
  const filled: DemoBenchmark[] = [];
  await mkdir(scratch, { recursive: true });
  for (const demo of BENCHMARKS) {
    const { slug, title } = demo.definition;
    try {
      await fillBenchmark(site, users, demo);
      filled.push(demo);
      console.log(`  ${title} (${slug})`);
    } catch (error) {
      progress(`The demo could not fill ${slug}: ${(error as Error).message}`);
    }
  }
  await users.signOut();
  await rm(scratch, { recursive: true, force: true });

  if (!filled.includes(glue)) return undefined;
  await writeSyntheticEntry(folder, { sizes: 'demo', name: 'sample', skill: 0.8 });
  return { slug: glue.definition.slug, folder };
}

async function fillBenchmark(site: DemoSite, users: DemoUsers, demo: DemoBenchmark): Promise<void> {
  const benchmark = await addBenchmark(site, demo);
  if (!benchmark) throw new Error('It was pushed by someone else, and is left as it is.');

  const waiting = [...demo.entries];
  const sendInTurn = async (): Promise<void> => {
    for (let entry = waiting.shift(); entry; entry = waiting.shift()) {
      await addEntry(site, users, benchmark, entry);
    }
  };
  // All settle first, so that none is still using the files and tokens when they go.
  const outcomes = await Promise.allSettled(Array.from({ length: UPLOADS_AT_ONCE }, sendInTurn));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
