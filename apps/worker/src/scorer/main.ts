/** The entry point of a scorer process. */
import { Worker } from 'node:worker_threads';
import { BlobStore, openStorage } from '@holdout/backend/blobs';
import { InputError } from '@holdout/formats';
import { Operations } from './operations.js';
import type { Reply, Request, Setup, Waiting } from './protocol.js';

/** A garbage collection takes longer than a small job, so we skip it for less garbage than this. */
const SPARE_BYTES = 8 * 2 ** 20;
let leastHeld = 0;

// Ctrl-C reaches the whole process group. The worker decides when this one ends.
process.on('SIGINT', () => {}).on('SIGTERM', () => {});
process.on('disconnect', () => process.exit());

process.once(
  'message',
  ({ storage, dataKey, limits, memoryBytes, programs, searchPath }: Setup) => {
    if (searchPath) process.env.PATH = searchPath;
    new Worker(new URL('./watchdog.js', import.meta.url), { workerData: memoryBytes }).unref();
    const operations = openStorage(storage).then(
      (opened) =>
        new Operations(new BlobStore(opened, dataKey), limits, { ...programs, onWaiting }),
    );
    process.on('message', ({ name, input }: Request) => {
      void operations
        .then((ready): Promise<unknown> => ready[name](input as never))
        .then((output): Reply => ({ output }), failure)
        .then((reply) => process.send?.(reply, collectGarbage));
    });
  },
);

function onWaiting(waitsForProgram: boolean): void {
  process.send?.({ waitsForProgram } satisfies Waiting);
}

function heldBytes(): number {
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** V8 would otherwise let one job's garbage pile up under the next. */
function collectGarbage(): void {
  if (heldBytes() > leastHeld + SPARE_BYTES) {
    globalThis.gc?.();
    leastHeld = Infinity;
  }
  leastHeld = Math.min(leastHeld, heldBytes());
}

function failure(error: unknown): Reply {
  if (error instanceof InputError) return { problems: error.problems };
  // Send the stack frames without the message, which could quote a hidden label.
  const { name, code, message, stack = '' } = error as NodeJS.ErrnoException;
  const frames = stack.slice(stack.indexOf(message) + message.length);
  return { fault: `${code ?? name}${frames}` };
}
