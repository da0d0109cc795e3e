import {
  createLog,
  openBackend,
  prepareDataFolder,
  readConfig,
  StartError,
  type Config,
  type Log,
  type ServerApp,
} from '@holdout/backend';
import type { EmbeddedDatabase } from '@holdout/embedded';
import { CliError, progress } from '../output.js';
import { welcome } from './welcome.js';

/** After this long, a stop that hangs on a dead dependency ends the process anyway. */
const STOP_DEADLINE_MS = 20_000;
const SHORTEST_GOOD_SECRET = 16;

type AppName = 'api' | 'worker';

/** Runs the apps until SIGINT or SIGTERM, then stops what it started, last first. */
export async function serve(apps: AppName[], demo = false): Promise<void> {
  // The handlers stay, because `npm start` passes on a second copy of each signal.
  const interrupted = new Promise<void>((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });
  const stops: (() => Promise<void>)[] = [];
  try {
    const config = readConfig(process.env, { alone: apps.length > 1 });
    const url = await start(apps, config, stops);
    const greeting = url ? welcome(url, config, demo) : console.log('The Holdout worker is ready.');
    await Promise.race([interrupted, greeting]);
    await interrupted;
  } catch (error) {
    throw error instanceof StartError ? new CliError('cannot-start', error.message) : error;
  } finally {
    setTimeout(() => process.exit(1), STOP_DEADLINE_MS).unref();
    for (const stop of stops.reverse()) await stop();
  }
  // The demo may still be waiting on the server that has just stopped.
  process.exit();
}

/** Returns the API's address, if it is among the apps. */
async function start(
  apps: AppName[],
  config: Config,
  stops: (() => Promise<void>)[],
): Promise<string | undefined> {
  const log = createLog(config.logLevel);
  warnOfWeakSecrets(config, log);
  await prepareDataFolder(config);
  const embedded = config.databaseUrl ? undefined : await openEmbedded(config, log);
  if (embedded) stops.push(() => embedded.close());
  const backend = await openBackend(config, log, embedded?.connection);
  stops.push(() => backend.close());

  let url: string | undefined;
  for (const name of apps) {
    const app = (await import(new URL(`./${name}.js`, import.meta.url).href)) as ServerApp;
    const running = await app.start(backend);
    stops.push(() => running.stop());
    url ??= running.url;
  }
  return url;
}

async function openEmbedded({ dataFolder }: Config, log: Log): Promise<EmbeddedDatabase> {
  const { FolderInUseError, openEmbeddedDatabase } = await import('@holdout/embedded');
  if (process.stderr.isTTY) progress(`Opening the database in ${dataFolder}`);
  try {
    return await openEmbeddedDatabase(dataFolder, (err) => log.warn({ err }, 'vacuum failed'));
  } catch (error) {
    throw error instanceof FolderInUseError ? new StartError(error.message) : error;
  }
}

function warnOfWeakSecrets({ secret, adminToken }: Config, log: Log): void {
  const values = { HOLDOUT_SECRET: secret, HOLDOUT_ADMIN_TOKEN: adminToken };
  for (const [name, value] of Object.entries(values)) {
    if (value && value.length < SHORTEST_GOOD_SECRET) {
      log.warn(`${name} is short enough to guess. Make one with \`openssl rand -hex 32\`.`);
    }
  }
}
