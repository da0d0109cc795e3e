import { tallyCounts } from '../counted.js';
import { defineMetric, type MetricDefinition } from '../define.js';
import { type Blocks, MetricError, type RowTally } from '../metric.js';
import type { Options } from '../options.js';
import { spreadOfRareClasses } from '../rare-classes.js';
import { tallySums } from '../summed.js';
import type { EntityData, EntityTypeScores, TagScheme } from './data.js';
import { entityMatcher, type SentenceEntities } from './match-entities.js';
import { SCHEMES } from './schemes.js';

const COUNTED = ['correct', 'actual', 'predicted'] as const;

type Counts = Record<(typeof COUNTED)[number], number>;
type Measure = (counts: Counts) => number;

const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);
const precision: Measure = ({ correct, predicted }) => share(correct, predicted);
const recall: Measure = ({ correct, actual }) => share(correct, actual);
const f1: Measure = ({ correct, actual, predicted }) => share(2 * correct, actual + predicted);

export const ENTITY_METRICS = [
  define('entity-f1', f1),
  define('entity-precision', precision),
  define('entity-recall', recall),
];

/** As seqeval's `f1_score`, `precision_score` and `recall_score`, with `zero_division=0`. */
function define(id: string, measure: Measure): MetricDefinition<'entities'> {
  return defineMetric(
    { id, version: 1, takes: 'entities', direction: 'higher', range: [0, 1], scale: 100 },
    (options) => {
      const scheme = readScheme(options);
      const average = options.choice('average', ['micro', 'macro', 'weighted']);
      return (gold) => {
        const match = entityMatcher(gold, scheme);
        return {
          tally: (predictions, blocks) =>
            average === 'micro'
              ? tallyPooled(match(predictions), measure, blocks)
              : tallyByType(match(predictions), measure, average, blocks),
        };
      };
    },
  );
}

function readScheme(options: Options): TagScheme | undefined {
  if (options.choice('mode', ['default', 'strict']) === 'strict') {
    return options.choice('scheme', SCHEMES);
  }
  if (options.choice('scheme', ['any', ...SCHEMES]) === 'any') return undefined;
  throw new MetricError('A scheme counts only in strict mode. Set "mode" to strict.', 'scheme');
}

const countsAt = (totals: Float64Array, at: number): Counts => ({
  correct: totals[at],
  actual: totals[at + 1],
  predicted: totals[at + 2],
});

function tallyPooled(sentences: SentenceEntities[], measure: Measure, blocks?: Blocks): RowTally {
  return tallySums(
    {
      rows: sentences.length,
      width: COUNTED.length,
      whole: true,
      add(row, sums, at) {
        const { correct, actual, predicted } = sentences[row];
        sums[at] += correct.length;
        sums[at + 1] += actual.length;
        sums[at + 2] += predicted.length;
      },
      value: (totals) => measure(countsAt(totals, 0)),
    },
    blocks,
  );
}

function tallyByType(
  sentences: SentenceEntities[],
  measure: Measure,
  average: 'macro' | 'weighted',
  blocks?: Blocks,
): RowTally {
  const { places, add } = countsByType(sentences);
  const value = (totals: Float64Array): number | null => {
    let [sum, weights] = [0, 0];
    for (const place of places.values()) {
      const counts = countsAt(totals, place);
      const occurs = counts.actual + counts.predicted > 0;
      const weight = average === 'macro' ? Number(occurs) : counts.actual;
      sum += weight * measure(counts);
      weights += weight;
    }
    return weights === 0 && average === 'macro' ? null : share(sum, weights);
  };
  const rareSpread = (totals: Float64Array): number => {
    const types = [...places.values()].map((place) => countsAt(totals, place));
    const occurring = types.filter(({ actual, predicted }) => actual + predicted > 0);
    return average === 'macro' ? spreadOfRareClasses(occurring.map(({ actual }) => actual)) : 0;
  };
  const width = places.size * COUNTED.length;
  return tallyCounts(
    { rows: sentences.length, width, whole: true, add, value, rareSpread },
    blocks,
  );
}

/** Gives each type a place for its counts, in the order of the types' names. */
function countsByType(sentences: SentenceEntities[]): {
  places: Map<string, number>;
  add: (row: number, sums: Float64Array, at: number) => void;
} {
  const types = new Set<string>();
  for (const { actual, predicted } of sentences) {
    for (const { type } of [...actual, ...predicted]) types.add(type);
  }
  const places = new Map([...types].sort().map((type, at) => [type, at * COUNTED.length]));
  return {
    places,
    add(row, sums, at) {
      COUNTED.forEach((kind, offset) => {
        for (const { type } of sentences[row][kind]) sums[at + (places.get(type) ?? 0) + offset]++;
      });
    },
  };
}

/** The rows of seqeval's `classification_report`: in its strict mode if a scheme is given. */
export function scoreEntityTypes(
  gold: EntityData['gold'],
  predictions: EntityData['predictions'],
  scheme?: TagScheme,
): EntityTypeScores[] {
  const sentences = entityMatcher(gold, scheme)(predictions);
  const { places, add } = countsByType(sentences);
  const totals = new Float64Array(places.size * COUNTED.length);
  sentences.forEach((_, row) => add(row, totals, 0));
  return [...places].map(([type, place]) => {
    const counts = countsAt(totals, place);
    const scores = { precision: precision(counts), recall: recall(counts), f1: f1(counts) };
    return { type, ...scores, support: counts.actual, predicted: counts.predicted };
  });
}
