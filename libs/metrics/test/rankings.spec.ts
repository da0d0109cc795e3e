import {
  createMetric,
  MetricError,
  metricIds,
  rankDocuments,
  RankedLines,
  score,
  traitsOf,
} from '@holdout/metrics';
import fc from 'fast-check';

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

// Aa and BB have one hash. U+FF5E is below the emoji in UTF-8, and above it in UTF-16.
const IDS = ['1', '10', '9', '100', 'Aa', 'BB', 'é', '\uff5e', '😀', 'a-document-with-a-long-id'];
const documents = fc.shuffledSubarray(IDS);

describe('rankDocuments', () => {
  it('orders as one sort by score and bytes does', () => {
    const scores = fc.array(fc.constantFrom(2.5, 1, 0, -0, -3), { minLength: IDS.length });
    const property = fc.property(documents, scores, fc.boolean(), (ids, drawn, isFalling) => {
      const values = isFalling ? drawn.toSorted((a, b) => b - a) : drawn;
      const scoreOf = (id: string) => values[ids.indexOf(id)];
      expect(rankDocuments(ids, values)).toEqual(
        ids.toSorted((a, b) => scoreOf(b) - scoreOf(a) || Buffer.from(b).compare(Buffer.from(a))),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('RankedLines', () => {
  it('score as their list does, by every ranking metric', () => {
    const ids = metricIds().filter((id) => traitsOf(id)?.takes === 'rankings');
    expect(ids).toHaveLength(6);
    const grades = fc.dictionary(fc.constantFrom(...IDS), fc.integer({ min: -1, max: 3 }));
    const options = fc.record({ judgedOnly: fc.boolean(), maxResults: fc.nat(6) });
    const cutoffs = fc.integer({ min: 1, max: 12 });
    const property = fc.property(documents, grades, options, cutoffs, (list, gold, own, cutoff) => {
      for (const id of ids.map((one) => one.replace('@K', `@${cutoff}`))) {
        const lines = new RankedLines(list.join('\n'));
        expect(score(id, [gold], [lines], own)).toBe(score(id, [gold], [list], own));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
