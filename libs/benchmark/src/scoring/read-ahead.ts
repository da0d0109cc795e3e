import { setImmediate } from 'node:timers/promises';
import type { RunFile } from './discovery/discovery.js';

/** After a file larger than this, the next is not read ahead, to save memory. */
const MOST_BYTES = 16 * 1024 * 1024;

/**
 * Wraps runs that will be read in this order, so that the next file is unpacked on another thread
 * while the current one is parsed. An error in a file is still thrown only when that file is read.
 */
export function readingAhead(runs: RunFile[]): RunFile[] {
  const started = new Map<RunFile, Promise<Buffer>>();
  return runs.map((run, at) => {
    const next = runs.at(at + 1);
    const isOneFile = run.companions.length === 0 && !run.otherSplit;
    const read = async (): Promise<Buffer> => {
      const reading = started.get(run) ?? run.source.read();
      started.delete(run);
      const bytes = await reading;
      if (next && isOneFile && bytes.length <= MOST_BYTES && !started.has(next)) {
        const ahead = next.source.read();
        ahead.catch(() => undefined);
        started.set(next, ahead);
        // It takes a turn of the event loop for the work to reach that thread.
        await setImmediate();
      }
      return bytes;
    };
    return { ...run, source: { name: run.source.name, read } };
  });
}
