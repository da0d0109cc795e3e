import type { DocumentLikelihood } from '@holdout/metrics';
import { type Finding, type ScoredTask, scoredRows, typicalRun } from '../../model/index.js';
import type { Documents } from './documents.js';

const UNIFORM_BITS = 8;
/** The smallest vocabularies in common use, BERT's and Llama's, are just above this. */
const VOCABULARY = 30_000;
const ROUNDING = 1e-6;

/** Warns of a model that does no better than one which gives every byte, or every token, the same probability. */
export function likelihoodFindings(
  scored: ScoredTask<DocumentLikelihood[]>,
  { sizes }: Documents,
): Finding[] {
  const documents = typicalRun(scored);
  let [nats, bytes, tokens] = [0, 0, 0];
  for (const row of scoredRows(scored)) {
    nats -= documents[row].logprob;
    bytes += sizes[row].bytes;
    tokens += documents[row].tokens ?? NaN;
  }
  const bits = nats / Math.LN2 / bytes;
  const cause =
    bits >= UNIFORM_BITS - ROUNDING
      ? `${bits.toFixed(2)} bits a byte, and a uniform guess at each byte needs ${UNIFORM_BITS}`
      : nats / tokens >= Math.log(VOCABULARY)
        ? `${(nats / tokens).toFixed(2)} nats a token, and a uniform guess among 30,000 tokens needs ${Math.log(VOCABULARY).toFixed(2)}`
        : undefined;
  if (cause === undefined) return [];
  const message =
    `The model is no better than chance: it needs ${cause}. Check that the weights were loaded, that ` +
    'each value is for the next token and not the current one, and that logarithms are natural.';
  return [{ code: 'no-better-than-chance', message }];
}
