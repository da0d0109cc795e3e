import { setImmediate } from 'node:timers/promises';
import type { RunFile } from '../discovery/index.js';

/** Beside a larger file, no other is held. */
const MOST_BYTES = 16 * 1024 * 1024;

/**
 * The same runs, to be read in this order. Once a file is there, the next is unpacked on another
 * thread while the first is parsed. A fault in it still shows only when its turn comes.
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
