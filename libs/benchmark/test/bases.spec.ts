import {
  decodeTestSet,
  encodeTestSet,
  evaluateSubmission,
  leaveOut,
  sampleSubmission,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { typeOf } from '../src/task-types/registry.js';
import {
  BUILT_IN_TYPES,
  benchmarkOf,
  bundleOf,
  CLASSES,
  NLI,
  publicRows,
  randomOf,
  sourceOf,
  SPLIT_KEY,
} from './harness.js';
import { conllu } from './samples/dependency-parsing.js';
import { jsonLines } from './samples/extractive-qa.js';

const SIZE = 120;
const ROWS = [...Array(SIZE).keys()];
const WORDS = ['ant', 'bees', 'crabs', 'donkey', 'eaglets', 'flamingo'];
const word = (value: number) => WORDS[value % WORDS.length];
const text = (value: number) => `${word(value)} and the ${word(value + 1)} sing`;
const tags = (value: number, type = 'PER') =>
  ['O', 'O', 'O'].with(value % 3, `B-${value % 2 ? type : 'LOC'}`);
const parsed = (value: number) =>
  conllu([`Ants X ${value % 2 ? 0 : 2} ${word(value)}`, `sing T${value} ${value % 2} dep`]);

type Writer = (values: number[]) => string;
const records =
  (cells: (value: number, row: number) => object): Writer =>
  (values) =>
    jsonLines(
      values.map((value, row) => ({
        id: row,
        ...cells(value, row),
        usage: row % 3 ? 'private' : 'public',
      })),
    );
const lines =
  (line: (value: number, row: number) => string, first = ''): Writer =>
  (values) =>
    first + values.map((value, row) => `${line(value, row)}\n`).join('');

/** Each type's files, from a small number for each row. A number from 6 is a changed label. */
const CASES: Record<string, { task: object; gold: Writer; run: Writer; extension?: string }> = {
  classification: {
    task: { labels: NLI, ignoreLabels: ['-'], metrics: ['accuracy', 'macro-f1'], report: 'mcc' },
    gold: records((value) => ({ label: value === 7 ? '-' : NLI[value % 3] })),
    run: records((value) => ({ prediction: NLI[value % 2] })),
  },
  'multi-label': {
    task: { labels: WORDS, metrics: ['macro-f1', 'samples-f1'], report: 'hamming-loss' },
    gold: records((value) => ({ labels: value === 7 ? [] : [word(value), word(2 * value)] })),
    run: records((value) => ({ prediction: [word(value)] })),
  },
  'dependency-parsing': {
    task: { metrics: ['las', 'upos'] },
    gold: lines((value, row) => `# usage = ${row % 3 ? 'private' : 'public'}\n${parsed(value)}`),
    run: lines(parsed),
    extension: 'conllu',
  },
  regression: {
    task: { metrics: ['pearson', 'spearman'], report: ['kendall', 'rmse', 'mae', 'r2'] },
    gold: records((value) => ({ label: 7 ** value / 10 })),
    run: records((value) => ({ prediction: value / 7 })),
  },
  'extractive-qa': {
    task: { metrics: ['token-f1', 'exact-match'] },
    gold: records((value, row) => ({
      title: `T${row % 40}`,
      context: WORDS.join(' '),
      answers: value === 7 ? [] : [text(value)],
    })),
    run: records((value) => ({ prediction: text(value) })),
  },
  'multiple-choice': {
    task: { metrics: 'accuracy', report: 'accuracy-norm' },
    gold: records((value) => ({ choices: WORDS, answer: 'ABCDEF'[value % 6] })),
    run: records((value) => ({
      prediction: value ? WORDS.map((_, at) => (at === value ? -2 : -3)) : 'unsure',
    })),
  },
  'short-answer': {
    task: { metrics: ['exact-match', 'token-f1'], options: { extract: 'inspect-line' } },
    gold: records((value) => ({ answer: [text(value), word(value)] })),
    run: records((value) => ({ prediction: value ? `ANSWER: ${text(value)}` : 'unsure' })),
  },
  'sequence-labelling': {
    // The predictions' case matches the gold's only while that has one spelling.
    task: { metrics: ['entity-f1', { id: 'entity-f1', name: 'macro', average: 'macro' }] },
    gold: records((value) => ({ tags: tags(value, value < 6 ? 'PER' : 'Per') })),
    run: records((value) => ({ prediction: tags(value, 'per') })),
  },
  generation: {
    task: {
      metrics: ['bleu', 'chrf++', { id: 'rougeL', stem: true }],
      report: ['wer', 'cer', 'ter'],
    },
    gold: records((value) => ({ reference: text(value) + (value < 6 ? '' : ' aloud') })),
    run: records((value) => ({ prediction: `${text(value)} aloud` })),
  },
  retrieval: {
    task: { metrics: ['map', 'ndcg@10'] },
    gold: lines((value, row) => `${row} 0 ${word(value)} ${1 + value}`),
    run: lines(
      (value, row) => `${row} Q0 ${word(value)} 1 2 x\n${row} Q0 ${word(value + 2)} 2 1 x`,
    ),
    extension: 'txt',
  },
  'language-modelling': {
    task: { metrics: 'bits-per-byte', report: 'word-perplexity' },
    gold: records((value) => ({ text: text(value) })),
    run: records((value) => ({ logprob: -20.1 - value })),
  },
  'word-similarity': {
    task: { metrics: ['spearman', 'pearson'] },
    gold: records((value, row) => ({ word1: `a${row}`, word2: 'b', score: value / 3 })),
    run: records((value, row) => ({ word1: `a${row}`, word2: 'b', prediction: value / 7 })),
  },
  'word-analogy': {
    task: { metrics: 'accuracy' },
    gold: lines((value, row) => `a${row} b c ${word(value)}`, ': all\n'),
    run: lines(word),
    extension: 'txt',
  },
};

const LABELS = randomOf('gold', SIZE).map((x) => Math.floor(6 * x));
const runOf = (seed: number) =>
  randomOf(seed, SIZE).map((x, row) => (x < 0.5 ? LABELS[row] : row % 6));

describe.each(BUILT_IN_TYPES)('a sealed %s task', (type) => {
  const { keys } = typeOf({ type });
  const { task, gold, run, extension = 'jsonl' } = CASES[type];
  const file = `gold.${extension}`;
  const load = (labels: number[], more = {}, feedback = 'sealed') =>
    benchmarkOf(
      { feedback, seeds: 2, tasks: [{ name: 'T', type, gold: file, ...task, ...more }] },
      { [file]: gold(labels) },
      { splitKey: SPLIT_KEY },
    );
  const filesOf = (keep = ROWS) =>
    Object.fromEntries(
      [1, 2].map((seed) => [
        `seed-${seed}/T.${extension}`,
        run(keep.map((row) => runOf(seed)[row])),
      ]),
    );
  const score = ({ submit, track }: Awaited<ReturnType<typeof load>>) =>
    submit(filesOf(), track, { bases: ['public', 'private'] });

  it('shows the same on the public part when every private label changes', async () => {
    const first = await load(LABELS);
    const isPublic = publicRows(first.testSet);
    const second = await load(LABELS.map((value, row) => (isPublic[row] ? value : value + 7)));
    expect(second.testSet.manifest).toEqual(first.testSet.manifest);
    const [{ scores: a, ...before }, { scores: b, ...after }] = [
      await score(first),
      await score(second),
    ];
    expect(before).toMatchObject({ status: 'scored', ...a[0] });
    expect(after).toStrictEqual(before);
    expect(b[0]).toStrictEqual(a[0]);
    expect(b.map(({ result }) => result.basis)).toEqual(['public', 'private']);
    expect(b[1].result.score.median).not.toBe(a[1].result.score.median);
    expect(b[0].result.tasks.T.breakdown).toBeUndefined();
  });

  it('scores each side as a test set of those rows alone', async () => {
    // Retrieval names its columns too, but splits by a hash, since a query has many rows.
    const hasColumn = keys.includes('columns') && type !== 'retrieval';
    const split = await load(LABELS, hasColumn ? { columns: { split: 'usage' } } : {});
    const isPublic = publicRows(split.testSet);
    if (hasColumn) expect(isPublic).toEqual(ROWS.map((row) => row % 3 === 0));
    const { scores } = await score(split);
    for (const [at, side] of [true, false].entries()) {
      const rows = ROWS.filter((row) => isPublic[row] === side);
      const alone = await load(
        rows.map((row) => LABELS[row]),
        {},
        'full',
      );
      const { result } = await alone.submit(filesOf(rows));
      expect(scores[at].result.score.seeds).toEqual(
        result!.score.seeds.map((one) => expect.closeTo(one, 9)),
      );
    }
  });

  it('scores and explains what it does not leave out as a test set of those rows alone', async () => {
    // Without its one row of another kind, a table may have other rows, or be absent.
    const labels = LABELS.with(4, 7);
    const whole = await load(labels, {}, 'full');
    const dropped = ROWS.filter((row) => row % 4 === 0).map((row) => ({
      task: 'T',
      id: `${row}`,
    }));
    const clean = decodeTestSet(encodeTestSet(leaveOut(whole.testSet, dropped)));
    expect(clean.manifest).toEqual(whole.testSet.manifest);
    expect(clean.leftOut()).toEqual({ T: SIZE / 4 });
    const { result } = await evaluateSubmission(
      clean,
      whole.track,
      [bundleOf(filesOf())],
      DEFAULT_LIMITS,
    );

    const rows = ROWS.filter((row) => row % 4 !== 0);
    const alone = await load(
      rows.map((row) => labels[row]),
      {},
      'full',
    );
    const expected = (await alone.submit(filesOf(rows))).result!;
    expect(result!.score.seeds).toEqual(expected.score.seeds.map((one) => expect.closeTo(one, 9)));
    expect(result!.tasks.T.breakdown).toEqual(expected.tasks.T.breakdown);
    expect(result!.score.seeds).not.toEqual((await whole.submit(filesOf())).result!.score.seeds);
  });
});

describe('fingerprints', () => {
  const GOLD = { c: 0, a: 1, b: 2 };

  it.each([
    ['classification', 'label', (value: number) => NLI[value]],
    ['regression', 'label', Number],
    ['generation', 'reference', text],
    ['extractive-qa', 'answer', text],
  ])(
    'of %s are equal by id and by position, and differ for another run',
    async (type, column, cell) => {
      const rows = (name: string, shift = 0) =>
        Object.entries(GOLD).map(([id, value]) => ({ id, [name]: cell((value + shift) % 3) }));
      const { submit } = await benchmarkOf(
        { seeds: 3, tasks: [{ name: 'T', type, gold: 'g.jsonl', ...CASES[type].task }] },
        { 'g.jsonl': jsonLines(rows(column)) },
      );
      const { fingerprints } = await submit({
        'seed-1/T.jsonl': jsonLines(rows('prediction').reverse()),
        'seed-2/T.json': JSON.stringify(Object.values(GOLD).map((value) => cell(value))),
        'seed-3/T.jsonl': jsonLines(rows('prediction', 1)),
      });
      expect(fingerprints.map((one) => fingerprints.indexOf(one))).toEqual([0, 0, 2]);
    },
  );

  it('cover every task of a run', async () => {
    const tasks = ['A', 'B'].map((name) => ({ name, gold: 'g.txt', ...CLASSES }));
    const { submit } = await benchmarkOf({ tasks }, { 'g.txt': 'neutral\n' });
    const [first, second] = await Promise.all(
      NLI.slice(1).map((label) => submit({ 'A.txt': 'neutral', 'B.txt': label })),
    );
    expect(first.fingerprints).toHaveLength(1);
    expect(first.fingerprints).not.toEqual(second.fingerprints);
  });
});

describe('a sample submission', () => {
  async function expectScored(keys: object, gold: Record<string, string>, tracks: string[][]) {
    const { testSet } = await benchmarkOf(keys, gold);
    const zip = await sampleSubmission(testSet.manifest);
    expect(await sampleSubmission(JSON.parse(JSON.stringify(testSet.manifest)))).toEqual(zip);
    for (const tasks of tracks) {
      const bundles = await openUploads([sourceOf('sample.zip', zip)], DEFAULT_LIMITS);
      const outcome = await evaluateSubmission(
        testSet,
        { name: 't', tasks },
        bundles,
        DEFAULT_LIMITS,
      );
      expect(outcome.problems).toEqual([]);
      expect(Object.keys(outcome.result!.tasks).sort()).toEqual(tasks.toSorted());
    }
  }

  it('serves every track of a benchmark of all types', async () => {
    const types = Object.keys(CASES);
    const path = (type: string) => `${type}.${CASES[type].extension ?? 'jsonl'}`;
    const tasks = types.map((type, at) => ({
      name: type,
      type,
      gold: path(type),
      weight: Number(at === 0),
      ...CASES[type].task,
    }));
    const gold = Object.fromEntries(types.map((type) => [path(type), CASES[type].gold(LABELS)]));
    await expectScored({ tasks }, gold, [types, ...types.map((type) => [type])]);
  });

  it("serves GLUE's tasks, whose names hold one another", async () => {
    const numeric = ['CoLA', 'SST-2', 'MRPC', 'STS-B', 'QQP', 'WNLI'];
    const names = [...numeric, 'MNLI-m', 'MNLI-mm', 'QNLI', 'RTE', 'AX'];
    const tasks = names.map((name) => ({ name, gold: numeric.includes(name) ? 'a.tsv' : 'b.tsv' }));
    const gold = { 'a.tsv': 'label\n0\n1\n', 'b.tsv': 'label\nentailment\nentailment\n' };
    await expectScored({ preset: 'glue-official', seeds: 5, tasks }, gold, [names, ['MNLI-mm']]);
  });

  it.each([[['"a", b', '#c\\']], [['007']], [['id', 'index']]])(
    'takes the ids and labels %j',
    async (odd) => {
      const tasks = [
        { name: 'C', ...CLASSES, labels: [...odd, 'x'], gold: 'c.json' },
        { name: 'R', type: 'retrieval', metrics: 'map', gold: 'r.json' },
      ];
      const gold = {
        'c.json': JSON.stringify(odd.map((id) => ({ id, label: id }))),
        'r.json': JSON.stringify(odd.map((qid) => ({ qid, docno: 'd', relevance: 1 }))),
      };
      await expectScored({ tasks }, gold, [['C', 'R']]);
    },
  );
});
