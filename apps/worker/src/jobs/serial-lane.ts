/**
 * Runs long jobs one at a time, outside the queue's slots, so that no push or submission waits for
 * one. A job that is delivered again while it waits keeps its place.
 */
export function serialLane(run: (id: string) => Promise<void>): (id: string) => void {
  const waiting = new Set<string>();
  let last = Promise.resolve();
  return (id) => {
    if (waiting.has(id)) return;
    waiting.add(id);
    last = last.then(() => {
      waiting.delete(id);
      return run(id);
    });
  };
}
