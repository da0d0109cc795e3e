import { parseNumber } from '@holdout/formats';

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
  const room = exact.size + REMEMBERED;
  return (cell) => {
    const known = exact.get(cell);
    if (known !== undefined) return known;
    const position = exact.get(cell.trim()) ?? loose.get(labelKey(cell)) ?? NaN;
    if (exact.size < room) exact.set(cell, position);
    return position;
  };
}
