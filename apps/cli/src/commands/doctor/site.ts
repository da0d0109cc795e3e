import { hostname } from 'node:os';
import {
  backlogs,
  JOB_ENTITIES,
  liveWorkers,
  outboxBacklogs,
  User,
  workersWithoutStore,
  type Config,
} from '@holdout/backend';
import { counted } from '@holdout/formats';
import { Raw, type DataSource } from 'typeorm';
import { failure, ok, skipped, warning, type Verdict } from './examination.js';

const LONG_WAIT_SECONDS = 600;
const LONG_LAPSED = Raw((column) => `${column} < now() - interval '1 minute'`);

export async function workers(db: DataSource, { databaseUrl }: Config): Promise<Verdict> {
  if (!databaseUrl) return skipped('The server is stopped, and its worker with it.');
  const shutOut = (await workersWithoutStore(db)).at(0);
  if (shutOut) {
    return failure(
      `The scorer of the worker on ${shutOut.host} cannot use the blob store: ${shutOut.storeProblem}`,
      'Its jobs wait. If you change its settings, restart it.',
    );
  }
  const live = await liveWorkers(db);
  return live > 0
    ? ok(`${counted(live, 'worker')} alive.`)
    : failure(
        'No worker is alive, so nothing is scored.',
        'Start `holdout worker` or `holdout serve`.',
      );
}

export async function workerHere(db: DataSource): Promise<Verdict> {
  return (await liveWorkers(db, hostname())) > 0
    ? ok('A worker is alive on this host.')
    : failure('No worker on this host has a recent heartbeat.', 'Restart it, and read its log.');
}

export async function jobs(db: DataSource): Promise<Verdict> {
  let lapsed = 0;
  for (const entity of Object.values(JOB_ENTITIES))
    lapsed += await db.manager.countBy(entity, { status: 'running', dueAt: LONG_LAPSED });
  if (lapsed > 0) {
    const detail = `No worker has taken back ${counted(lapsed, 'job')} of one that died.`;
    return warning(detail, 'Start a worker, or look for "reconciling failed" in its log.');
  }
  const waiting = await backlogs(db);
  const late = waiting.find((row) => !row.isBackground && row.oldestSeconds > LONG_WAIT_SECONDS);
  if (!late)
    return ok(
      `${counted(
        waiting.reduce((sum, row) => sum + row.queued, 0),
        'job',
      )} waiting, none overdue.`,
    );
  const detail = `The oldest ${late.kind} has waited ${Math.round(late.oldestSeconds / 60)} minutes.`;
  return warning(detail, "Read the workers' logs. If they are only busy, start more.");
}

export async function outbox(db: DataSource): Promise<Verdict> {
  const channels = await outboxBacklogs(db);
  for (const { channel, failedLastDay, oldestSeconds } of channels) {
    const fix = `Run \`holdout delivery list --channel ${channel}\` to see why.`;
    if (oldestSeconds > LONG_WAIT_SECONDS)
      return warning(
        `A ${channel} delivery has waited ${Math.round(oldestSeconds / 60)} minutes.`,
        fix,
      );
    if (failedLastDay > 0)
      return warning(
        `The last day has ${counted(failedLastDay, `failed ${channel} message`)}.`,
        fix,
      );
  }
  const waiting = channels.reduce((sum, row) => sum + row.waiting, 0);
  return ok(`${counted(waiting, 'message')} waiting, none overdue.`);
}

export async function admin(db: DataSource): Promise<Verdict> {
  const admins = await db.manager.countBy(User, { isAdmin: true, status: 'active' });
  if (admins > 0) return ok(`${counted(admins, 'active admin')}.`);
  const fix = (await db.manager.exists(User))
    ? 'Run `holdout user recover EMAIL`.'
    : 'Start the API, which makes the first.';
  return failure('There is no active admin.', fix);
}
