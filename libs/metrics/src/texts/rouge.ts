import { defineMetric, type MetricDefinition } from '../define.js';
import type { Metric } from '../metric.js';
import { spaceCharacters } from '../scripts.js';
import { Characters } from './characters.js';
import { ngramCount, NgramMatcher } from './ngrams.js';
import { porterStem } from './porter.js';
import { fromSegments, TEXT_METRIC } from './segments.js';
import { Subsequences } from './subsequences.js';
import { type Numberer, numberWords, spellTokens, type Tokens } from './vocabulary.js';

type Tokenizer = (text: string, number: Numberer) => Tokens;

/** One kind of ROUGE: how it reads a text, how many units that has, and how many two texts share. */
interface Overlap<Segment> {
  encode: (text: string, number: Numberer) => Segment;
  size: (segment: Segment) => number;
  matches: (prediction: Segment, reference: Segment) => number;
}

export const rouge1 = define('rouge1', (tokensOf) => ngramOverlap(tokensOf, 1));
export const rouge2 = define('rouge2', (tokensOf) => ngramOverlap(tokensOf, 2));
export const rougeL = define('rougeL', subsequenceOverlap);
export const rougeLsum = define('rougeLsum', sentenceOverlap);

/** The mean over segments, each scored as rouge-score does against its reference of highest F. */
function define<Segment>(
  id: string,
  overlap: (tokensOf: Tokenizer) => Overlap<Segment>,
): MetricDefinition<'texts'> {
  return defineMetric({ id, version: 1, ...TEXT_METRIC }, (options) => {
    const stem = options.choice('stem', [false, true]) ? stemLongWord : undefined;
    const measure = options.choice('measure', ['f1', 'precision', 'recall']);
    const tokensOf = options.optional('tokenize', ['ascii', 'unicode'], 'ascii')
      ? unicodeTokens
      : asciiTokens;

    const prepare: Metric<'texts'>['prepare'] = (gold) => {
      const { encode, size, matches } = overlap(tokensOf);
      return fromSegments(gold, {
        stem,
        encode,
        width: 1,
        add(prediction, references, sums, at) {
          let best = { f1: 0, precision: 0, recall: 0 };
          for (const reference of references) {
            const shared = matches(prediction, reference);
            if (shared === 0) continue;
            const precision = shared / size(prediction);
            const recall = shared / size(reference);
            const f1 = (2 * precision * recall) / (precision + recall);
            if (f1 > best.f1) best = { f1, precision, recall };
          }
          sums[at] += best[measure];
        },
        value: ([sum], rows) => sum / rows,
      });
    };
    return { prepare, words: (text) => spellTokens(tokensOf, text) };
  });
}

function stemLongWord(word: string): string {
  return word.length > 3 ? porterStem(word) : word;
}

const characters = new Characters();

/** The runs of a to z and 0 to 9, after lower-casing. */
function asciiTokens(original: string, number: Numberer): Tokens {
  const { codes, text } = characters.load(original.toLowerCase());
  const { length } = text;
  const tokens: number[] = [];
  let start = 0;
  for (let at = 0; at <= length; at++) {
    const code = codes[at];
    if ((code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39)) continue;
    if (start < at) tokens.push(number(characters, start, at));
    start = at + 1;
  }
  return tokens;
}

/** The joiners U+200C and U+200D stand inside words in Persian and in Indic scripts. */
const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|\u200c|\u200d)*/gu;

/** The runs of letters and digits with their marks, or single characters where a script has no spaces. */
function unicodeTokens(text: string, number: Numberer): Tokens {
  return numberWords(
    spaceCharacters(text.toLowerCase().normalize('NFC')).match(WORD) ?? [],
    number,
  );
}

function ngramOverlap(tokensOf: Tokenizer, order: number): Overlap<Tokens> {
  const matcher = new NgramMatcher();
  return {
    encode: tokensOf,
    size: (tokens) => ngramCount(tokens, order),
    matches: (prediction, reference) => matcher.count(prediction, [reference], order)[order - 1],
  };
}

function subsequenceOverlap(tokensOf: Tokenizer): Overlap<Tokens> {
  const subsequences = new Subsequences();
  return {
    encode: tokensOf,
    size: ({ length }) => length,
    matches: (prediction, reference) => subsequences.length(reference, prediction),
  };
}

/**
 * A reference token is a hit if it is in its sentence's subsequence with any predicted sentence.
 * A word counts at most as often as the prediction has it.
 */
function sentenceOverlap(tokensOf: Tokenizer): Overlap<Tokens[]> {
  const subsequences = new Subsequences();
  const matcher = new NgramMatcher();
  return {
    encode: (text, number) =>
      text
        .split('\n')
        .map((sentence) => tokensOf(sentence, number))
        .filter(({ length }) => length > 0),
    size: (sentences) => sentences.reduce((total, { length }) => total + length, 0),
    matches(prediction, reference) {
      if (prediction.length === 1 && reference.length === 1) {
        return subsequences.length(reference[0], prediction[0]);
      }
      // Skip repeated sentences: they add nothing, and a model caught in a loop emits thousands.
      const distinct = [...new Map(prediction.map((tokens) => [tokens.join(), tokens])).values()];
      const hits: number[] = [];
      for (const sentence of reference) {
        const used = new Set<number>();
        for (let at = 0; at < distinct.length && used.size < sentence.length; at++) {
          subsequences.mark(sentence, distinct[at], used);
        }
        for (const position of used) hits.push(sentence[position]);
      }
      const predicted: number[] = [];
      for (const sentence of prediction) for (const token of sentence) predicted.push(token);
      return matcher.count(predicted, [hits], 1)[0];
    },
  };
}
