import { parseNumber } from '@holdout/formats';
import { withoutFastText } from './fasttext.js';

/** A matcher caches up to this many further spellings that it meets. */
const REMEMBERED = 1000;

/** A key that all spellings of a label share: `Neutral ` and `neutral`, or `1.0` and `1`. */
export function labelKey(text: string): string {
  const number = parseNumber(text, true);
  return Number.isNaN(number) ? text.normalize('NFKC').trim().toLowerCase() : String(number);
}

export const isClassNumber = (cell: string): boolean =>
  /^\d+$/.test(labelKey(cell)) || /^label_\d+$/i.test(cell.trim());

/** Finds the position of the label that a cell means, or NaN. */
export function labelMatcher(
  labels: readonly string[],
  aliases: readonly (readonly [string, string])[] = [],
): (cell: string) => number {
  const exact = new Map([
    ...labels.map((label, position) => [label, position] as const),
    ...aliases.map(([alias, label]) => [alias, labels.indexOf(label)] as const),
  ]);
  const loose = new Map<string, number>();
  for (const [spelling, position] of exact) {
    const key = labelKey(spelling);
    // Labels that differ only in case, say, must be spelt exactly.
    loose.set(key, (loose.get(key) ?? position) === position ? position : NaN);
  }
  // Thresholding gives booleans, which Python counts as 0 and 1.
  if (labels.map(labelKey).sort().join() === '0,1') {
    ['false', 'true'].forEach((word, number) =>
      loose.set(word, loose.get(word) ?? loose.get(String(number)) ?? NaN),
    );
  }
  const find = (cell: string): number | undefined =>
    exact.get(cell.trim()) ?? loose.get(labelKey(cell));
  const room = exact.size + REMEMBERED;
  return (cell) => {
    const known = exact.get(cell);
    if (known !== undefined) return known;
    const position = find(cell) ?? find(withoutFastText(cell)) ?? NaN;
    if (exact.size < room) exact.set(cell, position);
    return position;
  };
}
