import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { folderOf } from '../support/files.js';
import { holdout } from '../support/processes.js';

const CANARY = 'a-canary-for-this-test-only';
const COPIED = 'The \x1b[31mferry left the harbour an hour before the storm came in';
const CRAWLED = 'Nobody in the village could remember who had planted the walnut tree';
const tsv = (...rows: string[][]) =>
  [['id', 'sentence', 'label'], ...rows].map((row) => `${row.join('\t')}\n`).join('');
const definition = (extra = {}) =>
  JSON.stringify({
    ...{ slug: 'tales', title: 'Tales', feedback: 'full', canary: CANARY, ...extra },
    tasks: [
      {
        ...{ name: 'tales', type: 'classification', labels: ['a', 'b'], metrics: ['accuracy'] },
        ...{ gold: 'test.tsv', train: 'train.tsv' },
        columns: { id: 'id', label: 'label', text: ['sentence'] },
      },
    ],
  });
const FILES = {
  'benchmark.yaml': definition(),
  'test.tsv': tsv(
    ['=1', COPIED, 'a'],
    ['x"2,;-', CRAWLED, 'b'],
    ['3', 'It rained all day', 'a'],
    ['4', 'Her uncle repaired clocks for a living and never once arrived on time', 'b'],
  ),
  'train.tsv': tsv(['t1', COPIED, 'b'], ['t2', 'Something else altogether', 'a']),
  'corpus/deep/a.jsonl.gz': gzipSync(
    `{broken\n${JSON.stringify({ body: CRAWLED.toUpperCase(), note: CANARY })}\n`,
  ),
  'b.txt': 'They say\nit rained\nall day.\n',
};
const CORPUS = ['--corpus', 'corpus', '--corpus', 'b.txt', '--field', 'body'];
const audit = (cwd: string, ...args: string[]) =>
  holdout(['audit', '--benchmark', '.', ...args], {}, cwd);

it('finds leaks, and writes flags that leaveOut takes', async () => {
  const cwd = folderOf(FILES);
  const place = { file: 'corpus/deep/a.jsonl.gz', line: 2 };
  expect(await audit(cwd, ...CORPUS, '--flags', 'flags.tsv', '--json')).toMatchObject({
    code: 0,
    json: {
      tasks: {
        tales: {
          duplicates: [{ id: '=1', trainId: 't1', exact: true }],
          contamination: {
            matches: [
              { id: '3', reasons: ['possible'], file: 'b.txt', line: 2 },
              { id: 'x"2,;-', reasons: ['contaminated', 'overlap'], ...place },
            ],
          },
        },
      },
      corpus: { files: 2, unreadableLines: 1, canary: { found: 1, places: [place] } },
      warnings: [{ code: 'corpus-unread' }],
    },
  });

  writeFileSync(join(cwd, 'benchmark.yaml'), definition({ leaveOut: 'flags.tsv' }));
  const [again, overwriting] = await Promise.all([
    audit(cwd, ...CORPUS, '--flags', 'short.tsv', '--reasons', 'possible', '--json'),
    audit(cwd, '--flags', 'flags.tsv', '--json'),
  ]);
  expect(again.json.tasks.tales.counts).toMatchObject({ testRows: 2, duplicates: 0 });
  expect(readFileSync(join(cwd, 'short.tsv'), 'utf8')).toBe(
    'task\tid\treason\ntales\t3\tpossible\n',
  );
  expect(overwriting).toMatchObject({ code: 1, json: { code: 'exists' } });
});

it('prints matches side by side, with no control characters, and what it did not check', async () => {
  const { code, stdout } = await audit(folderOf(FILES));
  expect(code).toBe(0);
  expect(stdout).toMatch(/^tales +4 +1 +1 +- +0 +1$/m);
  expect(stdout).toMatch(/ferry left.* \| .*ferry left/);
  expect(stdout).not.toContain('\x1b');
  expect(stdout).toContain('no --corpus was given');
});

it('fails with a reason, rather than report a clean test set', async () => {
  const cwd = folderOf(FILES);
  const { 'train.tsv': _, ...withoutTrain } = FILES;
  const failure = (text: string) => ({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(text),
  });
  expect(
    await Promise.all([
      audit(cwd, '--corpus', 'corpus'),
      audit(cwd, '--task', 'tails'),
      audit(folderOf(withoutTrain)),
    ]),
  ).toMatchObject([
    failure('keys are "body", "note"'),
    failure('any of "tales"'),
    failure('train.tsv, which tales has as `train`'),
  ]);
});
