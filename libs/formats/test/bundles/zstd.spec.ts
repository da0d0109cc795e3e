import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { contents, patched, problemOf } from './archives.js';

/** Python 3.14's zipfile wrote this: a.txt has 1,000 lines of "yes", compressed by zstd. */
const ZIP = Buffer.from(
  'UEsDBD8AAABdAAAAISjCOnxtFAAAAKAPAAAFAAAAYS50eHQotS/9AFhdAAAgeWVzCgEAmd93RFBLAQI/Az8AAABdAAAAISjCOnxtFAAAAKAPAAAFAAAAAAAAAAAAAACAAQAAAABhLnR4dFBLBQYAAAAAAQABADMAAAA3AAAAAAA=',
  'base64',
);

const open = (bytes: Buffer) =>
  openUploads([{ name: 'a.zip', read: () => Promise.resolve(bytes) }], DEFAULT_LIMITS);

describe('a member compressed by zstd', () => {
  it('is read', async () => {
    expect(await contents(await open(ZIP))).toEqual({ 'a.txt': 'yes\n'.repeat(1000) });
  });

  it.each([
    ['unpacks to more than it declares', '\xa0\x0f\0\0', '\x10\0\0\0'],
    ['declares that it is empty', '\xa0\x0f\0\0', '\0\0\0\0'],
    ['has a changed byte', 'yes', 'yet'],
    ['is no zstd', '\x28\xb5\x2f\xfd', 'junk'],
  ])('is refused if it %s', async (_, from, to) => {
    expect((await problemOf(open(patched(ZIP, from, to)))).code).toBe('damaged-archive');
  });
});
