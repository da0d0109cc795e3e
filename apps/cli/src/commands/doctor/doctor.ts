import { BlobStore, openStorage, peekDataKey, type Config } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import { report, type ReportOptions } from '../../terminal/output.js';
import { table } from '../../terminal/table.js';
import { blobs, blobStore } from './blobs.js';
import { clock, durability, migrations, withDatabase } from './database.js';
import { Examination, failure, ok, skipped, warning } from './examination.js';
import { checkDataFolder, nodeVersion } from './machine.js';
import { checkSandbox, programs } from './programs.js';
import { queue } from './queue.js';
import { redis } from './redis.js';
import { checkConfiguration, mail, publicUrl } from './settings.js';
import { admin, jobs, outbox, workerHere, workers } from './site.js';

interface Options extends ReportOptions {
  deep?: boolean;
  worker?: boolean;
}

export async function run(options: Options): Promise<void> {
  const exam = new Examination();
  exam.note('node', nodeVersion());
  const config = checkConfiguration(exam);
  if (!config) exam.note('site', skipped('The configuration does not say where it is.'));
  else if (options.worker) await examineWorker(exam, config);
  else await examineAll(exam, config, options.deep ?? false);

  const { checks } = exam;
  const isOk = checks.every(({ status }) => status !== 'failure');
  if (!isOk) process.exitCode = 1;
  report(options, { ok: isOk, checks }, () => {
    const rows = checks.flatMap(({ status, name, detail, fix }) => [
      [status, name, detail],
      ...(fix ? [['', '', fix]] : []),
    ]);
    return table(rows, () => true);
  });
}

async function examineWorker(exam: Examination, config: Config): Promise<void> {
  if (!config.databaseUrl) {
    const detail = 'On the embedded database, the worker is part of the server.';
    return exam.note('worker', failure(detail, 'Ask its /ready.'));
  }
  await withDatabase(exam, config, async (db) => {
    if (db) await exam.check('worker', () => workerHere(db));
  });
}

async function examineAll(exam: Examination, config: Config, deep: boolean): Promise<void> {
  const { redisUrl } = config;
  await checkDataFolder(exam, config);
  await exam.check(
    'blob-store',
    async () => blobStore(await openStorage(config)),
    "Check the store's settings, its space and who may write to it.",
  );
  if (redisUrl)
    await exam.check('redis', () => redis(redisUrl), 'Start Redis, or correct REDIS_URL.');
  const environments = await checkSandbox(exam, config);
  await withDatabase(exam, config, async (db) => {
    if (db) {
      if (config.databaseUrl) await exam.check('clock', () => clock(db));
      await exam.check('durability', () => durability(db, config));
      const schema = await exam.check('migrations', () => migrations(db));
      if (schema === 'ok') {
        await examineSite(exam, config, db, deep);
        await exam.check('programs', () => programs(db, config, environments));
        return;
      }
    }
    const cause = db ? 'a schema that is up to date' : 'the database';
    for (const name of [
      'secret',
      'blobs',
      'workers',
      'queue',
      'jobs',
      'outbox',
      'admin',
      'programs',
    ])
      exam.note(name, skipped(`This needs ${cause}.`));
  });
  exam.note('public-url', publicUrl(config));
  await exam.check(
    'mail',
    () => mail(config),
    'Correct HOLDOUT_SMTP_URL, or start the mail server.',
  );
}

async function examineSite(
  exam: Examination,
  config: Config,
  db: DataSource,
  deep: boolean,
): Promise<void> {
  let key: Buffer | undefined;
  await exam.check(
    'secret',
    async () => {
      key = await peekDataKey(db, config);
      if (key && !config.previousSecret) return ok('The secret opens the data key.');
      if (key) return warning('The secret has been changed.', 'Unset HOLDOUT_PREVIOUS_SECRET.');
      if (config.previousSecret)
        key = await peekDataKey(db, { ...config, secret: config.previousSecret });
      if (!key) throw new Error('The secret does not open the data key, so no label can be read');
      return warning(
        'Only HOLDOUT_PREVIOUS_SECRET opens the data key.',
        'The next start changes it.',
      );
    },
    'Set HOLDOUT_SECRET to the secret that this site was last started with.',
  );
  await exam.check('blobs', async () =>
    key
      ? blobs(db, new BlobStore(await openStorage(config), key), deep)
      : skipped('This needs the secret.'),
  );
  await exam.check('workers', () => workers(db, config));
  await exam.check('queue', () => queue(db, config), 'Mend that, and run this again.');
  await exam.check('jobs', () => jobs(db));
  await exam.check('outbox', () => outbox(db));
  await exam.check('admin', () => admin(db));
}
