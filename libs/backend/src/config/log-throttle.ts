import type { LoggerOptions } from 'pino';

const WINDOW_MS = 60_000;
const LINES_PER_WINDOW = 10;

type LogHook = NonNullable<NonNullable<LoggerOptions['hooks']>['logMethod']>;

/**
 * A hook for pino that lets the same error through ten times a minute, so that it cannot fill a disk.
 * At the minute's end it writes the error once more, with the number left out as `repeats`.
 */
export function throttleRepeats(): LogHook {
  const counts = new Map<string, number>();
  return function (args, write) {
    const [fields, message] = args as [{ err?: Partial<Error> } | undefined, string | undefined];
    const err = fields?.err;
    if (!err) return write.apply(this, args);
    // Errors that differ only in an id, a port or a count are the same.
    const key = `${message}: ${err.message}`.replace(/[\da-f-]*\d[\da-f-]*/g, '0');
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count === 1) {
      setTimeout(() => {
        const repeats = (counts.get(key) ?? 0) - LINES_PER_WINDOW;
        counts.delete(key);
        if (repeats > 0) write.call(this, { ...fields, repeats }, message);
      }, WINDOW_MS).unref();
    }
    if (count <= LINES_PER_WINDOW) write.apply(this, args);
  };
}
