import { StartError, type Backend, type RunningApp, type ServerApp } from '@holdout/backend';
import { limitHeapGrowth } from '../../v8-settings.js';
import { welcome } from './welcome.js';
import { withBackend } from './with-backend.js';

/** After this long, a stop that hangs on a dead dependency ends the process anyway. */
const STOP_DEADLINE_MS = 20_000;
/** How long a start may go on after a signal, so that one that is nearly done stops in order. */
const START_DEADLINE_MS = 3000;
const SHORTEST_GOOD_SECRET = 16;

/** Runs the apps until SIGINT or SIGTERM, then stops them, last first. */
export async function serve(names: ('api' | 'worker')[], demo = false): Promise<void> {
  limitHeapGrowth();
  // Keep the handlers installed, because `npm start` forwards a second copy of each signal.
  const interrupted = new Promise<void>((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });
  let hasStarted = false;
  void interrupted.then(() => {
    setTimeout(() => {
      if (hasStarted) return;
      console.error('Holdout was stopped before it had started.');
      process.exit(1);
    }, START_DEADLINE_MS).unref();
  });
  await withBackend({ alone: names.length > 1 }, async (backend) => {
    warnOfWeakSecrets(backend);
    await rehearseJob(backend);
    const apps: RunningApp[] = [];
    try {
      for (const name of names) {
        const app = (await import(new URL(`./${name}.js`, import.meta.url).href)) as ServerApp;
        apps.unshift(await app.start(backend));
      }
      hasStarted = true;
      const { url } = apps[0];
      if (url) await Promise.race([interrupted, welcome(url, backend, demo)]);
      else console.log('The Holdout worker is ready.');
      await interrupted;
    } finally {
      setTimeout(() => process.exit(1), STOP_DEADLINE_MS).unref();
      for (const app of apps) await app.stop();
    }
  });
  // Exit explicitly, since the demo may still be waiting on the server that has just stopped.
  process.exit();
}

/** Refuses a queue that cannot work. One that is only down is waited for, since uploads need none. */
async function rehearseJob({ config, queue, log }: Backend): Promise<void> {
  // The embedded database has no setting that could be wrong.
  if (!config.databaseUrl) return;
  await queue.rehearse().catch((err: unknown) => {
    if (err instanceof StartError) throw err;
    log.warn({ err }, 'queue not tried at the start');
  });
}

function warnOfWeakSecrets({ config, log }: Backend): void {
  const values = { HOLDOUT_SECRET: config.secret, HOLDOUT_ADMIN_TOKEN: config.adminToken };
  for (const [name, value] of Object.entries(values)) {
    if (value && value.length < SHORTEST_GOOD_SECRET) {
      log.warn(`${name} is short enough to guess. Make one with \`openssl rand -hex 32\`.`);
    }
  }
}
