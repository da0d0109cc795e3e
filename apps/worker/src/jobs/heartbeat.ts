import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { Heartbeat, repeat, type Backend } from '@holdout/backend';
import { Raw } from 'typeorm';
import type { SandboxState } from './sandbox-state.js';

const BEAT_EVERY_MS = 5000;
const IS_STALE = Raw((column) => `${column} < now() - interval '5 minutes'`);

/** Keeps this worker's row fresh, and drops those of dead ones. The returned function removes it. */
export async function startHeartbeat(
  { config, db, log }: Backend,
  sandbox: SandboxState,
  scorers: { storeProblem: string | null },
): Promise<() => Promise<void>> {
  const id = randomUUID();
  const { concurrency } = config;
  const worker = { id, host: hostname(), pid: process.pid, concurrency, startedAt: new Date() };
  const warn = (err: unknown): void => log.warn({ err }, 'heartbeat not written');
  const beat = async (): Promise<void> => {
    const offer = {
      environments: sandbox.environments,
      sandboxProblem: sandbox.problem,
      storeProblem: scorers.storeProblem,
    };
    await db.manager.upsert(Heartbeat, { ...worker, ...offer, seenAt: () => 'now()' }, ['id']);
    await db.manager.delete(Heartbeat, { seenAt: IS_STALE });
  };
  // Awaited, so that a push with a program is accepted as soon as the worker says that it is ready.
  await beat().catch(warn);
  const stopBeating = repeat(BEAT_EVERY_MS, () => beat().catch(warn));
  return async () => {
    await stopBeating();
    await db.manager.delete(Heartbeat, id).catch(warn);
  };
}
