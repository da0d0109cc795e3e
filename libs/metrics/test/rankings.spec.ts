import { createMetric, MetricError, score } from '@holdout/metrics';

// The agreement with trec_eval is tested with its files, in the benchmark library.
describe('ranking metrics', () => {
  const grades = { a: 2, b: 0, c: 1 };

  it('take lists, objects and maps alike', () => {
    const scores = { a: 1, c: 0.5, x: 1 };
    const ndcg = (2 / Math.log2(3) + 1 / 2) / (2 + 1 / Math.log2(3));
    for (const prediction of [['x', 'a', 'c'], scores, new Map(Object.entries(scores))]) {
      expect(score('ndcg@3', [new Map(Object.entries(grades))], [prediction])).toBeCloseTo(
        ndcg,
        12,
      );
    }
  });

  it('cut mrr@K before unjudged documents are removed, and the others after', () => {
    const of = (id: string) => score(id, [grades], [['x', 'a']], { judgedOnly: true });
    expect([of('mrr@1'), of('mrr@2'), of('precision@1')]).toEqual([0, 1, 1]);
  });

  it('sign their cut-off and options', () => {
    expect(createMetric('recall@100', { relevanceLevel: 2 }).signature).toBe(
      'recall@100|version:1|relevanceLevel:2|maxResults:0|judgedOnly:false',
    );
    expect(() => createMetric('ndcg@10', { relevanceLevel: 2 })).toThrow('no option');
  });

  it.each([
    ['a', ['a']],
    [['a'], ['a']],
    [{ a: '1' }, ['a']],
    [grades, 'a'],
    [grades, null],
    [grades, [1]],
    [grades, ['a', 'a']],
    [grades, { a: NaN }],
  ])('refuse %j with %j', (gold, prediction) => {
    expect(() => score('map', [gold], [prediction])).toThrow(MetricError);
  });
});
