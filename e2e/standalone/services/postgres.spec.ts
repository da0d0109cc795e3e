import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectionTo, createDataSource, isDatabaseOutage } from '@holdout/backend';
import { postgresServer } from '../../support/databases.js';
import { itWithServers as it } from '../../support/needs-servers.js';
import { holdout, temporaryFolder } from '../../support/processes.js';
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

let starting: ReturnType<typeof postgresServer> | undefined;
const rent = async (clauses?: string) =>
  rentDatabase((await (starting ??= postgresServer())).url, clauses);

const schemasIn = async (url: string) =>
  (await sql(url, `SELECT DISTINCT schemaname FROM pg_stat_user_tables ORDER BY schemaname`)).map(
    ({ schemaname }) => schemaname,
  );

describe("an operator's own options", () => {
  const options = '-c search_path=board -c application_name=theirs';

  it.each([
    ['the URL', `?options=${encodeURIComponent(options)}`, {}],
    ['PGOPTIONS', '', { PGOPTIONS: options }],
  ])('hold beside ours, in %s', async (_, query, env) => {
    const { name, url, asSuperuser } = await rent();
    await sql(url, 'CREATE SCHEMA board');
    const site = await serveOn(url + query, env);
    await expectToScore(site);
    expect(await schemasIn(asSuperuser)).toEqual(['board', 'bullmq']);
    // BullMQ renames the one on which it listens.
    const names = `SELECT DISTINCT application_name AS name FROM pg_stat_activity
                   WHERE usename = '${name}' AND application_name NOT LIKE 'holdout%'`;
    expect(await sql(asSuperuser, names)).toEqual([{ name: 'theirs' }]);
    expect(await site.stop()).toEqual([0]);
  });
});

describe('settings that change how values are written', () => {
  const ODD = {
    DateStyle: 'German, DMY',
    TimeZone: 'Asia/Kathmandu',
    IntervalStyle: 'sql_standard',
    extra_float_digits: '-10',
    bytea_output: 'escape',
    client_encoding: 'LATIN1',
    standard_conforming_strings: 'off',
    array_nulls: 'off',
    default_transaction_isolation: 'serializable',
  };
  const rentOdd = async () => {
    const { name, url, asSuperuser } = await rent();
    const set = ([key, value]: string[]) => `ALTER ROLE ${name} SET ${key} = '${value}'`;
    await sql(url, ...Object.entries(ODD).map(set));
    return { url, asSuperuser };
  };

  it('change nothing that a query returns, even from the URL', async () => {
    const url = `${(await rentOdd()).url}?options=-c%20extra_float_digits%3D0`;
    const db = await createDataSource(connectionTo(url)).initialize();
    const query = String.raw`SELECT 0.1::float8 + 0.2::float8 AS float, $1::timestamptz AS time,
      to_json($1::timestamptz) AS json, interval '90 s' AS span, 'é'::bytea::text AS bytes,
      '模\n' AS text, $2::int[] AS list, current_setting('transaction_isolation') AS isolation`;
    const time = new Date('2026-03-04T05:06:07Z');
    expect(await db.query(query, [time, [1, null]]).finally(() => db.destroy())).toEqual([
      {
        float: 0.30000000000000004,
        time,
        json: '2026-03-04T05:06:07+00:00',
        span: { minutes: 1, seconds: 30 },
        bytes: '\\xc3a9',
        text: '模\\n',
        list: [1, null],
        isolation: 'read committed',
      },
    ]);
  });

  it('change no score, on the site or through a backup', async () => {
    const [from, to] = [await rentOdd(), await rentOdd()];
    const site = await serveOn(from.url);
    await expectToScore(site);
    await site.stop();
    await moveSite(site, to.url);
    expect(await storedEntry(to.asSuperuser)).toEqual(await storedEntry(from.asSuperuser));
  });
});

describe('a database that cannot hold a site', () => {
  it('names the grants that a role lacks, and those are enough', async () => {
    const { name, url, asSuperuser } = await rent();
    await sql(
      asSuperuser,
      `ALTER DATABASE ${name} OWNER TO holdout`,
      'REVOKE CREATE ON SCHEMA public FROM PUBLIC',
    );
    const grants = [
      `GRANT CREATE ON SCHEMA public TO ${name}`,
      `GRANT CREATE ON DATABASE ${name} TO ${name}`,
    ];
    for (const verb of ['serve', 'doctor']) {
      expect((await refusal(verb, envFor(url))).match(/GRANT [^`]+/g)).toEqual(grants);
    }
    expect(await refusal('restore', envFor(url))).toContain(grants[0]);
    await sql(asSuperuser, ...grants);
    const site = await serveOn(url);
    await site.stop();

    await sql(asSuperuser, `REASSIGN OWNED BY ${name} TO holdout`);
    expect(await refusal('serve', site.env)).toMatch(/not read the site's tables.*not use bullmq/);
    await sql(
      asSuperuser,
      `GRANT ALL ON ALL TABLES IN SCHEMA public TO ${name}`,
      `GRANT ALL ON SCHEMA bullmq TO ${name}`,
    );
    expect(await refusal('serve', site.env)).toMatch(/must be owner.*the role that owns/);
  });

  it.each([
    ['default_transaction_read_only=on', /read-only\. Turn `default_transaction_read_only` off/],
    ['search_path=absent', /search path \(absent\) has no schema.*CREATE SCHEMA/],
  ])('is refused with %s', async (setting, remedy) => {
    const { url } = await rent();
    expect(await refusal('serve', envFor(url, { PGOPTIONS: `-c ${setting}` }))).toMatch(remedy);
  });

  it('is refused if it is a replica', async () => {
    const { url, folder, server, start } = await postgresServer();
    await server.stop();
    writeFileSync(join(folder, 'standby.signal'), '');
    await start();
    expect(await refusal('serve', envFor(url))).toContain('replica. Name the primary');
  });

  it('is refused if it is not in UTF-8, unless the site is there already', async () => {
    const { url } = await rent('ENCODING SQL_ASCII TEMPLATE template0');
    expect(await refusal('serve', envFor(url))).toContain('createdb -E UTF8');
    const db = await createDataSource(connectionTo(url)).initialize();
    await db.runMigrations().finally(() => db.destroy());
    const site = await serveOn(url);
    expect(site.output).toContain('createdb -E UTF8');
    await site.stop();
    const file = join(temporaryFolder(), 'site.tar');
    expect(await holdout(['backup', file], site.env)).toMatchObject({ code: 0 });
  });

  it('counts as an outage when it turns read-only, and gets a new connection', async () => {
    const { url } = await rent();
    const db = await createDataSource({ ...connectionTo(url), max: 1 }).initialize();
    const write = () => db.query('CREATE TABLE written ()');
    await db.query('SET default_transaction_read_only = on');
    expect(await write().catch(isDatabaseOutage)).toBe(true);
    await expect(write().finally(() => db.destroy())).resolves.toEqual([]);
  });
});
