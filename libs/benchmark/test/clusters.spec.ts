import { benchmarkOf, CLASSES, codes, NUMBERS, problemsOf } from './harness.js';
import { problem, taskOf } from './task-of.js';

const TEXTS = { type: 'generation', metrics: ['chrf'] };
const ANSWERS = { type: 'extractive-qa', metrics: ['token-f1'] };
const TAGS = { type: 'sequence-labelling', metrics: ['entity-f1'] };
const DOCUMENTS = { type: 'language-modelling', metrics: ['word-perplexity'] };
const PAIRS = { type: 'word-similarity', metrics: ['spearman'] };
const SOURCES = ['zebra', 'apple', 'zebra', 'mango'];

const by = (task: object, cluster: string | number = 'source_id') => ({
  ...task,
  columns: { cluster },
});
const unitsOf = async (task: object, gold: string, name = 'gold.tsv') => {
  const { testSet } = await taskOf(task, gold, name);
  return Array.from(testSet.units(testSet.manifest.tasks[0]));
};
const refusal = (task: object, gold: string, name = 'gold.tsv') =>
  problemsOf(() => taskOf(task, gold, name));
const rowsOf = (column: string, values: unknown[], sources: unknown[] = SOURCES) =>
  values.map((value, at) => ({ id: `e${at}`, [column]: value, source_id: sources[at] }));
const table = (rows: object[], separator = '\t', end = '\n') =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((row) => row.join(separator) + end)
    .join('');
const jsonLines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');

const LABELS = ['neutral', 'entailment', 'neutral', 'contradiction'];
const SENTENCES = ['A cat sits.', 'A dog runs.', 'Birds sing.', 'It rains.'];

describe.each([
  ['classification', CLASSES, 'label', LABELS],
  ['regression', NUMBERS, 'label', [1, 2, 3, 5]],
  ['generation', TEXTS, 'reference', SENTENCES],
  ['extractive-qa', ANSWERS, 'answer', SENTENCES],
  ['language-modelling', DOCUMENTS, 'text', SENTENCES],
  ['sequence-labelling', TAGS, 'tags', ['B-PER O', 'O O', 'O B-LOC', 'O O O']],
])('clusters of %s', (_, task, column, values) => {
  const rows = rowsOf(column, values);

  it('come from a name or a position, in a table or JSON', async () => {
    expect(await unitsOf(by(task), table(rows))).toEqual([2, 0, 2, 1]);
    expect(await unitsOf(by(task, 2), table(rows))).toEqual([2, 0, 2, 1]);
    expect(await unitsOf(by(task), jsonLines(rows), 'gold.jsonl')).toEqual([2, 0, 2, 1]);
  });

  it('add their ids to the stored test set, and change nothing else', async () => {
    const plain = await taskOf(task, table(rows), 'gold.tsv');
    const clustered = await taskOf(by(task), table(rows), 'gold.tsv');
    const { clusters, ...rest } = JSON.parse(String(clustered.bytes));
    expect(clusters).toEqual([{ ids: ['apple', 'mango', 'zebra'], of: [2, 0, 2, 1] }]);
    expect(JSON.stringify(rest)).toBe(String(plain.bytes));
    expect(clustered.warnings).toEqual([]);
  });

  it.each([
    ['missing-column', 'story', SOURCES, undefined],
    ['missing-column', 3, SOURCES, undefined],
    ['ambiguous-column', 1, SOURCES, undefined],
    ['missing-cluster', 'source_id', ['zebra', 'apple', ' ', 'mango'], 4],
    ['missing-cluster', 'source_id', ['zebra', '#N/A', 'apple', 'mango'], 3],
    ['one-cluster', 'source_id', ['zebra', 'zebra', 'zebra', 'zebra'], undefined],
  ])('give %s for the column %s', async (code, cluster, sources, line) => {
    const problems = await refusal(by(task, cluster), table(rowsOf(column, values, sources)));
    expect(problems).toEqual([problem(code, line, 'columns.cluster')]);
    expect(JSON.stringify(problems)).not.toContain('zebra');
  });
});

describe('clusters', () => {
  it('are the same however the file was saved or ordered', async () => {
    const stored = async (gold: string, name: string) =>
      JSON.parse(String((await taskOf(by(CLASSES), gold, name)).bytes)).clusters;
    const clean = rowsOf('label', LABELS, [7, 'é', 7, 'a b']);
    const resaved = rowsOf('label', LABELS, ['7.0', 'e\u0301', ' \uff17', 'a\u00a0b']).reverse();
    expect(await stored('\ufeff' + table(resaved, ';', '\r\n'), 'gold.csv')).toEqual(
      await stored(jsonLines(clean), 'gold.jsonl'),
    );
  });

  it('leave out the rows that are not scored', async () => {
    const gold = table(rowsOf('label', LABELS.with(2, '-')));
    expect(await unitsOf({ ...by(CLASSES), ignoreLabels: ['-'] }, gold)).toEqual([2, 0, -1, 1]);
  });

  it.each([
    [TEXTS, 'One.\nTwo.\n'],
    [TAGS, 'B-PER O\nO O O\n'],
    [DOCUMENTS, 'One\nTwo\n'],
  ])('are refused for a file without columns: %j', async (task, gold) => {
    for (const cluster of [0, 'source']) {
      const problems = await refusal(by(task, cluster), gold, 'gold.txt');
      expect(problems).toEqual([problem(expect.stringMatching(/-column$/), undefined, '`columns')]);
    }
  });

  it('are refused for a type without columns', async () => {
    const task = by({ type: 'retrieval', metrics: ['map'] });
    expect(codes(await refusal(task, 'q1 0 d1 1\n'))).toEqual(['unknown-key']);
  });

  it('must agree between reference files', async () => {
    const tasks = [{ name: 'T', gold: ['a.tsv', 'b.tsv'], ...by(TEXTS) }];
    const gold = {
      'a.tsv': table(rowsOf('reference', SENTENCES)),
      'b.tsv': table(rowsOf('reference', SENTENCES, SOURCES.toReversed())),
    };
    expect(await problemsOf(() => benchmarkOf({ tasks }, gold))).toEqual([
      problem('unaligned-references', undefined, 'clusters'),
    ]);
  });

  it('group word pairs', async () => {
    const rows = SOURCES.map((source_id, score) => ({
      word1: 'cat',
      word2: 'dog' + 'abcd'[score],
      score,
      source_id,
    }));
    expect(await unitsOf(by(PAIRS), table(rows))).toEqual([2, 0, 2, 1]);
  });

  it("are any field of SQuAD's layout, and by default its articles", async () => {
    const paragraph = (context: string, ...ids: string[]) => ({
      context,
      qas: ids.map((id) => ({ id, answers: [{ text: context }] })),
    });
    const gold = JSON.stringify({
      data: [
        { title: 'A', paragraphs: [paragraph('p', 'q1', 'q2'), paragraph('q', 'q3')] },
        { title: 'B', paragraphs: [paragraph('r', 'q4')] },
      ],
    });
    expect(await unitsOf(ANSWERS, gold, 'gold.json')).toEqual([0, 0, 0, 1]);
    expect(await unitsOf(by(ANSWERS, 'context'), gold, 'gold.json')).toEqual([0, 0, 1, 2]);
    expect(await unitsOf(by(ANSWERS, 'id'), gold, 'gold.json')).toEqual([0, 1, 2, 3]);
    for (const cluster of [0, 'story']) {
      expect(codes(await refusal(by(ANSWERS, cluster), gold, 'gold.json'))).toEqual([
        'missing-column',
      ]);
    }
  });

  it("are CoNLL's documents, if there are several, or else a column's", async () => {
    const start = '-DOCSTART- -X- O\n\n';
    const sentence = (source: string) => `Ada ${source} B-PER\nsang ${source} O\n\n`;
    const [x, y] = [sentence('x'), sentence('y')];
    const conll = (task: object, ...parts: string[]) => unitsOf(task, parts.join(''), 'gold.txt');
    expect(await conll(TAGS, start, x, y, start, x)).toEqual([0, 0, 1]);
    expect(await conll(TAGS, x, y, start, start, x)).toEqual([0, 0, 1]);
    expect(await conll(TAGS, start, x, y, x)).toEqual([0, 1, 2]);
    expect(await conll(by(TAGS, 1), start, x, y, start, x)).toEqual([0, 1, 0]);
  });
});
