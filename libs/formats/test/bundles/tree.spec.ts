import { chmod, mkdir, mkdtemp, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DEFAULT_LIMITS, folderSource, readTree } from '@holdout/formats';
import { patched, tarOf, zipOf } from './archives.js';

const treeOf = (bytes: Buffer, limits = DEFAULT_LIMITS, name = 'scorer') =>
  readTree({ name, read: () => Promise.resolve(bytes) }, limits);
const pathsOf = async (bytes: Buffer) => (await treeOf(bytes))?.map(({ path }) => path);

let folder: string;
beforeEach(async () => (folder = await mkdtemp(join(tmpdir(), 'holdout-tree-'))));
afterEach(() => rm(folder, { recursive: true }));

async function write(path: string, content: string | Buffer = path) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), content);
}

test('a folder keeps its hidden files, inner archives and the right to run', async () => {
  const [inner, packed] = [await zipOf({ a: 'a' }), gzipSync('words')];
  await write('.settings');
  await write('data/inner.zip', inner);
  await write('data/words.gz', packed);
  await write('run');
  await chmod(join(folder, 'run'), 0o700);
  await symlink(folder, join(folder, 'data/loop'));
  expect(await readTree(folderSource(folder, 'scorer'), DEFAULT_LIMITS)).toEqual([
    { path: '.settings', bytes: Buffer.from('.settings'), executable: false },
    { path: 'data/inner.zip', bytes: inner, executable: false },
    { path: 'data/words.gz', bytes: packed, executable: false },
    { path: 'run', bytes: Buffer.from('run'), executable: true },
  ]);
});

test('a folder gives the same bytes after it was touched, run and put under git', async () => {
  await write('score.py');
  const before = await folderSource(folder, 'scorer').read();
  await utimes(join(folder, 'score.py'), 1e9, 1e9);
  for (const path of ['__pycache__/score.pyc', '.git/HEAD', '.DS_Store']) await write(path);
  expect(await folderSource(folder, 'scorer').read()).toEqual(before);
});

test('a plain file is no tree, and a gzipped tar is', async () => {
  expect(await treeOf(Buffer.from('id,label\n'))).toBeNull();
  expect(await pathsOf(gzipSync(await tarOf({ './b': '', a: '' })))).toEqual(['a', 'b']);
});

test('no path leads out of the tree, and none is there twice', async () => {
  const zip = await zipOf({ 'XX/up': '', '__MACOSX/._up': '' });
  expect(await pathsOf(patched(zip, 'XX/', '../'))).toEqual(['up']);
  const twice = patched(await zipOf({ 'XX/up': '', up: '' }), 'XX/', '../');
  await expect(treeOf(twice)).rejects.toMatchObject({ problems: [{ code: 'duplicate-member' }] });
});

test('the limit of unpacked bytes holds', async () => {
  const limits = { ...DEFAULT_LIMITS, unpackedBytes: 1000 };
  await expect(treeOf(await zipOf({ big: 'x'.repeat(1001) }), limits)).rejects.toMatchObject({
    problems: [{ code: 'unpacked-size-limit' }],
  });
});
