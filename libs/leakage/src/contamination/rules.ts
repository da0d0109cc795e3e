import type { Reason } from '../report.js';
import type { GramIndex, OnGram, Place } from './gram-index.js';
import type { Span } from './tokens.js';

/** PaLM's rule: 70% of the 8-grams. Fewer words than that may match by chance. */
const GRAM_WORDS = 8;
const CONTAMINATED_SHARE = 0.7;
const LONGEST_OVERLAP = 13;
/** A shorter field, such as "yes", is in every corpus. */
const FEWEST_WORDS = 3;

export interface Finding extends Place {
  reasons: Extract<Reason, 'contaminated' | 'overlap' | 'possible'>[];
  /** The share of its 8-grams that were found, from 0 to 1. A field under 8 words counts as one 8-gram. */
  share: number;
}

const isLong = ({ words }: Span): boolean => words >= GRAM_WORDS;
const isTelling = ({ words }: Span): boolean => words >= FEWEST_WORDS;
const wordsIn = (fields: Span[]): number => fields.reduce((sum, { words }) => sum + words, 0);

/** GPT-3's rule: the 5th percentile of the examples' lengths, clamped. */
export function overlapLength(examples: Span[][]): number {
  const lengths = Float64Array.from(examples, wordsIn).sort();
  const percentile = Math.floor(lengths[Math.ceil(lengths.length / 20) - 1] ?? 0);
  return Math.min(Math.max(percentile, GRAM_WORDS), LONGEST_OVERLAP);
}

/** Joins fields, since several that are each too short to be evidence may be enough together. */
function joined(fields: Span[]): Span[] {
  const words = wordsIn(fields);
  if (words < GRAM_WORDS || fields.some(isLong)) return [];
  const length = fields.reduce((sum, field) => sum + field.length, 0);
  return [{ start: fields[0].start, length, words }];
}

/** No n-gram crosses spans, and a span under `n` words is taken whole. */
function forEachOf(spans: Span[], n: number, visit: OnGram): void {
  for (const { start, length, words } of spans) {
    const size = Math.min(length, Math.round((n * length) / words));
    for (let at = start; at + size <= start + length; at++) visit(at, size);
  }
}

export const isCheckable = (fields: Span[]): boolean =>
  fields.some(isTelling) || wordsIn(fields) >= GRAM_WORDS;

/** The n-grams that `judge` asks about. */
export function forEachGram(fields: Span[], n: number, visit: OnGram): void {
  const evidence = [...fields.filter(isTelling), ...joined(fields)];
  forEachOf(evidence, GRAM_WORDS, visit);
  if (n > GRAM_WORDS) forEachOf(evidence.filter(isLong), n, visit);
}

export function judge(fields: Span[], n: number, index: GramIndex): Finding | undefined {
  const search = (spans: Span[], words: number): { share: number; first: number } => {
    let [all, found, first] = [0, 0, Infinity];
    forEachOf(spans, words, (start, length) => {
      const place = index.firstPlace(start, length);
      all++;
      if (place < 0) return;
      found++;
      first = Math.min(first, place);
    });
    return { share: all === 0 ? 0 : found / all, first };
  };
  const together = joined(fields);
  const telling = fields.filter(isTelling);
  const long = [...fields.filter(isLong), ...together];

  const longGrams = search(long, GRAM_WORDS);
  if (longGrams.share > 0) {
    const { share } = together.length > 0 ? longGrams : search(telling, GRAM_WORDS);
    const overlap = search(long, n);
    const reasons: Finding['reasons'] = [];
    if (share >= CONTAMINATED_SHARE) reasons.push('contaminated');
    if (overlap.share > 0) reasons.push('overlap');
    const { first } = overlap.share > 0 ? overlap : longGrams;
    if (reasons.length > 0) return { reasons, share, ...index.places[first] };
  }
  if (fields.some(isLong)) return undefined;
  const { share, first } = search(telling, GRAM_WORDS);
  return share === 1 ? { reasons: ['possible'], share, ...index.places[first] } : undefined;
}
