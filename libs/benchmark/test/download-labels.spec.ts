import { gzipSync } from 'node:zlib';
import { finderInDownload, type TestSet } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { tarOf, zipOf } from '../../formats/test/bundles/archives.js';
import {
  benchmarkOf,
  CLASSES,
  cycle,
  NLI,
  NUMBERS,
  oneTask,
  randomOf,
  sourceOf,
  tsv,
} from './harness.js';

type Row = Record<string, unknown>;

async function matches(testSet: TestSet, content: string | Buffer, limits = DEFAULT_LIMITS) {
  return (await finderInDownload(sourceOf('download', content), limits))(testSet);
}
const places = async (...args: Parameters<typeof matches>) =>
  (await matches(...args)).map(({ where }) => where);
const testSetOf = async (task: object, gold: string) => (await oneTask(task, gold)).testSet;

const lines = (values: unknown[]) => values.map((value) => `${String(value)}\n`).join('');
const body = (rows: Row[], delimiter = ',') =>
  lines(rows.map((row) => Object.values(row).join(delimiter)));
const table = (rows: Row[], delimiter = ',') =>
  `${Object.keys(rows[0]).join(delimiter)}\n${body(rows, delimiter)}`;
const jsonLines = (rows: unknown[]) => lines(rows.map((row) => JSON.stringify(row)));
const drawn = (seed: string, length: number, values = NLI) =>
  randomOf(seed, length).map((share) => values[Math.floor(share * values.length)]);
function shuffled<Item>(items: Item[]) {
  const ranks = randomOf('order', items.length);
  return items
    .map((item, at) => ({ item, rank: ranks[at] }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
const another = (label: string) => NLI[(NLI.indexOf(label) + 1) % 3];

describe('classes', () => {
  const labels = drawn('gold', 300);
  const rows = labels.map((y, at) => ({ key: `x${7 * at + 1000}`, words: `Text ${at}`, y }));
  const withY = (y: (label: string, at: number) => unknown) =>
    rows.map((row, at) => ({ ...row, y: y(row.y, at) }));
  const train = drawn('train', 900).map((y, at) => ({ key: `t${at}`, words: `Other ${at}`, y }));
  const columns = Object.keys(rows[0]).map((name) => ({
    name,
    data: rows.map((row) => row[name]),
  }));
  const Y = 'the column "y"';
  let testSet: TestSet;
  beforeAll(async () => {
    testSet = await testSetOf(CLASSES, table(rows.map(({ key, y }) => ({ id: key, label: y }))));
  });

  it.each<[string, () => string | Buffer | Promise<Buffer>, string]>([
    ['CSV', () => table(rows), Y],
    ['semicolons in UTF-16', () => Buffer.from(`\ufeff${table(rows, ';')}`, 'utf16le'), Y],
    ['a file without a header', () => body(rows, '\t'), 'column 3'],
    ['columns parted by spaces', () => body(shuffled(rows), ' '), 'column 4'],
    ['a plain list', () => lines(labels), 'column 1'],
    ['JSON', () => JSON.stringify(rows), Y],
    ['JSON Lines', () => jsonLines(shuffled(rows)), Y],
    [
      'a nested field',
      () => jsonLines(rows.map(({ y }) => ({ meta: { y } }))),
      'the column "meta"',
    ],
    ['JSON of columns', () => JSON.stringify({ key: columns[0].data, y: labels }), Y],
    ['JSON of splits', () => JSON.stringify({ test: rows, train }), 'the column "test"'],
    ['Parquet', () => Buffer.from(parquetWriteBuffer({ columnData: columns })), Y],
    ['gzip', () => gzipSync(table(rows)), Y],
    [
      'a zip',
      () => zipOf({ 'a.pdf': '%PDF-1', 'train.csv': table(train), 'test.csv': body(rows) }),
      'column 3 of "test.csv"',
    ],
    ['a tar', async () => gzipSync(await tarOf({ 'd/t.csv': table(rows) })), `${Y} of "d/t.csv"`],
    ['shuffled rows', () => table(shuffled(rows)), Y],
    ['class numbers', () => table(withY((y) => `${2 - NLI.indexOf(y)}.0`)), Y],
    ['capitals', () => table(withY((y) => y.toUpperCase())), Y],
    ['a few corrections', () => table(withY((y, at) => (at % 60 ? y : another(y)))), Y],
    ['most rows', () => table(shuffled(rows).slice(0, 180)), 'column 3'],
    ['a column that is partly blank', () => table(withY((y, at) => (at % 3 ? y : ''))), Y],
    ['a bigger file', () => body(shuffled([...train, ...rows])), 'column 3'],
    ['a column named as a label', () => table(rows.map(({ y }) => ({ neutral: y }))), 'column 1'],
  ])('finds them in %s', async (_, content, where) => {
    expect(await matches(testSet, await content())).toMatchObject([{ task: 'T', where }]);
  });

  it.each<[string, () => string | Buffer]>([
    ['inputs', () => table(rows.map(({ key, words }) => ({ key, words })))],
    ['training rows', () => table(train)],
    ['a constant sample', () => table(withY(() => 'neutral'))],
    ['a random sample', () => table(withY((_, at) => train[at].y))],
    ['predictions that are 95% right', () => table(withY((y, at) => (at % 20 ? y : another(y))))],
    ['a few examples', () => table(rows.slice(0, 30))],
    ['an empty file', () => ''],
    ['an image', () => Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
    ['damaged gzip', () => gzipSync(table(rows)).subarray(0, 200)],
    ['damaged JSON', () => JSON.stringify(rows).slice(0, -9)],
    ['deeply nested cells', () => `a\tb\n1\t${'['.repeat(9999)}${']'.repeat(9999)}\n`],
  ])('passes %s', async (_, content) => {
    expect(await matches(testSet, content())).toEqual([]);
  });

  it('passes a file past the limits, but reports a store that fails', async () => {
    const limits = { ...DEFAULT_LIMITS, unpackedBytes: 100 };
    expect(await matches(testSet, gzipSync(table(rows)), limits)).toEqual([]);
    const failing = { name: 'a.csv', read: () => Promise.reject(new Error('No disk')) };
    await expect(finderInDownload(failing, DEFAULT_LIMITS)).rejects.toThrow('No disk');
  });

  it('finds them at the end of a file that is read in pieces', async () => {
    const filler = `t,"${'long, '.repeat(999)}\n${'text '.repeat(999)}",neutral\n`.repeat(6500);
    expect(filler.length).toBeGreaterThan(64 * 2 ** 20);
    expect(await places(testSet, filler + body(rows))).toEqual(['column 3']);
  });

  it('finds test rows below training rows that have the same ids', async () => {
    const counted = await testSetOf(CLASSES, tsv(labels, 'label'));
    const numbered = (some: Row[]) => shuffled(some.map(({ y }, id) => ({ id, y })));
    expect(await places(counted, table(numbered(train)))).toEqual([]);
    expect(await places(counted, table([...numbered(train), ...numbered(rows)]))).toEqual([Y]);
  });

  it('takes no evidence from an order that other splits share', async () => {
    const sorted = (size: number) => cycle(NLI, size).sort();
    const corrected = sorted(300).map((y, at) => (at % 60 === 30 ? another(y) : y));
    for (const gold of [sorted(300), corrected]) {
      const counted = await testSetOf(CLASSES, tsv(gold, 'label'));
      for (const size of [300, 303, 3000]) {
        expect(await places(counted, tsv(sorted(size), 'y'))).toEqual([]);
      }
    }
    const inTurns = await testSetOf(CLASSES, tsv(cycle(NLI, 300), 'label'));
    expect(await places(inTurns, tsv(cycle(NLI, 900), 'y'))).toEqual([]);
    expect(await places(inTurns, tsv(cycle(NLI, 300), 'y'))).toEqual([Y]);
  });

  it('finds sorted gold by ids of its own', async () => {
    const own = labels.toSorted().map((label, at) => ({ id: rows[at].key, label }));
    const sorted = await testSetOf(CLASSES, table(own));
    expect(await places(sorted, jsonLines(own))).toEqual(['the column "label"']);
  });

  it.each([
    [4, []],
    [10, [Y]],
    [200, [Y]],
  ])('judges an exact copy of %i rows of two classes by its chance', async (size, expected) => {
    const gold = cycle(NLI.slice(0, 2), size);
    const tiny = await testSetOf(CLASSES, tsv(gold, 'label'));
    const copy = gold.map((y, id) => ({ id, words: `Text ${id}`, y }));
    expect(await places(tiny, table(copy))).toEqual(expected);
    expect(await places(tiny, table(copy.map(({ id, words }) => ({ id, words }))))).toEqual([]);
  });

  it('says whether private rows are shown', async () => {
    const gold = labels.map((label, id) => ({ id, label, split: id < 200 ? 'public' : 'private' }));
    const keys = { ...CLASSES, columns: { split: 'split' }, name: 'T', gold: 'gold.csv' };
    const definition = { feedback: 'sealed', tasks: [keys] };
    const split = (await benchmarkOf(definition, { 'gold.csv': table(gold) })).testSet;
    expect(await matches(split, table(gold.slice(0, 200)))).toMatchObject([
      { showsPrivateRows: false },
    ]);
    expect(await matches(split, table(gold.slice(200)))).toMatchObject([
      { showsPrivateRows: true },
    ]);
  });
});

describe('other task types', () => {
  it('finds numbers that were saved as 32-bit floats, but not close predictions', async () => {
    const scores = randomOf('scores', 100).map((share) => Math.round(share * 50) / 10);
    const testSet = await testSetOf(NUMBERS, tsv(scores, 'label'));
    expect(await places(testSet, tsv(scores.map(Math.fround), 'y'))).toEqual(['the column "y"']);
    expect(await places(testSet, lines(scores.map((score) => score + 0.01)))).toEqual([]);
  });

  it('does not take row numbers for gold that counts', async () => {
    const testSet = await testSetOf(NUMBERS, tsv([1, 2, 3, 4], 'label'));
    expect(await places(testSet, tsv([...'abcd'], 'text', 1))).toEqual([]);
  });

  it('finds four references, but not inputs that lack only their capitals', async () => {
    const texts = ['Ada', 'Bo', 'Cy', 'Di'].map(
      (name) => `${name} walked, as ever, to the far end of the pier.`,
    );
    const testSet = await testSetOf(
      { type: 'generation', metrics: ['chrf'] },
      jsonLines(texts.map((reference) => ({ reference }))),
    );
    expect(await places(testSet, lines(texts))).toEqual(['the lines']);
    expect(await places(testSet, jsonLines(texts.map((y) => ({ y: [y] }))))).toEqual([
      'the column "y"',
    ]);
    expect(await places(testSet, lines(texts).toLowerCase())).toEqual([]);
  });

  it('finds tags as a column, as lists and as numbers, but not their tokens', async () => {
    const TAGS = ['O', 'O', 'O', 'B-PER', 'B-LOC'];
    const sentences = Array.from({ length: 30 }, (_, id) => {
      const tags = drawn(`tags ${id}`, 6, TAGS);
      return { id, tokens: tags.map((_, at) => `w${id + at}`), tags };
    });
    const conll = (cell: (token: string, tag: string) => string) =>
      lines(
        sentences.map(({ tokens, tags }) =>
          lines(tokens.map((token, at) => cell(token, tags[at]))),
        ),
      );
    const testSet = await testSetOf(
      { type: 'sequence-labelling', metrics: ['entity-f1'] },
      conll((token, tag) => `${token} ${tag}`),
    );
    const numbered = sentences.map(({ tags }) => ({ y: tags.map((tag) => TAGS.indexOf(tag)) }));
    expect(
      await places(
        testSet,
        conll((token, tag) => `${token} NN ${tag}`),
      ),
    ).toEqual(['column 3']);
    expect(await places(testSet, jsonLines(shuffled(sentences)))).toEqual(['the column "tags"']);
    expect(await places(testSet, jsonLines(numbered))).toEqual(['the column "y"']);
    expect(
      await places(
        testSet,
        conll((token) => `${token} O`),
      ),
    ).toEqual([]);
  });

  it('passes the text of a language-modelling task', async () => {
    const text = jsonLines(drawn('text', 60, ['a b', 'c d e', 'f']).map((one) => ({ text: one })));
    const testSet = await testSetOf(
      { type: 'language-modelling', metrics: ['word-perplexity'] },
      text,
    );
    expect(await places(testSet, text)).toEqual([]);
  });
});

describe("a language model's questions", () => {
  const shares = randomOf('answers', 100);
  const rowsWith = (answer: (share: number) => unknown) =>
    jsonLines(shares.map((share, at) => ({ question: `Question ${at}`, answer: answer(share) })));
  const number = (share: number) => Math.floor(1000 * share);
  const letter = (share: number) => 'ABCD'[Math.floor(4 * share)];
  const worked = (share: number) => `Add them up.\n#### ${number(share)}`;
  const aliases = (share: number) => [`Town ${number(share)}`, `City ${number(share)}`];

  it.each([
    ['letters', 'multiple-choice', letter, letter],
    ['indices for letters', 'multiple-choice', letter, (share: number) => Math.floor(4 * share)],
    ['worked solutions', 'short-answer', worked, worked],
    ['their numbers', 'short-answer', worked, number],
    ['aliases', 'short-answer', aliases, aliases],
    ['one alias', 'short-answer', aliases, (share: number) => aliases(share)[0]],
  ])('are found with %s', async (_, type, gold, published) => {
    const metrics = type === 'short-answer' ? 'exact-match' : 'accuracy';
    const testSet = await testSetOf({ type, metrics }, rowsWith(gold));
    expect(await places(testSet, rowsWith(published))).toEqual([expect.stringContaining('answer')]);
    expect(
      await places(
        testSet,
        rowsWith(() => null),
      ),
    ).toEqual([]);
  });
});
