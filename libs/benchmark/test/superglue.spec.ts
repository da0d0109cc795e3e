import { readFileSync } from 'node:fs';
import {
  evaluateSubmission,
  finderInDownload,
  importTestSet,
  parseDefinition,
  PRESETS,
  sampleSubmission,
  type TaskResult,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, openPaths, openUploads } from '@holdout/formats';
import {
  describeWithReference,
  readReference,
  readReferenceJson,
  referencePath,
} from '@holdout/testing';
import { examplesIn } from './examples-harness.js';
import { benchmarkOf, bundleOf, codes, sourceOf, SPLIT_KEY, yamlOf } from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';
import { passages } from './samples/nested.js';

const NAMES = PRESETS.get('superglue')!.tasks.map(({ name }) => name);
const definitionOf = (keys: object = {}) => ({
  preset: 'superglue',
  tasks: NAMES.map((name) => ({ name, gold: name, ...keys })),
});

/** The preset's names for the reference's metrics. */
const METRICS: Record<string, string> = {
  macroF1: 'macro-f1',
  exactMatch: 'exact-match',
  f1: 'token-f1',
  genderParity: 'gender-parity',
};

const near = (value: number) => expect.closeTo(100 * value, 7);

function expectAgreement(result: TaskResult, { coarse: _, fine: __, ...expected }: any) {
  const found = Object.keys(expected).map((key) => [
    key,
    (key === 'score' ? result.score : result.metrics[METRICS[key] ?? key]).median,
  ]);
  expect(found).toEqual(Object.entries<number>(expected).map(([key, value]) => [key, near(value)]));
}

describe('the preset superglue, on invented cases', () => {
  const cases = JSON.parse(
    readFileSync(new URL('fixtures/superglue-edge-cases.json', import.meta.url), 'utf8'),
  );
  const rows = (labels: unknown[], more: (idx: number) => object = () => ({})) =>
    jsonLines(labels.map((label, idx) => ({ idx, label, ...more(idx) })));

  /** Gold and predictions in the official layouts. */
  function filesOf(task: string, gold: any[], predictions: any[]) {
    if (task === 'MultiRC') {
      return [gold, predictions].map((questions) =>
        jsonLines(passages(questions.map((one) => [one]))),
      );
    }
    if (task === 'ReCoRD') {
      const qas = gold.map((texts, idx) => ({
        query: '@placeholder came.',
        answers: texts.map((text: string) => ({ text })),
        idx,
      }));
      return [jsonLines([{ passage: { text: 'Someone came.' }, qas, idx: 0 }]), rows(predictions)];
    }
    return [rows(gold, (idx) => ({ hypothesis: `Pair ${idx >> 1}.` })), rows(predictions)];
  }

  it.each<any>(cases)('$name', async ({ options: { task }, gold, predictions, expected }) => {
    const [goldFile, file] = filesOf(task, gold, predictions);
    const [phase] = parseDefinition(yamlOf(definitionOf())).phases;
    const alone = { ...phase, tasks: phase.tasks.filter(({ name }) => name === task) };
    const { testSet } = await importTestSet(
      alone,
      (path) => sourceOf(path, goldFile),
      DEFAULT_LIMITS,
    );
    const bundle = bundleOf({ [`${task}.jsonl`]: file });
    const track = { name: 'main', tasks: [task] };
    const { problems, result } = await evaluateSubmission(testSet, track, [bundle], DEFAULT_LIMITS);
    expect(problems).toEqual([]);
    expectAgreement(result!.tasks[task], expected);
  });
});

describeWithReference("SuperGLUE's own files", () => {
  let cases: any[];
  let gold: Record<string, Buffer>;
  let benchmark: Awaited<ReturnType<typeof benchmarkOf>>;
  let outcome: Awaited<ReturnType<typeof evaluateSubmission>>;
  const caseOf = (task: string) => cases.find(({ options }) => options.task === task);

  beforeAll(async () => {
    cases = readReferenceJson('superglue', 'cases.json');
    gold = Object.fromEntries(
      NAMES.map((name) => [name, readReference('superglue', caseOf(name).gold)]),
    );
    benchmark = await benchmarkOf(definitionOf(), gold);
    const bundles = await openPaths([referencePath('superglue', 'submission')], DEFAULT_LIMITS);
    outcome = await evaluateSubmission(benchmark.testSet, benchmark.track, bundles, DEFAULT_LIMITS);
  });

  it('are read with no warning, and give 68.638 without the diagnostic sets', () => {
    expect([benchmark.warnings, outcome.problems, outcome.warnings]).toEqual([[], [], []]);
    const { expected } = cases.find(({ metric }) => metric === 'superglue-average');
    expect(outcome.result!.score.median).toEqual(near(expected.score));
    expect(outcome.result!.score.median.toFixed(3)).toBe('68.638');
    expect(cases).toHaveLength(NAMES.length + 1);
  });

  it.each(NAMES)('agree on %s', (name) => {
    const { options, expected } = caseOf(name);
    expect(benchmark.testSet.manifest.tasks[NAMES.indexOf(name)].size).toBe(options.rows);
    expectAgreement(outcome.result!.tasks[name], expected);
  });

  it('agree on each coarse and fine category of AX-b', () => {
    const { coarse, fine } = caseOf('AX-b').expected;
    const slices = outcome.result!.tasks['AX-b'].slices!;
    expect(Object.keys(slices)).toEqual(Object.keys(coarse));
    for (const column of Object.keys(coarse)) {
      const expected = Object.entries<any>({ '(any)': coarse[column], ...fine[column] }).map(
        ([value, { mcc, rows }]) => [
          value,
          { examples: rows, score: expect.objectContaining({ median: near(mcc) }) },
        ],
      );
      expect(slices[column]).toEqual(Object.fromEntries(expected));
    }
  });

  it("keep a passage's questions, and each pair of AX-g, in one cluster and on one side", async () => {
    const keys = { ...definitionOf(), feedback: 'sealed' };
    const { testSet } = await benchmarkOf(keys, gold, { splitKey: SPLIT_KEY });
    const unitsOf = (name: string, basis: 'all' | 'public' | 'private') => [
      ...testSet.units(testSet.manifest.tasks[NAMES.indexOf(name)], basis),
    ];
    for (const [name, count] of [
      ['MultiRC', 83],
      ['AX-g', 178],
    ] as const) {
      const [shown, sealed] = (['public', 'private'] as const).map(
        (side) => new Set(unitsOf(name, side).filter((unit) => unit >= 0)).size,
      );
      expect([new Set(unitsOf(name, 'all')).size, shown + sealed]).toEqual([count, count]);
    }
    const pairs = unitsOf('AX-g', 'all');
    expect(pairs.filter((unit, row) => unit !== pairs[row ^ 1])).toEqual([]);
  });

  it('take the sample submission', async () => {
    const { testSet, track } = benchmark;
    const zip = sourceOf('sample.zip', await sampleSubmission(testSet.manifest));
    const bundles = await openUploads([zip], DEFAULT_LIMITS);
    expect((await evaluateSubmission(testSet, track, bundles, DEFAULT_LIMITS)).problems).toEqual(
      [],
    );
  });

  it("never take ReCoRD's gold for its predictions", async () => {
    const track = { name: 'one', tasks: ['ReCoRD'] };
    const { problems } = await benchmark.submit({ 'ReCoRD.jsonl': gold.ReCoRD }, track);
    expect(codes(problems)).toEqual([expect.stringMatching(/-column$|^not-an-answer$/)]);
  });

  it.each(['MultiRC', 'ReCoRD'])('of %s are found in a download', async (name) => {
    const find = await finderInDownload(sourceOf('download', gold[name]), DEFAULT_LIMITS);
    expect(find(benchmark.testSet)).toMatchObject([{ task: name }]);
  });

  it.each(['MultiRC', 'ReCoRD'])('of %s serve as the inputs of an audit', async (name) => {
    const files = { ...gold, inputs: gold[name] };
    const { test } = await examplesIn(definitionOf({ inputs: 'inputs' }), files, name);
    expect(test).toEqual((await examplesIn(definitionOf(), gold, name)).test);
  });

  it.each(NAMES.slice(0, 8))('of %s have text for an audit', async (name) => {
    const { fieldNames, train } = await examplesIn(
      definitionOf({ train: 'train' }),
      { ...gold, train: gold[name] },
      name,
    );
    expect(fieldNames.length).toBeGreaterThan(1);
    expect(train).toHaveLength(caseOf(name).options.rows);
    expect(train.filter(({ fields, label }) => fields.includes('') || label === undefined)).toEqual(
      [],
    );
  });
});
