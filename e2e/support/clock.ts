import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { repositoryRoot } from '@holdout/testing';
import type { Env } from './processes.js';
import { Site } from './site.js';

const HOUR = 3_600_000;
const PRELOAD = pathToFileURL(join(repositoryRoot, 'e2e/support/settable-clock.js')).href;

/** A site of the embedded stack, and the clock that it goes by. */
export class Clock {
  private constructor(
    readonly site: Site,
    private ahead: number,
  ) {}

  static async withSite(env: Env = {}, time?: Date) {
    const ahead = time ? time.getTime() - Date.now() : 0;
    const clock = { NODE_OPTIONS: `--import=${PRELOAD}`, HOLDOUT_TEST_CLOCK_AHEAD: String(ahead) };
    const quick = { HOLDOUT_RATE_LIMIT: 'off', HOLDOUT_POLL_MS: '300' };
    return new Clock(await Site.create({ ...clock, ...quick, ...env }), ahead);
  }

  /** The site's time, this many hours from now. */
  in(hours: number) {
    return new Date(Date.now() + this.ahead + hours * HOUR);
  }

  pass(hours: number) {
    return this.setTo(this.in(hours));
  }

  /** Stops the site, and starts it again at this time. */
  async downUntil(time: Date) {
    await this.site.stop();
    this.ahead = time.getTime() - Date.now();
    this.site.env.HOLDOUT_TEST_CLOCK_AHEAD = String(this.ahead);
    await this.site.start();
  }

  /** Call it while no job runs, or the job's lease lapses. */
  async setTo(time: Date) {
    const server = this.site.processes.serve;
    this.ahead = time.getTime() - Date.now();
    server.process.stdin.write(`${this.ahead}\n`);
    await server.prints(new RegExp(`The clock is ${this.ahead} ms ahead`));
  }
}
