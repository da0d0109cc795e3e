import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { column } from './files.js';
import { petsDefinition } from './pets.js';
import { freePort, holdout, temporaryFolder, type Env } from './processes.js';
import { ADMIN_TOKEN, Site } from './site.js';

/** Every URL has it, and no message may. */
export const PASSWORD = 'hunter2';

export async function sql(url: string, ...statements: string[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    let rows: Record<string, unknown>[] = [];
    for (const statement of statements) ({ rows } = await client.query(statement));
    return rows;
  } finally {
    await client.end();
  }
}

let count = 0;

/** A new database with a new role of the same name, which owns it and is no superuser. */
export async function rentDatabase(server: string, clauses = '') {
  const name = `site${++count}`;
  await sql(
    server,
    `CREATE ROLE ${name} LOGIN`,
    `CREATE DATABASE ${name} OWNER ${name} ${clauses}`,
  );
  const { host } = new URL(server);
  const url = `postgres://${name}:${PASSWORD}@${host}/${name}`;
  return { name, url, asSuperuser: server.replace(/postgres$/, name) };
}

export const envFor = (DATABASE_URL: string, more: Env = {}): Env => ({
  DATABASE_URL,
  HOLDOUT_DATA: temporaryFolder(),
  HOLDOUT_SECRET: 'secret-of-the-site-in-tests',
  HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN,
  HOLDOUT_SANDBOX: 'off',
  PORT: '0',
  ...more,
});

/** Starts `holdout serve`. */
export async function serveOn(url: string, more: Env = {}) {
  const PORT = String(await freePort());
  const site = new Site(envFor(url, { ...more, PORT }), `http://127.0.0.1:${PORT}`);
  await site.start(['serve']);
  return site;
}

/** Pushes a benchmark, and expects two right of three to come back with every digit, and a time. */
export async function expectToScore(site: Site) {
  const gold = { 'pets.tsv': column('label', ['cat', 'dog', 'cat']) };
  expect(await site.push(petsDefinition('pets'), gold)).toMatchObject({ status: 'imported' });
  const files = { 'pets.tsv': column('prediction', ['cat', 'dog', 'dog']) };
  const fields = { name: "O'Neil \\n 模型" };
  const entry = await site.submit(ADMIN_TOKEN, 'pets', files, { fields });
  expect(entry).toMatchObject({ status: 'scored', ...fields });
  expect(Math.abs(Date.parse(entry.receivedAt) - Date.now())).toBeLessThan(600_000);
  expect((await site.board('pets')).entries).toMatchObject([{ score: { median: 100 * (2 / 3) } }]);
}

/** Backs a site up and restores it at `url`. */
export async function moveSite(site: Site, url: string) {
  const file = join(temporaryFolder(), 'site.tar');
  expect(await holdout(['backup', file], site.env)).toMatchObject({ code: 0 });
  expect(await holdout(['restore', file], envFor(url))).toMatchObject({ code: 0 });
}

/** The one entry and its scores, as they are stored. */
export async function storedEntry(url: string) {
  const rows = await sql(
    url,
    'SELECT e::text AS entry, s::text AS scores FROM submissions e, scores s',
  );
  expect(rows).not.toEqual([]);
  return rows;
}

/** Runs a verb that must fail, and returns what it printed. */
export async function refusal(verb: string, env: Env) {
  const file = join(temporaryFolder(), 'site.tar');
  if (verb === 'restore') writeFileSync(file, '');
  const args = ['backup', 'restore'].includes(verb) ? [verb, file] : [verb];
  const { code, stdout, stderr } = await holdout(args, env);
  const output = stdout + stderr;
  expect({ code, output }).toEqual({ code: 1, output: expect.not.stringContaining(PASSWORD) });
  expect(output).not.toContain('a fault in Holdout');
  return output;
}
