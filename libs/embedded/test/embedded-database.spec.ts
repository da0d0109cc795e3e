import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { FolderInUseError, openEmbeddedDatabase, type EmbeddedDatabase } from '../src/index.js';

const parent = mkdtempSync(join(tmpdir(), 'holdout-test-'));
// This path is longer than a socket's path may be.
const folder = join(parent, 'data'.repeat(40));
const open = () => openEmbeddedDatabase(folder, console.error);
let database: EmbeddedDatabase;
let clients: pg.Client[] = [];

async function connect(options?: string) {
  const client = new pg.Client({ ...database.connection, options });
  clients.push(client);
  await client.connect();
  return client;
}

const count = async (client: pg.Client, table: string) =>
  (await client.query(`SELECT count(*)::int AS n FROM ${table}`)).rows[0].n;

beforeAll(async () => {
  database = await open();
});
afterEach(async () => {
  await Promise.all(clients.map((client) => client.end()));
  clients = [];
});
afterAll(async () => {
  await database.close();
  rmSync(parent, { recursive: true });
});

it('keeps other clients out of a transaction, and rolls it back when its client leaves', async () => {
  const [writer, reader] = [await connect(), await connect()];
  await writer.query('CREATE TABLE abandoned (n int)');
  await writer.query('BEGIN');
  await writer.query('INSERT INTO abandoned VALUES ($1)', [1]);
  const seen = count(reader, 'abandoned');
  expect(await count(writer, 'abandoned')).toBe(1);
  await writer.end();
  expect(await seen).toBe(0);
});

it('gives an error to its own client, and holds the failed transaction for it', async () => {
  const [failing, other] = [await connect(), await connect()];
  await failing.query('BEGIN');
  await expect(failing.query('SELECT 1 / $1::int', [0])).rejects.toThrow('division by zero');
  const answer = other.query('SELECT $1::int AS n', [7]);
  await expect(failing.query('SELECT 1')).rejects.toThrow('transaction is aborted');
  await failing.query('ROLLBACK');
  expect((await answer).rows).toEqual([{ n: 7 }]);
});

it('gives each client its own search path', async () => {
  const [plain, other] = [await connect(), await connect('-c search_path="other"')];
  await plain.query('CREATE SCHEMA other; CREATE TABLE twin (n int); INSERT INTO twin VALUES (1)');
  await other.query('CREATE TABLE twin (n int)');
  expect([await count(plain, 'twin'), await count(other, 'twin')]).toEqual([1, 0]);
});

it('brings a notification to the client that listens', async () => {
  const [listener, sender] = [await connect(), await connect()];
  await listener.query('LISTEN news');
  const heard = once(listener, 'notification');
  await sender.query('SELECT pg_notify($1, $2)', ['news', 'hello']);
  expect((await heard)[0]).toMatchObject({ channel: 'news', payload: 'hello' });
});

it('carries values larger than its buffers', async () => {
  const text = 'é'.repeat(3_000_000);
  const { rows } = await (await connect()).query('SELECT $1::text AS text', [text]);
  expect(rows[0].text === text).toBe(true);
});

it('refuses a folder in use, and opens it whole once it is free', async () => {
  const client = await connect();
  await client.query('CREATE TABLE kept AS SELECT 1');
  await client.end();
  await expect(open()).rejects.toThrow(FolderInUseError);
  await database.close();
  database = await open();
  expect(await count(await connect(), 'kept')).toBe(1);
});
