import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { pets, pushPets } from '../../support/pets.js';
import {
  Child,
  eventually,
  freePort,
  holdout,
  QUICK_WASM,
  temporaryFolder,
} from '../../support/processes.js';
import { copyEmptyDatabase } from '../../support/services.js';
import { ADMIN_TOKEN, SHORT_TIMINGS, Site } from '../../support/site.js';

const MIB = 2 ** 20;
const OWN_MOUNTS = ['--user', '--map-root-user', '--mount'];
const MOUNT = 'mount -t tmpfs -o size=160m,mode=700 tmpfs "$0"';
const canMount =
  spawnSync('unshare', [...OWN_MOUNTS, 'sh', '-c', MOUNT, temporaryFolder()]).status === 0;

const withOwnDisk = canMount || process.env.CI ? describe : describe.skip;

withOwnDisk('the embedded database on a disk that fills', () => {
  let site: Site;
  let owner: Child;
  /** The data folder as this process reaches it, from outside the namespace. */
  let disk: string;

  const inside = (...args: string[]) =>
    new Child(
      'nsenter',
      [
        `--target=${owner.process.pid}`,
        '--user',
        '--mount',
        '--preserve-credentials',
        `--wd=${repositoryRoot}`,
      ].concat([process.execPath, QUICK_WASM], args),
      { env: { ...site.env, PATH: process.env.PATH } },
    );
  const command = (...args: string[]) =>
    inside(process.env.HOLDOUT_TEST_CLI ?? join(repositoryRoot, 'dist/cli.js'), ...args);
  const serve = async () => {
    site.processes.serve = command('serve');
    await site.processes.serve.prints(/listening at|is ready/);
  };
  const makeRoom = () => rmSync(join(disk, 'filler'), { force: true });
  function leaveFree(mebibytes: number) {
    makeRoom();
    const { bavail, bsize } = statfsSync(disk);
    writeFileSync(join(disk, 'filler'), Buffer.alloc(bavail * bsize - mebibytes * MIB));
  }
  const scores = async () =>
    (await site.board('pets')).entries.map(
      ({ score }: { score: { median: number } }) => score.median,
    );

  beforeAll(async () => {
    const HOLDOUT_DATA = temporaryFolder();
    // The mount lasts as long as this process, which ends with its input.
    const script = `${MOUNT} && echo mounted && exec cat`;
    owner = new Child('unshare', [...OWN_MOUNTS, 'sh', '-c', script, HOLDOUT_DATA]);
    await owner.prints(/mounted/);
    disk = `/proc/${owner.process.pid}/root${HOLDOUT_DATA}`;
    const PORT = String(await freePort());
    const env = { ...SHORT_TIMINGS, PORT, HOLDOUT_DATA, HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN };
    site = new Site(env, `http://127.0.0.1:${PORT}`);
  });

  async function expectRefusedStart() {
    const refused = command('serve');
    expect([await refused.exit, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/disk .* is full/),
    ]);
    expect(refused.stderr).not.toMatch(/wasm|\n +at /);
  }

  it('does not begin a site that would not fit', async () => {
    leaveFree(10);
    await expectRefusedStart();
  });

  it('still reads, refuses writes, and goes on when there is room', async () => {
    makeRoom();
    copyEmptyDatabase(disk);
    await serve();
    await pushPets(site, 'pets');
    const token = await site.user();
    await site.submit(token, 'pets', pets(7));
    await eventually(async () => (await scores()).length === 1);

    leaveFree(0);
    const full = { status: 503, body: { code: 'disk-full' } };
    const json = { name: 'Late', email: 'late@example.org' };
    expect(await site.call('users', { token: ADMIN_TOKEN, json })).toMatchObject(full);
    expect(await site.upload(token, 'pets', pets(8))).toMatchObject(full);
    expect(await site.call('/ready')).toMatchObject({
      status: 503,
      body: { detail: expect.stringContaining('is full') },
    });
    expect((await site.call('benchmarks/pets', { token })).status).toBe(200);
    expect(await scores()).toEqual([70]);
    // Long enough for the worker's own writes to fail too.
    await site.worker.prints(/heartbeat not written/);

    makeRoom();
    const late = await site.user('Late');
    expect((await site.submit(late, 'pets', pets(8))).result.score.median).toBe(80);
    await eventually(async () => (await site.call('/ready')).body.status === 'ok');
  });

  it('stops taking files while a purge can still make room', async () => {
    const { id } = await site.submit(ADMIN_TOKEN, 'pets', pets(1));
    leaveFree(50);
    expect((await site.upload(ADMIN_TOKEN, 'pets', pets(2))).body.code).toBe('store-full');
    const purge = { token: ADMIN_TOKEN, method: 'DELETE' };
    const { body } = await site.call(`submissions/${id}?confirm=${id}`, purge);
    expect(body.detail).toContain('It is gone, with its files');
  });

  it('stops, says why it cannot start, and has lost nothing', async () => {
    leaveFree(0);
    expect(await site.stop('SIGTERM')).toEqual([0]);
    await expectRefusedStart();
    const doctor = command('doctor');
    expect(await doctor.exit).toBe(1);
    expect(doctor.stdout).toMatch(/failure +database +The disk .* is full/);
    expect(doctor.stdout).not.toContain('Restore');

    const file = join(temporaryFolder(), 'site.tar');
    const backup = command('backup', file);
    expect([await backup.exit, backup.stderr]).toEqual([
      1,
      expect.stringMatching(/copy the whole folder.*HOLDOUT_DATA/),
    ]);
    const HOLDOUT_DATA = temporaryFolder();
    makeRoom();
    execFileSync('cp', ['-a', `${disk}/.`, HOLDOUT_DATA]);
    expect(await holdout(['backup', file], { HOLDOUT_DATA })).toMatchObject({ code: 0 });

    // A disk that fills in the middle of a transaction is the one case that ends the process.
    const scripts = ['scripts/run.js', 'e2e/support/fill-in-transaction.ts'];
    const caught = inside(
      ...scripts.map((path) => join(repositoryRoot, path)),
      site.env.HOLDOUT_DATA!,
    );
    expect([await caught.exit, caught.stderr]).toEqual([
      1,
      expect.stringMatching(/has stopped.*disk is full/),
    ]);

    makeRoom();
    await serve();
    expect(await scores()).toEqual([80, 70]);
    expect((await site.call('users', { token: ADMIN_TOKEN })).text).not.toContain(
      'Never committed',
    );
  });
});
