import {
  paperTable,
  writeComparison,
  writePaperTable,
  type Paper,
  type PaperOptions,
} from '../src/index.js';

const metric = (name: string, averaged = true, direction: 'higher' | 'lower' = 'higher') => ({
  name,
  averaged,
  direction,
  signature: `${name}|version:1`,
});
const task = (name: string, metrics = [metric('accuracy')], keys = {}) => ({
  name,
  weight: 1,
  metrics,
  ...keys,
});
const score = (median: number, keys = {}) => ({
  median,
  mean: median,
  interval: [median - 1, median + 1],
  meanInterval: [median - 1, median + 1],
  seedVarianceIncluded: true,
  ...keys,
});
const system = (
  name: string,
  scores: Record<string, number>,
  metrics: Record<string, number> = {},
) => ({
  name,
  score: score(50),
  tasks: Object.fromEntries(
    Object.entries(scores).map(([title, value]) => [
      title,
      {
        score: score(value),
        metrics: Object.fromEntries(Object.entries(metrics).map(([key, one]) => [key, score(one)])),
      },
    ]),
  ),
});
const paper = (keys: Pick<Paper, 'tasks' | 'systems'> & Partial<Paper>): Paper => ({
  title: 'T',
  phase: 'main',
  track: 'main',
  basis: 'all',
  seeds: 5,
  precision: { decimals: 2, tasks: {} },
  ...keys,
});
const rowsOf = (of: Paper, options: Partial<PaperOptions> = {}) =>
  writePaperTable(of, { statistic: 'median', ...options }, 'markdown')
    .split('\n')
    .filter((line) => /^\| [^-]/.test(line));

it('bolds every score that reads as the best does', () => {
  const systems = [system('a', { A: 80.04 }), system('b', { A: 79.96 }), system('c', { A: 79.94 })];
  const close = paper({ tasks: [task('A')], systems });
  expect(rowsOf(close, { decimals: 1 }).slice(1)).toEqual([
    '| a | **80.0** |',
    '| b | **80.0** |',
    '| c | 79.9 |',
  ]);
  expect(rowsOf(close).slice(1)).toEqual(['| a | **80.04** |', '| b | 79.96 |', '| c | 79.94 |']);
});

it("bolds by each metric's own direction, and says where lower is better", () => {
  const tasks = [task('ASR', [metric('wer', true, 'lower'), metric('accuracy', false)])];
  const mixed = paper({
    tasks,
    systems: [
      system('a', { ASR: 9 }, { accuracy: 60 }),
      system('b', { ASR: 12 }, { accuracy: 70 }),
    ],
  });
  expect(rowsOf(mixed, { metrics: 'all', decimals: 0 })).toEqual([
    '| System | wer | accuracy |',
    '| a | **9** | 60 |',
    '| b | 12 | **70** |',
  ]);
  expect(paperTable(mixed, { statistic: 'median', metrics: 'all' }).caption).toContain(
    'Lower is better in wer.',
  );
});

it("merges MNLI's halves and tasks that count as one, and bolds each part", () => {
  const tasks = [
    task('MNLI-m'),
    task('MNLI-mm'),
    task('en', undefined, { countsAs: 'X' }),
    task('de', undefined, { countsAs: 'X' }),
  ];
  const systems = [
    system('a', { 'MNLI-m': 86, 'MNLI-mm': 84, en: 1, de: 2 }),
    system('b', { 'MNLI-m': 85, 'MNLI-mm': 87, en: 3, de: 4 }),
  ];
  expect(rowsOf(paper({ tasks, systems }), { merge: true, decimals: 0 })).toEqual([
    '| System | MNLI-m/mm (accuracy) | en/de (accuracy) | Avg. |',
    '| a | **86**/84 | 1/2 | **50** |',
    '| b | 85/**87** | **3**/**4** | **50** |',
  ]);
});

it('leaves out an optional task that nobody entered, and says what the average leaves out', () => {
  const tasks = [
    task('A'),
    task('B', undefined, { weight: 2 }),
    task('AX', undefined, { weight: 0 }),
    task('AY', undefined, { weight: 0 }),
  ];
  const systems = [system('a', { A: 1, B: 2, AX: 3 }), system('b', { A: 2, B: 1 })];
  const { header, rows, caption } = paperTable(paper({ tasks, systems }), { statistic: 'median' });
  expect(header).toEqual(['System', 'A', 'B', 'AX', 'Avg.']);
  expect(rows.map((row) => row[3])).toEqual([{ figure: '3.00' }, { figure: '–' }]);
  expect(caption).toContain('Avg. is the weighted average of the tasks’ medians, without AX.');
  expect(caption).toContain('A dash is a task without predictions.');
});

it('marks a test that is in doubt, and gives no mark where there was none', () => {
  const intervalUnreliable = { reason: 'rare', message: 'Classes are rare.' };
  const tested = (name: string, test: object) => ({
    ...system(name, { A: 9 }),
    tests: { tasks: { A: { interval: [1, 2], p: 0.01, significant: true, ...test } } },
  });
  const systems = [
    system('base', { A: 10 }),
    tested('doubted', { intervalUnreliable }),
    tested('unknown', { interval: [-Number.MAX_VALUE, Number.MAX_VALUE] }),
  ];
  const { rows, caption } = paperTable(paper({ tasks: [task('A')], systems, baseline: 'base' }), {
    statistic: 'median',
  });
  expect(rows.slice(1).map((row) => row[1])).toEqual([
    { figure: '9.00', mark: '*‡' },
    { figure: '9.00' },
  ]);
  expect(caption).toMatch(
    /No test was possible for unknown.*‡ Unreliable interval or test: Classes are rare\./,
  );
});

it('gives a deviation and a narrow interval the decimals that they need in CSV too', () => {
  const tasks = { A: { score: score(80, { sd: 0.21, interval: [79.8, 80.2] }), metrics: {} } };
  const narrow = paper({ tasks: [task('A')], systems: [{ name: 'a', tasks }], unsealed: true });
  const csv = (spread: PaperOptions['spread']) =>
    writePaperTable(narrow, { statistic: 'median', decimals: 0, spread }, 'csv');
  expect(csv('sd')).toContain('a,80,0.2,');
  expect(csv('interval')).toContain('a,80,79.8,80.2,');
  expect(csv('none')).toMatch(/,unsealed\s+a,.*,true\s*$/);
});

it("names a comparison's metric and direction, and claims no seeds for one run", () => {
  const tasks = [task('Text', [metric('perplexity', true, 'lower')], { selfReported: true })];
  const facts = paper({ tasks, systems: [], seeds: 1 });
  const test = {
    difference: -2,
    interval: [-3, -1],
    p: 0.01,
    significant: true,
    seedVarianceIncluded: false,
  };
  const comparison = {
    ...test,
    a: { name: 'a' },
    b: { name: 'b' },
    statistic: 'median' as const,
    precision: facts.precision,
    tasks: { Text: test },
  };
  const text = writeComparison(comparison, facts, 'markdown');
  expect(text).toContain('| Score | perplexity | -2.00 |');
  expect(text).toMatch(/of one run each.* Lower is better\..* Self-reported: Text\./);
  expect(text).not.toContain('seeds');
});
