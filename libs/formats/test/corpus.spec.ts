import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { listCorpus, type Passage, readCorpus } from '../src/index.js';

const root = mkdtempSync(join(tmpdir(), 'holdout-corpus-'));
afterAll(() => rmSync(root, { recursive: true }));

async function read(files: Record<string, string | Buffer>, field?: string) {
  const folder = mkdtempSync(join(root, 'c'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  symlinkSync(folder, join(folder, 'loop'));
  const passages: Passage[] = [];
  const summary = await readCorpus(
    await listCorpus([folder, folder]),
    (one) => passages.push(one),
    { field },
  );
  return { ...summary, passages, text: passages.map(({ text }) => text).join('') };
}
const bytes = (...parts: (string | Buffer)[]) =>
  Buffer.concat(parts.map((part) => Buffer.from(part)));
const RECORDS = '{"text":"é one"}\n\n{"text":["two","three"]}';

it.each([
  ['plain', RECORDS],
  ['from Windows', `\uFEFF${RECORDS.replaceAll('\n', '\r\n')}`],
  ['with carriage returns', RECORDS.replaceAll('\n', '\r')],
  ['in UTF-16', Buffer.from(`\uFEFF${RECORDS}`, 'utf16le')],
  ['in two gzip members', bytes(gzipSync(RECORDS.slice(0, 9)), gzipSync(RECORDS.slice(9)))],
  ['gzipped and padded', bytes(gzipSync(RECORDS), Buffer.alloc(200_000))],
])('knows JSON Lines by content: %s', async (_, shard) => {
  expect(await read({ shard })).toMatchObject({
    files: 1,
    lines: 3,
    problems: [],
    passages: [
      { line: 1, text: 'é one' },
      { line: 3, text: 'two\nthree' },
    ],
  });
});

it('reads a gigantic line in pieces of whole characters', async () => {
  const line = '长𠀀'.repeat(100_000);
  const { text, passages, problems } = await read({ 'a.txt': line });
  expect(text === line).toBe(true);
  expect(problems).toEqual([]);
  expect(Math.max(...passages.map((one) => one.text.length))).toBeLessThan(70_000);
});

it('counts unreadable lines, lists the first few, and goes on', async () => {
  const bad = Buffer.from([0xff, 0x0a]);
  const long = `{"text":"${'a'.repeat(2 ** 26)}"}\n`;
  const corpus = await read({
    'a.jsonl': bytes('{"body":"x"}\n', bad, long, '{\n'.repeat(9), '{"text":"last"}\n'),
    'b.txt': bytes('one\ntwo ', bad, 'three'),
  });
  expect(corpus).toMatchObject({ unreadableLines: 13, text: 'lastone\ntwo \uFFFD\nthree' });
  expect(corpus.problems.map(({ code, line }) => `${code} ${line}`)).toEqual([
    ...['missing-field 1', 'bad-encoding 2', 'line-too-long 3'],
    ...[4, 5, 6, 7, 8].map((line) => `bad-json ${line}`),
    'bad-encoding 2',
  ]);
});

it.each([
  ['cut short', (whole: Buffer) => whole.subarray(0, -20)],
  ['damaged', (whole: Buffer) => bytes(whole, 'more text')],
  ['damaged', (whole: Buffer) => bytes(whole, Buffer.alloc(9), whole)],
])('reads the start of a gzip file that is %s', async (fault, spoil) => {
  const lines = Array.from({ length: 50_000 }, (_, at) => `line ${at}\n`).join('');
  const corpus = await read({ a: spoil(gzipSync(lines)), b: 'next' });
  expect(corpus.problems).toMatchObject([{ message: expect.stringContaining(fault) }]);
  expect(corpus.text).toMatch(/line 40000\n.*next$/s);
});

it.each([
  [{}, /no text that could be read/],
  [{ a: ' \n' }, /no text that could be read/],
  [{ a: '{"content":"x","url":"y"}' }, /keys are "content", "url"/],
  [{ a: Buffer.from('28b52ffd0000', 'hex') }, /zstd/],
  [{ a: gzipSync('PAR1\x15\x04') }, /Parquet/],
])('fails when it could read nothing: %#', async (files, message) => {
  await expect(read(files)).rejects.toThrow(message);
});
