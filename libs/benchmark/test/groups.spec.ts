import { leaveOut, evaluateSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import {
  benchmarkOf,
  bundleOf,
  codes,
  NUMBERS,
  oneTask,
  problemsOf,
  publicRows,
  randomOf,
  SPLIT_KEY,
  tsv,
} from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';
import { NESTED_ANSWERS, passages } from './samples/nested.js';

const GOLD = [
  [
    [1, 0],
    [0, 1, 1],
  ],
  [[1, 0]],
];
const RUN = [
  [
    [1, 0],
    [0, 1, 0],
  ],
  [[1, 1]],
];
const SCORE = (100 * (6 / 8 + 1 / 3)) / 2;
const quiz = (gold = jsonLines(passages(GOLD)), keys = {}) =>
  oneTask({ ...NESTED_ANSWERS, ...keys }, gold);
const quoted = (value: unknown) => `"${JSON.stringify(value).replaceAll('"', '""')}"`;
const asCsv = (rows: { idx: number; passage: object }[]) =>
  `idx,passage\n${rows.map(({ idx, passage }) => `${idx},${quoted(passage)}\n`).join('')}`;

describe('nested rows', () => {
  it.each([
    ['in another order', jsonLines(passages(RUN).toReversed())],
    ['in a JSON array', JSON.stringify(passages(RUN), null, 2)],
    [
      'in one object',
      JSON.stringify({ idx: 0, passage: { text: '', ...passages([RUN.flat()])[0].passage } }),
    ],
    ['in the cells of a CSV', asCsv(passages(RUN))],
    ['flat', tsv(RUN.flat(2))],
    [
      'flat, beside the text of a passage',
      tsv(
        RUN.flat(2).map((one) => `${one}\t[Ed.] Text`),
        'label\tpassage',
      ),
    ],
  ])('are scored %s', async (_, file) => {
    const { problems, warnings, result } = await (await quiz()).send(file);
    expect([problems, warnings]).toEqual([[], []]);
    expect(result!.score.median).toBeCloseTo(SCORE, 9);
  });

  it('are read from `prediction`, not from a copy of the gold beside it', async () => {
    const predicted = RUN.flat(2);
    const file = passages(GOLD, (label) => ({ label, prediction: predicted.shift() }));
    const { result } = await (await quiz()).send(jsonLines(file));
    expect(result!.score.median).toBeCloseTo(SCORE, 9);
  });

  it('may hold probabilities, whose classes the groups are judged by', async () => {
    const { send } = await quiz(undefined, { report: ['roc-auc'], positive: 1 });
    const file = passages(RUN, (label) => ({ probability: label ? 0.9 : 0.2 }));
    const { problems, result } = await send(jsonLines(file));
    expect(problems).toEqual([]);
    expect(result!.score.median).toBeCloseTo(SCORE, 9);
    // With two values, the area is the mean of the classes' recalls.
    expect(result!.tasks.T.metrics['roc-auc'].median).toBeCloseTo(50 * (3 / 4 + 2 / 3), 9);
  });

  it.each(['predictions', 'model_output'])(
    'give a doubt if the gold is left and a question has `%s`',
    async (key) => {
      const file = passages(GOLD);
      const predicted = RUN.flat();
      for (const one of file.flatMap(({ passage }) => passage.questions)) {
        Object.assign(one, { [key]: predicted.shift() });
      }
      const { warnings } = await (await quiz()).send(jsonLines(file));
      expect(codes(warnings)).toEqual(['column-assumed']);
    },
  );

  it("take no label from the row before, and name the passage's line", async () => {
    const file = passages([
      [
        [1, 0],
        [0, 1, 0],
      ],
      [[1, undefined]],
    ]);
    const { problems } = await (await quiz()).send(jsonLines(file));
    expect(problems).toMatchObject([{ code: 'empty-value', line: 2 }]);
  });

  it.each([
    ['missing-ids', passages([RUN[0]])],
    [
      'bad-layout',
      [...passages([RUN[0]]), { idx: 1, passage: { questions: [{ answers: [1, 1] }] } }],
    ],
    ['bad-layout', [...passages([RUN[0]]), { idx: 1 }]],
  ])('are refused with %s', async (code, rows) => {
    expect(codes((await (await quiz()).send(jsonLines(rows))).problems)).toEqual([code]);
  });

  it('do not lose a malformed line of the gold', async () => {
    const gold = `${asCsv(passages(GOLD))}2,a,b\n`;
    expect(await problemsOf(() => quiz(gold))).toMatchObject([{ code: 'ragged-row', line: 4 }]);
  });
});

describe('groups', () => {
  const PAIRS = {
    type: 'classification',
    labels: [0, 1],
    columns: { group: 'pair' },
    metrics: ['group-agreement'],
    report: ['group-accuracy'],
  };
  const table = (...rows: string[]) => `id,label,pair,kind\n${rows.join('\n')}\n`;
  /** The pairs' rows are apart, and the ids out of order. */
  const gold = table('f,1,p,x', 'e,0,q,x', 'd,1,r,y', 'c,1,p,x', 'b,0,q,x', 'a,1,r,z');
  const run = 'id,prediction\na,0\nb,1\nc,1\nd,0\ne,0\nf,1\n';
  const valuesOf = ({ result }: any) =>
    Object.values<any>(result.tasks.T.metrics).map(({ median }) => Math.round(median));

  it('are judged whole, with predictions by id or in the order of the gold', async () => {
    const { send } = await oneTask(PAIRS, gold);
    expect(valuesOf(await send(run))).toEqual([67, 33]);
    expect(valuesOf(await send('1\n0\n0\n1\n1\n0\n'))).toEqual([67, 33]);
  });

  it('have their rows in a slice, where a lone row cannot agree', async () => {
    const { send } = await oneTask({ ...PAIRS, columns: { group: 'pair', slices: 'kind' } }, gold);
    expect((await send(run)).result!.tasks.T.slices!.kind).toMatchObject({
      x: { examples: 4, score: { median: 50 } },
      y: { examples: 1, score: null },
    });
  });

  it('do without a row that is left out', async () => {
    const { testSet, track } = await oneTask(PAIRS, gold);
    const rest = leaveOut(testSet, [{ task: 'T', id: 'b' }]);
    const outcome = await evaluateSubmission(
      rest,
      track,
      [bundleOf({ 'T.csv': run })],
      DEFAULT_LIMITS,
    );
    expect(valuesOf(outcome)).toEqual([100, 67]);
  });

  it('give a public score that owes nothing to private labels', async () => {
    const bits = (seed: string) => randomOf(seed, 240).map(Math.round);
    const [labels, predicted] = [bits('gold'), bits('run')];
    const sealed = (own: number[]) =>
      benchmarkOf(
        {
          feedback: 'sealed',
          tasks: [
            { name: 'T', gold: 'g', ...PAIRS, metrics: ['f1', 'group-accuracy'], report: [] },
          ],
        },
        {
          g: tsv(
            own.map((label, row) => `${label}\t${row >> 1}`),
            'label\tpair',
          ),
        },
        { splitKey: SPLIT_KEY },
      );
    const first = await sealed(labels);
    const isPublic = publicRows(first.testSet);
    expect(isPublic.filter((side, row) => side !== isPublic[row ^ 1])).toEqual([]);
    const second = await sealed(labels.map((label, row) => (isPublic[row] ? label : 1 - label)));
    const [one, other] = await Promise.all(
      [first, second].map(({ submit, track }) =>
        submit({ 'T.tsv': tsv(predicted) }, track, { bases: ['public'] }),
      ),
    );
    expect([other.result, other.findings]).toEqual([one.result, one.findings]);
    const pairs = [...labels.keys()].filter((row) => row % 2 === 0 && isPublic[row]);
    const right = pairs.filter((row) => [row, row + 1].every((at) => labels[at] === predicted[at]));
    expect(one.result!.tasks.T.metrics['group-accuracy'].median).toBeCloseTo(
      (100 * right.length) / pairs.length,
      9,
    );
  });

  it('do not hide constant predictions behind a perfect agreement', async () => {
    const outcome = await (await oneTask(PAIRS, gold)).send('1\n'.repeat(6));
    expect(valuesOf(outcome)).toEqual([100, 67]);
    expect(codes(outcome.findings)).toContain('constant-predictions');
  });

  it.each([
    ['missing-key', { columns: {} }, gold],
    ['unknown-key', { ...NUMBERS, labels: undefined, report: [] }, gold],
    ['missing-column', { columns: { group: 'nothing' } }, gold],
    ['ambiguous-column', { columns: { group: 'label' } }, gold],
    ['missing-group', {}, gold.replace('q,x', ',x')],
    ['bad-group', { columns: { group: 'pair', cluster: 'kind' } }, gold],
    [
      'bad-group',
      { columns: { group: 'pair', split: 'kind' } },
      gold.replace(/,[xy]/g, ',public').replace(',z', ',private'),
    ],
    [
      'bad-value',
      { columns: { group: 'pair', slices: { column: 'kind', any: true } }, averageOver: 'kind' },
      gold,
    ],
  ])('are refused with %s', async (code, keys, file) => {
    expect(codes(await problemsOf(() => oneTask({ ...PAIRS, ...keys }, file)))).toEqual([code]);
  });

  it('are not merged where each passage counts its questions from 0', async () => {
    const rows = passages(GOLD);
    rows[1].passage.questions[0].idx = 0;
    const problems = await problemsOf(() =>
      quiz(jsonLines(rows), { columns: { group: 'questions.idx' } }),
    );
    expect(codes(problems)).toEqual(['bad-group']);
  });
});
