import { mkdir, rm } from 'node:fs/promises';
import {
  BlobStore,
  MIGRATION_LOCK,
  openStorage,
  prepareLongTransaction,
  readFacts,
  requireFit,
  type Config,
} from '@holdout/backend';
import { MigrationExecutor, type QueryRunner } from 'typeorm';
import { CliError, progress } from '../../terminal/output.js';
import { listTables } from './catalogue.js';
import { damaged, type Manifest } from './format.js';
import { readArchive, type Contents } from './read-archive.js';
import { RowLoader } from './row-loader.js';
import { databasePlace, hasDatabase, openKey, withDatabase } from './site-access.js';

export interface Checked extends Contents {
  store: BlobStore;
  secret: string;
}

/** Reads all of an archive, opens every blob with the secret, and changes nothing. */
export async function checkArchive(file: string, config: Config): Promise<Checked> {
  const storage = await openStorage(config);
  let opened!: Pick<Checked, 'store' | 'secret'>;
  const contents = await readArchive(file, {
    manifest({ wrappedKey }) {
      const { dataKey, secret } = openKey(Buffer.from(wrappedKey, 'hex'), config, 'this backup');
      opened = { store: new BlobStore(storage, dataKey), secret };
    },
    blob: (blob, stored) =>
      opened.store.verify(blob, stored).catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'BLOB_DAMAGED' ? damaged(`the blob ${blob} was altered`) : error;
      }),
  });
  return { ...contents, ...opened };
}

export async function restore(file: string, config: Config): Promise<Checked> {
  // Check this first: a server that has run has its own secret, which would be blamed instead.
  if (hasDatabase(config)) {
    await withDatabase(config, async (runner) => {
      await requireEmpty(runner, config);
      requireFit(await readFacts(runner.manager), { hasQueue: false });
    });
  }
  const checked = await checkArchive(file, config);
  const { store } = checked;
  // Two sites on one store would each delete the blobs that only the other refers to.
  if ((await store.owner()) !== 'nobody') throw notEmpty(store.storage.place);
  progress('The archive is sound, and the secret opens it. Restoring.');

  const newFolder = await mkdir(config.dataFolder, { recursive: true, mode: 0o700 });
  let isUndone = false;
  try {
    await withDatabase(config, async (runner) => {
      await runner.startTransaction('READ COMMITTED');
      await prepareLongTransaction(runner);
      await runner.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
      await requireEmpty(runner, config);
      const written: string[] = [];
      await fill(file, checked, runner, written).catch(async (error: unknown) => {
        isUndone = true;
        // The store may be what failed, and the first error is the one to report.
        for (const blob of written) await store.storage.delete(blob).catch(() => undefined);
        throw error;
      });
      await runner.commitTransaction();
    });
  } finally {
    if (isUndone && newFolder) await rm(newFolder, { recursive: true });
  }
  // Claim the store last, so that a restore that was killed can be run again.
  await store.mark();
  return checked;
}

/** Schema, rows and later migrations all go into the open transaction. */
async function fill(
  file: string,
  { manifest, summary, store: { storage } }: Checked,
  runner: QueryRunner,
  written: string[],
): Promise<void> {
  const changed = (): CliError => damaged('it changed while it was read');
  const executor = new MigrationExecutor(runner.dataSource, runner);
  await migrateTo(manifest, executor);
  const loader = await RowLoader.begin(runner.manager, manifest);
  const again = await readArchive(file, {
    manifest(other) {
      if (JSON.stringify(other) !== JSON.stringify(manifest)) throw changed();
    },
    rows: (table, rows) => loader.load(table, rows),
    async blob(blob, stored) {
      if (!(await storage.has(blob))) written.push(blob);
      await storage.write(blob, stored);
    },
  });
  if (again.summary.sha256 !== summary.sha256) throw changed();
  await loader.finish();
  await executor.executePendingMigrations();
}

async function migrateTo({ migrations }: Manifest, executor: MigrationExecutor): Promise<void> {
  const known = await executor.getPendingMigrations();
  for (const name of migrations) {
    await executor.executeMigration(known.find((migration) => migration.name === name)!);
  }
}

async function requireEmpty({ manager }: QueryRunner, config: Config): Promise<void> {
  if ((await listTables(manager)).length > 0) throw notEmpty(databasePlace(config));
}

const notEmpty = (place: string): CliError =>
  new CliError(
    'not-empty',
    `A restore overwrites nothing, and ${place} is in use. A server that was started there even ` +
      'once has made a site of its own. Point HOLDOUT_DATA, and DATABASE_URL and the bucket if you ' +
      'use them, at new and empty ones, and restore before you start a server.',
  );
