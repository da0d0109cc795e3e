import { documentSize, MetricError, score } from '@holdout/metrics';
import { readFixture } from './cases.js';

const edgeCases: any[] = readFixture('language-modelling-edge-cases.json');

describe('likelihood metrics', () => {
  it.each(edgeCases)(
    'agree with lm-evaluation-harness: $name',
    ({ gold, predictions, expected }) => {
      for (const id of ['word-perplexity', 'bits-per-byte']) {
        const [value, due] = [score(id, gold, predictions), expected[id.replaceAll('-', '_')]];
        if (due === null) expect(value).toBeNull();
        else if (due === 0) expect(value).toBe(0);
        else expect(value! / due).toBeCloseTo(1, 9);
      }
    },
  );

  it('pool tokens before dividing', () => {
    const predictions = [
      { logprob: -10, tokens: 1 },
      { logprob: -2, tokens: 5 },
    ];
    expect(score('token-perplexity', ['a', documentSize('b')], predictions)).toBe(Math.exp(2));
  });

  it.each([
    ['word-perplexity', 3, -1],
    ['word-perplexity', null, -1],
    ['word-perplexity', 'a', '-1'],
    ['word-perplexity', 'a', -Infinity],
    ['token-perplexity', 'a', -1],
    ['token-perplexity', 'a', { logprob: -1, tokens: 0.5 }],
  ])('%s refuses %j with %j', (id, gold, prediction) => {
    expect(() => score(id, [gold], [prediction])).toThrow(MetricError);
  });
});
