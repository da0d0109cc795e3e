import { readFileSync } from 'node:fs';
import { sampleSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS, openUploads, readTable } from '@holdout/formats';
import { codes, oneTask, problemsOf, sourceOf, tsv } from './harness.js';
import { problem, taskOf } from './task-of.js';

/** `write.py` beside them made these with NumPy and PyArrow. */
const fixture = (name: string) =>
  readFileSync(new URL(`fixtures/binary-tables/${name}`, import.meta.url));
const npy = (name: string) => fixture(`${name}.npy`);

async function rowsOf(bytes: Buffer, limits = DEFAULT_LIMITS) {
  const table = await readTable(sourceOf('file', bytes), { limits, headerNames: [] });
  const rows: string[][] = [];
  table.forEachRow((cells) => rows.push([...cells]));
  return rows;
}

const BINARY = { type: 'classification', labels: [0, 1], metrics: ['accuracy'] };
/** The arrays predict 1, 0, 1, 1. */
const GOLD = tsv([1, 0, 0, 1], 'label');

describe('a NumPy array', () => {
  it.each([
    ...['int64', 'uint8', 'float16', 'float32', 'bool', 'big-endian', 'column', 'bytes'],
    ...['ids', 'ids-fortran', 'records'],
  ])('holds classes as %s', async (name) => {
    expect(await (await taskOf(BINARY, GOLD)).score(npy(name))).toBe(75);
  });

  it('is a gold file too', async () => {
    expect(await (await taskOf(BINARY, npy('int64'))).score('1\n0\n0\n0\n')).toBe(50);
  });

  it('keeps its values', async () => {
    expect((await rowsOf(npy('halves'))).flat().map(Number)).toEqual([-2.5, 0.25, 2 ** -24, 65504]);
    expect((await rowsOf(npy('words'))).flat()).toEqual(['naïve', '', '猫 😀', 'a b']);
  });

  it.each([
    ['regression', 'pearson', tsv([1, 0, 0, 1], 'label'), 'float32', 100 / Math.sqrt(3)],
    ['generation', 'rouge1', '1\n0\n0\n1\n', 'bytes', 75],
    ['extractive-qa', 'exact-match', tsv(['naïve', 'x', '猫 😀', 'c'], 'answer'), 'words', 50],
    ['word-similarity', 'spearman', 'a b 2\nc d 1\ne f 2\ng h 2\n', 'float32', 100],
    ['sequence-labelling', 'entity-f1', 'a B-PER\nb I-PER\nc O\n\nd B-ORG\n', 'tags', 50],
  ])('is scored in a task of %s', async (type, metric, gold, name, score) => {
    const task = await taskOf({ type, metrics: [metric] }, gold);
    expect(await task.score(npy(name))).toBeCloseTo(score, 9);
  });

  it.each([
    ['objects', npy('objects'), 'bad-npy', 'astype(str)'],
    ['complex numbers', npy('complex'), 'bad-npy', 'not numbers, booleans or strings'],
    ['three dimensions', npy('cube'), 'bad-npy', '3 dimensions'],
    ['no dimension', npy('scalar'), 'bad-npy', '0 dimensions'],
    ['logits', npy('logits'), 'probabilities', 'logits'],
    ['a second array', Buffer.concat([npy('int64'), npy('int64')]), 'bad-npy', 'several arrays'],
  ])('is refused with %s', async (_, bytes, code, words) => {
    const task = await taskOf(BINARY, GOLD);
    expect((await task.send(bytes)).problems).toEqual([problem(code, undefined, words)]);
  });

  it('is refused wherever it is cut, and past the limit on size', async () => {
    const whole = npy('records');
    for (let end = 6; end < whole.length; end++) {
      expect(codes(await problemsOf(() => rowsOf(whole.subarray(0, end))))).toEqual(['bad-npy']);
    }
    const limits = { ...DEFAULT_LIMITS, unpackedBytes: 31 };
    expect((await problemsOf(() => rowsOf(npy('uint8'), limits)))[0].code).toMatch(/-limit$/);
  });

  it('is not taken for word vectors', async () => {
    const task = await taskOf({ type: 'word-similarity', metrics: ['spearman'] }, 'a b 2\nc d 1\n');
    expect((await task.send(npy('vectors'))).problems).toEqual([
      problem('binary-file', undefined, 'without their words'),
    ]);
  });

  it.each([
    [{ 'T.npy': npy('int64'), 'logits.npy': npy('logits'), 'train_log.txt': 'x' }, 75],
    [{ 'T.npy': npy('logits'), 'T.tsv': tsv([1, 1, 1, 1]) }, 50],
    [{ 'predictions.npy': npy('logits'), 'bert.tsv': tsv([1, 1, 1, 1]) }, 50],
    [{ 'hidden.npy': npy('logits'), 'logs/bert.tsv': tsv([1, 1, 1, 1]) }, 50],
  ])('is found unless another file holds the predictions: %#', async (files, score) => {
    const { result } = await (await oneTask(BINARY, GOLD)).submit(files);
    expect(result.score.median).toBe(score);
  });
});

it.each(['types.parquet', 'types-spark.parquet'])(
  'spells the dates and decimals of %s',
  async (name) => {
    const [moment, midnight] = ['2021-03-04T05:06:07.008Z', '2021-03-05T00:00:00.000Z'];
    expect(await rowsOf(fixture(name))).toEqual([
      ['2021-03-04', '2021-03-04', moment, moment, '1294030472427835393', '0.1', '0.3'],
      ['1969-12-31', '1969-12-31', midnight, midnight, '-10', '-12.05', '-1'],
      ['', '', '', '', '', '', ''],
    ]);
  },
);

describe('a sample file', () => {
  const NAMED = { id: 'key', label: 'guess' };
  it.each([
    ['out.parquet', NAMED, 'PAR1'],
    ['out.parquet', { id: 1, label: 0, header: false }, 'PAR1'],
    ['out.npy', NAMED, '\x93NUMPY'],
    ['out.npy', { label: 0, header: false }, '\x93NUMPY'],
    ['out.jsonl.gz', NAMED, '{"key"'],
  ])('has the format that the name %s promises', async (name, predictions, start) => {
    const task = await oneTask({ ...BINARY, files: [name], predictions }, GOLD);
    const zip = await sampleSubmission(task.testSet.manifest);
    const [{ members }] = await openUploads([sourceOf('sample.zip', zip)], DEFAULT_LIMITS);
    const bytes = await members[0].read();
    expect(bytes.toString('latin1', 0, start.length)).toBe(start);
    // The placeholders are 0, 1, 0, 1.
    expect((await task.submit({ [name]: bytes })).result.score.median).toBe(50);
  });
});
