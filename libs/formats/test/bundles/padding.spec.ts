import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { contents, problemOf, zipOf } from './archives.js';

const open = (...parts: Buffer[]) =>
  openUploads(
    [{ name: 'a.zip', read: () => Promise.resolve(Buffer.concat(parts)) }],
    DEFAULT_LIMITS,
  );

it.each([
  ['a line end', Buffer.from('\r\n')],
  ['a block of zeros', Buffer.alloc(10_240)],
  ['more zeros than a comment could hold', Buffer.alloc(100_000)],
])('reads a zip that is followed by %s', async (_, padding) => {
  const zip = await zipOf({ 'T.tsv': 'one' });
  expect(await contents(await open(zip, padding))).toEqual({ 'T.tsv': 'one' });
});

it('refuses a zip that is cut short, padded or not, or followed by part of another', async () => {
  const zip = await zipOf({ 'T.tsv': 'one' });
  const cut = zip.subarray(0, -30);
  for (const parts of [[cut], [cut, Buffer.alloc(512)], [zip, cut]]) {
    expect((await problemOf(open(...parts))).code).toBe('damaged-archive');
  }
});
