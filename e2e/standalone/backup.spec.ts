import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { repositoryRoot } from '@holdout/testing';
import pg from 'pg';
import tar from 'tar-stream';
import { folderOf } from '../support/files.js';
import { itWithServers as it } from '../support/needs-servers.js';
import { pets, pushPets } from '../support/pets.js';
import { expectToGoOn, populate, replay, type SiteRecord } from '../support/populated-site.js';
import {
  eventually,
  holdout,
  QUICK_WASM,
  startHoldout,
  temporaryFolder,
} from '../support/processes.js';
import type { Env } from '../support/processes.js';
import { copyEmptyDatabase, hasS3, startPostgres, startS3 } from '../support/services.js';
import { ADMIN_TOKEN, Site } from '../support/site.js';

/** Every row and sequence as the engine prints it, read without any of the backup's code. */
const DUMP = `
  SET TimeZone = 'UTC';
  CREATE FUNCTION pg_temp.rows_of(name text) RETURNS SETOF text LANGUAGE plpgsql
    AS $$ BEGIN RETURN QUERY EXECUTE format('SELECT t::text FROM %I t', name); END $$;
  SELECT tablename || pg_temp.rows_of(tablename) AS line FROM pg_tables
  WHERE schemaname = 'public' AND tablename NOT IN ('heartbeats', 'rate_windows')
  UNION ALL SELECT sequencename || '=' || last_value FROM pg_sequences WHERE schemaname = 'public'
  UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
    WHERE contype = 'f' AND connamespace = 'public'::regnamespace`;

async function sql(url: string, query: string) {
  const client = new pg.Client(url);
  await client.connect();
  return [await client.query(query).finally(() => client.end())].flat().at(-1)!.rows;
}

async function dump({ DATABASE_URL, HOLDOUT_DATA }: Env): Promise<string[]> {
  const script = `import('@electric-sql/pglite').then(async ({ PGlite }) => {
    const db = await PGlite.create(process.argv[1]);
    console.log(JSON.stringify((await db.exec(process.argv[2])).at(-1).rows));
    await db.close();
  })`;
  const args = [QUICK_WASM, '-e', script, join(HOLDOUT_DATA!, 'database'), DUMP];
  const options = { cwd: repositoryRoot, encoding: 'utf8' as const, maxBuffer: 1e8 };
  const rows = DATABASE_URL
    ? await sql(DATABASE_URL, DUMP)
    : JSON.parse(execFileSync(process.execPath, args, options));
  return rows.map(({ line }) => line).sort();
}

const run = async (env: Env, ...args: string[]) => {
  const { code, json } = await holdout([...args, '--json'], env);
  return { exit: code, ...json };
};
const newPath = (name: string) => join(temporaryFolder(), name);
const fileOf = (bytes: Buffer) => join(folderOf({ 'site.tar': bytes }), 'site.tar');

let server: string;
let databases = 0;
let record: SiteRecord;
let origin: Env;
let token: string;
let secret: string;
let whileRunning: object;
let written: any;
const archive = newPath('site.tar');

/** An empty database whose owner is no superuser, and a data folder that does not exist. */
async function newTarget() {
  const name = `site_${++databases}`;
  await sql(server, `CREATE ROLE ${name} LOGIN`);
  await sql(server, `CREATE DATABASE ${name} OWNER ${name}`);
  await sql(server, `ALTER DATABASE ${name} SET TimeZone = 'Asia/Kathmandu'`);
  await sql(server, `ALTER DATABASE ${name} SET extra_float_digits = 1`);
  const DATABASE_URL = `postgres://${name}@${new URL(server).host}/${name}`;
  return { DATABASE_URL, HOLDOUT_DATA: newPath('data'), HOLDOUT_SECRET: secret };
}

async function expectUntouched({ DATABASE_URL, HOLDOUT_DATA }: Env) {
  expect(existsSync(HOLDOUT_DATA!)).toBe(false);
  expect(await sql(DATABASE_URL!, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
}

/** The archive with another manifest, and checksums as docs/operators/backup.md defines them. */
async function withManifest(change: (manifest: any) => void) {
  const members = new Map<string, Buffer>();
  const extract = tar.extract();
  extract.end(readFileSync(archive));
  for await (const entry of extract) members.set(entry.header.name, await buffer(entry));
  const [manifest, summary] = ['manifest.json', 'summary.json'].map((name) =>
    JSON.parse(String(members.get(name))),
  );
  change(manifest);
  const text = Buffer.from(JSON.stringify(manifest));
  const checksum = `${createHash('sha256').update(text).digest('hex')}  manifest.json\n`;
  members.set('manifest.json', text).set('manifest.sha256', Buffer.from(checksum));
  members.delete('summary.json');
  const [pack, hash] = [tar.pack(), createHash('sha256')];
  for (const [name, bytes] of members) {
    hash.update(`${name}\n${bytes.length}\n`).update(bytes);
    pack.entry({ name }, bytes);
  }
  const sha256 = hash.update(`${summary.rows}\n${summary.blobs}`).digest('hex');
  pack.entry({ name: 'summary.json' }, JSON.stringify({ ...summary, sha256 }));
  pack.finalize();
  return fileOf(await buffer(pack));
}

beforeAll(async () => {
  const site = await Site.create();
  origin = site.env;
  record = await populate(site);
  token = await site.user('Old token');
  whileRunning = await run(origin, 'backup', archive);
  await site.stop();
  written = await run(origin, 'backup', archive);
  secret = readFileSync(join(origin.HOLDOUT_DATA!, 'secret'), 'utf8').trim();
  server = await startPostgres();
}, 240_000);

describe('backup', () => {
  it('needs an embedded site to be stopped, and says where the secret is', () => {
    expect(whileRunning).toMatchObject({ exit: 1, code: 'site-running' });
    expect(written).toMatchObject({ exit: 0, secretIn: join(origin.HOLDOUT_DATA!, 'secret') });
    expect(statSync(archive).mode & 0o777).toBe(0o600);
    expect(readdirSync(join(archive, '..'))).toEqual(['site.tar']);
    expect(readFileSync(archive).includes(secret)).toBe(false);
  });

  it('overwrites no file, and makes no site where there is none', async () => {
    expect(await run(origin, 'backup', archive)).toMatchObject({ exit: 1, code: 'file-exists' });
    const target = await newTarget();
    for (const env of [target, { HOLDOUT_DATA: target.HOLDOUT_DATA }]) {
      expect(await run(env, 'backup', newPath('a'))).toMatchObject({ exit: 1, code: 'no-site' });
    }
    await expectUntouched(target);
  });
});

describe('restore', () => {
  it('refuses a wrong secret, damage and a newer archive, and changes nothing', async () => {
    const target = await newTarget();
    const bytes = readFileSync(archive);
    const flipped = (near: string, offset: number) => {
      const copy = Buffer.from(bytes);
      copy[bytes.indexOf(near) + offset] ^= 1;
      return fileOf(copy);
    };
    const refusals = [
      ['wrong-secret', archive, { HOLDOUT_SECRET: 'not the secret' }],
      ['damaged-archive', flipped('"wrappedKey"', 20)],
      ['damaged-archive', flipped('tables/scores/', 600)],
      ['damaged-archive', flipped('blobs/', 530)],
      ['damaged-archive', flipped('"rows"', 9)],
      ['damaged-archive', fileOf(bytes.subarray(0, bytes.lastIndexOf('blobs/') + 520))],
      ['damaged-archive', fileOf(bytes.subarray(0, bytes.indexOf('summary.json')))],
      ['newer-archive', await withManifest((manifest) => manifest.format++)],
      ['newer-archive', await withManifest(({ migrations }) => migrations.push('Later'))],
      ['damaged-archive', await withManifest(({ tables }) => (tables[0].columns[0] = 'a"; --'))],
      // This damage is found only after the rows and blobs have been written.
      ['damaged-archive', await withManifest(({ sequences }) => (sequences[0].name = "a'); --"))],
    ] as [string, string, Env?][];
    for (const [at, [code, file, env]] of refusals.entries()) {
      const refusal = await run({ ...target, ...env }, 'restore', file);
      expect({ at, ...refusal }).toMatchObject({ at, exit: 1, code });
      await expectUntouched(target);
    }
    const { rows, blobs } = written;
    expect(await run(target, 'restore', archive, '--check')).toMatchObject({
      exit: 0,
      rows,
      blobs,
    });
    await expectUntouched(target);
  });

  it('runs the migrations that the archive lacks', async () => {
    const env = await newTarget();
    // This migration can be left out, since it makes only a trigger and no later one builds on it.
    const older = await withManifest((manifest) => {
      manifest.migrations = manifest.migrations.filter((name) => !name.startsWith('AppendOnly'));
    });
    expect(await run(env, 'restore', older)).toMatchObject({ exit: 0 });
    const [last] = await sql(env.DATABASE_URL, 'SELECT name FROM migrations ORDER BY id DESC');
    expect(last.name).toMatch(/^AppendOnly/);
    await expect(sql(env.DATABASE_URL, 'DELETE FROM audit_events')).rejects.toThrow('append-only');
  });

  it(`moves an embedded site to PostgreSQL${hasS3 ? ' and S3' : ''}, row for row`, async () => {
    const env = { ...(await newTarget()), ...(hasS3 && (await startS3())) };
    expect(await run(env, 'restore', archive)).toMatchObject({ exit: 0, status: 'restored' });
    const rows = await dump(env);
    expect(rows.length).toBeGreaterThan(written.rows);
    expect(rows).toEqual(await dump(origin));
    await expect(sql(env.DATABASE_URL, 'DELETE FROM audit_events')).rejects.toThrow('append-only');

    const { DATABASE_URL } = await newTarget();
    for (const used of [env, { ...env, DATABASE_URL }]) {
      expect(await run(used, 'restore', archive)).toMatchObject({ exit: 1, code: 'not-empty' });
    }

    const site = await Site.create({ ...env, HOLDOUT_ADMIN_TOKEN: undefined });
    expect(await replay(site, record.replies)).toEqual(record.replies);
    expect((await site.call('me', { token })).body.name).toBe('Old token');
    await expectToGoOn(site, record);
    await site.stop();
    const back = await run(env, 'backup', newPath('from-s3.tar'));
    expect(back).toMatchObject({ exit: 0, lostBlobs: [] });
    expect(back.blobs).toBeGreaterThan(written.blobs);
  });
});

// Each step builds on those before it.
describe('a site on PostgreSQL', () => {
  let env: Awaited<ReturnType<typeof newTarget>>;

  it('is restored by a second run when the first was killed', async () => {
    env = await newTarget();
    const first = startHoldout(['restore', archive], env);
    await eventually(() => existsSync(join(env.HOLDOUT_DATA, 'blobs')));
    expect(await first.stop('SIGKILL')).toBeNull();
    expect(await run(env, 'restore', archive)).toMatchObject({ exit: 0, blobs: written.blobs });
  });

  it('is backed up from one snapshot under submissions, and goes on embedded', async () => {
    const site = await Site.create({ ...env, HOLDOUT_RATE_LIMIT: 'off' });
    await pushPets(site, 'busy');
    const right = new Map<string, number>();
    const upload = async () => {
      const count = right.size % 11;
      right.set((await site.upload(token, 'busy', pets(count))).body.id, count);
    };
    await upload();
    const before = [...right.keys()];
    const file = newPath('busy.tar');
    let isDone = false;
    const backup = run(env, 'backup', file).finally(() => (isDone = true));
    while (!isDone && right.size < 150) {
      await upload();
      await sleep(30);
    }
    expect(await backup).toMatchObject({ exit: 0, secretIn: 'HOLDOUT_SECRET' });
    await site.stop();

    const embedded = { HOLDOUT_DATA: temporaryFolder(), HOLDOUT_SECRET: secret };
    copyEmptyDatabase(embedded.HOLDOUT_DATA);
    expect(await run(embedded, 'restore', file)).toMatchObject({ exit: 0 });
    const copy = await Site.create(embedded);
    const listed = await copy.call('benchmarks/busy/submissions?limit=1000', {
      token: ADMIN_TOKEN,
    });
    const ids: string[] = listed.body.submissions.map(({ id }) => id);
    expect(ids).toEqual(expect.arrayContaining(before));
    // The submissions were sent one after another, so a snapshot holds the first few.
    expect(ids.toSorted()).toEqual([...right.keys()].slice(0, ids.length).sort());
    for (const id of ids) {
      expect((await copy.final(id)).result.score.median).toBeCloseTo(10 * right.get(id)!, 9);
    }
    await copy.stop();
  });

  it('keeps odd and large values exactly', async () => {
    await sql(
      env.DATABASE_URL,
      String.raw`
      INSERT INTO audit_events (at, action, benchmark, details) VALUES
        ('2001-02-03 04:05:06.789012+05:45', E'\uFEFFa\tb\r\n\\N "c" \u2028', 'NULL',
          '{"z": 1.10,  "a": "\u0000\ud800", "z": 1e400}'),
        ('infinity', '', NULL, 'null');
      INSERT INTO audit_events (action, details)
        SELECT 'large', to_json(repeat(md5(n::text), 20000)) FROM generate_series(1, 4) n;
      INSERT INTO audit_events (action) SELECT 'many' FROM generate_series(1, 5001);
      UPDATE standings SET half_widths = '{5e-324,-0,0.30000000000000004,NaN,Infinity,NULL}';
      UPDATE evaluations SET fingerprints = ARRAY['NULL', NULL, '', 'a,"b"\{}'];
      UPDATE replicates SET deviations = '\x00ff5c000a'`,
    );
    const file = newPath('odd.tar');
    // With this setting, the engine would round what it prints.
    const rounding = `${env.DATABASE_URL}?options=-c%20extra_float_digits%3D-3`;
    expect(await run({ ...env, DATABASE_URL: rounding }, 'backup', file)).toMatchObject({
      exit: 0,
    });
    const embedded = { HOLDOUT_DATA: temporaryFolder(), HOLDOUT_SECRET: secret };
    copyEmptyDatabase(embedded.HOLDOUT_DATA);
    expect(await run(embedded, 'restore', file)).toMatchObject({ exit: 0 });
    expect(await dump(embedded)).toEqual(await dump(env));
  });

  it('names blobs that are missing or damaged, and leaves them out only when told to', async () => {
    const rows = await sql(env.DATABASE_URL, 'SELECT DISTINCT blob FROM test_set_versions LIMIT 2');
    const lost: string[] = rows.map(({ blob }) => blob);
    const paths = lost.map((blob) => join(env.HOLDOUT_DATA, 'blobs', blob.slice(0, 2), blob));
    renameSync(paths[0], newPath('gone'));
    writeFileSync(paths[1], readFileSync(paths[1]).subarray(0, -1));

    const file = newPath('lost.tar');
    const { exit, detail } = await run(env, 'backup', file);
    expect([exit, readdirSync(join(file, '..'))]).toEqual([1, []]);
    expect(detail).toContain(`${lost[0]} is missing`);
    expect(detail).toContain(`${lost[1]} is damaged`);
    expect(await run(env, 'backup', file, '--skip-lost-blobs')).toMatchObject({ exit: 0 });
    expect((await run(env, 'restore', file, '--check')).lostBlobs.sort()).toEqual(lost.sort());
  });
});
