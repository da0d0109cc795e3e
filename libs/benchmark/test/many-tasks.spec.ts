import { parseDefinition } from '@holdout/benchmark';
import { CLASSES, problemsOf, yamlOf } from './harness.js';

const LANGUAGES = `slug: demo
title: A demo
feedback: full
tracks: per-task
tasks:
  - each: &languages [amh, no, id]
    type: regression
    metrics: [spearman]
    gold: gold/{each}_test.csv
    files: pred_{each}_a.csv
`;
const problems = (text: string) => problemsOf(() => parseDefinition(text));
const task = (name: string, keys = {}) => ({ name, gold: `${name}.tsv`, ...CLASSES, ...keys });

describe('an entry with `each`', () => {
  it('is the same as its tasks written out', () => {
    const tasks = ['amh', 'no', 'id'].map((name) => ({
      name,
      type: 'regression',
      metrics: ['spearman'],
      gold: `gold/${name}_test.csv`,
      files: [`pred_${name}_a.csv`],
    }));
    const tracks = tasks.map(({ name }) => ({ name, tasks: [name] }));
    const long = parseDefinition(yamlOf({ slug: 'demo', title: 'A demo', tasks, tracks }));
    expect(parseDefinition(LANGUAGES)).toStrictEqual(long);
    expect(parseDefinition(`${LANGUAGES}    name: {each}`)).toStrictEqual(long);
  });

  it('is overridden by later entries and by phases, and fills in downloads', () => {
    const { phases, downloads } = parseDefinition(`${LANGUAGES}  - { name: no, gold: nob.csv }
  - { each: [no, id], metrics: pearson }
downloads: [README.md, 'inputs/{each}.csv']
phases:
  - { name: dev, tasks: { each: *languages, gold: 'dev/{each}.csv' } }
  - name: test
`);
    expect(
      phases.map(({ tasks }) => tasks.map((it) => `${it.gold.paths[0]} ${it.metrics[0].id}`)),
    ).toEqual([
      ['dev/amh.csv spearman', 'dev/no.csv pearson', 'dev/id.csv pearson'],
      ['gold/amh_test.csv spearman', 'nob.csv pearson', 'gold/id_test.csv pearson'],
    ]);
    expect(downloads).toEqual(['README.md', 'inputs/amh.csv', 'inputs/no.csv', 'inputs/id.csv']);
  });

  const many = Array.from({ length: 251 }, (_, at) => `l${at}`);
  const wide = `  - { each: [${many.slice(1).join()}], name: 'x{each}' }\n`;
  it.each([
    ['[spearman]', '[spearmann]', 8, /^tasks\[0\]\.metrics\[0\]: There is no metric/],
    ['    type', '    wieght: 1\n    type', 7, /^tasks\[0\]\.wieght: Unknown key/],
    ['no, id', 'no, amh', 6, /^tasks\[0\]\.each\[2\]: .*twice/],
    ['no, id', 'no, Español', 6, /^tasks\[0\]\.name: .*URLs.*concerns "Español"/],
    ['amh, no, id', '', 6, /from 1 to 250/],
    ['amh, no, id', many.join(), 6, /from 1 to 250/],
    ['{each}_test', '{lang}_test', 9, /^tasks\[0\]\.gold: .*same labels/],
    ['    type', '    name: one\n    type', 7, /^tasks\[0\]\.name: .*own name/],
    ['pred_{each}_a.csv', '[pred_{each}_a.csv]', 10, /holds \{each\} in quotes/],
    ['    type', '    options: &a [*a]\n    type', 6, /own anchor/],
    [/$/, '  - { name: id, weight: -1 }', 11, /^tasks\[1\]\.weight: /],
    [/$/, '  - { name: other, type: regression, gold: x }', 11, /^tasks\[1\]\.metrics: /],
    [/$/, 'downloads: [a, "gold/{each}_test.csv"]', 11, /^downloads\[1\]: This is a gold file/],
    [/$/, wide.repeat(4), 14, /^tasks\[4\]: .*limit of 1,000 tasks/],
    [
      /$/,
      'phases:\n  - name: dev\n    tasks:\n      - each: *languages\n        metrics: nope',
      15,
      /^phases\[0\]\.tasks\[0\]\.metrics\[0\]: /,
    ],
  ])('has one problem, where it is written: %#', async (from, to, line, message) => {
    expect(await problems(LANGUAGES.replace(from, to))).toMatchObject([
      { line, message: expect.stringMatching(message) },
    ]);
  });
});

describe('tracks: per-task', () => {
  const parse = (keys) => parseDefinition(yamlOf({ tracks: 'per-task', ...keys }));

  it("makes a track of each of a preset's tasks", () => {
    const { tracks } = parse({ preset: 'glue-dev-8' });
    expect(tracks).toHaveLength(9);
    expect(tracks).toContainEqual({ name: 'MNLI-mm', tasks: ['MNLI-mm'] });
  });

  it('ranks an optional task, and tasks of opposite direction', () => {
    const lower = { name: 'b', gold: 'b', type: 'language-modelling', metrics: 'word-perplexity' };
    const [phase] = parse({ tasks: [task('a', { optional: true, weight: 0 }), lower] }).phases;
    expect(phase).toMatchObject({ ceiling: null, tasks: [{ optional: false }, { name: 'b' }] });
  });

  it.each([
    [{ tracks: 'per_task' }, /^tracks: This must be per-task/],
    [{ tracks: [{ name: 'a', task: 'a' }] }, /^tracks\[0\]\.task: Unknown key/],
    [{ tasks: [task('Task 1')] }, /^tasks\[0\]\.name: .*URLs/],
    [
      { phases: [{ name: 'dev' }, { name: 'test', tasks: [task('b')] }] },
      /^phases\[0\]\.tasks: This phase lacks "b"/,
    ],
  ])('refuses %j', async (keys, message) => {
    expect(await problemsOf(() => parse({ tasks: [task('a')], ...keys }))).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
  });
});
