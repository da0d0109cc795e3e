import { existsSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  BlobStore,
  collectBlobs,
  createDataSource,
  holdBlobs,
  keepBlobs,
  openStorage,
} from '@holdout/backend';
import { itWithServers as it } from '../support/needs-servers.js';
import { pets, pushPets } from '../support/pets.js';
import { eventually, holdout, temporaryFolder } from '../support/processes.js';
import { startPostgres } from '../support/services.js';
import { ADMIN_TOKEN, Site } from '../support/site.js';

let site: Site;
let db: ReturnType<typeof createDataSource>;
let folder: string;
const stored = () =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /[\da-f]{64}$/.test(path))
    .sort();
const storeIn = async (dataFolder: string, key: number) =>
  new BlobStore(
    await openStorage({ dataFolder, s3: undefined, spareBytes: 0 }),
    Buffer.alloc(32, key),
  );

beforeAll(async () => {
  site = await Site.create({
    DATABASE_URL: await startPostgres(),
    HOLDOUT_SECRET: 'secret-of-the-site-in-tests',
    HOLDOUT_COLLECT_AFTER_SECONDS: '2',
  });
  folder = join(site.env.HOLDOUT_DATA!, 'blobs');
  db = await createDataSource({ connectionString: site.env.DATABASE_URL }).initialize();
  await pushPets(site, 'pets');
});
afterAll(() => db.destroy());

it("collects refused and broken uploads, and no blob in use or of another site's", async () => {
  await site.submit(ADMIN_TOKEN, 'pets', pets(5));
  await (await storeIn(site.env.HOLDOUT_DATA!, 1)).put([Buffer.from('theirs')]);
  const before = stored();
  const broken = join(folder, 'incoming', 'broken');
  writeFileSync(broken, 'half');
  await site.upload(ADMIN_TOKEN, 'pets', pets(1), { fields: { name: '' } });
  expect(stored()).toHaveLength(before.length + 1);
  await eventually(() => stored().length <= before.length && !existsSync(broken));
  expect(stored()).toEqual(before);
});

it("leaves a purge's blobs until a backup has ended", async () => {
  const before = stored();
  const { id } = await site.submit(ADMIN_TOKEN, 'pets', pets(9));
  const added = stored().find((path) => !before.includes(path))!;
  utimesSync(join(folder, added), 0, 0);
  const release = await keepBlobs(db);
  const purge = { token: ADMIN_TOKEN, method: 'DELETE' };
  const purged = await site.call(`submissions/${id}?confirm=${id}`, purge);
  expect(purged.body.detail).toContain('later');
  await sleep(2500);
  expect(stored()).toContain(added);
  await release();
  await eventually(() => !stored().includes(added));
  expect(stored()).toEqual(before);
});

it('spares an old blob whose row is on its way', async () => {
  const blobs = await storeIn(temporaryFolder(), 2);
  await expect(collectBlobs(db, blobs, {})).rejects.toThrow('not marked');
  await blobs.mark();
  const file = await blobs.put([Buffer.from('sent again')]);
  await blobs.put([Buffer.from('unused')]);
  let collected: Promise<number | null> | undefined;
  await db.transaction(async (manager) => {
    expect(await holdBlobs(manager, blobs, [file.blob])).toBe(true);
    collected = collectBlobs(db, blobs, {});
    await eventually(async () => (await db.query('SELECT FROM pg_locks WHERE NOT granted')).length);
    await manager.query('UPDATE benchmarks SET downloads = $1', [JSON.stringify([file])]);
  });
  expect([await collected, await blobs.storage.has(file.blob)]).toEqual([1, true]);
  await db.query(`UPDATE benchmarks SET downloads = '[]'`);
});

it('does not start on this store with an empty database', async () => {
  await db.query('CREATE DATABASE empty');
  const DATABASE_URL = site.env.DATABASE_URL!.replace(/postgres$/, 'empty');
  const { code, stderr } = await holdout(['worker'], { ...site.env, DATABASE_URL });
  expect([code, stderr]).toEqual([1, expect.stringContaining('the blobs of another site')]);
});

it('takes a store without a marker if it holds the blobs', async () => {
  rmSync(join(folder, 'site'));
  await site.reconfigure({});
  expect(existsSync(join(folder, 'site'))).toBe(true);
});
