import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  connectToServer,
  createDataSource,
  plainConnectionTo,
  readConfig,
  StartError,
  StorageError,
  unwrapDataKey,
  type Config,
} from '@holdout/backend';
import type { EmbeddedDatabase } from '@holdout/embedded';
import { QueryFailedError, type DataSource, type QueryRunner } from 'typeorm';
import { CliError } from '../../terminal/output.js';

/** Calls `use` with the server's settings, and turns errors of the environment into plain messages. */
export async function withConfig<Result>(
  use: (config: Config) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(readConfig(process.env, { alone: true }));
  } catch (error) {
    if (error instanceof StartError) throw new CliError('cannot-start', error.message);
    if (error instanceof StorageError) {
      throw new CliError('store-failed', `The blob store failed: ${error.message}`);
    }
    if (error instanceof QueryFailedError) {
      throw new CliError('database-failed', `The database failed: ${error.message}`);
    }
    throw error;
  }
}

/** False if opening the database would create it. */
export const hasDatabase = ({ databaseUrl, dataFolder }: Config): boolean =>
  databaseUrl !== undefined || existsSync(join(dataFolder, 'database'));

export const databasePlace = ({ databaseUrl, dataFolder }: Config): string =>
  databaseUrl ? 'the database at DATABASE_URL' : dataFolder;

/**
 * Opens one connection. Unlike a server's start, it runs no migrations. Set and lock things only for
 * a transaction: behind a pooler, the session passes to other clients.
 */
export async function withDatabase<Result>(
  config: Config,
  use: (runner: QueryRunner) => Promise<Result>,
): Promise<Result> {
  const embedded = config.databaseUrl ? undefined : await openEmbedded(config);
  let db: DataSource | undefined;
  try {
    db = embedded
      ? await createDataSource(embedded.connection).initialize()
      : await connectToServer(plainConnectionTo(config.databaseUrl));
    return await use(db.createQueryRunner());
  } finally {
    // Ending the connections rolls back what is open, and frees its locks.
    await db?.destroy();
    await embedded?.close();
  }
}

async function openEmbedded({ dataFolder }: Config): Promise<EmbeddedDatabase> {
  const { DiskFullError, FolderInUseError, openEmbeddedDatabase } =
    await import('@holdout/embedded');
  try {
    // Vacuum errors are ignored, since they do not affect a backup.
    return await openEmbeddedDatabase(dataFolder, () => undefined);
  } catch (error) {
    if (error instanceof DiskFullError) throw new CliError('disk-full', error.message);
    if (!(error instanceof FolderInUseError)) throw error;
    throw new CliError(
      'site-running',
      `Holdout is running on ${dataFolder}. Only one process can open the embedded database: ` +
        'stop the server, and try again.',
    );
  }
}

export interface Key {
  dataKey: Buffer;
  /** The variable or file whose secret opened it. */
  secret: string;
}

/** Opens a data key with the secrets that a server would try. `whose` names its owner in messages. */
export function openKey(wrappedKey: Buffer, config: Config, whose: string): Key {
  const file = join(config.dataFolder, 'secret');
  const main = config.secret ?? (existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined);
  const advice =
    'Set HOLDOUT_SECRET to the secret that the site ran with. An embedded site that was given ' +
    'none has it in the file `secret` in its data folder.';
  if (main === undefined) {
    throw new CliError('no-secret', `The secret of ${whose} is needed. ${advice}`);
  }
  const source = config.secret ? 'HOLDOUT_SECRET' : file;
  for (const [secret, value] of [
    [source, main],
    ['HOLDOUT_PREVIOUS_SECRET', config.previousSecret],
  ] as const) {
    const dataKey = value && unwrapDataKey(wrappedKey, value);
    if (dataKey) return { dataKey, secret };
  }
  throw new CliError('wrong-secret', `${source} does not hold the secret of ${whose}. ${advice}`);
}
