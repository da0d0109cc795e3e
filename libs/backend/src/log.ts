import { destination, pino, type Logger } from 'pino';
import type { Config } from './config.js';

export type Log = Logger;

/** JSON lines on standard error. */
export function createLog(level: Config['logLevel']): Log {
  return pino(
    {
      level,
      // Only these fields: a database error also carries the values of its query.
      serializers: {
        err: ({ name, message, code, stack }: NodeJS.ErrnoException) => ({
          name,
          message,
          code,
          stack,
        }),
      },
    },
    destination({ fd: 2, sync: true }),
  );
}
