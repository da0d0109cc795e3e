/**
 * Runs `step` now, and again `ms` after each time that it ends. `step` must not reject.
 * The returned function stops it, and waits for a step in progress.
 */
export function repeat(ms: number, step: () => Promise<void>): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void>;
  const run = (): void => {
    running = step().then(() => {
      timer = setTimeout(run, ms);
    });
  };
  run();
  return async () => {
    await running;
    clearTimeout(timer);
  };
}
