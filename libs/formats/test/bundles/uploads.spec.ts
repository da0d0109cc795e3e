import { gzipSync } from 'node:zlib';
import { DEFAULT_LIMITS, gunzipped, InputError, openUploads } from '@holdout/formats';
import { describeWithReference, readReference } from '@holdout/testing';
import fc from 'fast-check';
import { contents, type Files, patched, problemOf, tarOf, zipOf } from './archives.js';

const source = (name: string, data: string | Buffer) => ({
  name,
  read: () => Promise.resolve(Buffer.from(data)),
});

const open = (uploads: Files, limits = {}) =>
  openUploads(
    Object.entries(uploads).map(([name, data]) => source(name, data)),
    { ...DEFAULT_LIMITS, ...limits },
  );

const FILES = { 'seed-1/CoLA.tsv': '0\t1\n'.repeat(300), 'seed-1/empty.tsv': '', 'é/RTE.tsv': 'x' };
const CENTRAL_HEADER = 'PK\x01\x02';

const tgzOf = async (files: Files) => gzipSync(await tarOf(files));

describe.each([
  ['zip', zipOf],
  ['stored zip', (files: Files) => zipOf(files, { compress: false })],
  ['zip64', (files: Files) => zipOf(files, { forceZip64Format: true })],
  ['tar', tarOf],
  ['tar.gz', tgzOf],
])('a %s', (_, pack: (files: Files) => Promise<Buffer>) => {
  it('is recognised by its content', async () => {
    expect(await contents(await open({ blob: await pack(FILES) }))).toEqual(FILES);
  });

  it('loses its clutter, and its members are gunzipped', async () => {
    const archive = await pack({
      '__MACOSX/a/._b.tsv': 'x',
      'a/.ipynb_checkpoints/b.tsv': 'x',
      'a/checkpoint-500/b.tsv': 'x',
      '.DS_Store': 'x',
      './a/b.tsv.gz': gzipSync('kept'),
    });
    expect(await contents(await open({ archive }))).toEqual({ 'a/b.tsv.gz': 'kept' });
  });

  it('may hold an archive for each seed', async () => {
    const archive = await pack({
      '1.zip': await zipOf({ a: '1' }),
      '2.tgz': await tgzOf({ a: '2' }),
    });
    expect(await contents(await open({ archive }))).toEqual({ '1.zip/a': '1', '2.tgz/a': '2' });
  });

  it('is refused when cut short', async () => {
    const whole = await pack(FILES);
    const cut = whole.subarray(0, Math.floor(whole.length / 4));
    expect(await problemOf(open({ cut }))).toMatchObject({ code: 'damaged-archive', file: 'cut' });
  });

  it('is refused when it holds a name twice', async () => {
    const problem = await problemOf(
      open({ archive: await pack({ 'a.tsv': '1', './a.tsv': '2' }) }),
    );
    expect(problem).toMatchObject({
      code: 'duplicate-member',
      message: expect.stringContaining('a.tsv'),
    });
  });

  it('shares the limits with the other uploads', async () => {
    const archive = await pack({ a: 'x'.repeat(30_000), b: 'x' });
    const bytes = { unpackedBytes: 50_000 };
    await open({ archive }, { ...bytes, archiveMembers: 2 });
    const two = { archive, other: archive };
    expect((await problemOf(open(two, bytes))).code).toBe('unpacked-size-limit');
    expect((await problemOf(open(two, { archiveMembers: 3 }))).code).toBe('archive-members-limit');
  });

  it('is read or refused, whichever byte is changed', async () => {
    const whole = await pack(FILES);
    const change = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, value) => {
      const blob = Buffer.from(whole).fill(value, at, at + 1);
      await open({ blob })
        .then(contents)
        .catch((error) => expect(error).toBeInstanceOf(InputError));
    });
    await fc.assert(change, { seed: 1, numRuns: 300 });
  });
});

it('takes a plain or gzipped file as the only member of its bundle', async () => {
  const bundles = await open({ 'a\\b.tsv': 'one', 'c.tsv.gz': gzipSync('two') });
  expect(bundles.map(({ name }) => name)).toEqual(['a/b.tsv', 'c.tsv.gz']);
  expect(await contents(bundles)).toEqual({ 'a/b.tsv': 'one', 'c.tsv.gz': 'two' });
});

it.each([
  ['xx\\a\\b', 'xx/a/b'],
  ['../a/b', 'a/b'],
  ['/x/a/b', 'x/a/b'],
  ['C:\\a\\b', 'a/b'],
  ['x\0\na/b', 'x\uFFFD\uFFFDa/b'],
])('reads the member name %j as %j', async (written, name) => {
  const archive = patched(await zipOf({ 'xx/a/b': 'data' }), 'xx/a/b', written);
  expect(await contents(await open({ archive }))).toEqual({ [name]: 'data' });
});

it('notices a changed prediction by its checksum', async () => {
  const archive = patched(await zipOf({ 'a.tsv': '7\t0' }, { compress: false }), '7\t0', '7\t1');
  expect(await problemOf(open({ archive }))).toMatchObject({
    code: 'damaged-archive',
    file: 'a.tsv',
  });
});

it('stops inflating a member that understates its size', async () => {
  const archive = await zipOf({ a: Buffer.alloc(1_000_000) });
  archive.writeUInt32LE(10, archive.indexOf(CENTRAL_HEADER) + 24);
  expect((await problemOf(open({ archive }))).message).toContain('more than the 10 bytes');
});

it('counts what gzipped members really unpack to, once however often they are read', async () => {
  const member = gzipSync(Buffer.alloc(600));
  const archive = await zipOf({ 'a.gz': member, 'b.gz': member });
  const [{ members }] = await open({ archive }, { unpackedBytes: 1000 });
  await members[0].read();
  await members[0].read();
  await expect(members[1].read()).rejects.toThrow('b.gz: With this, the files unpack to more');
});

it('counts the clutter of a tar.gz, which has to be unpacked to be passed over', async () => {
  const inner = await tgzOf({ '.hidden': Buffer.alloc(30_000) });
  const archive = await zipOf({ '1.tgz': inner, '2.tgz': inner });
  const problem = await problemOf(open({ archive }, { unpackedBytes: 50_000 }));
  expect(problem).toMatchObject({ code: 'unpacked-size-limit', file: '2.tgz' });
});

it('refuses archives nested too deep', async () => {
  let archive = await zipOf({ a: 'x' });
  for (let depth = 2; depth <= 3; depth++) archive = await zipOf({ 'inner.zip': archive });
  expect(await contents(await open({ archive }))).toEqual({ 'inner.zip/inner.zip/a': 'x' });
  archive = await zipOf({ 'inner.zip': archive });
  expect((await problemOf(open({ archive }))).code).toBe('archive-nesting-limit');
});

it.each([
  ['encrypted-archive', 8, 1],
  ['unsupported-archive', 10, 12],
])('says %s of such a zip', async (code, field, value) => {
  const archive = await zipOf({ a: 'x' });
  archive.writeUInt16LE(value, archive.indexOf(CENTRAL_HEADER) + field);
  expect((await problemOf(open({ archive }))).code).toBe(code);
});

it.each([
  ['Rar!\x1a\x07\x01\0', 'RAR'],
  ["7z\xbc\xaf'\x1c", '7z'],
  ['', 'it is empty'],
  ['<html>', 'named as an archive'],
])('explains an upload.zip that starts with %j', async (start, message) => {
  const problem = await problemOf(open({ 'upload.zip': Buffer.from(start, 'latin1') }));
  expect(problem.message).toContain(message);
});

it('tells a workbook from a zip of predictions', async () => {
  const workbook = await zipOf({ '[Content_Types].xml': '<Types/>' });
  expect((await problemOf(open({ workbook }))).code).toBe('office-document');
});

it('refuses to read a link', async () => {
  const zip = await zipOf({ a: '../b' }, { mode: 0o120777 });
  const tar = await tarOf(
    {},
    { name: 'd/', type: 'directory' },
    { name: 'a', type: 'symlink', linkname: 'b' },
  );
  for (const archive of [zip, tar]) {
    expect(await problemOf(open({ archive }))).toMatchObject({
      code: 'link-in-archive',
      file: 'a',
    });
  }
});

describe('gunzipped', () => {
  const read = (data: string | Buffer, limits = {}) =>
    gunzipped(source('gold', data), { ...DEFAULT_LIMITS, ...limits }).read();

  it('passes a plain file through, and joins the parts of a gzip', async () => {
    expect(String(await read('ab'))).toBe('ab');
    expect(String(await read(Buffer.concat([gzipSync('a'), gzipSync('b')])))).toBe('ab');
  });

  it('gives all of a large file, up to the limit', async () => {
    const part = Buffer.alloc(1 << 20, 'abc');
    const large = Buffer.concat(Array(70).fill(gzipSync(part)));
    expect((await read(large)).equals(Buffer.concat(Array(70).fill(part)))).toBe(true);
    await expect(read(large, { unpackedBytes: 2 << 20 })).rejects.toThrow('limit of 2 MiB');
  });
});

describeWithReference('a real GLUE zip', () => {
  it('has its eleven files', async () => {
    const zip = readReference('glue', 'test-submissions/fastmtl/submission.zip');
    const files = await contents(await open({ zip }));
    expect(Object.keys(files)).toHaveLength(11);
    expect(files['QQP.tsv'].trimEnd().split('\n')).toHaveLength(1 + 390_965);
  });
});
