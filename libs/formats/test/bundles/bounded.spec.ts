import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bounded, DEFAULT_LIMITS, openPaths, openUploads, type Source } from '@holdout/formats';
import { SMALL_BYTES } from '../../src/bundles/pieces.js';
import { problemOf, tarOf, zipOf } from './archives.js';

const MIB = 2 ** 20;
const ANY = { examples: 100, rows: Infinity, lineBytes: Infinity, bytes: Infinity };
const folder = mkdtempSync(join(tmpdir(), 'holdout-bounded-'));
afterAll(() => rmSync(folder, { recursive: true }));

const gzip = (bytes: Buffer) => gzipSync(bytes, { level: 1 });
const sourceOf = (name: string, bytes: Buffer) => ({ name, read: () => Promise.resolve(bytes) });
const upload = (name: string, bytes: Buffer) =>
  openUploads([sourceOf(name, bytes)], DEFAULT_LIMITS);
function onDisk(name: string, bytes: Buffer, asFolder = false) {
  const own = mkdtempSync(join(folder, 'files-'));
  writeFileSync(join(own, name), bytes);
  return openPaths([asFolder ? own : join(own, name)], DEFAULT_LIMITS);
}

describe('a large file', () => {
  const rows = (bytes: number) => Buffer.alloc(bytes, '0\tcat\n');
  const [large, huge] = [rows(SMALL_BYTES + 1), rows(64 * MIB + 1)];

  it.each([
    ['plain', large, () => onDisk('a.tsv', large)],
    ['in a folder', large, () => onDisk('a.tsv', large, true)],
    ['gzipped', huge, () => upload('a.tsv.gz', gzip(huge))],
    ['in a zip', large, async () => upload('a.zip', await zipOf({ 'a.tsv': large }))],
    ['gzipped in a zip', large, async () => upload('a.zip', await zipOf({ 'a.gz': gzip(large) }))],
    ['in a tar', large, async () => onDisk('a.tar', await tarOf({ 'a.tsv': large }))],
    ['in a tar.gz', large, async () => upload('a.tgz', gzip(await tarOf({ 'a.tsv': large })))],
  ])('is refused at its start if %s, and is whole within its bounds', async (_, content, open) => {
    const [member] = (await open())[0].members;
    let shown = 0;
    const watched: Source = {
      name: member.name,
      read: (watch) =>
        member.read((piece, size) => {
          shown += piece.length;
          watch?.(piece, size);
        }),
    };
    await expect(bounded(watched, { ...ANY, rows: 1000 }).read()).rejects.toThrow(
      'over 1,000 rows, the limit for a task of 100 examples',
    );
    expect(shown).toBeGreaterThan(0);
    expect(shown).toBeLessThan(MIB);
    const exact = { ...ANY, rows: Math.floor(content.length / 6), bytes: content.length };
    expect((await bounded(member, exact).read()).equals(content)).toBe(true);
  });

  it('is read from among others of a tar.gz, in any order', async () => {
    const files = { a: large, b: Buffer.from('b'), c: Buffer.alloc(large.length, 'c') };
    const [{ members }] = await upload('a.tgz', gzip(await tarOf(files)));
    for (const member of [...members.toReversed(), ...members]) {
      expect((await member.read()).equals(files[member.name as 'a'])).toBe(true);
    }
  });

  it.each(['a.tsv.gz', 'a.tgz'])(
    'is damaged if %s lacks its middle or its last bytes',
    async (name) => {
      const packed = gzip(name === 'a.tgz' ? await tarOf({ a: large }) : large);
      for (const end of [packed.length >> 1, -4]) {
        expect((await problemOf(upload(name, packed.subarray(0, end)))).code).toBe(
          'damaged-archive',
        );
      }
    },
  );
});

describe('bounds', () => {
  const bounds = { examples: 1, rows: 100, lineBytes: 1000, bytes: 10_000 };
  const read = (content: string | Buffer, more = {}) =>
    bounded(sourceOf('a', Buffer.from(content)), { ...bounds, ...more }).read();
  const wide = `${'a'.repeat(999)}\n`.repeat(11);

  it.each([
    ['rows', '0\ta\n'.repeat(101), /over 100 rows/],
    ['rows after a stray quote', `"${'0\ta\n'.repeat(400)}`, /over 100 rows/],
    ['empty lines', '\r'.repeat(101), /over 100 rows/],
    ['rows of UTF-16', Buffer.from(`\ufeff${'a\r\n'.repeat(101)}`, 'utf16le'), /over 100 rows/],
    ['JSON Lines', '{"id": 1}\n'.repeat(101), /over 100 rows/],
    ['JSON on one line', `\ufeff{"prediction": [${'0,'.repeat(101)}0]}`, /over 100 rows/],
    ['one line', 'a,'.repeat(501), /limit of 1000 bytes/],
    ['one value of JSON', `["${'a,'.repeat(501)}`, /limit of 1000 bytes/],
    ['bytes', wide, /holds over 10000 bytes/],
  ])('refuse too much: %s', (_, content, message) =>
    expect(read(content)).rejects.toThrow(message),
  );

  it.each([
    ['as many rows as allowed', '0\ta\r\n'.repeat(100)],
    ['cells of many lines', `0,"${'a\n'.repeat(500)}"\n`],
    ['indented JSON', JSON.stringify(Array(20).fill(Array(20).fill(0)), null, 1)],
    [
      'the same in a code fence',
      `\`\`\`json\n${JSON.stringify(Array(20).fill(Array(20).fill(0)), null, 1)}`,
    ],
    ['a long line of JSON', JSON.stringify(Array(50).fill('a'.repeat(100)))],
    [
      'UTF-16 whose letters have the byte of a line end',
      Buffer.from(`\ufeff${'上'.repeat(300)}`, 'utf16le'),
    ],
    ['a binary table', Buffer.from(`\x93NUMPY${'\n'.repeat(500)}`, 'latin1')],
  ])('allow %s', async (_, content) => expect(await read(content)).toEqual(Buffer.from(content)));

  it('allow a kind of file that may be larger', async () => {
    expect(await read(wide, { mayBeLarger: () => true })).toHaveLength(wide.length);
  });
});
