import { evaluateSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { readFileSync } from 'node:fs';
import { TASK_TYPES } from '../src/task-types/registry.js';
import { benchmarkOf, bundleOf, codes, type Files, problemsOf } from './harness.js';
import { ANSWERS, jsonLines, nested, QUESTIONS, SCORE } from './samples/extractive-qa.js';

const json = JSON.stringify;
const ODDS = json({ q1: -7, q2: -2, q3: -1, q4: 3 });
const ALWAYS = json({ ...ANSWERS, q4: 'Orr' });

async function squad(gold: string | Buffer = nested(QUESTIONS), preset = 'squad-2.0', seeds = 1) {
  const tasks = [{ name: 'QA', preset, gold: 'gold' }];
  const benchmark = await benchmarkOf({ seeds, tasks }, { gold });
  const offline = (files: Files) =>
    evaluateSubmission(benchmark.testSet, benchmark.track, [bundleOf(files)], DEFAULT_LIMITS, {
      offline: true,
    });
  return { ...benchmark, offline };
}

const tableOf = ({ result }: any, id: string) =>
  result.tasks.QA.breakdown?.find((table: any) => table.id === id);

/** The result under the names that the official scripts print. */
function expectOfficial(outcome: any, expected: Record<string, number>) {
  expect(outcome.problems).toEqual([]);
  const { metrics } = outcome.result.tasks.QA;
  const [exact, f1] = [metrics['exact-match'].median, metrics['token-f1'].median];
  const [has, no] = tableOf(outcome, 'answerability')?.rows.map((row: any) => row.values) ?? [
    [exact, f1, expected.total],
    [],
  ];
  const best = tableOf(outcome, 'best-threshold')?.rows.map((row: any) => row.values) ?? [[], []];
  const actual: any = { exact, exact_match: exact, f1, total: has[2] + (no[2] ?? 0) };
  [actual.HasAns_exact, actual.HasAns_f1, actual.HasAns_total] = has;
  [actual.NoAns_exact, actual.NoAns_f1, actual.NoAns_total] = no;
  [[actual.best_exact, actual.best_exact_thresh], [actual.best_f1, actual.best_f1_thresh]] = best;
  for (const [key, value] of Object.entries(expected)) expect(actual[key]).toBeCloseTo(value, 9);
}

describe('predictions', () => {
  const span = (start: unknown, end: unknown, unit = 'char') =>
    jsonLines(
      QUESTIONS.map(({ id }, at) => ({
        id,
        [`start_${unit}`]: at ? 0 : start,
        [`end_${unit}`]: at ? 0 : end,
      })),
    );
  const mapOf = (value: unknown) => json({ q1: value, q2: value, q3: value, q4: value });

  it.each([
    ['missing-ids', json({ q1: 'x', q2: '', q4: '' }), '"q3"'],
    ['unknown-ids', json({ ...ANSWERS, q9: '' }), '"q9"'],
    ['wrong-split', json({ z1: 'x', z2: 'y' }), 'None of this file'],
    ['wrong-row-count', json(['x', 'y']), '2 rows and no ids'],
    ['not-an-answer', mapOf([{ text: 'x', probability: 0.5 }]), 'n-best'],
    ['not-an-answer', mapOf(-3.247753381729126), 'odds'],
    ['ambiguous-span', mapOf([3, 5]), 'characters or tokens'],
    ['ambiguous-span', mapOf({ start: 3, end: 5 }), 'characters or tokens'],
    ['missing-column', mapOf({ start_char: 3, end_token: 5 }), 'one start_char and one end_char'],
    ['missing-column', 'start_char,end_char\n0,1\n0,1\n0,1\n0,1\n', 'need the ids'],
    ['bad-span', span(3, 3), 'position after the last character'],
    ['bad-span', span(1.5, 3), 'whole numbers'],
    ['bad-span', span(0, 51), "passage's 50 characters"],
    ['bad-span', span(0, 13, 'token'), "passage's 12 tokens"],
  ])('are refused for %s (%#)', async (code, file, message) => {
    const { problems } = await (await squad()).submit({ 'QA.json': file });
    expect(problems).toMatchObject([{ code, message: expect.stringContaining(message) }]);
  });

  it('get a warning if all are empty', async () => {
    const { warnings } = await (await squad()).submit({ 'QA.json': mapOf('') });
    expect(codes(warnings)).toEqual(['no-answers']);
  });

  it('cannot be spans if the gold has no passages', async () => {
    const { submit } = await squad(
      jsonLines(QUESTIONS.map(({ id, answers }) => ({ id, answers }))),
    );
    expect(codes((await submit({ 'QA.json': span(0, 1) })).problems)).toEqual(['no-passages']);
  });

  it("follow the gold file's order if they have no ids", async () => {
    const { submit } = await squad(nested(QUESTIONS.toReversed()));
    const outcome = await submit({ 'QA.json': json(Object.values(ANSWERS).reverse()) });
    expect(outcome.result!.score.median).toBeCloseTo(SCORE, 9);
    expect(codes(outcome.warnings)).toEqual(['joined-by-position']);
  });
});

describe('no-answer odds', () => {
  it('count only with a threshold, and are tuned only offline', async () => {
    const { submit, offline } = await squad();
    const files = { 'QA.json': ALWAYS, 'null_odds.json': ODDS };
    const outcome = await submit(files);
    expect(outcome.result!.score.median).toBeCloseTo(SCORE - 25, 9);
    expect(codes(outcome.warnings)).toEqual(['odds-not-applied']);
    expect(tableOf(outcome, 'best-threshold')).toBeUndefined();
    expect(tableOf(await offline(files), 'best-threshold')).toMatchObject({
      title: expect.stringContaining('tuned on the test set'),
      rows: [{ values: [50, -7] }, { values: [expect.closeTo(SCORE, 9), -1] }],
    });
  });

  it("take each seed's own, under one threshold for all", async () => {
    const { submit } = await squad(undefined, undefined, 2);
    const outcome = await submit({
      'null_threshold.json': '{"threshold": 0}',
      'qa/seed1.json': ALWAYS,
      'qa/seed1.null_odds.json': ODDS,
      'qa/seed2.json': ALWAYS,
      'qa/seed2.null_odds.json': json({ q1: 1, q2: 1, q3: 1, q4: 1 }),
    });
    expect(outcome.result!.score.seeds).toEqual([expect.closeTo(SCORE, 9), 25]);
    expect(outcome.warnings).toEqual([]);
  });

  it.each(['prediction', 'prediction_text'])('may stand beside each %s', async (name) => {
    const rows = Object.entries(JSON.parse(ALWAYS)).map(([id, text]) => ({
      id,
      [name]: text,
      no_answer_probability: id === 'q4' ? 0.9 : 0.1,
    }));
    const outcome = await (
      await squad()
    ).submit({ 'QA.json': json(rows), 'null_threshold.txt': '0.5' });
    expect(outcome.result!.score.median).toBeCloseTo(SCORE, 9);
  });

  it.each<[string, Files]>([
    ['missing-odds', { 'null_threshold.txt': '0' }],
    ['bad-threshold', { 'null_threshold.txt': 'best', 'null_odds.json': ODDS }],
    ['missing-ids', { 'null_odds.json': json({ q1: 1, q2: 1, q3: 1 }) }],
    ['not-a-number', { 'null_odds.json': ODDS.replace('-7', 'null') }],
    ['duplicate-files', { 'null_odds.json': ODDS, 'na_prob.json': ODDS }],
    ['ambiguous-companion', { 'null_odds.json': ODDS, 'old/null_threshold.txt': '0' }],
  ])('are refused for %s', async (code, files) => {
    const { problems } = await (await squad()).submit({ 'QA.json': ALWAYS, ...files });
    expect(codes(problems)).toEqual([code]);
  });
});

describe('the files of two splits', () => {
  const other = json({ z1: 'x' });

  it.each([
    ['eval', json(ANSWERS), other, []],
    ['predict', other, json(ANSWERS), []],
    ['eval', json(ANSWERS), ALWAYS, ['two-splits']],
  ])('are told apart by their ids (%#)', async (split, dev, test, warnings) => {
    const { submit } = await squad();
    const outcome = await submit({
      'eval_predictions.json': dev,
      'predict_predictions.json': test,
    });
    expect(outcome.files.map(({ file }) => file)).toEqual([`${split}_predictions.json`]);
    expect(outcome.ignored).toHaveLength(1);
    expect(outcome.result!.score.median).toBeCloseTo(SCORE, 9);
    expect(codes(outcome.warnings)).toEqual(warnings);
  });
});

describe('gold', () => {
  const secret = { id: 'SECRET', answers: ['SECRET'] };

  it.each([
    ['repeated-ids', jsonLines([secret, secret])],
    ['bad-id', jsonLines([secret, { answers: [] }])],
    ['bad-answers', jsonLines([secret, { id: 'b' }])],
    ['bad-answers', `id,answers\na,"{'text': array(['SECRET'])}"\n`],
    ['bad-layout', json({ data: [{ paragraphs: [{ context: 'SECRET' }] }] })],
    ['empty-file', json({ data: [{ paragraphs: [] }] })],
    ['missing-column', 'id,question,SECRET\na,b,c\n'],
  ])('is refused for %s, and not quoted (%#)', async (code, gold) => {
    const problems = await problemsOf(() => squad(gold));
    expect(codes(problems)).toEqual([code]);
    expect(json(problems)).not.toContain('SECRET');
  });

  it("needs every answer under SQuAD 1.1's rules", async () => {
    const problems = await problemsOf(() => squad(undefined, 'squad-1.1'));
    expect(codes(problems)).toEqual(['unanswerable-questions']);
  });

  it('gives one manifest whatever its answers and its order', async () => {
    const blank = await squad(nested(QUESTIONS.map((one) => ({ ...one, answers: [] })).reverse()));
    expect(blank.testSet.manifest).toEqual((await squad()).testSet.manifest);
    expect(codes(blank.warnings)).toEqual(['no-answers']);
  });

  it('clusters questions by article', async () => {
    const { manifest, gold } = JSON.parse(String((await squad()).bytes));
    expect(TASK_TYPES.get('extractive-qa')!.units!(manifest.tasks[0], gold[0])).toEqual([
      0, 0, 1, 1,
    ]);
  });
});

describe("the official script's cases with odds", () => {
  const url = new URL('../../metrics/test/fixtures/squad-edge-cases.json', import.meta.url);
  const cases = JSON.parse(readFileSync(url, 'utf8')).filter((one: any) => one.options.naProbs);

  it.each<any>(cases)('$name', async ({ gold, predictions, options, expected }) => {
    const odds = options.naProbs.map(([id, value]: any) => `"${id}": ${value}`).join();
    const outcome = await (
      await squad(jsonLines(gold))
    ).offline({
      'QA.json': json(predictions),
      'null_odds.json': `{${odds}}`,
      'null_threshold.txt': String(options.naProbThreshold ?? 1),
    });
    expectOfficial(outcome, expected);
  });
});

describeWithReference('real SQuAD files', () => {
  it('score as under the official scripts, or are refused for their ids', async () => {
    const read = (name: string) => readReference('squad', name);
    const benchmarks = new Map();
    for (const { metric, gold, predictions, options, expected } of readReferenceJson(
      'squad/cases.json',
    )) {
      const preset = metric === 'squad-v1' ? 'squad-1.1' : 'squad-2.0';
      if (!benchmarks.has(gold + preset))
        benchmarks.set(gold + preset, await squad(read(gold), preset));
      const outcome = await benchmarks.get(gold + preset).offline({
        'predictions.json': read(predictions),
        ...(options.naProbs && {
          'null_odds.json': read(options.naProbs),
          'null_threshold.txt': String(options.naProbThreshold),
        }),
      });
      if (gold.includes('excerpt')) {
        expect(codes(outcome.problems)).toEqual(['unknown-ids']);
      } else if (options.missingPredictions > 0) {
        expect(outcome.problems).toMatchObject([
          { code: 'unknown-ids', message: expect.stringContaining(`${options.unknownIds} ids`) },
          {
            code: 'missing-ids',
            message: expect.stringContaining(`for ${options.missingPredictions} of`),
          },
        ]);
      } else {
        expectOfficial(outcome, expected);
      }
    }
    expect(benchmarks.size).toBe(4);
  }, 180_000);
});
