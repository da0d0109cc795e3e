import type { Backend, RunningApp, ServerApp } from '@holdout/backend';
import { welcome } from './welcome.js';
import { withBackend } from './with-backend.js';

/** After this long, a stop that hangs on a dead dependency ends the process anyway. */
const STOP_DEADLINE_MS = 20_000;
const SHORTEST_GOOD_SECRET = 16;

/** Runs the apps until SIGINT or SIGTERM, then stops them, last first. */
export async function serve(names: ('api' | 'worker')[], demo = false): Promise<void> {
  // Keep the handlers installed, because `npm start` forwards a second copy of each signal.
  const interrupted = new Promise<void>((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });
  await withBackend({ alone: names.length > 1 }, async (backend) => {
    warnOfWeakSecrets(backend);
    const apps: RunningApp[] = [];
    try {
      for (const name of names) {
        const app = (await import(new URL(`./${name}.js`, import.meta.url).href)) as ServerApp;
        apps.unshift(await app.start(backend));
      }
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

function warnOfWeakSecrets({ config, log }: Backend): void {
  const values = { HOLDOUT_SECRET: config.secret, HOLDOUT_ADMIN_TOKEN: config.adminToken };
  for (const [name, value] of Object.entries(values)) {
    if (value && value.length < SHORTEST_GOOD_SECRET) {
      log.warn(`${name} is short enough to guess. Make one with \`openssl rand -hex 32\`.`);
    }
  }
}
