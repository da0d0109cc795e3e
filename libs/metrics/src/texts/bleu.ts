import { defineMetric } from '../define.js';
import type { Metric } from '../metric.js';
import { ngramCount, NgramMatcher } from './ngrams.js';
import { fromSegments, TEXT_METRIC } from './segments.js';
import { TOKENIZERS } from './tokenizers.js';
import { spellTokens, type Tokens } from './vocabulary.js';

const ORDERS = 4;

/** Where the statistics lie: matches by order, the prediction's n-grams by order, and a length. */
const MATCHES = 0;
const NGRAMS = ORDERS;
const REFERENCE_LENGTH = 2 * ORDERS;

const SMOOTHINGS = ['exp', 'none', 'floor', 'add-k'] as const;
type Smoothing = (typeof SMOOTHINGS)[number];

/** Corpus BLEU, as sacreBLEU computes it. */
export const bleu = defineMetric({ id: 'bleu', version: 1, ...TEXT_METRIC }, (options) => {
  const tokenize = TOKENIZERS[options.choice('tokenize', ['13a', 'intl', 'zh', 'char', 'none'])];
  const lowercase = options.choice('lowercase', [false, true]);
  const smoothing = options.choice('smooth', SMOOTHINGS);
  const effectiveOrder = options.choice('effectiveOrder', [false, true]);

  const prepare: Metric<'texts'>['prepare'] = (gold) => {
    const matcher = new NgramMatcher();
    return fromSegments<Tokens>(gold, {
      encode: (text, number) => tokenize(lowercase ? text.toLowerCase() : text, number),
      width: REFERENCE_LENGTH + 1,
      whole: true,
      add(prediction, references, sums, at) {
        const matches = matcher.count(prediction, references, ORDERS);
        for (let n = 0; n < ORDERS; n++) {
          sums[at + MATCHES + n] += matches[n];
          sums[at + NGRAMS + n] += ngramCount(prediction, n + 1);
        }
        sums[at + REFERENCE_LENGTH] += nearestLength(references, prediction.length);
      },
      value: (totals) => bleuOf(totals, smoothing, effectiveOrder),
    });
  };
  return { prepare, words: (text) => spellTokens(tokenize, text) };
});

/** The reference length nearest to `wanted`. The shorter one wins a tie. */
function nearestLength(references: Tokens[], wanted: number): number {
  let nearest = references[0].length;
  for (const { length } of references) {
    const gain = Math.abs(nearest - wanted) - Math.abs(length - wanted);
    if (gain > 0 || (gain === 0 && length < nearest)) nearest = length;
  }
  return nearest;
}

/** The geometric mean of the precisions, times the brevity penalty min(1, exp(1 - r / c)). */
function bleuOf(totals: Float64Array, smoothing: Smoothing, effectiveOrder: boolean): number {
  if (totals[MATCHES] === 0) return 0;
  let logs = 0;
  let orders = 0;
  let unmatchedOrders = 0;
  for (; orders < ORDERS; orders++) {
    const added = smoothing === 'add-k' && orders > 0 ? 1 : 0;
    const ngrams = totals[NGRAMS + orders] + added;
    if (ngrams === 0) break;
    let matches = totals[MATCHES + orders] + added;
    if (matches === 0 && smoothing === 'exp') matches = 0.5 ** ++unmatchedOrders;
    if (matches === 0 && smoothing === 'floor') matches = 0.1;
    logs += Math.log(matches / ngrams);
  }
  if (orders < ORDERS && !effectiveOrder) return 0;
  return Math.exp(Math.min(0, 1 - totals[REFERENCE_LENGTH] / totals[NGRAMS]) + logs / orders);
}
