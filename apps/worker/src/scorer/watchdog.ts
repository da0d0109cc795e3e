/**
 * A thread in the scorer that works while its main thread is busy. It enforces the memory limit,
 * buffers included, and ends a scorer whose worker has died.
 */
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY } from './protocol.js';

const memoryBytes = workerData as number;
const parent = process.ppid;

function parentIsAlive(): boolean {
  try {
    return process.kill(parent, 0);
  } catch {
    return false;
  }
}

setInterval(() => {
  const tooLarge = process.memoryUsage.rss() > memoryBytes;
  if (tooLarge) writeSync(2, OUT_OF_MEMORY);
  if (tooLarge || !parentIsAlive()) process.kill(process.pid, 'SIGKILL');
}, 50);
