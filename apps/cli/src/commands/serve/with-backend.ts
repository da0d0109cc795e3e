import { existsSync } from 'node:fs';
import {
  createLog,
  openBackend,
  prepareDataFolder,
  readConfig,
  StartError,
  type Backend,
  type Config,
  type Log,
} from '@holdout/backend';
import type { EmbeddedDatabase } from '@holdout/embedded';
import { CliError, progress } from '../../terminal/output.js';

/**
 * Opens the backend that the environment configures, for as long as `use` runs. `alone` allows the
 * embedded database, and `existing` forbids creating it.
 */
export async function withBackend<Result>(
  { alone, existing }: { alone: boolean; existing?: boolean },
  use: (backend: Backend) => Promise<Result>,
): Promise<Result> {
  let embedded: EmbeddedDatabase | undefined;
  let backend: Backend | undefined;
  try {
    const config = readConfig(process.env, { alone });
    const log = createLog(config.logLevel);
    if (existing && !config.databaseUrl && !existsSync(config.dataFolder)) {
      throw new StartError(
        `There is no site in ${config.dataFolder}. Set HOLDOUT_DATA or DATABASE_URL as for the server.`,
      );
    }
    await prepareDataFolder(config);
    if (!config.databaseUrl) embedded = await openEmbedded(config, log);
    backend = await openBackend(config, log, embedded?.connection);
    return await use(backend);
  } catch (error) {
    throw error instanceof StartError ? new CliError('cannot-start', error.message) : error;
  } finally {
    await backend?.close();
    await embedded?.close();
  }
}

async function openEmbedded({ dataFolder }: Config, log: Log): Promise<EmbeddedDatabase> {
  const { DiskFullError, FolderInUseError, openEmbeddedDatabase } =
    await import('@holdout/embedded');
  if (process.stderr.isTTY) progress(`Opening the database in ${dataFolder}`);
  try {
    return await openEmbeddedDatabase(dataFolder, (err) => log.warn({ err }, 'vacuum failed'));
  } catch (error) {
    throw error instanceof FolderInUseError || error instanceof DiskFullError
      ? new StartError(error.message)
      : error;
  }
}
