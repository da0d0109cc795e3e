import { defineMetric, type MetricDefinition } from '../define.js';
import type { Options } from '../options.js';
import { meanOverQueries, type QueryMeasure, type Scope } from './queries.js';

const RANKING = { takes: 'rankings', direction: 'higher', range: [0, 1], scale: 100 } as const;
const LARGEST = 999_999_999;

/** trec_eval's -M and -J. */
function readScope(options: Options): Scope {
  return {
    depth: options.integer('maxResults', 0, 0, LARGEST) || Infinity,
    judgedOnly: options.choice('judgedOnly', [false, true]),
  };
}

/** Where unjudged documents are removed, any rank can move up into the first `cutoff`. */
const reaching = ({ depth, judgedOnly }: Scope, cutoff: number): Scope => ({
  depth: judgedOnly ? depth : Math.min(depth, cutoff),
  judgedOnly,
});

const ratio = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

/** `ranks` are those of the relevant documents in the top `cutoff`, from 1; `relevant` counts all. */
type BinaryMeasure = (ranks: number[], relevant: number, cutoff: number) => number;

/** A metric to which a document is relevant or not. `relevanceLevel` is trec_eval's -l. */
function binaryMetric(
  id: string,
  measure: BinaryMeasure,
  narrow = reaching,
): MetricDefinition<'rankings'> {
  return defineMetric({ id, version: 1, ...RANKING }, (options, cutoff) => {
    const level = options.integer('relevanceLevel', 1, 1, LARGEST);
    const scope = narrow(readScope(options), cutoff);
    const ofQuery: QueryMeasure = (ranked, judged) => {
      const ranks: number[] = [];
      ranked.forEach((grade, at) => {
        if (grade >= level && at < cutoff) ranks.push(at + 1);
      });
      return measure(ranks, judged.filter((grade) => grade >= level).length, cutoff);
    };
    return (gold) => meanOverQueries(gold, scope, ofQuery);
  });
}

const reciprocalRank: BinaryMeasure = (ranks) => ratio(1, ranks.at(0) ?? 0);

const averagePrecision: BinaryMeasure = (ranks, relevant) =>
  ratio(
    ranks.reduce((total, rank, before) => total + (before + 1) / rank, 0),
    relevant,
  );

/** The gain is the grade itself, as in trec_eval, and not 2^grade - 1. */
const discountedGain = (grades: readonly number[], cutoff: number): number =>
  grades
    .slice(0, cutoff)
    .reduce((total, grade, at) => (grade > 0 ? total + grade / Math.log2(at + 2) : total), 0);

const ndcg = defineMetric({ id: 'ndcg@K', version: 1, ...RANKING }, (options, cutoff) => {
  const scope = reaching(readScope(options), cutoff);
  const ofQuery: QueryMeasure = (ranked, judged) =>
    ratio(discountedGain(ranked, cutoff), discountedGain(judged, cutoff));
  return (gold) => meanOverQueries(gold, scope, ofQuery);
});

export const RANKING_METRICS: MetricDefinition<'rankings'>[] = [
  binaryMetric('precision@K', (ranks, _, cutoff) => ranks.length / cutoff),
  binaryMetric('recall@K', (ranks, relevant) => ratio(ranks.length, relevant)),
  ndcg,
  binaryMetric('mrr', reciprocalRank),
  // trec_eval has it only as recip_rank with -M, which cuts before it removes unjudged documents.
  binaryMetric('mrr@K', reciprocalRank, (scope, cutoff) => ({
    ...scope,
    depth: Math.min(scope.depth, cutoff),
  })),
  binaryMetric('map', averagePrecision),
];
