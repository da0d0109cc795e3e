import {
  Credential,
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
import { Lease } from './lease.js';

const BATCH = 200;
const NEXT_DELIVERY = (): string => `now() + interval '15 seconds'`;

/** Takes back jobs whose worker went silent, and delivers again those that are still waiting. */
export async function reconcileJobs({ db, queue, log }: Backend): Promise<void> {
  for (const kind of JOB_KINDS) {
    for (const job of await overdue(db, kind, 'running')) {
      log.warn(
        { kind, id: job.id, attempt: job.attempt, requestId: job.requestId },
        'lease lapsed',
      );
      await new Lease(db, kind, job).fault();
    }
    const waiting = await overdue(db, kind, 'queued');
    if (waiting.length === 0) continue;
    // While the queue is away they stay due, and so go out as soon as it is back.
    const [ping] = await Promise.allSettled([queue.ping()]);
    if (ping.status === 'rejected') continue;
    const stillQueued = { id: In(waiting.map(({ id }) => id)), status: 'queued' };
    await db.manager.update(JOB_ENTITIES[kind], stillQueued, { dueAt: NEXT_DELIVERY });
    await Promise.all(waiting.map((job) => queue.deliver(kind, job)));
  }
}

/** Makes every unfinished job overdue. */
export async function expireLeases(db: DataSource): Promise<void> {
  for (const entity of Object.values(JOB_ENTITIES)) {
    await db.manager.update(entity, { status: In(UNFINISHED) }, { dueAt: () => 'now()' });
  }
}

/** Nothing relies on this: whoever reads these rows checks the time too. */
export async function deleteExpired(db: DataSource): Promise<void> {
  const expiresAt = LessThan(new Date());
  await db.manager.delete(Credential, { kind: 'cookie', expiresAt });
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
