/** Edits over the length of the references, both summed over the corpus. */
import { defineMetric } from '../define.js';
import type { Metric } from '../metric.js';
import { isWhitespace, splitWords, WHITESPACE } from '../whitespace.js';
import { editDistance } from './edit-distance.js';
import { fromSegments, TEXT_METRIC } from './segments.js';
import { shiftedEdits } from './shifted-edits.js';
import { type Numberer, numberWords, type Tokens } from './vocabulary.js';

const ERROR_RATE = { ...TEXT_METRIC, direction: 'lower', range: [0, Infinity] } as const;

const SPACES = new RegExp(`[${WHITESPACE}]{2,}`, 'g');

interface ErrorRate {
  lowercase: boolean;
  encode: (text: string, number: Numberer) => Tokens;
  edits: (prediction: Tokens, reference: Tokens) => number;
  /** The most that the rate can be where all references are empty. It is otherwise the number of edits. */
  mostIfEmpty?: number;
}

/** With several references, a segment has the fewest edits to any, and their mean length. */
const errorRate =
  ({ lowercase, encode, edits, mostIfEmpty = Infinity }: ErrorRate): Metric<'texts'>['prepare'] =>
  (gold) =>
    fromSegments<Tokens>(gold, {
      encode: (text, number) => encode(lowercase ? text.toLowerCase() : text, number),
      width: 2,
      add(prediction, references, sums, at) {
        sums[at] += Math.min(...references.map((one) => edits(prediction, one)));
        sums[at + 1] += references.reduce((sum, { length }) => sum + length, 0) / references.length;
      },
      value: ([total, length]) => (length > 0 ? total / length : Math.min(total, mostIfEmpty)),
    });

/** Python's `text.strip()`. */
function strip(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && isWhitespace(text.charCodeAt(start))) start++;
  while (end > start && isWhitespace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

/** In jiwer, a lone tab or no-break space does not end a word. */
const jiwerWords = (text: string): string[] =>
  strip(text.replace(SPACES, ' ')).match(/[^ ]+/g) ?? [];

/** The word error rate, as jiwer computes it. */
export const wer = defineMetric({ id: 'wer', version: 1, ...ERROR_RATE }, (options) => ({
  prepare: errorRate({
    lowercase: options.choice('lowercase', [false, true]),
    encode: (text, number) => numberWords(jiwerWords(text), number),
    edits: editDistance,
  }),
  words: jiwerWords,
}));

/** The character error rate, as jiwer computes it: by code points, and inner spaces count. */
export const cer = defineMetric({ id: 'cer', version: 1, ...ERROR_RATE }, (options) =>
  errorRate({
    lowercase: options.choice('lowercase', [false, true]),
    encode: (text) => Array.from(strip(text), (character) => character.codePointAt(0) ?? 0),
    edits: editDistance,
  }),
);

/** The translation edit rate, as sacreBLEU computes it. Moving a span of words is one edit. */
export const ter = defineMetric({ id: 'ter', version: 1, ...ERROR_RATE }, (options) => ({
  prepare: errorRate({
    lowercase: options.choice('lowercase', [true, false]),
    encode: (text, number) => numberWords(splitWords(text), number),
    edits: shiftedEdits,
    mostIfEmpty: 1,
  }),
  words: splitWords,
}));
