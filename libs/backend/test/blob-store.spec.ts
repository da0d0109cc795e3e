import { randomBytes } from 'node:crypto';
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DiskStorage } from '../src/blobs/disk-storage.js';
import { BlobStore } from '../src/blobs/index.js';

const folder = mkdtempSync(join(tmpdir(), 'holdout-test-'));
const storage = new DiskStorage(folder);
const store = new BlobStore(storage, Buffer.alloc(32, 1));
const pathOf = (blob: string) => join(folder, blob.slice(0, 2), blob);
const put = async (text: string, into = store) => (await into.put([Buffer.from(text)])).blob;

afterAll(() => rmSync(folder, { recursive: true }));

it.each([0, 1, 3_000_001])('gives back %d bytes, however they were cut', async (bytes) => {
  const content = randomBytes(bytes);
  const whole = await store.put([content]);
  expect(await store.put([content.subarray(0, 7), content.subarray(7)])).toEqual(whole);
  expect(whole.bytes).toBe(bytes);
  expect((await store.read(whole.blob)).equals(content)).toBe(true);
  expect((await buffer(store.stream(whole.blob))).equals(content)).toBe(true);
});

it('shows nothing of the content without the key', async () => {
  const blob = await put('entailment');
  const other = new BlobStore(storage, Buffer.alloc(32, 2));
  expect(readFileSync(pathOf(blob)).includes('entailment')).toBe(false);
  expect(await put('entailment', other)).not.toBe(blob);
  await expect(other.read(blob)).rejects.toThrow('damaged');
});

it('notices a changed byte, a lost end and a swapped file', async () => {
  const [blob, other] = [await put('first'), await put('second')];
  const stored = readFileSync(pathOf(blob));
  for (const changed of [
    stored.map((byte, at) => (at === 14 ? ~byte : byte)),
    stored.subarray(0, 9),
  ]) {
    writeFileSync(pathOf(blob), changed);
    await expect(store.read(blob)).rejects.toThrow('damaged');
    await expect(buffer(store.stream(blob))).rejects.toThrow();
  }
  copyFileSync(pathOf(other), pathOf(blob));
  await expect(store.read(blob)).rejects.toThrow('damaged');
});

it('keeps nothing of an upload that breaks off', async () => {
  function* broken() {
    yield Buffer.from('half');
    throw new Error('gone');
  }
  await expect(store.put(broken())).rejects.toThrow('gone');
  expect(readdirSync(join(folder, 'incoming'))).toEqual([]);
});
