import { quote } from '@holdout/formats';

/** ` Did you mean "x"?` if a candidate is a plausible correction, and otherwise nothing. */
export function suggest(word: string, candidates: readonly string[]): string {
  const typed = word.trim().toLowerCase();
  let best: string | undefined;
  let bound = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= bound) continue;
    const distance = editDistance(typed, candidate.toLowerCase());
    if (distance < bound && distance < candidate.length) [best, bound] = [candidate, distance];
  }
  if (typed.length >= 3) best ??= candidates.find((one) => one.toLowerCase().startsWith(typed));
  return best === undefined ? '' : ` Did you mean ${quote(best)}?`;
}

/** Insertions, deletions, substitutions and swaps of neighbours each cost 1. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = isSwap ? rows[i - 2][j - 2] + 1 : Infinity;
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, replace, swap);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
