import { goldPaths, parseDefinition } from '@holdout/benchmark';
import { problemsOf } from './harness.js';
import { problem } from './task-of.js';

const TOP = `slug: demo
title: A demo
feedback: sealed
tasks:
  - { name: Topic, type: classification, labels: [a, b], metrics: accuracy, gold: test/topic.tsv }
  - { name: Text, type: language-modelling, metrics: word-perplexity, gold: text.txt, weight: 0 }
`;

describe('a definition', () => {
  it('has defaults for its life and its policy', () => {
    const { phases, tracks, ...rest } = parseDefinition(TOP);
    expect(rest).toStrictEqual({
      slug: 'demo',
      title: 'A demo',
      description: '',
      downloads: [],
      canary: expect.stringMatching(/^holdout-canary-[0-9a-f]{32}$/),
    });
    expect(tracks).toEqual([{ name: 'main', tasks: ['Topic', 'Text'] }]);
    expect(phases).toMatchObject([
      { opens: null, closes: null, final: 'best', reveal: { at: null, entries: 'final' } },
    ]);
  });

  it('keeps what is written of its life', () => {
    const keys =
      'status: draft\nvisibility: invitation\ndownloads: in/topic.tsv\ndescription: |\n  # Hi\n\n  You.\n';
    expect(parseDefinition(TOP + keys)).toMatchObject({
      status: 'draft',
      visibility: 'invitation',
      downloads: ['in/topic.tsv'],
      description: '# Hi\n\nYou.\n',
    });
  });

  it('lays each phase over the top level', () => {
    const definition = parseDefinition(`${TOP}seeds: 3
quota: { total: 1 }
reveal: { at: 2027-03-20T12:00:00Z, entries: all }
phases:
  - { name: dev, feedback: full, quota: none, tasks: [{ name: Topic, gold: dev/topic.tsv }] }
  - { name: test, feedback: blind, seeds: 1, opens: 2027-03-01 00:00Z, closes: 2027-03-15T23:59:59-12:00 }
`);
    const [dev, test] = definition.phases;
    expect(dev).toMatchObject({ seeds: 3, final: 'best', reveal: { at: null } });
    expect(dev.quota).toEqual({});
    expect(dev.tasks[0]).toMatchObject({ labels: ['a', 'b'], gold: { paths: ['dev/topic.tsv'] } });
    expect(test).toMatchObject({
      seeds: 1,
      quota: { total: 1 },
      final: 'last',
      opens: '2027-03-01T00:00:00.000Z',
      closes: '2027-03-16T11:59:59.000Z',
      reveal: { at: '2027-03-20T12:00:00.000Z', entries: 'all' },
    });
    expect(goldPaths(definition)).toEqual(['dev/topic.tsv', 'text.txt', 'test/topic.tsv']);
  });

  it("may leave policy and gold to its phases, a preset's too", () => {
    const { phases } = parseDefinition(`slug: a
title: b
preset: sst-2
phases:
  - { name: dev, feedback: full, tasks: { name: SST-2, gold: dev.tsv } }
  - { name: test, feedback: blind, tasks: { name: SST-2, gold: test.tsv } }`);
    expect(phases.map(({ tasks }) => tasks[0].gold.paths)).toEqual([['dev.tsv'], ['test.tsv']]);
  });

  it('may have tracks of opposite direction', () => {
    const { tracks, phases } = parseDefinition(
      `${TOP.replace(', weight: 0', '')}tracks: [{ name: topic, tasks: Topic }, { name: lm, tasks: Text }]`,
    );
    expect(tracks).toEqual([
      { name: 'topic', tasks: ['Topic'] },
      { name: 'lm', tasks: ['Text'] },
    ]);
    expect(phases[0].ceiling).toBeNull();
  });

  const add = (lines: string) => TOP + lines;
  const phases = (...lines: string[]) =>
    `phases:\n${lines.map((line) => `  - { ${line} }\n`).join('')}`;
  const NEW = '{ name: New, type: regression, metrics: pearson, gold: n.tsv }';

  it.each([
    [add('opens: 2027-03-01'), 'bad-value', 7, '2027-03-15T23:59:59Z'],
    [add('closes: 2027-03-01T12:00:00'), 'bad-value', 7, 'a zone'],
    [add('closes: 2027-02-30T12:00:00Z'), 'bad-value', 7, 'a date that exists'],
    [
      add('opens: 2027-03-01T12:00:00Z\ncloses: 2027-03-01T13:00:00+01:00'),
      'bad-value',
      8,
      'later than',
    ],
    [
      add('opens: 2027-03-01T12:00:00Z\nreveal: { at: 2026-03-01T13:00:00Z }'),
      'bad-value',
      8,
      'later than',
    ],
    [add('reveal: { every: day }'), 'bad-value', 7, 'one of month, week'],
    [add('reveal: { every: week }').replace('sealed', 'blind'), 'bad-value', 7, 'private part'],
    [add('reveal: { every: month, at: 2027-03-01T12:00:00Z }'), 'bad-value', 7, 'not both'],
    [add('reveal: { entries: all }').replace('sealed', 'full'), 'bad-value', 7, 'hides nothing'],
    [add(phases('name: a, feedback: full, reveal: {}')), 'bad-value', 8, 'phases[0].reveal'],
    [add(phases('name: a b')), 'bad-value', 8, 'URLs'],
    [add(phases('name: dev', 'name: Dev')), 'repeated-name', 9, 'phases[1].name'],
    [add(phases('name: a, slug: b')), 'unknown-key', 8, 'phases[0].slug'],
    [
      add(phases('name: a, feedback: full', 'name: b')).replace('feedback: sealed', ''),
      'missing-key',
      1,
      'phase "b"',
    ],
    [
      add(phases('name: a', 'name: b')).replace('accuracy', 'acuracy'),
      'unknown-metric',
      5,
      'tasks[0].metrics',
    ],
    [
      add(phases('name: a', 'name: b, tasks: [{ name: Text, metrics: x }]')),
      'unknown-metric',
      9,
      'phases[1].tasks[0].metrics',
    ],
    [
      add(phases('name: a, tasks: [{ name: Topik, gold: x }]')),
      'unknown-task',
      8,
      'Did you mean "Topic"?',
    ],
    [
      add(phases('name: a, tasks: [{ name: Topic }, { name: Topic }]')),
      'repeated-task',
      8,
      'tasks[1].name',
    ],
    [
      add(`tracks: { name: t, tasks: New }\n${phases(`name: a, tasks: ${NEW}`, 'name: b')}`),
      'unknown-task',
      7,
      'phase "b"',
    ],
    [add('tracks: [{ name: t }]'), 'missing-key', 7, 'tracks[0].tasks'],
    [
      add('tracks: [{ name: t, tasks: Topic }, { name: t, tasks: Text }]'),
      'repeated-name',
      7,
      'tracks[1]',
    ],
    [
      add('tracks: [{ name: t, tasks: [Topic, Text] }]').replace(', weight: 0', ''),
      'mixed-directions',
      7,
      'tracks[0]',
    ],
    [
      add('tracks: [{ name: t, tasks: [Topic, Text] }]').replace('.tsv', '.tsv, weight: 0'),
      'no-weight',
      7,
      'tracks[0]',
    ],
    [
      add('ceiling: 90\ntracks: [{ name: a, tasks: Topic }, { name: b, tasks: Text }]'),
      'bad-value',
      7,
      'opposite',
    ],
    [add('downloads: [./test/../test/topic.tsv]'), 'gold-download', 7, 'gold file'],
    [add('downloads: [a/in.tsv, b/in.tsv]'), 'repeated-name', 7, 'downloads[1]'],
    [add('description: "a\\0b"'), 'bad-value', 7, 'NUL'],
    [add('status: open'), 'bad-value', 7, 'draft, published, archived'],
  ])('is refused once, at its key and line (%#)', async (text, code, line, words) => {
    expect(await problemsOf(() => parseDefinition(text))).toEqual([problem(code, line, words)]);
  });
});
