import { bestThreshold, createMetric, MetricError, normaliseAnswer, score } from '@holdout/metrics';
import { describeWithReference, readReferenceJson } from '@holdout/testing';
import { expectClose, readFixture } from './cases.js';

const METRICS = [
  ['exact-match', 'exact'],
  ['token-f1', 'f1'],
] as const;

interface Question {
  id: string;
  answers: string[];
}

function expectSquad(
  { metric, options, expected }: any,
  questions: Question[],
  predictions: Record<string, string>,
  odds?: Map<string, number>,
) {
  const rules = metric === 'squad-v1' ? 'v1' : 'v2';
  const predict = ({ id }: Question) => {
    if (odds && odds.get(id)! > (options.naProbThreshold ?? 1)) return null;
    return predictions[id] ?? (rules === 'v1' ? null : undefined);
  };
  const goldOf = (some: Question[]) => some.map(({ answers }) => answers);
  const points = (id: string, some: Question[]) =>
    100 * score(id, goldOf(some), some.map(predict), { rules })!;
  if (expected.error) return expect(() => points('token-f1', questions)).toThrow(MetricError);

  for (const [id, key] of METRICS) {
    expectClose(points(id, questions), expected[key] ?? expected.exact_match);
    for (const part of ['HasAns', 'NoAns'].filter((name) => `${name}_total` in expected)) {
      const some = questions.filter(({ answers }) => answers.length > 0 === (part === 'HasAns'));
      expectClose(points(id, some), expected[`${part}_${key}`]);
    }
    if (!odds) continue;
    const byId = new Map(questions.map((question) => [question.id, question]));
    const listed = [...odds.keys()].map((one) => byId.get(one)!);
    const texts = listed.map((question) => predictions[question.id]);
    const best = bestThreshold(id, goldOf(listed), texts, [...odds.values()]);
    expectClose(100 * best.value, expected[`best_${key}`]);
    expect(best.threshold).toBe(expected[`best_${key}_thresh`]);
  }
}

describe('SQuAD edge cases', () => {
  it.each(readFixture('squad-edge-cases.json'))('$name', (edge) => {
    const { gold, predictions, options, expected } = edge;
    if (edge.metric !== 'squad-answer') {
      return expectSquad(edge, gold, predictions, options.naProbs && new Map(options.naProbs));
    }
    expect(gold.map(normaliseAnswer)).toEqual(expected.normalizedGold);
    expect(normaliseAnswer(predictions)).toBe(expected.normalizedPrediction);
    for (const rules of ['v1', 'v2']) {
      const wanted = expected[rules] ?? { error: true };
      const one = { metric: `squad-${rules}`, options, expected: wanted };
      expectSquad(one, [{ id: 'q', answers: gold }], { q: predictions });
    }
  });
});

describeWithReference('SQuAD on real predictions', () => {
  it('agrees with the official scripts', () => {
    const read = (name: string): any => readReferenceJson(`squad/${name}`);
    const cases = read('cases.json');
    expect(cases).toHaveLength(11);
    for (const one of cases) {
      const questions = read(one.gold)
        .data.flatMap((article: any) => article.paragraphs)
        .flatMap((paragraph: any) => paragraph.qas)
        .map(({ id, answers }: any) => ({ id, answers: answers.map(({ text }: any) => text) }));
      const odds = one.options.naProbs && new Map(Object.entries(read(one.options.naProbs)));
      expectSquad(one, questions, read(one.predictions), odds);
    }
  }, 120_000);
});

describe('answer metrics', () => {
  it.each([
    [['Paris'], ['Paris'], 'gold of row 0 must be a list'],
    [[[1066]], ['1066'], 'gold of row 0 must be a list'],
    [[['1066']], [1066], 'prediction of row 0 must be a string'],
    [[['a']], ['a', 'b'], '2 predictions for 1 gold rows'],
  ])('refuse %j with %j', (gold, predictions, message) => {
    expect(() => score('token-f1', gold, predictions)).toThrow(message);
  });

  it('refuse odds that are not numbers', () => {
    expect(() => bestThreshold('token-f1', [['x']], ['x'], [NaN])).toThrow('odds of row 0');
  });

  it('name their rules in the signature', () => {
    expect(createMetric('token-f1').signature).toBe('token-f1|version:1|rules:v2');
  });
});
