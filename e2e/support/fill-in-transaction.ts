/** Fills the data folder's disk in a transaction that then needs a new segment of the log. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openEmbeddedDatabase } from '@holdout/embedded';
import pg from 'pg';

const folder = process.argv[2];
const client = new pg.Client((await openEmbeddedDatabase(folder, console.error)).connection);
await client.connect();
await client.query('BEGIN');
await writeFile(join(folder, 'filler'), Buffer.alloc(160 * 2 ** 20)).catch(() => {});
for (let segments = 0; segments < 5; segments++)
  await client.query(`UPDATE users SET name = 'Never committed'; SELECT pg_switch_wal()`);
