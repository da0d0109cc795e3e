import { benchmarkOf, BUILT_IN_TYPES, randomOf } from '../harness.js';
import { treebank } from '../samples/dependency-parsing.js';

const SIZE = 60;
const RUNS = ['1', '2', '3'];

/** An example. `draw` gives the same numbers whichever other examples are in the file. */
interface Row {
  id: string;
  slices: { genre: string | null; tags: string[] };
  draw: (purpose: string, length: number) => number[];
}

const pick = <Item>(items: Item[], share: number) => items[Math.floor(share * items.length)];
const lines = (items: object[]) => items.map((item) => `${JSON.stringify(item)}\n`).join('');
const table =
  (fields: (row: Row) => object) =>
  (rows: Row[]): string =>
    lines(rows.map((row) => ({ id: row.id, ...fields(row), ...row.slices })));
const predictions = (fields: (row: Row, run: string) => object) => (rows: Row[], run: string) =>
  lines(rows.map((row) => ({ id: row.id, ...fields(row, run) })));

/** Mostly the gold's numbers, so that a run is right more often than by chance. */
const near = (row: Row, run: string, length: number) => {
  const [gold, own, copies] = ['gold', run, `copies ${run}`].map((one) => row.draw(one, length));
  return gold.map((share, at) => (copies[at] < 0.7 ? share : own[at]));
};
const LABELS = [...'abcdefghijkl'];
const words = (shares: number[]) => shares.map((share) => pick(LABELS, share) + 'x').join(' ');
// The rare `per` makes the spelling of types differ between a slice and the whole.
const tags = (shares: number[]) =>
  shares.map((share) => (share < 0.01 ? 'B-per' : pick(['O', 'B-PER', 'B-LOC', 'I-LOC'], share)));
const lengthOf = ({ draw }: Row) => pick([2, 5, 9], draw('length', 1)[0]);
const documents = (shares: number[]) => [...new Set(shares.map((share) => pick(LABELS, share)))];
const parsed = (shares: number[]) =>
  treebank([
    shares.map(
      (share, at) => `w ${words([share])} ${at && Math.ceil(share * at)} ${words([share])}`,
    ),
  ]);

const TYPES: Record<string, any> = {
  classification: {
    task: { labels: LABELS, ignoreLabels: ['-'], metrics: ['macro-f1', 'mcc', 'accuracy'] },
    gold: table(({ draw }) => ({ label: pick([...LABELS, '-'], draw('gold', 1)[0]) })),
    run: predictions((row, run) => ({ prediction: pick(LABELS, near(row, run, 1)[0]) })),
  },
  'multi-label': {
    task: { labels: LABELS, metrics: ['micro-f1', 'macro-f1', 'jaccard'] },
    gold: table(({ draw }) => ({ labels: documents(draw('gold', 3)) })),
    run: predictions((row, run) => ({ prediction: documents(near(row, run, 3)) })),
  },
  'dependency-parsing': {
    task: { metrics: ['las', 'upos'] },
    extension: 'conllu',
    gold: (rows: Row[]) =>
      rows
        .map((row) => {
          const { genre, tags } = row.slices;
          const comments = `# genre = ${genre ?? ''}\n# tags = ${JSON.stringify(tags)}\n`;
          return comments + parsed(row.draw('gold', lengthOf(row)));
        })
        .join(''),
    run: (rows: Row[], run: string) =>
      rows.map((row) => parsed(near(row, run, lengthOf(row)))).join(''),
  },
  regression: {
    task: { metrics: ['spearman', 'pearson', 'kendall', 'r2'] },
    gold: table(({ draw }) => ({ label: Math.round(20 * draw('gold', 1)[0]) })),
    run: predictions((row, run) => ({ prediction: near(row, run, 1)[0] })),
  },
  generation: {
    task: { metrics: ['bleu', 'chrf'] },
    gold: table(({ draw }) => ({ reference: words(draw('gold', 9)) })),
    run: predictions((row, run) => ({ prediction: words(near(row, run, 8)) })),
  },
  'extractive-qa': {
    task: { metrics: ['exact-match', 'token-f1'] },
    // An article for each question, with one key on either.
    gold: (rows: Row[]) =>
      JSON.stringify({
        data: rows.map(({ id, slices, draw }) => {
          const answers = draw('empty', 1)[0] < 0.2 ? [] : [{ text: words(draw('gold', 2)) }];
          const qas = [{ id, question: 'Which?', answers, tags: slices.tags }];
          return { title: id, genre: slices.genre, paragraphs: [{ context: id, qas }] };
        }),
      }),
    run: predictions((row, run) => ({
      prediction_text: words(near(row, run, 2)),
      no_answer_probability: row.draw(`odds ${run}`, 1)[0],
      no_answer_threshold: 0.8,
    })),
  },
  'multiple-choice': {
    task: { metrics: ['accuracy'] },
    gold: table(({ draw }) => ({ answer: pick(LABELS, draw('gold', 1)[0]) })),
    run: predictions((row, run) => ({ prediction: pick(LABELS, near(row, run, 1)[0]) })),
  },
  'short-answer': {
    task: { metrics: ['exact-match', 'token-f1'] },
    gold: table(({ draw }) => ({ answer: words(draw('gold', 2)) })),
    run: predictions((row, run) => ({ prediction: words(near(row, run, 2)) })),
  },
  'sequence-labelling': {
    task: { metrics: [{ id: 'entity-f1', average: 'macro' }] },
    gold: table(({ draw }) => ({ tags_of_words: tags(draw('gold', 6)) })),
    columns: { label: 'tags_of_words' },
    run: predictions((row, run) => ({
      prediction: tags(near(row, run, 6)).map((tag, at) => (at ? tag : tag.replace('PER', 'per'))),
    })),
  },
  retrieval: {
    task: { metrics: ['ndcg@10', 'map'] },
    gold: (rows: Row[]) =>
      lines(
        rows.flatMap(({ id, slices, draw }) =>
          documents(draw('gold', 3)).map((docno, at) => ({
            qid: id,
            docno,
            rel: at + 1,
            ...slices,
          })),
        ),
      ),
    run: (rows: Row[], run: string) =>
      lines(
        rows.flatMap((row) =>
          documents(near(row, run, 5)).map((docno, at) => ({ qid: row.id, docno, score: -at })),
        ),
      ),
  },
  'language-modelling': {
    task: { metrics: ['word-perplexity'] },
    gold: table((row) => ({ text: words(row.draw('gold', lengthOf(row))) })),
    run: predictions((row, run) => ({ logprob: -lengthOf(row) * (3 + near(row, run, 1)[0]) })),
  },
  'word-similarity': {
    task: { metrics: ['spearman'] },
    gold: (rows: Row[]) =>
      lines(
        rows.map(({ id, slices, draw }) => ({
          word1: id,
          word2: 'x',
          score: draw('gold', 1)[0],
          ...slices,
        })),
      ),
    run: (rows: Row[], run: string) =>
      lines(rows.map((row) => ({ word1: row.id, word2: 'x', prediction: near(row, run, 1)[0] }))),
  },
  'word-analogy': {
    task: { metrics: ['accuracy'] },
    slices: [{ column: 'section', name: 'genre' }],
    gold: (rows: Row[]) =>
      rows
        .map(
          ({ id, slices, draw }) =>
            `: ${slices.genre ?? 'N/A'}\n${id} b c ${words(draw('gold', 1))}\n`,
        )
        .join(''),
    run: (rows: Row[], run: string) =>
      lines(rows.map((row, index) => ({ index, prediction: words(near(row, run, 1)) }))),
  },
};

/** The ids are in no order, so the manifest's differs from the file's. */
function rowsOf(seed: number): Row[] {
  return randomOf(seed, SIZE).map((share, at) => {
    const draw = (purpose: string, length: number) => randomOf(`${seed} ${at} ${purpose}`, length);
    const genre = pick(['news', 'fiction', '__proto__', null], draw('genre', 1)[0]);
    const tags = ['a/b', 'constructor'].filter((_, tag) => draw('tags', 2)[tag] < 0.4);
    return { id: `q${Math.floor(1000 * share)}x${at}`, slices: { genre, tags }, draw };
  });
}

async function score(name: string, rows: Row[], slices?: unknown[], keys = {}) {
  const { task, columns, gold, run, extension = 'jsonl' } = TYPES[name];
  const file = `gold.${extension}`;
  const own = { name: 'T', type: name, gold: file, ...task, ...keys };
  if (columns || slices) own.columns = { ...columns, slices };
  const { submit } = await benchmarkOf({ seeds: 3, tasks: [own] }, { [file]: gold(rows) });
  const files = RUNS.map((seed) => [`seed${seed}/T.${extension}`, run(rows, seed)]);
  const outcome = await submit(Object.fromEntries(files));
  expect(outcome.problems).toEqual([]);
  return outcome.result!.tasks.T;
}

const membersOf = (rows: Row[], column: string, value: string) =>
  rows.filter(({ slices }) => [slices[column as 'tags']].flat().includes(value));

it('covers every built-in type', () => {
  expect(Object.keys(TYPES).sort()).toEqual(BUILT_IN_TYPES.toSorted());
});

describe.each(Object.keys(TYPES))('%s', (name) => {
  const columns = TYPES[name].slices ?? ['genre', 'tags'];

  it.each([1, 2])('scores each slice as its rows alone (seed %i)', async (seed) => {
    const rows = rowsOf(seed);
    const { slices, ...rest } = await score(name, rows, columns);
    expect(rest).toEqual(await score(name, rows));
    expect(Object.keys(slices!.genre)).toEqual(['__proto__', 'fiction', 'news']);
    expect(Object.keys(slices!)).toHaveLength(columns.length);

    for (const [column, values] of Object.entries(slices!)) {
      for (const [value, { score: own, examples }] of Object.entries(values)) {
        const members = membersOf(rows, column, value);
        const alone = (await score(name, members)).score;
        for (const run of RUNS.keys()) expect(own!.seeds[run]).toBeCloseTo(alone.seeds[run], 9);
        expect(own!.median).toBeCloseTo(alone.median, 9);
        expect(own!.mean).toBeCloseTo(alone.mean, 9);
        // The resamples are others, so the widths agree only roughly.
        const ratio =
          (own!.interval[1] - own!.interval[0]) / (alone.interval[1] - alone.interval[0]);
        expect(Math.abs(Math.log(ratio))).toBeLessThan(0.25);
        const isIgnored = ({ draw }: Row) =>
          name === 'classification' && draw('gold', 1)[0] >= 12 / 13;
        expect(examples).toBe(members.filter((row) => !isIgnored(row)).length);
      }
    }
  });

  it('averages over the slices of a column', async () => {
    const rows = rowsOf(3);
    const { score: own, metrics } = await score(name, rows, columns, { averageOver: 'genre' });
    const alone = await Promise.all(
      ['news', 'fiction', '__proto__'].map((value) => score(name, membersOf(rows, 'genre', value))),
    );
    const meanOf = (values: any[]) => (values[0] + values[1] + values[2]) / 3;
    for (const run of RUNS.keys()) {
      expect(own.seeds[run]).toBeCloseTo(meanOf(alone.map((one) => one.score.seeds[run])), 9);
      for (const [id, { seeds, signature }] of Object.entries(metrics)) {
        expect(seeds[run]).toBeCloseTo(meanOf(alone.map((one) => one.metrics[id].seeds[run])), 9);
        expect(signature).toBe(`${alone[0].metrics[id].signature}|averageOver:genre`);
      }
    }
  });
});
