import { DEFAULT_LIMITS } from '@holdout/formats';
import { createMetric } from '@holdout/metrics';
import { codes, problemsOf, randomOf } from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';
import { columns, flagsOf, GOLD, LABELS, PREDICTED, SCORE } from './samples/multi-label.js';
import { problem, taskOf } from './task-of.js';

const open = (keys = {}, gold = columns(GOLD)) =>
  taskOf({ type: 'multi-label', labels: LABELS, metrics: 'macro-f1', ...keys }, gold);

type Cells = (set: string[], row: number) => unknown[];
const table = (header: string, cells: Cells, sets = PREDICTED) =>
  `id,${header}\n${sets.map((set, row) => `${[`r${row}`, ...cells(set, row)].join()}\n`).join('')}`;
const lines = (line: (set: string[], row: number) => string) =>
  PREDICTED.map((set, row) => `${line(set, row)}\n`).join('');
const named = (pattern: string) => LABELS.map((label) => pattern.replace('*', label)).join();
const quoted = (set: string[], between = ', ') => set.map((label) => `'${label}'`).join(between);
const scores = (set: string[]) => flagsOf(set).map((flag) => 0.1 + 0.8 * flag);
const besideGold: Cells = (set, row) => [...flagsOf(GOLD[row]), ...flagsOf(set)];
const NUMBERED = { labelAliases: { ...LABELS } };
const ORDER = ['joined-by-position', 'label-order-assumed'];

describe('predictions', () => {
  it.each<[string, string, string[]?, object?]>(
    [
      ['floats', table(named('*'), (set) => flagsOf(set).map((flag) => flag.toFixed(1)))],
      [
        'booleans',
        table(named('*'), (set) => flagsOf(set).map((flag) => (flag ? 'True' : 'FALSE'))),
      ],
      ['prefixed names', table(named('pred_*'), (set) => flagsOf(set))],
      ["Python's lists", table('prediction', (set) => [`"[${quoted(set)}]"`])],
      ["NumPy's arrays", table('prediction', (set) => [`[${quoted(set, ' ')}]`])],
      ['tuples', table('labels', (set) => [`"(${quoted(set)}${set.length === 1 ? ',' : ''})"`])],
      ['sets', table('labels', (set) => [set.length > 0 ? `"{${quoted(set)}}"` : 'set()'])],
      ['bars', table('labels', (set) => [set.join('|').toUpperCase()])],
      [
        'a map of ids',
        JSON.stringify(Object.fromEntries(PREDICTED.map((set, row) => [`r${row}`, set]))),
      ],
      [
        'an object of flags',
        lines((set, row) =>
          JSON.stringify({
            id: `r${row}`,
            prediction: Object.fromEntries(LABELS.map((one) => [one, set.includes(one)])),
          }),
        ),
      ],
      [
        'class numbers',
        table('labels', (set) => [set.map((one) => LABELS.indexOf(one)).join(' ')]),
        [],
        NUMBERED,
      ],
      [
        'lists and blanks',
        table('prediction', (set) => [set.length > 0 ? `[${quoted(set, ' ')}]` : '']),
        ['missing-lists'],
      ],
      ['a JSON list of lists', JSON.stringify(PREDICTED), ['joined-by-position']],
      ['lines with commas', lines((set) => set.join()), ['joined-by-position']],
      [
        "fastText's lines",
        lines((set) => set.map((one) => `__label__${one}`).join(' ')),
        ['joined-by-position'],
      ],
      [
        'columns with no ids',
        `${named('*')}\n${lines((set) => flagsOf(set).join())}`,
        ['joined-by-position'],
      ],
      ['a bare matrix', lines((set) => flagsOf(set).join()), ORDER],
      [
        'a bare matrix, where 0 and 1 are labels',
        lines((set) => flagsOf(set).join('\t')),
        ORDER,
        NUMBERED,
      ],
      ['a matrix with ids', lines((set, row) => [`r${row}`, ...flagsOf(set)].join()), [ORDER[1]]],
      [
        'a vector in a cell',
        table('prediction', (set) => [`[${flagsOf(set).join(' ')}]`]),
        [ORDER[1]],
      ],
      [
        "another task's label",
        table(`${named('*')},love`, (set, row) => [...flagsOf(set), row % 2]),
        ['unused-columns'],
      ],
      [
        'gold columns beside predicted ones',
        table(`${named('*')},${named('*_pred')}`, besideGold),
        ['column-assumed'],
      ],
      [
        'columns named as gold',
        table(`${named('true_*')},${named('*')}`, besideGold),
        ['column-assumed'],
      ],
      [
        'gold columns beside a list',
        table(`${named('*')},prediction`, (set, row) => [...flagsOf(GOLD[row]), set.join(' ')]),
        ['column-assumed'],
      ],
      [
        'a list of an unknown name beside columns',
        table(`${named('*')},bert`, (set) => [...flagsOf(set), set.join(' ')]),
        ['column-assumed'],
      ],
      [
        'scores beside decisions',
        table(`${named('prob_*')},${named('pred_*')}`, (set) => [...scores(set), ...flagsOf(set)]),
      ],
      [
        'a named format',
        table('tags', (set) => [set.join(' ')]),
        [],
        { predictions: { id: 'id', label: 'tags' } },
      ],
    ].map(([name, file, warnings = [], keys = {}]: any) => [name, file, warnings, keys]),
  )('are read from %s', async (_, file, warnings, keys) => {
    const outcome = await (await open(keys)).send(file);
    expect(outcome.problems).toEqual([]);
    expect(outcome.result!.score.median).toBeCloseTo(SCORE, 9);
    expect(codes(outcome.warnings).sort()).toEqual(warnings);
  });

  it.each([
    ['probabilities', 'threshold', table(named('*'), scores)],
    ['probabilities', 'threshold', table(named('prob_*'), scores)],
    ['probabilities', 'threshold', table('prediction', (set) => [`[${scores(set).join(' ')}]`])],
    ['probabilities', 'threshold', lines((set) => scores(set).join())],
    ['probabilities', 'threshold', lines((set) => scores(set).join(' '))],
    [
      'probabilities',
      'threshold',
      table(`${named('*')},prediction`, (set, row) => [
        ...flagsOf(GOLD[row]),
        scores(set).join(' '),
      ]),
    ],
    ['missing-column', '"joy"', columns(PREDICTED, ['anger', 'fear'])],
    ['missing-column', '"fear"', columns(PREDICTED, ['joy'])],
    [
      'missing-column',
      '"joy"',
      table(`${named('*')},pred_anger,pred_fear`, (set, row) => besideGold(set, row).slice(0, 5)),
    ],
    ['ambiguous-column', 'Keep one', columns(PREDICTED, [...LABELS, 'joy'], [...LABELS, 'Joy'])],
    ['ambiguous-column', 'anger_y', table(`${named('*_x')},${named('*_y')}`, besideGold)],
    ['ambiguous-column', 'anger.1', table(`${named('*')},${named('*.1')}`, besideGold)],
    ['ambiguous-column', 'anger_bert', table(`${named('*')},${named('*_bert')}`, besideGold)],
    ['bad-label-set', '"2"', table(named('*'), (set) => flagsOf(set).map((flag) => 2 * flag))],
    [
      'bad-label-set',
      'no value',
      table(named('*'), (set) => flagsOf(set).map((flag) => flag || '')),
    ],
    [
      'bad-label-set',
      'each of the 3',
      table('prediction', (set) => [`[${flagsOf(set).join(' ')} 0]`]),
    ],
    [
      'unknown-label',
      '"fear"',
      table('prediction', (set) => [set.join(' ').replace('fear', 'faer')]),
    ],
    ['class-numbers', 'names', table('prediction', () => ['2'])],
    ['wrong-row-count', '4 rows', 'anger\njoy\nfear\njoy\n'],
  ])('are refused with %s, which says %s (%#)', async (code, words, file) => {
    const { problems } = await (await open()).send(file);
    expect(problems[0]).toEqual(problem(code, undefined, words));
  });

  it('are read from the set of columns that has the chosen one', async () => {
    const { submit, track } = await open();
    const file = table(`${named('*_x')},${named('*_y')}`, besideGold);
    const scoreOf = async (column: string) =>
      (await submit({ 'T.csv': file }, track, { column })).result!.score.median;
    expect([await scoreOf('joy_x'), await scoreOf('anger_y')]).toEqual([
      100,
      expect.closeTo(SCORE),
    ]);
  });

  it('are read from JSON on one line that is longer than a field may be', async () => {
    const text = 'x'.repeat(DEFAULT_LIMITS.fieldBytes / 4);
    const rows = PREDICTED.map((prediction, row) => ({ id: `r${row}`, text, prediction }));
    expect(await (await open()).score(JSON.stringify(rows))).toBeCloseTo(SCORE, 9);
  });

  it('are not parted at what a label holds', async () => {
    const labels = ['science', 'fiction', 'science fiction'];
    const { score } = await open(
      { labels, metrics: 'subset-accuracy' },
      'id,labels\na,science fiction\nb,science;fiction\n',
    );
    expect(
      await score(
        jsonLines([
          { id: 'a', labels: [labels[2]] },
          { id: 'b', labels: [labels[2]] },
        ]),
      ),
    ).toBe(50);
  });
});

describe('the gold', () => {
  it.each([
    ['missing-column', {}, columns(GOLD, ['anger', 'fear'])],
    ['bad-label-set', {}, table(named('*'), () => ['SECRET', 0, 0])],
    ['bad-label-set', {}, table(named('*'), () => ['', '', ''])],
    ['bad-label-set', { labels: [0, 1, 2] }, '0,1,2\n0,1,0\n1,1,0\n'],
    ['unknown-label', {}, table('labels', () => ['SECRET'])],
    ['ambiguous-column', { columns: { slices: 'joy' } }, columns(GOLD)],
    ['ambiguous-column', { columns: { cluster: 1 } }, columns(GOLD)],
  ])('is refused with %s (%#)', async (code, keys, gold) => {
    const problems = await problemsOf(() => open(keys, gold));
    expect(problems[0].code).toBe(code);
    expect(JSON.stringify(problems)).not.toContain('SECRET');
  });

  it('warns of a column that no label names, and of a label that no row has', async () => {
    expect(codes((await open({ labels: ['anger', 'joy'] })).warnings)).toEqual(['unused-columns']);
    const labels = [...LABELS, 'love'];
    expect(codes((await open({ labels }, columns(GOLD, labels))).warnings)).toEqual([
      'unused-labels',
    ]);
  });

  it('is sliced by another column', async () => {
    const gold = table(
      `lang,${named('*')}`,
      (set, row) => [row < 2 ? 'de' : 'en', ...flagsOf(set)],
      GOLD,
    );
    const { result } = await open(
      { metrics: 'subset-accuracy', columns: { slices: 'lang' } },
      gold,
    );
    expect((await result(columns(PREDICTED))).slices!.lang).toMatchObject({
      de: { score: { median: 50 } },
      en: { score: { median: expect.closeTo(100 / 3) } },
    });
  });
});

describe('the result', () => {
  const draws = LABELS.map((label) => randomOf(label, 300));
  const gold = draws[0].map((_, row) => LABELS.filter((_, at) => draws[at][row] < 0.4));

  it.each([
    ['labels-swapped', columns(gold, ['fear', 'anger', 'joy'], LABELS)],
    ['one-label-each', columns(gold.map((set) => [set[0] ?? 'joy']))],
    ['label-never-predicted', columns(gold.map((set) => set.filter((one) => one !== 'joy')))],
    ['constant-predictions', columns(gold.map(() => []))],
    [
      'no-better-than-chance',
      columns(gold.map((set) => LABELS.filter((one) => !set.includes(one)))),
    ],
    ['rows-shifted', columns([[], ...gold.slice(0, -1)])],
  ])('warns with %s', async (code, file) => {
    const { findings } = await (await open({}, columns(gold))).send(file);
    expect(codes(findings).filter((one) => one !== 'interval-unreliable')).toEqual([code]);
  });

  it('marks the interval of a mean over rare labels', async () => {
    const labels = [...LABELS, 'love'];
    const sets = gold.map((set, row) => (row < 2 ? [...set, 'love'] : set));
    const { result } = await open({ labels, report: 'micro-f1' }, columns(sets, labels));
    const { metrics } = await result(
      columns(
        sets.map((set, row) => (row % 5 === 4 ? [] : set)),
        labels,
      ),
    );
    expect(metrics['macro-f1'].intervalUnreliable?.reason).toBe('rare-classes');
    expect(metrics['micro-f1'].intervalUnreliable).toBeUndefined();
  });

  it('has another signature than the metric of classes, which keeps its own', async () => {
    const { metrics } = await (await open()).result(columns(PREDICTED));
    expect(metrics['macro-f1'].signature).toBe(
      'macro-f1|version:1|multiLabel:true|zeroDivision:0|labels:default',
    );
    expect(createMetric('macro-f1')).toMatchObject({
      takes: 'classes',
      signature: 'macro-f1|version:1|labels:default|zeroDivision:0',
    });
  });
});
