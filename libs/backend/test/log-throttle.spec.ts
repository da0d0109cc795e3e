import { jest } from '@jest/globals';
import { pino } from 'pino';
import { throttleRepeats } from '../src/config/log-throttle.js';

afterEach(() => jest.useRealTimers());

it('writes an error ten times a minute, and then how many it left out', () => {
  jest.useFakeTimers();
  const lines: { msg: string; repeats?: number }[] = [];
  const write = (line: string) => lines.push(JSON.parse(line));
  const log = pino({ hooks: { logMethod: throttleRepeats() } }, { write });
  const written = (message: string) => lines.filter(({ msg }) => msg === message);
  for (let id = 0; id < 1000; id++) {
    log.child({ id }).warn({ err: new Error(`no lock for job ${id}`) }, 'queue error');
    log.info({ id }, 'request');
  }
  log.warn({ err: new Error('another cause') }, 'queue error');
  expect([written('queue error').length, written('request').length]).toEqual([11, 1000]);

  jest.advanceTimersByTime(60_000);
  expect(written('queue error').slice(11)).toMatchObject([{ repeats: 990 }]);
  log.warn({ err: new Error('no lock for job 7') }, 'queue error');
  expect(written('queue error')).toHaveLength(13);
});
