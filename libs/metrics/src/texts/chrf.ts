import { defineMetric, type MetricDefinition } from '../define.js';
import type { Metric } from '../metric.js';
import { isWhitespace, splitWords } from '../whitespace.js';
import { ngramCount, NgramMatcher } from './ngrams.js';
import { fromSegments, TEXT_METRIC } from './segments.js';
import { numberWords, type Tokens } from './vocabulary.js';

const CHARACTER_ORDERS = 6;
/** Beta is 2: recall counts twice as much as precision. */
const BETA_SQUARED = 4;
const EPSILON = 1e-16;
const PUNCTUATION = new Set('!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~');

interface Segment {
  characters: Tokens;
  words: Tokens;
}

export const chrf = define('chrf', 0);
export const chrfPlusPlus = define('chrf++', 2);

/**
 * Corpus chrF, as sacreBLEU computes it. Each order has three statistics: the prediction's
 * n-grams, the reference's, and the matches.
 */
function define(id: string, wordOrders: number): MetricDefinition<'texts'> {
  return defineMetric({ id, version: 1, ...TEXT_METRIC }, (options) => {
    const lowercase = options.choice('lowercase', [false, true]);
    const whitespace = options.choice('whitespace', [false, true]);
    const value = options.choice('epsSmoothing', [false, true]) ? meanOfFScores : fScoreOfMeans;

    const prepare: Metric<'texts'>['prepare'] = (gold) => {
      const matcher = new NgramMatcher();
      const compare = (
        prediction: Tokens,
        reference: Tokens,
        orders: number,
        into: number[],
      ): void =>
        matcher.count(prediction, [reference], orders).forEach((matches, n) => {
          const wanted = ngramCount(reference, n + 1);
          into.push(wanted > 0 ? ngramCount(prediction, n + 1) : 0, wanted, matches);
        });

      return fromSegments<Segment>(gold, {
        encode(original, number) {
          const text = lowercase ? original.toLowerCase() : original;
          return {
            characters: codePoints(text, whitespace),
            words: wordOrders > 0 ? numberWords(wordsOf(text), number) : [],
          };
        },
        width: 3 * (CHARACTER_ORDERS + wordOrders),
        whole: true,
        add(prediction, references, sums, at) {
          let best: number[] = [];
          let bestScore = -1;
          for (const reference of references) {
            const counts: number[] = [];
            compare(prediction.characters, reference.characters, CHARACTER_ORDERS, counts);
            if (wordOrders > 0) compare(prediction.words, reference.words, wordOrders, counts);
            // Compare in points, so that rounding makes the same ties as in sacreBLEU. The first
            // one wins.
            const score = 100 * value(counts);
            if (score > bestScore) [best, bestScore] = [counts, score];
          }
          best.forEach((count, i) => (sums[at + i] += count));
        },
        value,
      });
    };
    return wordOrders > 0 ? { prepare, words: wordsOf } : prepare;
  });
}

function codePoints(text: string, withWhitespace: boolean): number[] {
  const points: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) ?? 0;
    if (withWhitespace || !isWhitespace(point)) points.push(point);
    if (point > 0xffff) at++;
  }
  return points;
}

/** At most one mark comes off a word: its last, or else its first. */
function wordsOf(text: string): string[] {
  const parts: string[] = [];
  for (const word of splitWords(text)) {
    const last = word.length - 1;
    const cut = PUNCTUATION.has(word[last]) ? last : PUNCTUATION.has(word[0]) ? 1 : 0;
    if (cut === 0) parts.push(word);
    else parts.push(word.slice(0, cut), word.slice(cut));
  }
  return parts;
}

const fScore = (precision: number, recall: number): number =>
  ((1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall);

/** Precision and recall are averaged over the orders that both sides have. */
function fScoreOfMeans(counts: ArrayLike<number>): number {
  let precision = 0;
  let recall = 0;
  let orders = 0;
  for (let at = 0; at < counts.length; at += 3) {
    if (counts[at] === 0 || counts[at + 1] === 0) continue;
    precision += counts[at + 2] / counts[at];
    recall += counts[at + 2] / counts[at + 1];
    orders++;
  }
  return precision === 0 ? 0 : fScore(precision / orders, recall / orders);
}

/** Every order counts, with epsilon for each ratio that is undefined. */
function meanOfFScores(counts: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < counts.length; at += 3) {
    const precision = counts[at] > 0 ? counts[at + 2] / counts[at] : EPSILON;
    const recall = counts[at + 1] > 0 ? counts[at + 2] / counts[at + 1] : EPSILON;
    sum += precision + recall > 0 ? fScore(precision, recall) : EPSILON;
  }
  return sum / (counts.length / 3);
}
