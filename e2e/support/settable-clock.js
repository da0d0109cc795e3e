// Preloaded into a server under test. Each line on standard input is a number of milliseconds by
// which `Date` runs ahead from then on. The embedded database takes its time from `Date` too.
import { createInterface } from 'node:readline';
import { isMainThread } from 'node:worker_threads';

const realNow = Date.now;
let ahead = Number(process.env.HOLDOUT_TEST_CLOCK_AHEAD ?? 0);

Date.now = () => realNow() + ahead;
globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
  construct: (target, parts, subclass) =>
    Reflect.construct(target, parts.length > 0 ? parts : [Date.now()], subclass),
});

if (isMainThread) {
  createInterface({ input: process.stdin }).on('line', (line) => {
    ahead = Number(line);
    process.stderr.write(`The clock is ${line} ms ahead.\n`);
  });
  process.stdin.unref();
}
