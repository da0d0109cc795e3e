import { finderInDownload, sampleSubmission, type TestSet } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { randomOf, sourceOf } from './harness.js';
import { treebank } from './samples/dependency-parsing.js';
import { jsonLines } from './samples/extractive-qa.js';
import { columns, LABELS } from './samples/multi-label.js';
import { taskOf } from './task-of.js';

const isFound = async (testSet: TestSet, content: string | Buffer) =>
  (await finderInDownload(sourceOf('download', content), DEFAULT_LIMITS))(testSet).length > 0;

describe('label sets in a download', () => {
  const setsOf = (seed: string) => {
    const draws = LABELS.map((label) => randomOf(seed + label, 200));
    return draws[0].map((_, row) => LABELS.filter((_, at) => draws[at][row] < 0.3));
  };
  const [gold, other] = [setsOf('gold'), setsOf('other')];
  const listed = (spell: (set: string[]) => string) =>
    `id\ty\n${gold.map((set, row) => `r${row}\t${spell(set)}\n`).join('')}`;
  const load = async () =>
    (await taskOf({ type: 'multi-label', labels: LABELS, metrics: 'macro-f1' }, columns(gold)))
      .testSet;

  it.each([
    ['columns', true, columns(gold)],
    ['one column', true, columns(gold, ['fear'], ['y'])],
    ['JSON lists', true, jsonLines(gold.map((y, row) => ({ id: `r${row}`, y })).reverse())],
    ['names with commas', true, listed((set) => set.toReversed().join())],
    ['numbers', true, listed((set) => set.map((one) => LABELS.indexOf(one)).join())],
    ['another split', false, columns(other)],
    [
      "a baseline's predictions",
      false,
      columns(gold.map((set, row) => (row % 4 ? set : other[row]))),
    ],
    ['empty columns', false, columns(gold.map(() => []))],
  ])('%s: found is %s', async (_, expected, file) => {
    expect(await isFound(await load(), file)).toBe(expected);
  });

  it('are not found in the sample submission', async () => {
    const testSet = await load();
    expect(await isFound(testSet, await sampleSubmission(testSet.manifest))).toBe(false);
  });
});

describe('parses in a download', () => {
  const draws = randomOf('parses', 400);
  /** With a multiword token in each sentence, whose line is no word's. */
  const file = (shown: { tags?: true; heads?: true }) =>
    treebank(
      Array.from({ length: 100 }, (_, row) =>
        [0, 1, 2, 3].map((at) => {
          const draw = draws[4 * row + at];
          const [tag, head] = [`T${Math.floor(1000 * draw) % 5}`, at && 1 + Math.floor(at * draw)];
          return `w${row} ${shown.tags ? tag : '_'} ${shown.heads ? `${head} dep` : '_ _'}`;
        }),
      ),
    ).replace(/^1\t/gm, `# newdoc\n1-2\tw${'\t_'.repeat(8)}\n1\t`);
  const gold = file({ tags: true, heads: true });

  it.each([
    ['the gold', 'las', true, gold],
    ['the heads alone', 'las', true, file({ heads: true })],
    ['the words alone', ['las', 'upos'], false, file({})],
    ['tags that are scored', ['las', 'upos'], true, file({ tags: true })],
    ['tags that are only an input', 'las', false, file({ tags: true })],
  ])('%s, for %s: found is %s', async (_, metrics, expected, download) => {
    const { testSet } = await taskOf({ type: 'dependency-parsing', metrics }, gold);
    expect(await isFound(testSet, download)).toBe(expected);
  });
});
