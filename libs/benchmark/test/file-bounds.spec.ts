import { checkSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { benchmarkOf, bundleOf, CLASSES, codes, NLI, oneTask, tsv } from './harness.js';

const GOLD = tsv(NLI, 'label');
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');

describe('a file with far more than its task could have', () => {
  it('is refused with cause and fix, whatever the labels', async () => {
    for (const gold of [GOLD, tsv(NLI.toReversed(), 'label')]) {
      const { send } = await oneTask(CLASSES, gold);
      expect((await send(tsv(NLI) + '\n'.repeat(2_500_297))).problems).toEqual([
        {
          code: 'task-size-limit',
          file: 'T.tsv',
          message:
            'This file has over 2,500,300 rows, the limit for a task of 3 examples. Check that it is ' +
            'the right file, and that the program which wrote it did not repeat rows or empty lines.',
        },
      ]);
    }
  });

  it('is scored with one row less', async () => {
    const { send } = await oneTask(CLASSES, GOLD);
    expect((await send(tsv(NLI) + '\n'.repeat(2_500_296))).result?.score.median).toBe(100);
  });

  it('is not one that a spreadsheet filled to its last row', async () => {
    const { send } = await oneTask(CLASSES, GOLD);
    expect((await send(tsv(NLI) + '\t\r\r\n'.repeat(2 ** 20))).result?.score.median).toBe(100);
  });

  it('is refused by the rows that a binary table declares', async () => {
    const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (3000000,), }\n";
    const start = Buffer.from(
      `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`,
      'latin1',
    );
    const { submit } = await oneTask(CLASSES, GOLD);
    const { problems } = await submit({ 'T.npy': Buffer.concat([start, Buffer.alloc(3e6)]) });
    expect(codes(problems)).toEqual(['task-size-limit']);
  });

  it('is judged by tokens where each has a line', async () => {
    const task = { type: 'sequence-labelling', metrics: ['entity-f1'] };
    const { send } = await oneTask(task, 'Ann B-PER\nsings O\n\nHi O\n');
    const { problems } = await send('a O\n'.repeat(3e6));
    expect(problems[0].message).toContain('over 2,500,500 rows');
  });
});

describe('with a small limit on a field', () => {
  const limits = { ...DEFAULT_LIMITS, fieldBytes: 1000 };
  async function check(task: object, gold: string, name: string, file: string) {
    const tasks = [{ name: 'T', gold: 'gold.tsv', ...task }];
    const { testSet, track } = await benchmarkOf({ tasks }, { [tasks[0].gold]: gold });
    const bundles = [bundleOf({ [name]: file })];
    return codes((await checkSubmission(testSet.manifest, track, bundles, limits)).problems);
  }
  const extra = (count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`note${at}`, 'a'.repeat(900)]));

  it.each([
    [90, []],
    [100, ['task-size-limit']],
  ])('three rows with %i full columns more have the problems %j', async (columns, expected) => {
    const file = lines(3, (id) => JSON.stringify({ id, prediction: NLI[id], ...extra(columns) }));
    expect(await check(CLASSES, GOLD, 'T.jsonl', file)).toEqual(expected);
  });

  it('a log may be larger', async () => {
    const entry = (id: number) => ({
      doc_id: id,
      doc: extra(150),
      resps: [['a']],
      filtered_resps: ['a'],
    });
    const file = lines(3, (id) => JSON.stringify(entry(id)));
    const task = { type: 'short-answer', metrics: ['exact-match'] };
    expect(await check(task, tsv(['a', 'b', 'c'], 'answer'), 'T.jsonl', file)).toEqual([]);
  });

  it('so may a retrieval run', async () => {
    const file = lines(20_000, (at) => `q1 Q0 d${at} ${at + 1} ${-at} run`);
    const task = { type: 'retrieval', metrics: ['mrr'] };
    expect(await check(task, 'q1 0 d1 1\n', 'T.trec', file)).toEqual([]);
  });

  it('so may the values of each token of a long document', async () => {
    const file = JSON.stringify({ id: 0, logprobs: Array(50_000).fill(-2.125) });
    const task = { type: 'language-modelling', metrics: ['bits-per-byte'], gold: 'gold.txt' };
    expect(await check(task, `${'a '.repeat(400)}a\n`, 'T.jsonl', file)).toEqual([]);
  });

  it('so may word vectors', async () => {
    const file = lines(20_000, (at) => `w${at} 1.5 ${at}.5 0.25`);
    const task = { type: 'word-similarity', metrics: ['spearman'] };
    expect(await check(task, 'w1\tw2\t1\nw2\tw9\t2\nw1\tw7\t3\n', 'T.vec', file)).toEqual([]);
  });
});
