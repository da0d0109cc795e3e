import { goldPaths, parseDefinition } from '@holdout/benchmark';
import { InputError } from '@holdout/formats';
import fc from 'fast-check';
import { CLASSES, problemsOf, yamlOf } from './harness.js';

const VALID = `slug: demo
title: A demo
feedback: full
tasks:
  - name: Topic
    type: classification
    labels: [ham, spam]
    metrics: [accuracy]
    gold: labels/topic.tsv
`;
const PERPLEXITY = { type: 'language-modelling', metrics: ['word-perplexity'] };
const taskOf = (text: string) => parseDefinition(text).phases[0].tasks[0];

describe('a definition', () => {
  it('has one phase and one track, and is plain JSON', () => {
    const definition = parseDefinition(VALID);
    expect(definition).toMatchObject({
      slug: 'demo',
      title: 'A demo',
      phases: [{ name: 'main', feedback: 'full', seeds: 1 }],
      tracks: [{ name: 'main', tasks: ['Topic'] }],
    });
    expect(JSON.stringify(definition.phases[0].tasks)).not.toContain('null');
    expect(JSON.parse(JSON.stringify(definition))).toStrictEqual(definition);
  });

  it.each([
    ['', {}],
    ['quota: none', {}],
    ['quota: { perDay: 2, total: "9" }', { perDay: 2, total: 9 }],
  ])('reads the quota from "%s"', (line, quota) => {
    expect(parseDefinition(VALID + line).phases[0].quota).toEqual(quota);
  });

  it.each([
    [{}, CLASSES, 99],
    [{ ceiling: '87.10' }, CLASSES, 87.1],
    [{}, PERPLEXITY, null],
    [{}, { ...PERPLEXITY, weight: 0 }, null],
    [{ ceiling: 120 }, PERPLEXITY, 120],
  ])('reads the ceiling from %j and %j', (keys, task, ceiling) => {
    const tasks = [{ name: 'T', gold: 'gold.txt', ...task }];
    expect(parseDefinition(yamlOf({ ...keys, tasks })).phases[0].ceiling).toBe(ceiling);
  });

  it.each(['101', 'high', '.inf'])('refuses the ceiling %s', async (value) => {
    expect(await problemsOf(() => parseDefinition(`${VALID}ceiling: ${value}`))).toMatchObject([
      { code: 'bad-value', line: 10 },
    ]);
  });

  it('keeps the spelling of labels that look like numbers', () => {
    expect(taskOf(VALID.replace('ham, spam', '0, 01, 1.10, True, no')).labels).toEqual([
      '0',
      '01',
      '1.10',
      'True',
      'no',
    ]);
  });

  it('reads a file saved on Windows', () => {
    expect(parseDefinition('\uFEFF' + VALID.replaceAll('\n', '\r\n'))).toEqual(
      parseDefinition(VALID),
    );
  });

  it("gives the task's positive label to the metrics that take one", () => {
    const report = '    positive: spam\n    report: [f1, { id: f1, name: ham-f1, positive: ham }]';
    expect(taskOf(VALID + report).metrics).toMatchObject([
      { name: 'accuracy', averaged: true },
      { name: 'f1', averaged: false, options: { positive: 'spam' } },
      { name: 'ham-f1', options: { positive: 'ham' } },
    ]);
  });

  it("overrides a preset's keys by task name", () => {
    const tasks = [
      { name: 'RTE', gold: 'same.tsv', weight: 2 },
      { name: 'CoLA', gold: 'same.tsv' },
    ];
    const definition = parseDefinition(yamlOf({ preset: 'glue-dev-8', tasks }));
    expect(definition.phases[0].tasks.at(-1)).toMatchObject({
      name: 'RTE',
      weight: 2,
      labels: ['entailment', 'not_entailment'],
    });
    expect(goldPaths(definition).join(' ')).toBe(
      'same.tsv SST-2/dev.tsv MRPC/dev.tsv STS-B/dev.tsv QQP/dev.tsv MNLI/dev_matched.tsv MNLI/dev_mismatched.tsv QNLI/dev.tsv',
    );
  });
});

describe('a wrong definition', () => {
  const add = (lines: string) => VALID + lines;
  const swap = (from: string, to: string) => VALID.replace(from, to);
  const preset = (rest: string) => `slug: a\ntitle: b\nfeedback: full\npreset: ${rest}`;

  it.each([
    [add('seed: 5'), 'unknown-key', 10, 'seed: Unknown key. Did you mean "seeds"?'],
    [
      add('    lables: [a]'),
      'unknown-key',
      10,
      'tasks[0].lables: Unknown key. Did you mean "labels"?',
    ],
    [add('quota:\n  per_day: 2'), 'unknown-key', 11, '"perDay"'],
    [add('__proto__: 1'), 'unknown-key', 10, '__proto__'],
    [add('    range: [0, 5]'), 'unknown-key', 10, 'does not take'],
    [add('phases: []'), 'bad-value', 10, 'one or more'],
    [add('tracks: []'), 'bad-value', 10, 'one or more'],
    [add('canary: short'), 'bad-value', 10, '20 characters'],
    [add('inputsPublished: 03/04/2027'), 'bad-value', 10, 'a day'],
    [swap('full', 'hidden'), 'bad-value', 3, 'full, rounded, sealed, blind'],
    [swap('classification', 'clasification'), 'bad-value', 6, '"classification"'],
    [swap('feedback: full\n', ''), 'missing-key', 1, 'feedback: This key is required'],
    [swap('    gold: labels/topic.tsv\n', ''), 'missing-key', 5, 'tasks[0].gold'],
    [swap('    labels: [ham, spam]\n', ''), 'missing-key', 5, 'tasks[0].labels'],
    [swap('[accuracy]', '[]'), 'missing-key', 8, 'tasks[0].metrics'],
    [swap('demo', 'My Demo'), 'bad-value', 1, 'lower-case'],
    [swap('A demo', '"A\\0demo"'), 'bad-value', 2, 'control characters'],
    [swap('Topic', '"To\\epic"'), 'bad-value', 5, 'control characters'],
    [swap('Topic', '__proto__'), 'bad-value', 5, 'starts with a letter'],
    [swap('spam', 'ham'), 'bad-value', 7, 'each once'],
    [swap('labels/topic.tsv', '[a, b]'), 'bad-value', 9, 'one gold file'],
    [add('seeds: 2.5'), 'bad-value', 10, 'whole number'],
    [add('    weight: -1'), 'bad-value', 10, 'from 0'],
    [add('    optional: true'), 'bad-value', 10, 'weight: 0'],
    [add('    positive: spma'), 'bad-value', 10, 'Did you mean "spam"?'],
    [add('    labelAliases: { 0: jam }'), 'bad-value', 10, 'not in `labels`'],
    [add('    labelAliases: { Ham: spam }'), 'bad-value', 10, 'a label already'],
    [add('    ignoreLabels: [ham]'), 'bad-value', 10, 'left out'],
    [swap('accuracy', 'acuracy'), 'unknown-metric', 8, 'Did you mean "accuracy"?'],
    [swap('accuracy', 'spearman'), 'unfit-metric', 8, 'does not fit'],
    [swap('accuracy', 'f1'), 'bad-metric-option', 8, 'positive'],
    [swap('accuracy', '{ id: mcc, stem: true }'), 'bad-metric-option', 8, 'metrics[0].stem'],
    [add('    report: [accuracy]'), 'repeated-metric', 10, 'twice'],
    [add('  - name: topic'), 'repeated-task', 10, '"Topic"'],
    [
      add('    weight: 0\n  - { name: B, type: regression, metrics: pearson, gold: b, weight: 0 }'),
      'no-weight',
      4,
      'weight 0',
    ],
    [preset('glue-dev8'), 'unknown-preset', 4, '"glue-dev-8"'],
    [preset('glue-dev-8\ntasks:\n  - name: SST2'), 'repeated-task', 6, '"SST-2"'],
    [preset('glue-dev-8\ntasks:\n  - name: MRCP'), 'unknown-task', 6, 'Did you mean "MRPC"?'],
    [swap('    type', '\ttype'), 'bad-yaml', 6, 'spaces'],
    [add('slug: again'), 'bad-yaml', 10, 'twice'],
    [swap('A demo', 'GLUE: ours'), 'bad-yaml', 2, 'quotes'],
    [add('seeds: *five'), 'bad-yaml', undefined, 'five'],
    ['', 'bad-value', 1, 'a map with keys'],
    ['slug: a\ntitle: b\nfeedback: full', 'missing-key', 1, 'at least one task'],
  ])('is refused at its key and line (%#)', async (text, code, line, words) => {
    const problems = await problemsOf(() => parseDefinition(text, 'b.yaml'));
    expect(problems).toEqual([
      { code, file: 'b.yaml', line, message: expect.stringContaining(words) },
    ]);
  });

  it('is asked for each gold file of glue-official, but for AX', async () => {
    const problems = await problemsOf(() => parseDefinition(preset('glue-official')));
    expect(problems).toHaveLength(10);
    expect(problems[9].message).toContain('{ name: WNLI, gold: PATH }');
  });

  it('has all its wrong keys named at once', async () => {
    const problems = await problemsOf(() =>
      parseDefinition(add('    wieght: 1\nseeds: 0\nsed: 1')),
    );
    expect(problems.map(({ line }) => line)).toEqual([10, 11, 12]);
  });

  it('gives only input errors, however it is damaged', () => {
    const junk = fc.constantFrom(
      ...'[]{}:-&*!"\n #0',
      'null',
      '<<: ',
      '&a ',
      '*a ',
      '!!set ',
      '!!binary ',
    );
    const edits = fc.array(fc.tuple(fc.nat(VALID.length), fc.nat(8), junk), { maxLength: 3 });
    const damage = fc.property(edits, (changes) => {
      const text = changes.reduce(
        (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
        VALID,
      );
      try {
        return parseDefinition(text).phases.length === 1;
      } catch (error) {
        return error instanceof InputError;
      }
    });
    fc.assert(damage, { seed: 1, numRuns: 1000 });
  });
});
