import { quote } from '@holdout/formats';
import editDistance from 'damerau-levenshtein';

/** ` Did you mean "x"?` if a candidate is a plausible correction, and otherwise nothing. */
export function suggest(word: string, candidates: readonly string[]): string {
  const typed = word.trim().toLowerCase();
  let best: string | undefined;
  let bound = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= bound) continue;
    const distance = editDistance(typed, candidate.toLowerCase()).steps;
    if (distance < bound && distance < candidate.length) [best, bound] = [candidate, distance];
  }
  if (typed.length >= 3) best ??= candidates.find((one) => one.toLowerCase().startsWith(typed));
  return best === undefined ? '' : ` Did you mean ${quote(best)}?`;
}
