import { openDatabase, readConfig } from '@holdout/backend';
import { startPgBouncer, startPostgres, startRedis } from '../../support/databases.js';
import { itWithServers as it } from '../../support/needs-servers.js';
import { eventually, holdout, type Env } from '../../support/processes.js';
import {
  envFor,
  moveSite,
  expectToScore,
  refusal,
  rentDatabase,
  serveOn,
  sql,
  storedEntry,
} from '../../support/rented-postgres.js';

const TRANSACTION = { pool_mode: 'transaction' };

let starting: Promise<string> | undefined;
async function rentPool(settings?: Record<string, string>) {
  const database = await rentDatabase(await (starting ??= startPostgres()));
  return { ...database, pooled: await startPgBouncer(database.url, settings) };
}

/** What the start would say against this database, if anything. */
const objection = (env: Env) =>
  openDatabase(readConfig(env, { alone: true })).then(
    ({ db }) => db.destroy(),
    (error: Error) => error.message,
  );

it('scores through PgBouncer as it comes, in session mode', async () => {
  const site = await serveOn((await rentPool()).pooled);
  await expectToScore(site);
  expect(await holdout(['doctor'], site.env)).toMatchObject({ code: 0 });
  expect(await site.stop()).toEqual([0]);
});

it('refuses transaction mode without Redis, and leaves nothing set in the pool', async () => {
  const { pooled } = await rentPool({ ...TRANSACTION, default_pool_size: '1' });
  for (const verb of ['serve', 'doctor']) {
    expect(await refusal(verb, envFor(pooled))).toMatch(/transaction mode.*session mode/s);
  }
  expect(await sql(pooled, `SELECT name FROM pg_settings WHERE source = 'session'`)).toEqual([]);
});

it.each(['0', '1'])(
  'sees transaction mode in a busy pool, with server_round_robin = %s',
  async (turns) => {
    const { pooled } = await rentPool({ ...TRANSACTION, server_round_robin: turns });
    for (const sessions of [2, 3, 4, 8]) {
      const busy = () =>
        Array.from({ length: sessions }, () => sql(pooled, 'SELECT pg_sleep(0.03)'));
      await Promise.all(busy());
      expect(await objection(envFor(pooled))).toContain('transaction mode');
      const [said] = await Promise.all([objection(envFor(pooled)), ...busy()]);
      expect(said).toContain('transaction mode');
    }
  },
);

it('names the remedy for statement mode, and for options that the pooler refuses', async () => {
  const { pooled } = await rentPool({ pool_mode: 'statement' });
  expect(await objection(envFor(pooled))).toContain('Use a pool in session mode');
  expect(await objection(envFor(`${pooled}?options=-cwork_mem%3D8MB`))).toContain('ALTER ROLE');
});

it('refuses transaction mode where scores would be rounded, until its remedy is applied', async () => {
  const { name, url, pooled } = await rentPool(TRANSACTION);
  await sql(url, `ALTER DATABASE ${name} SET extra_float_digits = 0`);
  const redis = { REDIS_URL: (await startRedis()).url };
  const [remedy] = /ALTER ROLE [^`]+/.exec(String(await objection(envFor(pooled, redis))))!;
  await sql(url, remedy);
  expect(await objection(envFor(await startPgBouncer(url, TRANSACTION), redis))).toBeUndefined();
});

it('scores, backs up and restores in transaction mode with Redis, and leaves no lock or setting', async () => {
  const { url, pooled, asSuperuser } = await rentPool({ ...TRANSACTION, default_pool_size: '4' });
  // These change no result, so a site that has them must start.
  for (const setting of ['bytea_output = escape', 'IntervalStyle = iso_8601'])
    await sql(url, `ALTER ROLE CURRENT_USER SET ${setting}`);
  const redis = { REDIS_URL: (await startRedis()).url };
  const site = await serveOn(pooled, redis);
  expect(site.output).toContain('SET idle_in_transaction_session_timeout');
  await expectToScore(site);
  await site.stop();

  const to = await rentPool(TRANSACTION);
  await moveSite(site, to.pooled);
  expect(await storedEntry(to.asSuperuser)).toEqual(await storedEntry(asSuperuser));
  const locks = `SELECT FROM pg_locks JOIN pg_database d ON d.oid = database
                 WHERE locktype = 'advisory' AND datname = current_database()`;
  await eventually(async () => (await sql(asSuperuser, locks)).length === 0, 10);
  // Each transaction sets its own isolation anew, although pg_settings calls that the session's.
  const set = `SELECT name, pg_sleep(0.1) FROM (VALUES (1)) one LEFT JOIN pg_settings
               ON source = 'session' AND name NOT IN ('transaction_isolation', 'transaction_read_only')`;
  const sessions = await Promise.all([1, 2, 3, 4].map(() => sql(pooled, set)));
  expect(sessions.flat().map(({ name }) => name)).toEqual([null, null, null, null]);
});
