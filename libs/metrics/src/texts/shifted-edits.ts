/** The edits of TER, by sacreBLEU's greedy search. Its limits are part of the metric's definition. */
import { type Alignment, BeamTable } from './beam-table.js';
import type { Tokens } from './vocabulary.js';

const LONGEST_SPAN = 10;
const FARTHEST_MATCH = 50;
const MOST_TRIED = 1000;

/** Moves `length` predicted words from `start` to `target`. */
interface Shift {
  start: number;
  length: number;
  target: number;
}

/** How many shifts are made, plus the edit distance that is left. */
export function shiftedEdits(prediction: Tokens, reference: Tokens): number {
  const table = new BeamTable(reference, prediction.length);
  let words = prediction;
  for (let shifts = 0, tried = 0; ; shifts++) {
    const distance = table.load(words);
    const candidates = findShifts(words, reference, table.align(words), MOST_TRIED - tried);
    tried += candidates.length;
    if (tried >= MOST_TRIED) return shifts + distance;

    // Of shifts that gain as much, the first in this order wins.
    candidates.sort((a, b) => b.length - a.length || a.start - b.start || a.target - b.target);
    let best = { words, distance };
    for (const shift of candidates) {
      const moved = shifted(words, shift);
      const left = table.distanceIf(moved, Math.min(shift.start, shift.target));
      if (left < best.distance) best = { words: moved, distance: left };
    }
    if (best.distance === distance) return shifts + distance;
    words = best.words;
  }
}

/** Shifts of spans that the reference has too, and that hold an error on both sides. It stops at `enough`. */
function findShifts(
  words: Tokens,
  reference: Tokens,
  { wrongPredicted, wrongReference, reached }: Alignment,
  enough: number,
): Shift[] {
  const shifts: Shift[] = [];
  for (let start = 0; start < words.length && shifts.length < enough; start++) {
    const end = Math.min(reference.length, start + FARTHEST_MATCH + 1);
    for (let match = Math.max(0, start - FARTHEST_MATCH); match < end; match++) {
      const longest = Math.min(LONGEST_SPAN, words.length - start, reference.length - match);
      let errors = 0;
      let referenceErrors = 0;
      for (let length = 1; length <= longest; length++) {
        if (words[start + length - 1] !== reference[match + length - 1]) break;
        errors += wrongPredicted[start + length - 1];
        referenceErrors += wrongReference[match + length - 1];
        const isInPlace = reached[match] >= start && reached[match] < start + length;
        if (errors === 0 || referenceErrors === 0 || isInPlace) continue;
        for (const target of targetsOf(reached, match, length))
          shifts.push({ start, length, target });
      }
    }
  }
  return shifts;
}

/** A span may go after the partner of any word of its match, or of the word before that. */
const targetsOf = (reached: Int32Array, match: number, length: number): Set<number> =>
  new Set(
    Array.from({ length: length + 1 }, (_, at) =>
      match + at > 0 ? reached[match + at - 1] + 1 : 0,
    ),
  );

function shifted(words: Tokens, { start, length, target }: Shift): Tokens {
  const rest = [...words];
  const span = rest.splice(start, length);
  rest.splice(target > start + length ? target - length : target, 0, ...span);
  return rest;
}
