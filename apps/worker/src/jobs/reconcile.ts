import {
  Credential,
  daysFromNow,
  Delivery,
  Import,
  JOB_ENTITIES,
  JOB_KINDS,
  Link,
  RateWindow,
  UNFINISHED,
  type Backend,
  type Job,
  type JobKind,
} from '@holdout/backend';
import { In, LessThan, Raw, type DataSource } from 'typeorm';
import { inSeconds, Lease } from './lease.js';

const BATCH = 200;
const DELIVERY_LOG_DAYS = 30;
/** A waiting job is delivered again after this part of a lease, in case its message was lost. */
const REDELIVERY_SHARE = 0.75;

/** Takes back jobs whose worker went silent, and delivers again those that are still waiting. */
export async function reconcileJobs(backend: Backend): Promise<void> {
  const { config, db, queue, log } = backend;
  for (const kind of JOB_KINDS) {
    for (const job of await overdue(db, kind, 'running')) {
      log.warn(
        { kind, id: job.id, attempt: job.attempt, requestId: job.requestId },
        'lease lapsed',
      );
      await new Lease(backend, kind, job).fault();
    }
    const waiting = await overdue(db, kind, 'queued');
    if (waiting.length === 0) continue;
    // While the queue is down the jobs stay due, so they are delivered as soon as it is back.
    const [ping] = await Promise.allSettled([queue.ping()]);
    if (ping.status === 'rejected') continue;
    const stillQueued = { id: In(waiting.map(({ id }) => id)), status: 'queued' };
    const dueAt = inSeconds(config.leaseSeconds * REDELIVERY_SHARE);
    await db.manager.update(JOB_ENTITIES[kind], stillQueued, { dueAt });
    await Promise.all(waiting.map((job) => queue.deliver(kind, job)));
  }
}

/** Makes every unfinished job overdue, and every message that was being sent. */
export async function expireLeases(db: DataSource): Promise<void> {
  for (const entity of Object.values(JOB_ENTITIES)) {
    await db.manager.update(entity, { status: In(UNFINISHED) }, { dueAt: () => 'now()' });
  }
  await db.manager.update(Delivery, { status: 'sending' }, { dueAt: () => 'now()' });
}

/** Only tidies up: whoever relies on an expiry checks it too. */
export async function deleteExpired(db: DataSource): Promise<void> {
  const expiresAt = LessThan(new Date());
  await db.manager.delete(Credential, { kind: 'cookie', expiresAt });
  // A dry run keeps its files for a day, so that it can be confirmed without a second upload.
  await db.manager.delete(Import, { dryRun: true, createdAt: LessThan(daysFromNow(-1)) });
  await db.manager.delete(Delivery, { finishedAt: LessThan(daysFromNow(-DELIVERY_LOG_DAYS)) });
  for (const entity of [Link, RateWindow]) await db.manager.delete(entity, { expiresAt });
}

function overdue(db: DataSource, kind: JobKind, status: string): Promise<Job[]> {
  return db.manager.find(JOB_ENTITIES[kind], {
    select: { id: true, attempt: true, faults: true, requestId: true },
    where: { status, dueAt: Raw((column) => `${column} <= now()`) },
    order: { dueAt: 'ASC' },
    take: BATCH,
  });
}
