import { destination, pino, type Logger } from 'pino';
import type { Config } from './config.js';
import { throttleRepeats } from './log-throttle.js';

export type Log = Logger;

/**
 * Takes the user, password and query out of each URL in a text, and the arguments that Redis quotes
 * of a command that it does not know, which may be AUTH.
 */
export const withoutCredentials = (text: string | undefined): string | undefined =>
  text
    ?.replace(/(?<=:\/\/)(?:[^\s/]*@)?([^\s?]*)\S*/g, '$1')
    .replace(/, with args beginning with:.*/g, '');

/** JSON lines on standard error. */
export function createLog(level: Config['logLevel']): Log {
  return pino(
    {
      level,
      hooks: { logMethod: throttleRepeats() },
      // Only these fields: a database error also carries the values of its query.
      serializers: {
        err: ({ name, message, code, stack }: NodeJS.ErrnoException) => ({
          name,
          message: withoutCredentials(message),
          code,
          stack: withoutCredentials(stack),
        }),
      },
    },
    destination({ fd: 2, sync: true }),
  );
}
