import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { Heartbeat, type Backend } from '@holdout/backend';
import { Raw } from 'typeorm';
import { repeat } from './repeat.js';

const BEAT_EVERY_MS = 5000;
const IS_STALE = Raw((column) => `${column} < now() - interval '5 minutes'`);

/** Keeps this worker's row fresh, and drops those of dead ones. The returned function removes it. */
export function startHeartbeat({ config, db, log }: Backend): () => Promise<void> {
  const id = randomUUID();
  const { concurrency } = config;
  const worker = { id, host: hostname(), pid: process.pid, concurrency, startedAt: new Date() };
  const warn = (err: unknown): void => log.warn({ err }, 'heartbeat not written');
  const beat = async (): Promise<void> => {
    await db.manager.upsert(Heartbeat, { ...worker, seenAt: () => 'now()' }, ['id']);
    await db.manager.delete(Heartbeat, { seenAt: IS_STALE });
  };
  const stopBeating = repeat(BEAT_EVERY_MS, () => beat().catch(warn));
  return async () => {
    await stopBeating();
    await db.manager.delete(Heartbeat, id).catch(warn);
  };
}
