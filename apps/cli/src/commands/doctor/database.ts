import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import {
  createDataSource,
  openDatabase,
  readFacts,
  UnfitDatabase,
  type Config,
  type OpenDatabase,
} from '@holdout/backend';
import type { EmbeddedDatabase } from '@holdout/embedded';
import type { DataSource } from 'typeorm';
import {
  failure,
  ok,
  PATIENCE_MS,
  skipped,
  warning,
  type Examination,
  type Verdict,
} from './examination.js';

const SKEW_SECONDS = { warning: 2, failure: 60 };

/** Records whether the database opens, and if so calls `use`. It creates and migrates nothing. */
export async function withDatabase(
  exam: Examination,
  config: Config,
  use: (db: DataSource | undefined) => Promise<void>,
): Promise<void> {
  let embedded: EmbeddedDatabase | undefined;
  let db: DataSource | undefined;
  const open = async (): Promise<Verdict> => {
    if (config.databaseUrl) {
      try {
        const opened = await openDatabase(config, PATIENCE_MS);
        db = opened.db;
        return fitness(opened);
      } catch (error) {
        if (!(error instanceof UnfitDatabase)) throw error;
        return failure(error.detail, error.fix);
      }
    }
    const opened = await openEmbedded(config);
    if ('status' in opened) return opened;
    embedded = opened;
    db = await createDataSource(embedded.connection).initialize();
    return fitness({ facts: await readFacts(db), concerns: [] });
  };
  const fix = config.databaseUrl
    ? 'Start PostgreSQL, or correct DATABASE_URL.'
    : 'Restore the site from a backup.';
  try {
    await exam.check('database', open, fix);
    await use(db);
  } finally {
    await db?.destroy();
    await embedded?.close();
  }
}

async function openEmbedded({ dataFolder }: Config): Promise<EmbeddedDatabase | Verdict> {
  const folder = join(dataFolder, 'database');
  if (!existsSync(folder)) {
    const fix = 'Run `holdout serve` once, or set HOLDOUT_DATA or DATABASE_URL as for the server.';
    return failure(`There is no site in ${dataFolder}.`, fix);
  }
  // Opening the database as another user would write files that its owner cannot read.
  if (process.getuid && (await stat(folder)).uid !== process.getuid()) {
    return warning('The embedded database belongs to another user.', 'Run this as that user.');
  }
  const { DiskFullError, FolderInUseError, openEmbeddedDatabase } =
    await import('@holdout/embedded');
  try {
    return await openEmbeddedDatabase(dataFolder, () => {});
  } catch (error) {
    if (error instanceof DiskFullError) return failure(error.message, 'Free some space.');
    if (!(error instanceof FolderInUseError)) throw error;
    return skipped(
      'A running server holds the embedded database. Ask its /ready, or stop it for the full check.',
    );
  }
}

async function setting(db: DataSource, name: string): Promise<string> {
  const [{ value }] = await db.query<{ value: string }[]>('SELECT current_setting($1) AS value', [
    name,
  ]);
  return value;
}

function fitness({ facts, concerns }: Pick<OpenDatabase, 'facts' | 'concerns'>): Verdict {
  if (concerns.length === 0) return ok(`PostgreSQL ${facts.version}, in ${facts.encoding}.`);
  return (facts.encoding === 'UTF8' ? warning : failure)(
    concerns.map(({ detail }) => detail).join(' '),
    concerns.map(({ fix }) => fix).join(' '),
  );
}

export async function clock(db: DataSource): Promise<Verdict> {
  const before = Date.now();
  const [{ now }] = await db.query<{ now: Date }[]>('SELECT clock_timestamp() AS now');
  const seconds = Math.max(0, before - now.getTime(), now.getTime() - Date.now()) / 1000;
  if (seconds < SKEW_SECONDS.warning) return ok("This machine's clock agrees with the database's.");
  return (seconds < SKEW_SECONDS.failure ? warning : failure)(
    `This machine's clock is ${Math.round(seconds)} seconds off the database's.`,
    'Run NTP on both: deadlines and quotas depend on the time.',
  );
}

export async function durability(db: DataSource, { databaseUrl }: Config): Promise<Verdict> {
  if (!databaseUrl) {
    const detail = 'The embedded database does not flush to disk, so a power cut can damage it.';
    return warning(detail, 'Keep backups, or move to PostgreSQL.');
  }
  for (const name of ['fsync', 'synchronous_commit']) {
    if ((await setting(db, name)) !== 'off') continue;
    const detail = `PostgreSQL has ${name} off, so a power cut can lose accepted submissions.`;
    return warning(detail, `Set \`${name} = on\` in postgresql.conf.`);
  }
  return ok('Commits are flushed to disk.');
}

/** The verdict is `ok` only if the schema is the one that this release expects. */
export async function migrations(db: DataSource): Promise<Verdict> {
  const [{ isMade }] = await db.query<{ isMade: boolean }[]>(
    `SELECT to_regclass('migrations') IS NOT NULL AS "isMade"`,
  );
  const rows = isMade ? await db.query<{ name: string }[]>('SELECT name FROM migrations') : [];
  const applied = rows.map(({ name }) => name);
  const known = db.migrations.map(({ name }) => name ?? '');
  const unknown = applied.filter((name) => !known.includes(name));
  const pending = known.filter((name) => !applied.includes(name));
  if (unknown.length > 0) {
    const detail = `The database belongs to a newer Holdout: it has ${unknown.join(', ')}.`;
    return failure(detail, 'Upgrade Holdout on this machine.');
  }
  if (applied.length === 0) {
    const fix = 'The first start makes it. If the site has run before, correct DATABASE_URL.';
    return warning('The database holds no site yet.', fix);
  }
  return pending.length > 0
    ? warning(`Pending: ${pending.join(', ')}.`, 'Make a backup. The next start migrates.')
    : ok('The schema is up to date.');
}
