// The expected values are those of lm-evaluation-harness, Inspect and SQuAD 1.1's script.
import { readFileSync } from 'node:fs';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { benchmarkOf } from './harness.js';

const edgeCases: any[] = JSON.parse(
  readFileSync(new URL('fixtures/llm-answers-edge-cases.json', import.meta.url), 'utf8'),
);

async function resultOf(
  task: object,
  gold: string | Buffer,
  run: string | Buffer,
  extension = 'jsonl',
) {
  const tasks = [{ name: 'T', gold: 'gold', ...task }];
  const { submit } = await benchmarkOf({ tasks }, { gold });
  const { problems, result } = await submit({ [`T.${extension}`]: run });
  expect(problems).toEqual([]);
  const { metrics, breakdown, slices } = result!.tasks.T;
  const counts = (name: string) => breakdown![0].rows.find((row) => row.name === name)!.values;
  return {
    score: result!.score.median / 100,
    slices,
    value: (name: string) => metrics[name].median! / 100,
    unanswered: (name: string) => counts(name)[1]! + counts(name)[2]!,
  };
}
type Result = Awaited<ReturnType<typeof resultOf>>;

const near = (value: number) => expect.closeTo(value, 9);
const unanswered = ({ unextracted, extracted }: any) =>
  unextracted ?? extracted.filter((one: unknown) => one === null || one === '[invalid]').length;

function expectGsm8k(result: Result, { strict, flexible }: any) {
  expect([result.value('strict-match'), result.score]).toEqual(
    [strict.accuracy, flexible.accuracy].map(near),
  );
  expect(['strict-match', 'flexible-extract'].map(result.unanswered)).toEqual(
    [strict, flexible].map(unanswered),
  );
}

const SHORT_ANSWERS = {
  type: 'short-answer',
  metrics: [
    { id: 'exact-match', name: 'squadExactMatch', normalise: 'squad' },
    { id: 'token-f1', name: 'squadF1' },
    { id: 'exact-match', name: 'harnessNqOpen', normalise: 'nq-open' },
    { id: 'exact-match', name: 'harnessTriviaQa', normalise: 'triviaqa' },
  ],
};

function expectMetrics(result: Result, expected: Record<string, number>) {
  for (const [name, value] of Object.entries(expected)) {
    expect([name, result.value(name)]).toEqual([name, near(value)]);
  }
}

async function expectSubjects(
  task: object,
  files: [Buffer | string, Buffer | string, string?],
  expected: any,
) {
  const pooled = await resultOf(task, ...files);
  expect(pooled.score).toEqual(near(expected.pooled));
  if ('unextracted' in expected) expect(pooled.unanswered('accuracy')).toBe(expected.unextracted);
  expect(Object.keys(pooled.slices!.subject).sort()).toEqual(
    Object.keys(expected.perSubject).sort(),
  );
  for (const [subject, { accuracy }] of Object.entries<any>(expected.perSubject)) {
    expect(pooled.slices!.subject[subject].score!.median / 100).toEqual(near(accuracy));
  }
  const averaged = { ...task, columns: { slices: ['subject'] }, averageOver: 'subject' };
  expect((await resultOf(averaged, ...files)).score).toEqual(near(expected.macro));
}

describe("the harnesses' edge cases", () => {
  it.each(edgeCases)('$name', async ({ metric, options, gold, predictions, expected }) => {
    const { pattern, match, subjects, choices } = options;
    const goldFile = JSON.stringify(
      gold.map((answer: unknown, row: number) => ({
        id: row,
        answer,
        subject: subjects?.[row],
        choices: typeof choices === 'number' ? Array(choices).fill('text') : choices?.[row],
      })),
    );
    const run = JSON.stringify(
      predictions.map((prediction: unknown, id: number) => ({ id, prediction })),
    );
    const score = (task: object) => resultOf(task, goldFile, run);
    const choice = { type: 'multiple-choice', metrics: ['accuracy'] };

    if (metric === 'numeric-answer') return expectGsm8k(await score({ preset: 'gsm8k' }), expected);
    if (metric === 'short-answer') return expectMetrics(await score(SHORT_ANSWERS), expected);
    if (metric === 'choice-loglikelihood') {
      const result = await score({ ...choice, report: ['accuracy-norm'] });
      return expectMetrics(result, { accuracy: expected.acc, 'accuracy-norm': expected.accNorm });
    }
    if (subjects) {
      return expectSubjects(
        { ...choice, columns: { slices: ['subject'] } },
        [goldFile, run],
        expected,
      );
    }
    const extract = metric === 'choice-inspect' ? 'inspect-choice' : (pattern ?? 'exact-letter');
    for (const rule of [{ extract, match }, ...(pattern ? [{ extract: 'mmlu-pro' }] : [])]) {
      const result = await score({ ...choice, options: rule });
      expect(result.score).toBe(expected.accuracy);
      if (expected.extracted) expect(result.unanswered('accuracy')).toBe(unanswered(expected));
    }
  });
});

describeWithReference("real models' answers", () => {
  const read = (path: string) => readReference('llm-answers', path);
  function casesIn(folder: string, count: number): any[] {
    const cases = readReferenceJson('llm-answers', 'cases.json').filter(({ predictions }: any) =>
      String(predictions).startsWith(folder),
    );
    expect(cases).toHaveLength(count);
    return cases;
  }

  it('agree with the harness on GSM8K', async () => {
    for (const { gold, predictions, expected } of casesIn('gsm8k/', 3)) {
      expectGsm8k(await resultOf({ preset: 'gsm8k' }, read(gold), read(predictions)), expected);
    }
  });

  it("agree with GSM8K's authors by the value of the last number", async () => {
    const task = {
      type: 'short-answer',
      metrics: 'numeric-match',
      options: { extract: 'last-number' },
    };
    for (const { gold, predictions, authorsCorrect } of casesIn('gsm8k/', 3)) {
      const { score } = await resultOf(task, read(gold), read(predictions));
      expect(score).toEqual(near(authorsCorrect / 1319));
    }
  });

  it('agree with the harness on MMLU-Pro, in each subject', async () => {
    for (const { options, gold, predictions, expected } of casesIn('mmlu-pro/', 4)) {
      const { pattern: extract, match, goldRows } = options;
      const rows = read(gold).toString().split(/^/m);
      const kept = rows.filter((row, at) => !goldRows || at === 0 || parseInt(row) % 10 === 0);
      const rules = [...(match === 'last' ? [] : [{}]), ...(extract ? [{ extract, match }] : [])];
      for (const own of rules) {
        await expectSubjects(
          { preset: 'mmlu-pro', options: own },
          [kept.join(''), read(predictions), extract ? 'json' : 'tsv'],
          expected,
        );
      }
    }
  });

  it("agree with the harness and SQuAD's script on NQ-open", async () => {
    for (const { gold, predictions, expected } of casesIn('nq-open/', 2)) {
      expectMetrics(await resultOf(SHORT_ANSWERS, read(gold), read(predictions)), expected);
    }
  });
});
