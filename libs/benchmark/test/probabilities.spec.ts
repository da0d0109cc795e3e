import { parseDefinition, sampleSubmission, validateSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import {
  benchmarkOf,
  codes,
  cycle,
  NLI,
  oneTask,
  problemsOf,
  randomOf,
  sourceOf,
  tsv,
  yamlOf,
} from './harness.js';

const PETS = { type: 'classification', labels: ['cat', 'dog', 'owl'], metrics: ['log-loss'] };
const PET_GOLD = tsv(['cat', 'dog', 'owl', 'dog'], 'label');
const ROWS = [
  [0.5, 0.25, 0.25],
  [0.125, 0.5, 0.375],
  [0.125, 0.625, 0.25],
  [0.375, 0.125, 0.5],
];
/** The gold has the probabilities 1/2, 1/2, 1/4 and 1/8. */
const PET_LOSS = (7 / 4) * Math.LN2;

const SPAM = {
  type: 'classification',
  labels: ['spam', 'ham'],
  positive: 'spam',
  metrics: ['brier'],
};
const SPAM_GOLD = tsv(['ham', 'ham', 'spam', 'spam'], 'label');
const P = [0.1, 0.4, 0.35, 0.8];
const SPAM_BRIER = 0.158125;

const lines = <Row>(header: string, rows: Row[], line: (row: Row, at: number) => unknown) =>
  `${[...(header ? [header] : []), ...rows.map(line)].join('\n')}\n`;
const jsonl = <Row>(rows: Row[], of: (row: Row, at: number) => unknown) =>
  lines('', rows, (row, at) => JSON.stringify(of(row, at)));
const byName = ([cat, dog, owl]: number[]) => ({ owl, cat, dog });

function npy(rows: number[][]) {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${rows.length}, ${rows[0].length}), }\n`;
  const start = Buffer.from(
    `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`,
    'latin1',
  );
  return Buffer.concat([start, Buffer.from(Float32Array.from(rows.flat()).buffer)]);
}

async function outcome(task: object, gold: string, file: string | Buffer) {
  const { result, problems, warnings, findings } = await (await oneTask(task, gold)).send(file);
  return { score: result?.score.median, problems, warnings: codes(warnings), findings, result };
}

describe('a column of probabilities for each label', () => {
  const ASSUMED = ['label-order-assumed'];

  it.each<[string, string | Buffer, string[]?]>([
    ['in any order and case', lines('OWL,id,Cat,dog', ROWS, ([c, d, o], at) => [o, at, c, d])],
    [
      'with ids in another order',
      lines('id,cat,dog,owl', ROWS, (_, at) => [3 - at, ...ROWS[3 - at]]),
    ],
    ['with no ids', lines('cat,dog,owl', ROWS, String)],
    [
      'beside the chosen label',
      lines('id,prediction,p_cat,p_dog,p_owl', ROWS, (row, at) => [at, 'cat', ...row]),
    ],
    [
      'beside logits',
      lines('id,logit_cat,logit_dog,logit_owl,prob_cat,prob_dog,prob_owl', ROWS, (row, at) => [
        at,
        ...row.map(Math.log),
        ...row,
      ]),
    ],
    [
      'with decimal commas',
      lines('id;cat;dog;owl', ROWS, (row, at) => [at, ...row].join(';').replaceAll('.', ',')),
    ],
    ['as keys of JSON rows', jsonl(ROWS, (row, id) => ({ id, ...byName(row) }))],
    ['as an object in a field', jsonl(ROWS, (row, id) => ({ id, probabilities: byName(row) }))],
    ['as an object for each id', JSON.stringify({ ...ROWS.map(byName) })],
    [
      'as labels with scores',
      jsonl(ROWS, (row, id) => ({
        id,
        prediction: Object.entries(byName(row)).map(([label, score]) => ({ label, score })),
      })),
    ],
    [
      'as a list in a field',
      jsonl(ROWS, (probs, id) => ({ id, prediction: 'cat', probs })),
      ASSUMED,
    ],
    ['as a list for each id', JSON.stringify({ ...ROWS }), ASSUMED],
    ['as lists', JSON.stringify(ROWS), ASSUMED],
    ['as a matrix of NumPy', npy(ROWS), ASSUMED],
    [
      'between spaces',
      lines('', ROWS, (row) => row.map((p) => p.toExponential(8)).join(' ')),
      ASSUMED,
    ],
    ['after ids, with no header', lines('', ROWS, (_, at) => [3 - at, ...ROWS[3 - at]]), ASSUMED],
    ["under pandas' numbers", lines(',0,1,2', ROWS, (row, at) => [at, ...row]), ASSUMED],
    ['under numbers alone', lines('0,1,2', ROWS, String), ASSUMED],
    [
      'under LABEL_0',
      lines('id,LABEL_0,LABEL_1,LABEL_2', ROWS, (row, at) => [at, ...row]),
      ASSUMED,
    ],
  ])('is read %s', async (_, file, warnings = []) => {
    expect(await outcome(PETS, PET_GOLD, file)).toMatchObject({
      problems: [],
      score: expect.closeTo(PET_LOSS, 12),
      warnings,
    });
  });

  it.each([
    ['missing-column', '"owl"', lines('id,cat,dog', ROWS, ([c, d], at) => [at, c, d])],
    ['missing-column', '5 columns', lines('', ROWS, (row) => [...row, 0, 0])],
    ['missing-column', 'more than two', tsv(P)],
    [
      'ambiguous-column',
      'Several',
      lines('id,cat,Cat,dog,owl', ROWS, (row, at) => [at, 0.1, ...row]),
    ],
    ['hard-labels', 'need probabilities', tsv(['cat', 'dog', 'dog', 'owl'])],
    ['hard-labels', 'need probabilities', 'cat\ndog\ndog\nowl\n'],
    [
      'not-probabilities',
      'softmax',
      lines('cat,dog,owl', ROWS, (row) => row.map((p) => 2 + Math.log(p))),
    ],
    ['not-probabilities', '`exp`', lines('cat,dog,owl', ROWS, (row) => row.map(Math.log))],
    ['not-probabilities', 'by 100', lines('cat,dog,owl', ROWS, (row) => row.map((p) => 100 * p))],
    ['sum-not-one', 'as much as 1.5', lines('cat,dog,owl', ROWS, (row) => row.map((p) => 1.5 * p))],
    [
      'sum-not-one',
      'as much as 1.015',
      lines('cat,dog,owl', ROWS, (row) => row.map((p) => 1.015 * p)),
    ],
    [
      'wrong-labels',
      '3 labels',
      jsonl(ROWS, (row, id) => ({ id, probs: row.slice(id === 2 ? 1 : 0) })),
    ],
    ['not-a-number', 'nan', lines('cat,dog,owl', ROWS, (row, at) => (at ? row : ['nan', 0, 1]))],
    ['wrong-row-count', '3 rows', lines('cat,dog,owl', ROWS.slice(1), String)],
  ])('is refused with %s, saying %s', async (code, words, file) => {
    const { problems } = await outcome(PETS, PET_GOLD, file);
    expect(problems).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });

  it('needs names where toolkits order the labels differently, unless the task numbers them', async () => {
    const [task, gold] = [
      { ...PETS, labels: NLI },
      tsv(
        [0, 1, 2, 1].map((at) => NLI[at]),
        'label',
      ),
    ];
    expect(codes((await outcome(task, gold, npy(ROWS))).problems)).toEqual([
      'unnamed-probabilities',
    ]);
    const loss = expect.closeTo(PET_LOSS, 12);
    const same = { ...task, labelAliases: { ...NLI } };
    expect(await outcome(same, gold, npy(ROWS))).toMatchObject({ score: loss, warnings: [] });
    const rotated = { ...task, labelAliases: { 0: NLI[2], 1: NLI[0], 2: NLI[1] } };
    const file = npy(ROWS.map(([e, n, c]) => [c, e, n]));
    expect(await outcome(rotated, gold, file)).toMatchObject({ score: loss, warnings: ASSUMED });
  });

  it('does not take ids for the scores of a label that has no column', async () => {
    const file = lines('', ROWS, ([cat, dog], at) => [at, cat, dog]);
    const { problems } = await outcome({ ...PETS, metrics: ['top-k'] }, PET_GOLD, file);
    expect(codes(problems)).toEqual(['missing-column']);
  });

  it("does not take pandas' numbers for labels that count from 1", async () => {
    const file = lines(',0,1,2', ROWS, (row, at) => [at, ...row]);
    const { score } = await outcome(
      { ...PETS, labels: [1, 2, 3] },
      tsv([1, 2, 3, 2], 'label'),
      file,
    );
    expect(score).toBeCloseTo(PET_LOSS, 12);
  });

  it('gives metrics of classes the most likely label, and ranks logits within a row', async () => {
    const task = { ...PETS, metrics: ['accuracy'], report: ['top-k'] };
    const logits = lines('cat,dog,owl', ROWS, (row) => row.map(Math.log));
    const { result, warnings } = await outcome(task, PET_GOLD, logits);
    expect(result!.tasks.T.metrics).toMatchObject({
      accuracy: { median: 50 },
      'top-k': { median: 75 },
    });
    expect(warnings).toEqual(['not-probabilities']);
  });
});

describe('one probability, of the positive label', () => {
  it.each([
    ['as the prediction', tsv(P)],
    ['on bare lines', lines('', P, String)],
    ['after ids', lines('', P, (_, at) => [3 - at, P[3 - at]])],
    [
      'beside the chosen label',
      lines('id,prediction,probability', P, (p, at) => [at, p > 0.5 ? 'spam' : 'ham', p]),
    ],
    ['as a score', lines('id,label,score', P, (p, at) => [at, p > 0.5 ? 'spam' : 'ham', p])],
    ['under its label', lines('id,prob_spam', P, (p, at) => [at, p])],
    ["under pandas' 0", lines(',0', P, (p, at) => [at, p])],
    ['beside the other', lines('id,ham,spam', P, (p, at) => [at, 1 - p, p])],
  ])('is read %s', async (_, file) => {
    expect(await outcome(SPAM, SPAM_GOLD, file)).toMatchObject({
      problems: [],
      score: expect.closeTo(SPAM_BRIER, 12),
      warnings: [],
    });
  });

  const BITS = { ...SPAM, labels: [0, 1], positive: undefined };
  const BIT_GOLD = tsv([0, 0, 1, 1], 'label');

  it.each([
    ['a header of class numbers', lines('1,0', P, (p) => [p, 1 - p])],
    ['two columns with no header', lines('', P, (p) => [1 - p, p])],
    [
      'a hard prediction beside it',
      lines('id,prediction,score', P, (p, at) => [at, Math.round(p), p]),
    ],
  ])('of the labels 0 and 1 is read with %s', async (_, file) => {
    expect(await outcome(BITS, BIT_GOLD, file)).toMatchObject({
      problems: [],
      score: expect.closeTo(SPAM_BRIER, 12),
      warnings: [],
    });
  });

  it.each([
    [
      'missing-column',
      'named after "ham"',
      SPAM,
      SPAM_GOLD,
      lines('id,prob_ham', P, (p, at) => [at, 1 - p]),
    ],
    ['missing-column', 'no `positive`', { ...SPAM, positive: undefined }, SPAM_GOLD, tsv(P)],
    [
      'ambiguous-column',
      'confidence',
      SPAM,
      SPAM_GOLD,
      lines('label,score', P, (p) => (p > 0.5 ? ['spam', p] : ['ham', 1 - p])),
    ],
    [
      'ambiguous-column',
      'Each of',
      SPAM,
      SPAM_GOLD,
      lines('bert_prob,lstm_prob', P, (p) => [p, p / 2]),
    ],
    ['not-probabilities', 'sigmoid', SPAM, SPAM_GOLD, tsv([-2, -0.4, -0.6, 1.4])],
    ['not-probabilities', 'by 100', SPAM, SPAM_GOLD, tsv([10, 40, 35, 80])],
    ['not-probabilities', 'clip', SPAM, SPAM_GOLD, tsv([0.1, 0.4, 0.35, 1.00001])],
    ['hard-labels', 'predict_proba', { ...BITS, positive: 0 }, BIT_GOLD, tsv([0, 0, 0, 1])],
    [
      'hard-labels',
      'predict_proba',
      { ...BITS, labels: [1, 2], positive: 1, metrics: ['roc-auc'] },
      tsv([1, 1, 2, 2], 'label'),
      tsv([1, 1, 1, 2]),
    ],
  ])('is refused with %s, saying %s', async (code, words, task, gold, file) => {
    const { problems } = await outcome(task, gold, file);
    expect(problems).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });

  it('is not the confidence in a label that the task does not know', async () => {
    const file = jsonl(P, (p) => ({ label: `LABEL_${Math.round(p)}`, score: Math.max(p, 1 - p) }));
    expect(codes((await outcome(BITS, BIT_GOLD, file)).problems)).toEqual(['ambiguous-column']);
  });

  it('is scored with a warning if it is always 0 or 1', async () => {
    expect(await outcome(BITS, BIT_GOLD, tsv([0, 0, 0, 1]))).toMatchObject({
      score: 0.25,
      warnings: ['hard-labels'],
    });
  });

  it('may be any score for an area, and then gives no confusion matrix', async () => {
    const { score, warnings, result } = await outcome(
      { ...SPAM, metrics: ['roc-auc'] },
      SPAM_GOLD,
      tsv([-2, -0.4, -0.6, 1.4]),
    );
    expect([score, warnings, result!.tasks.T.breakdown ?? []]).toEqual([
      75,
      ['not-probabilities'],
      [],
    ]);
  });

  it('chooses the other label at exactly a half', async () => {
    const task = { ...SPAM, metrics: ['accuracy'], report: ['brier'] };
    expect((await outcome(task, SPAM_GOLD, tsv([0.5, 0.5, 0.6, 0.7]))).score).toBe(100);
  });
});

describe('a task of probabilities', () => {
  const noise = randomOf('noise', 300);
  const labels = randomOf('gold', 300).map((value) => Number(value < 0.3));
  const good = labels.map((label, row) => 0.05 + 0.3 * label + 0.6 * noise[row]);
  const task = (metric: unknown) => ({ type: 'classification', labels: [0, 1], metrics: [metric] });
  const ALL = ['roc-auc', 'average-precision', 'log-loss', 'brier', 'ece', 'top-k'];

  it.each(ALL)('by %s finds a flipped probability at chance, and no other', async (metric) => {
    const { send } = await oneTask(task(metric), tsv(labels, 'label'));
    expect(codes((await send(tsv(good))).findings)).not.toContain('no-better-than-chance');
    const { findings } = await send(tsv(good.map((p) => 1 - p)));
    expect(findings).toContainEqual({
      code: 'no-better-than-chance',
      message: expect.stringContaining('1 minus'),
    });
  });

  it('finds constant probabilities, but none in those that are all below a half', async () => {
    const { send } = await oneTask(task('roc-auc'), tsv(labels, 'label'));
    expect((await send(tsv(good.map((p) => p / 2)))).findings).toEqual([]);
    expect(codes((await send(tsv(cycle([0.3], 300)))).findings)).toContain('constant-predictions');
  });

  it.each([...ALL, 'kappa', 'balanced-accuracy'])(
    'by %s scores a slice, and the public part, as their rows alone',
    async (metric) => {
      const own = { ...task(metric), report: [{ id: 'brier', name: 'also' }] };
      const alone = async (isKept: (row: number) => boolean) => {
        const some = <Value>(all: Value[]) => all.filter((_, row) => isKept(row));
        return expect.closeTo(
          (await outcome(own, tsv(some(labels), 'label'), tsv(some(good)))).score!,
          9,
        );
      };
      const gold = tsv(
        labels.map(
          (label, row) =>
            `${label}\t${row % 2 ? 'odd' : 'even'}\t${row < 120 ? 'public' : 'private'}`,
        ),
        'label\tkind\tusage',
      );
      const tasks = [
        { ...own, name: 'T', gold: 'gold.tsv', columns: { slices: ['kind'], split: 'usage' } },
      ];
      const { submit, track } = await benchmarkOf({ tasks }, { 'gold.tsv': gold });
      const { scores } = await submit({ 'T.tsv': tsv(good) }, track, { bases: ['all', 'public'] });
      expect(scores[0].result.tasks.T.slices!.kind.odd.score.median).toEqual(
        await alone((row) => row % 2 === 1),
      );
      expect(scores[1].result.score.median).toEqual(await alone((row) => row < 120));
    },
  );

  it("joins rows without ids in the gold file's order, and leaves out ignored labels", async () => {
    const gold = 'id\tlabel\nz\tham\nq\t-\nb\tham\nm\tspam\na\tspam\n';
    const { score } = await outcome(
      { ...SPAM, ignoreLabels: ['-'] },
      gold,
      lines('', P.toSpliced(1, 0, 0.99), String),
    );
    expect(score).toBeCloseTo(SPAM_BRIER, 12);
  });

  it('tells runs apart by their probabilities, and not by how they were saved', async () => {
    const { send } = await oneTask(SPAM, SPAM_GOLD);
    const files = [tsv(P), JSON.stringify(P), tsv(P.with(0, 0.2))];
    const [first, same, other] = await Promise.all(
      files.map(async (file) => (await send(file)).fingerprints),
    );
    expect(same).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it.each([
    ['roc-auc', 300, undefined],
    ['average-precision', 50, 'few-decide'],
  ])('by %s on %d rows has an interval that is marked %s', async (metric, rows, reason) => {
    const { result } = await outcome(
      task(metric),
      tsv(labels.slice(0, rows), 'label'),
      tsv(good.slice(0, rows)),
    );
    expect(result!.score.intervalUnreliable?.reason).toBe(reason);
  });

  it('marks the interval of a calibration error that is all noise', async () => {
    const drawn = randomOf('drawn', 300).map((value, row) => Number(value < noise[row]));
    const { result } = await outcome(task('ece'), tsv(drawn, 'label'), tsv(noise));
    expect(result!.score.intervalUnreliable?.reason).toBe('size-bias');
  });

  it('says why an area is undefined', async () => {
    const { findings } = await outcome(
      { ...SPAM, metrics: ['roc-auc'] },
      tsv(cycle(['ham'], 4), 'label'),
      tsv(P),
    );
    expect(findings).toContainEqual(
      expect.objectContaining({
        code: 'undefined-metric',
        message: expect.stringContaining('no gold row'),
      }),
    );
  });

  it.each([
    ['two labels', SPAM, SPAM_GOLD],
    ['three labels', PETS, PET_GOLD],
    [
      'labels with odd names',
      { ...PETS, labels: ['id', 'Sci/Tech', 'a, b'] },
      tsv(['id', 'Sci/Tech', 'a, b'], 'label'),
    ],
    [
      'a named format',
      { ...PETS, files: ['out.csv'], predictions: { id: 'key', label: 'p' } },
      PET_GOLD,
    ],
    [
      'a named format of one probability',
      { ...SPAM, files: ['out.csv'], predictions: { id: 0, label: 1, header: false } },
      SPAM_GOLD,
    ],
  ])('has a valid sample for %s', async (_, own, gold) => {
    const { testSet, track } = await oneTask(own, gold);
    const bundles = await openUploads(
      [sourceOf('sample.zip', await sampleSubmission(testSet.manifest))],
      DEFAULT_LIMITS,
    );
    expect(
      await validateSubmission(testSet.manifest, track, bundles, DEFAULT_LIMITS),
    ).toMatchObject({ problems: [], warnings: [] });
  });

  it('signs each metric with what it scored', async () => {
    const signatures = async (own: object, gold: string, file: string) => {
      const { result } = await outcome(
        { ...own, metrics: ['roc-auc', 'average-precision'], report: ['ece'] },
        gold,
        file,
      );
      return Object.values(result!.tasks.T.metrics).map(({ signature }) => signature);
    };
    expect(await signatures(SPAM, SPAM_GOLD, tsv(P))).toEqual([
      'roc-auc|version:1|average:binary|positive:spam',
      'average-precision|version:1|average:binary|positive:spam',
      'ece|version:1|bins:15|of:top',
    ]);
    expect(await signatures(PETS, PET_GOLD, JSON.stringify(ROWS))).toContain(
      'roc-auc|version:1|average:macro',
    );
  });

  it('must name the positive label of average precision', async () => {
    const tasks = [
      { ...SPAM, name: 'T', gold: 'g', positive: undefined, metrics: ['average-precision'] },
    ];
    expect(codes(await problemsOf(() => parseDefinition(yamlOf({ tasks }))))).toEqual([
      'bad-metric-option',
    ]);
  });

  it('warns the organiser of a label that an area cannot score', async () => {
    const { warnings } = await oneTask(
      { ...PETS, metrics: ['roc-auc'] },
      tsv(['cat', 'dog'], 'label'),
    );
    expect(codes(warnings)).toEqual(['absent-label']);
  });

  it.each([
    [[1, 10, 2], 'quadratic', ['unordered-grades']],
    [[1, 10, 2], 'none', []],
    [[1, 2, 10], 'linear', []],
    [[10, 2, 1], 'linear', []],
    [['low', 'mid', 'high'], 'linear', []],
  ])('warns of the order of %j under %s weights: %j', async (labels, weights, expected) => {
    const task = { type: 'classification', labels, metrics: [{ id: 'kappa', weights }] };
    const { warnings } = await oneTask(task, tsv(labels, 'label'));
    expect(codes(warnings)).toEqual(expected);
  });

  it('is the only kind that stores its positive label', async () => {
    const stored = async (metrics: string[]) =>
      (await oneTask({ ...SPAM, metrics }, SPAM_GOLD)).testSet.manifest.tasks[0];
    expect(await stored(['f1', 'kappa'])).not.toHaveProperty('positive');
    expect(await stored(['f1', 'roc-auc'])).toHaveProperty('positive', 'spam');
  });
});
