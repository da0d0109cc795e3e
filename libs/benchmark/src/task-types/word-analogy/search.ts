import { dot, type Embedding } from '../../readers/word-vectors.js';
import type { Question } from './read-gold.js';

/** How many candidates are taken at a time: few enough that their cosines stay in the CPU's cache. */
const BLOCK = 64;
/** As in gensim, only the five nearest words are searched for one that is not in the question. */
const BEST = 5;

interface Search {
  /** The vocabulary's rows of a, b and c. */
  rows: number[];
  /** Where the cosines with a, b and c start. */
  offsets: number[];
  /** The nearest words so far, nearest first. In a tie, the earlier word leads. */
  best: { row: number; nearness: number }[];
}

/**
 * Each question's answer by 3CosAdd, as gensim finds it, or '' if a, b or c has no vector.
 *
 * For unit vectors, cos(v, b + c - a) is in proportion to cos(v, b) + cos(v, c) - cos(v, a). So the
 * vocabulary is multiplied with each distinct word, not with each question: 905, not 19,544, in
 * Google's set.
 */
export function searchAnalogies(embedding: Embedding, questions: readonly Question[]): string[] {
  const { words, dimensions } = embedding;
  const probes = new Map<number, number>();
  const offsetOf = (row: number): number => {
    if (!probes.has(row)) probes.set(row, probes.size * BLOCK);
    return probes.get(row) ?? 0;
  };
  const searches = questions.map((question): Search | undefined => {
    const rows = question.flatMap((word) => embedding.rows.get(word) ?? []);
    return rows.length === 3 ? { rows, offsets: rows.map(offsetOf), best: [] } : undefined;
  });
  const open = searches.filter((search) => search !== undefined);

  // Padded to a multiple of four, for `multiply`.
  const probeCount = Math.ceil(probes.size / 4) * 4;
  const probeVectors = new Float64Array(probeCount * dimensions);
  [...probes.keys()].forEach((row, at) => copyUnit(embedding, row, probeVectors, at));
  const candidates = new Float64Array(BLOCK * dimensions);
  const cosines = new Float64Array(probeCount * BLOCK);
  for (let first = 0; first < words.length; first += BLOCK) {
    const count = Math.min(BLOCK, words.length - first);
    for (let at = 0; at < count; at++) copyUnit(embedding, first + at, candidates, at);
    multiply(probeVectors, candidates, dimensions, cosines);
    for (const search of open) keepBest(search, cosines, first, count);
  }

  return searches.map((search, at) => {
    const nearest = search?.best.map(({ row }) => words[row]) ?? [];
    return nearest.find((word) => !questions[at].includes(word)) ?? nearest.at(-1) ?? '';
  });
}

/** Copies a row scaled to length 1. A zero vector becomes NaNs, so that it is near nothing. */
function copyUnit(embedding: Embedding, row: number, into: Float64Array, at: number): void {
  const { values, dimensions } = embedding;
  const length = Math.sqrt(dot(embedding, row, row));
  for (let i = 0; i < dimensions; i++)
    into[at * dimensions + i] = values[row * dimensions + i] / length;
}

/** The dot product of every probe with every candidate, four by two, so that each load serves several. */
function multiply(
  probes: Float64Array,
  candidates: Float64Array,
  size: number,
  into: Float64Array,
): void {
  for (let probe = 0; probe * size < probes.length; probe += 4) {
    const p0 = probe * size;
    const p1 = p0 + size;
    const p2 = p1 + size;
    const p3 = p2 + size;
    for (let candidate = 0; candidate < BLOCK; candidate += 2) {
      const left = candidate * size;
      const right = left + size;
      let x0 = 0,
        x1 = 0,
        x2 = 0,
        x3 = 0,
        y0 = 0,
        y1 = 0,
        y2 = 0,
        y3 = 0;
      for (let i = 0; i < size; i++) {
        const x = candidates[(left + i) | 0];
        const y = candidates[(right + i) | 0];
        let value = probes[(p0 + i) | 0];
        x0 += value * x;
        y0 += value * y;
        value = probes[(p1 + i) | 0];
        x1 += value * x;
        y1 += value * y;
        value = probes[(p2 + i) | 0];
        x2 += value * x;
        y2 += value * y;
        value = probes[(p3 + i) | 0];
        x3 += value * x;
        y3 += value * y;
      }
      const at = probe * BLOCK + candidate;
      into[at] = x0;
      into[at + 1] = y0;
      into[at + BLOCK] = x1;
      into[at + BLOCK + 1] = y1;
      into[at + 2 * BLOCK] = x2;
      into[at + 2 * BLOCK + 1] = y2;
      into[at + 3 * BLOCK] = x3;
      into[at + 3 * BLOCK + 1] = y3;
    }
  }
}

function keepBest(
  { rows, offsets, best }: Search,
  cosines: Float64Array,
  first: number,
  count: number,
): void {
  const [a, b, c] = offsets;
  let floor = floorOf(best);
  for (let at = 0; at < count; at++) {
    const nearness = cosines[b + at] + cosines[c + at] - cosines[a + at];
    if (nearness > floor && !rows.includes(first + at)) floor = insert(best, first + at, nearness);
  }
}

/** Returns how near the next word must be to get in. */
function insert(best: Search['best'], row: number, nearness: number): number {
  const place = best.findLastIndex((other) => other.nearness >= nearness) + 1;
  best.splice(place, 0, { row, nearness });
  if (best.length > BEST) best.pop();
  return floorOf(best);
}

const floorOf = (best: Search['best']): number =>
  best.length < BEST ? -Infinity : best[BEST - 1].nearness;
