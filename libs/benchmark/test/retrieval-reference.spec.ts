import { readFileSync } from 'node:fs';
import { score } from '@holdout/metrics';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { codes, problemsOf } from './harness.js';
import { taskOf } from './task-of.js';

const edgeCases: any[] = JSON.parse(
  readFileSync(new URL('fixtures/retrieval-edge-cases.json', import.meta.url), 'utf8'),
);

/** The metric that a measure of trec_eval is, if it is offered. */
function metricFor(name: string, options: any) {
  const scope = { maxResults: options.max_results ?? 0, judgedOnly: options.judged_only ?? false };
  const binary = { name, ...scope, relevanceLevel: options.relevance_level };
  const [, measure, k] = /^(.*?)(?:_(\d+))?$/.exec(name)!;
  if (measure === 'P') return [{ id: `precision@${k}`, ...binary }];
  if (measure === 'recall') return [{ id: `recall@${k}`, ...binary }];
  if (measure === 'map') return [{ id: 'map', ...binary }];
  if (measure.startsWith('ndcg')) return [{ id: `ndcg@${k ?? 1_000_000}`, name, ...scope }];
  if (measure === 'map_cut' && !scope.judgedOnly) {
    return [{ id: 'map', ...binary, maxResults: Math.min(+k, scope.maxResults || Infinity) }];
  }
  if (measure !== 'recip_rank') return [];
  return [{ id: scope.maxResults ? `mrr@${scope.maxResults}` : 'mrr', ...binary, maxResults: 0 }];
}

async function expectAgreement({ name, options, expected }: any, gold: any, run: any) {
  const metrics = Object.keys(expected.all).flatMap((measure) => metricFor(measure, options));
  expect(metrics.length).toBeGreaterThan(12);
  const result = await (await taskOf({ type: 'retrieval', metrics }, gold)).result(run);
  const wrong = metrics.filter(
    (metric) =>
      !(Math.abs(result.metrics[metric.name].median! / 100 - expected.all[metric.name]) < 1e-9),
  );
  expect({ name, wrong }).toEqual({ name, wrong: [] });
}

/** A missing query is an error only without -c, which is not offered. */
const isOffered = ({ expected }: any) => expected.error !== 'judged-query-missing-from-run';

const REFUSED: Record<string, string> = {
  'duplicate-in-run': 'repeated-document',
  'five-columns': 'malformed-line',
  'empty-run': 'empty-file',
  // trec_eval scores these two as if nothing were wrong.
  'non-numeric-score-reads-as-zero': 'not-a-number',
  'no-common-query-complete': 'unknown-ids',
};
/** Runs that trec_eval misreads or refuses, with their MAP as they are meant. */
const READ_AS_MEANT: Record<string, number> = {
  'decimal-comma-score': 100,
  'three-column-msmarco-run': 100,
};

describe("trec_eval's edge cases", () => {
  it.each(edgeCases.filter(isOffered))('$name', async (one) => {
    const open = () => taskOf({ type: 'retrieval', metrics: 'map' }, one.gold);
    if (one.name === 'duplicate-in-qrels') {
      expect(codes(await problemsOf(open))).toEqual(['repeated-document']);
    } else if (one.name in REFUSED) {
      const { problems } = await (await open()).send(one.predictions);
      expect(codes(problems)).toEqual([REFUSED[one.name]]);
    } else if (one.name in READ_AS_MEANT) {
      expect(await (await open()).score(one.predictions)).toBe(READ_AS_MEANT[one.name]);
    } else {
      await expectAgreement(one, one.gold, one.predictions);
    }
  });

  it('gives a library user 0 where no query is in common', () => {
    expect(score('map', [{ a: 1, b: 0, c: 1 }], [[]])).toBe(0);
  });
});

describeWithReference('real runs', () => {
  it('agree with trec_eval', async () => {
    const cases = readReferenceJson('retrieval', 'cases.json').filter(isOffered);
    expect(cases).toHaveLength(13);
    for (const one of cases) {
      const [gold, run] = [one.gold, one.predictions].map((path) =>
        readReference('retrieval', path),
      );
      await expectAgreement(one, gold, run);
    }
  }, 120_000);
});
