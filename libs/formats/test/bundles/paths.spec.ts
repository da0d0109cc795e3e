import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DEFAULT_LIMITS, fileSource, openPaths } from '@holdout/formats';
import { contents, type Files, problemOf, zipOf } from './archives.js';

let root: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'holdout-paths-'));
});
afterEach(() => rmSync(root, { recursive: true }));

function write(files: Files) {
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), data);
  }
}

const open = (paths: string[], limits = {}) =>
  openPaths(
    paths.map((path) => join(root, path)),
    { ...DEFAULT_LIMITS, ...limits },
  );

it('names bundles from the folder that holds them all', async () => {
  write({ 'runs/x/out/a': '1', 'runs/xy/out/a': '2', 'runs/x/b.tsv': '3' });
  const names = async (...paths: string[]) => (await open(paths)).map(({ name }) => name);
  expect(await names('runs/x/out/')).toEqual(['out']);
  expect(await names('runs/x/out', 'runs/xy/out', 'runs/x/b.tsv')).toEqual([
    'x/out',
    'xy/out',
    'x/b.tsv',
  ]);
});

it('opens archives, whether named or found in a folder', async () => {
  write({
    'out/seed-1.zip': await zipOf({ a: '1' }),
    'out/.git/x': '',
    named: await zipOf({ b: '2' }),
  });
  expect(await contents(await open(['out', 'named']))).toEqual({ 'seed-1.zip/a': '1', b: '2' });
});

it("neither reads nor counts a training run's weights", async () => {
  const weights = ['model.safetensors', 'export.tar.gz', 'checkpoint-500/optimizer.pt'];
  write({ 'out/cola.tsv': 'x', 'out/model.tar.gz': 'not opened' });
  for (const name of weights) {
    write({ [`out/${name}`]: '' });
    truncateSync(join(root, 'out', name), 5 * 2 ** 30);
  }
  const [{ members }] = await open(['out'], { archiveMembers: 1 });
  expect(members.map(({ name }) => name)).toEqual([
    'cola.tsv',
    'export.tar.gz',
    'model.safetensors',
    'model.tar.gz',
  ]);
  expect(String(await members[0].read())).toBe('x');
  await expect(members[2].read()).rejects.toThrow('limit of 1024 MiB');
});

it('follows links, but not in circles, and minds a broken one only when it is read', async () => {
  write({ 'out/a': '1', 'elsewhere/b': '2' });
  symlinkSync('../elsewhere', join(root, 'out/linked'));
  symlinkSync('.', join(root, 'out/self'));
  expect(await contents(await open(['out']))).toEqual({ a: '1', 'linked/b': '2' });
  symlinkSync('nowhere', join(root, 'out/broken'));
  const bundles = await open(['out']);
  expect(await problemOf(Promise.resolve(bundles))).toMatchObject({
    code: 'missing-file',
    file: 'broken',
  });
});

it('refuses a path that is missing or given twice', async () => {
  write({ 'out/a': '1' });
  expect(await problemOf(open(['typo']))).toMatchObject({
    code: 'missing-file',
    file: join(root, 'typo'),
  });
  expect((await problemOf(open(['out', 'out/']))).code).toBe('duplicate-path');
});

it('says when a file is a folder', async () => {
  await expect(fileSource(root, 'labels').read()).rejects.toThrow('labels: This is a folder');
});
