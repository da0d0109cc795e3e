import { setTimeout as sleep } from 'node:timers/promises';
import {
  createLog,
  JobQueue,
  liveWorkers,
  workersAreBusy,
  type Config,
  type Connection,
} from '@holdout/backend';
import type { DataSource } from 'typeorm';
import { failure, ok, type Verdict } from './examination.js';

const LOOK_EVERY_MS = 100;

/** Sends a job round: first within this process, and then through a live worker if there is one. */
export async function queue(db: DataSource, config: Config): Promise<Verdict> {
  const log = createLog(config.logLevel).child({}, { level: 'silent' });
  const jobs = await JobQueue.open(config, db.options.extra as Connection, log);
  try {
    await jobs.rehearse();
    const isRehearsed = 'A job can be added, taken and finished.';
    // The embedded database is open here, so its server is stopped, whatever heartbeat it left.
    if (!config.databaseUrl || (await liveWorkers(db)) === 0) return ok(isRehearsed);
    await jobs.sendProbe();
    const deadline = performance.now() + config.leaseSeconds * 500;
    while (performance.now() < deadline) {
      await sleep(LOOK_EVERY_MS);
      if ((await jobs.probeAge()) === undefined) return ok('A worker took a job and finished it.');
      if (await workersAreBusy(db)) return ok(`${isRehearsed} The workers are busy with others.`);
    }
    return failure(
      'A worker is alive and idle, but takes no job from this queue.',
      'Give every process the same REDIS_URL, or none, and look for "queue error" in the workers\' logs.',
    );
  } finally {
    await jobs.close();
  }
}
