import { defineMetric, type MetricDefinition } from '../define.js';
import { MetricError } from '../metric.js';
import { checkSameLength } from '../rows.js';
import { tallySums } from '../summed.js';
import type { DocumentLikelihood, DocumentSize } from './data.js';
import { documentSize } from './document-size.js';

/**
 * A function of the nats per unit, with both summed over all documents first. It is undefined if
 * there are no units, or if it overflows.
 */
function pooledMetric(
  id: string,
  unit: 'words' | 'bytes' | 'tokens',
  decimals: number,
  fromNats: (nats: number) => number,
): MetricDefinition<'likelihoods'> {
  const value = ([nats, units]: Float64Array): number | null => {
    const result = fromNats(nats / units);
    return units > 0 && Number.isFinite(result) ? result : null;
  };
  const range = [fromNats(0), Infinity] as const;
  return defineMetric(
    { id, version: 1, takes: 'likelihoods', direction: 'lower', range, scale: 1, decimals },
    () => (gold) => {
      const sizes = Array.from(gold, sizeOf);
      return {
        tally(predictions, blocks) {
          checkSameLength(gold, predictions);
          const add = (row: number, sums: Float64Array, at: number): void => {
            const { logprob, tokens } = likelihoodOf(predictions[row], row);
            const units = unit === 'tokens' ? tokens : sizes[row][unit];
            if (!isCount(units)) {
              throw new MetricError(
                `For ${id}, the prediction of row ${row} must have a whole number of tokens.`,
              );
            }
            sums[at] -= logprob;
            sums[at + 1] += units;
          };
          return tallySums({ rows: gold.length, width: 2, add, value }, blocks);
        },
      };
    },
  );
}

const isCount = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;

function sizeOf(given: string | DocumentSize | null | undefined, row: number): DocumentSize {
  if (typeof given === 'string') return documentSize(given);
  if (given && isCount(given.words) && isCount(given.bytes)) return given;
  throw new MetricError(`The gold of row ${row} must be a text, or its { words, bytes }.`);
}

function likelihoodOf(
  given: number | DocumentLikelihood | null | undefined,
  row: number,
): DocumentLikelihood {
  const likelihood = typeof given === 'number' ? { logprob: given } : given;
  if (likelihood && Number.isFinite(likelihood.logprob)) return likelihood;
  throw new MetricError(
    `The prediction of row ${row} must be a finite log-probability, or { logprob, tokens }.`,
  );
}

export const LIKELIHOOD_METRICS: MetricDefinition<'likelihoods'>[] = [
  pooledMetric('word-perplexity', 'words', 2, Math.exp),
  pooledMetric('token-perplexity', 'tokens', 2, Math.exp),
  pooledMetric('bits-per-byte', 'bytes', 3, (nats) => nats / Math.LN2),
];
