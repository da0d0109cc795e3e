import { existsSync } from 'node:fs';
import {
  blobsInUse,
  BlobStore,
  keepBlobs,
  openStorage,
  prepareLongTransaction,
  type Config,
} from '@holdout/backend';
import { QueryFailedError, type QueryRunner } from 'typeorm';
import packageJson from '../../../../../package.json' with { type: 'json' };
import { CliError, progress } from '../../terminal/output.js';
import { identifier, listTables, MIGRATIONS_TABLE, type Table } from './catalogue.js';
import { FORMAT, type Manifest } from './format.js';
import type { Contents } from './read-archive.js';
import { readRows, readSequences } from './read-rows.js';
import { databasePlace, hasDatabase, openKey, withDatabase } from './site-access.js';
import { fileExists, writeArchive, type ArchiveWriter } from './write-archive.js';

/** These tables are not backed up, since their rows expire within minutes. */
const TRANSIENT_TABLES = ['heartbeats', 'rate_windows'];

export async function backUp(
  file: string,
  config: Config,
  skipLost: boolean,
): Promise<Contents & { secret: string }> {
  if (existsSync(file)) throw fileExists(file);
  if (!hasDatabase(config)) throw noSite(config);
  return withDatabase(config, async (runner) => {
    // Nothing else runs on an embedded database. The lock ends with the connections.
    if (config.databaseUrl) await keepBlobs(runner.dataSource);
    const tables = await beginSnapshot(runner, config);
    const manifest = await describe(runner, tables, config);
    const { dataKey, secret } = openKey(
      Buffer.from(manifest.wrappedKey, 'hex'),
      config,
      'the site',
    );
    const store = new BlobStore(await openStorage(config), dataKey);
    const summary = await writeArchive(file, async (archive) => {
      await archive.addManifest(manifest);
      for (const table of tables) {
        for await (const rows of readRows(runner.manager, table)) {
          await archive.addRows(table.name, rows);
        }
      }
      const blobs = await blobsToCopy(runner, store, manifest);
      // Blobs never change, so they need no snapshot.
      await runner.query('ROLLBACK');
      return archive.finish(await copyBlobs(blobs, store, archive, skipLost));
    });
    return { manifest, summary, secret };
  });
}

const noSite = (config: Config): CliError =>
  new CliError(
    'no-site',
    `There is no site in ${databasePlace(config)}. Set HOLDOUT_DATA or DATABASE_URL as for the server.`,
  );

/** Returns the tables to copy, locked against migrations but not against reads or writes. */
async function beginSnapshot(runner: QueryRunner, config: Config): Promise<Table[]> {
  const names = (await listTables(runner.manager)).map(({ name }) => name);
  if (!names.includes(MIGRATIONS_TABLE) || !names.includes('site')) throw noSite(config);
  await runner.query('BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY');
  // Lock before the first query takes the snapshot: a table rewritten later would look empty.
  await runner.query(`LOCK TABLE ${names.map(identifier).join(', ')} IN ACCESS SHARE MODE`);
  await prepareLongTransaction(runner);
  const leftOut = [MIGRATIONS_TABLE, ...TRANSIENT_TABLES];
  return (await listTables(runner.manager)).filter(({ name }) => !leftOut.includes(name));
}

async function describe(runner: QueryRunner, tables: Table[], config: Config): Promise<Manifest> {
  const { manager } = runner;
  const executed = await manager.query<{ name: string }[]>(
    `SELECT name FROM ${MIGRATIONS_TABLE} ORDER BY id`,
  );
  const known = runner.dataSource.migrations.map(({ name }) => name);
  if (executed.some(({ name }) => !known.includes(name))) {
    throw new CliError(
      'newer-database',
      'The database belongs to a newer Holdout than this one. Back it up with that version.',
    );
  }
  const sites = await manager.query<{ key: Buffer }[]>('SELECT wrapped_key AS key FROM site');
  if (sites.length === 0) throw noSite(config);
  return {
    format: FORMAT,
    holdout: packageJson.version,
    createdAt: new Date().toISOString(),
    migrations: executed.map(({ name }) => name),
    wrappedKey: sites[0].key.toString('hex'),
    tables: tables.map(({ name, columns }) => ({ name, columns: columns.map((c) => c.name) })),
    sequences: await readSequences(manager),
  };
}

/** An older schema may refer to blobs in other ways than this code knows, so all of them are taken. */
async function blobsToCopy(
  runner: QueryRunner,
  { storage }: BlobStore,
  { migrations }: Manifest,
): Promise<Set<string>> {
  if (migrations.length === runner.dataSource.migrations.length) return blobsInUse(runner.manager);
  const blobs = await blobsInUse(runner.manager).catch((error: unknown) => {
    // SQLSTATE 42: the query does not fit the schema.
    const isMisfit =
      error instanceof QueryFailedError && 'code' in error && /^42/.test(String(error.code));
    if (!isMisfit) throw error;
    progress(
      'The schema is older than this Holdout, which copies every stored blob but cannot tell ' +
        "whether one is missing. The site's own version can.",
    );
    return new Set<string>();
  });
  for await (const { name } of storage.list()) blobs.add(name);
  return blobs;
}

/** Returns the blobs that are missing or damaged. */
async function copyBlobs(
  blobs: Set<string>,
  store: BlobStore,
  archive: ArchiveWriter,
  skipLost: boolean,
): Promise<string[]> {
  const { storage } = store;
  const lost = new Map<string, string>();
  for (const blob of blobs) {
    // Verify the blob first, since bytes cannot be taken back out of the archive.
    await store.verify(blob).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT' && error.code !== 'BLOB_DAMAGED') throw error;
      lost.set(blob, error.code === 'ENOENT' ? 'missing' : 'damaged');
    });
    if (lost.has(blob) || (lost.size > 0 && !skipLost)) continue;
    await archive.addBlob(blob, await storage.size(blob), storage.read(blob));
  }
  if (lost.size === 0 || skipLost) return [...lost.keys()];
  throw new CliError(
    'lost-blobs',
    [
      `No backup was written. Of ${blobs.size} blobs, these cannot be read in ${storage.place}:`,
      ...[...lost].map(([blob, state]) => `  ${blob} is ${state}`),
      "Check that this is the site's store, and put them back from an earlier backup. " +
        'To back up all the rest, add --skip-lost-blobs.',
    ].join('\n'),
  );
}
