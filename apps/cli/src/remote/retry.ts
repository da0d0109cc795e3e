import { setTimeout as sleep } from 'node:timers/promises';
import { ApiProblem, isUnfinished } from '@holdout/client';
import { CliError, progress } from '../terminal/output.js';
import { UNREACHABLE } from './connect.js';

const PAUSES_SECONDS = [1, 2, 4, 8, 15, 30];

/** How long one request waits for a final status. Proxies tend to give up at 60. */
const WAIT_SECONDS = 25;

const isTransient = (error: unknown): boolean =>
  (error instanceof CliError && error.code === UNREACHABLE) ||
  (error instanceof ApiProblem && [408, 502, 503, 504].includes(error.document.status));

/** Retries `call` while the server restarts, so it must be safe to repeat. */
export async function retrying<Result>(call: () => Promise<Result>): Promise<Result> {
  for (const seconds of PAUSES_SECONDS) {
    try {
      return await call();
    } catch (error) {
      if (!isTransient(error)) throw error;
      progress(`The server does not answer. Trying again in ${seconds} s.`);
      await sleep(seconds * 1000);
    }
  }
  return call();
}

export async function untilFinal<Job extends { status: string }>(
  job: Job,
  load: (query: { wait: number }) => Promise<Job>,
): Promise<Job> {
  while (isUnfinished(job)) job = await retrying(() => load({ wait: WAIT_SECONDS }));
  return job;
}
