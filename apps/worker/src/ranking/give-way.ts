import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long work goes on between two pauses. */
const STRETCH_MS = 5;
/** On a process that is always busy, work then still gets about a tenth of the time. */
const LONGEST_PAUSE_MS = 50;
/** Above this share of a millisecond, the event loop was busy with something else. */
const BUSY = 0.25;

/** Awaited between two steps of long work. */
export type Pause = () => Promise<void>;

/**
 * Makes one piece of work give way to whatever else the process does, which with the embedded
 * database includes every query. Merely yielding would put one of its steps before each of those.
 * So a pause lasts while the event loop is busy, up to a tenth of the time that the work has taken:
 * short work is hardly held up, and of two pieces the younger gets the larger share. Work that waits
 * for a database server leaves the loop idle, so a pause also lasts while `isOvertaken` by such work.
 */
export function givingWay(isOvertaken = (): boolean => false): Pause {
  const started = performance.now();
  let resumed = started;
  return async () => {
    const now = performance.now();
    if (now - resumed < STRETCH_MS) return;
    const until = now + Math.min((now - started) / 10, LONGEST_PAUSE_MS);
    while (((await isLoopBusy()) || isOvertaken()) && performance.now() < until);
    resumed = performance.now();
  };
}

async function isLoopBusy(): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await sleep(1);
  return performance.eventLoopUtilization(before).utilization > BUSY;
}
