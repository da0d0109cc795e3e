import { evaluateSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS, openPaths } from '@holdout/formats';
import {
  describeWithReference,
  readReference,
  readReferenceJson,
  referencePath,
} from '../../../testing/reference-data.js';
import { benchmarkOf } from './harness.js';

const LOG_FORMATS = ['lm-eval-samples', 'inspect-json', 'inspect-eval', 'openai-batch'];
const CHOICES = { type: 'multiple-choice', metrics: ['accuracy'] };

/** The task that scores a case, and what each of its metrics should give. */
function taskOf({ metric, options, expected }: any): [object, number[]] {
  const { pattern: extract, match } = options;
  if (metric === 'numeric-answer') {
    const metrics = ['strict-match', 'flexible-extract'].map((name) => ({
      id: 'exact-match',
      name,
      extract: name,
      normalise: 'gsm8k',
    }));
    return [
      { type: 'short-answer', metrics },
      [expected.strict.accuracy, expected.flexible.accuracy],
    ];
  }
  if (metric === 'choice-loglikelihood') {
    return [
      { ...CHOICES, report: ['accuracy-norm'] },
      [expected.acc.accuracy, expected.accNorm.accuracy],
    ];
  }
  if (metric === 'short-answer')
    return [{ type: 'short-answer', metrics: ['exact-match'] }, [expected.accuracy]];
  if (metric === 'choice-inspect')
    return [{ ...CHOICES, options: { extract: 'inspect-choice' } }, [expected.accuracy]];
  if (!expected.perSubject)
    return [{ ...CHOICES, options: { extract, match, firstIndex: 1 } }, [expected.accuracy]];
  return [
    { ...CHOICES, options: { extract, match }, columns: { id: 'doc_id' } },
    [expected.pooled],
  ];
}

describeWithReference('real logs', () => {
  it('score as their tools do, from the files or from their whole folder', async () => {
    const all = readReferenceJson('llm-answers', 'cases.json');
    const cases = (all.cases ?? all).filter(({ options }: any) =>
      LOG_FORMATS.includes(options.predictionFormat),
    );
    expect(cases).toHaveLength(10);
    for (const one of cases) {
      const [task, values] = taskOf(one);
      const lines = readReference('llm-answers', one.gold).toString().split('\n');
      const gold = (one.options.goldRows ? lines.slice(0, one.options.rows) : lines).join('\n');
      const { testSet, track } = await benchmarkOf(
        { tasks: [{ name: 'Quiz', gold: 'gold', ...task }] },
        { gold },
      );
      const files: string[] = [one.predictions].flat();
      const withResults = one.results ? [[...files, one.results]] : [];
      for (const paths of [files, ...withResults]) {
        const bundles = await openPaths(
          paths.map((path) => referencePath('llm-answers', path)),
          DEFAULT_LIMITS,
        );
        const { problems, result } = await evaluateSubmission(
          testSet,
          track,
          bundles,
          DEFAULT_LIMITS,
        );
        expect([one.name, problems]).toEqual([one.name, []]);
        const scores = Object.values(result!.tasks.Quiz.metrics).map(({ median }) => median! / 100);
        expect([one.name, scores]).toEqual([
          one.name,
          values.map((value) => expect.closeTo(value, 10)),
        ]);
      }
    }
  });
});
