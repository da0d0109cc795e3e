import { isDeepStrictEqual } from 'node:util';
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

type Aliases = readonly (readonly [string, string])[];
type Matcher = (cell: string) => number;

/** Several readers match one task's labels, and there may be tens of thousands. */
const SPELLINGS = new WeakMap<readonly string[], Spellings>();

/** The position that each declared spelling stands for, as it is written and by its `labelKey`. */
interface Spellings {
  aliases: Aliases;
  exact: ReadonlyMap<string, number>;
  loose: ReadonlyMap<string, number>;
}

/** Finds the position of the label that a cell means, or NaN. The lists must not change afterwards. */
export function labelMatcher(labels: readonly string[], aliases: Aliases = []): Matcher {
  const { exact, loose } = spellingsOf(labels, aliases);
  const find = (cell: string): number | undefined =>
    exact.get(cell.trim()) ?? loose.get(labelKey(cell));
  const met = new Map<string, number>();
  return (cell) => {
    const known = exact.get(cell) ?? met.get(cell);
    if (known !== undefined) return known;
    const position = find(cell) ?? find(withoutFastText(cell)) ?? NaN;
    if (met.size < REMEMBERED) met.set(cell, position);
    return position;
  };
}

function spellingsOf(labels: readonly string[], aliases: Aliases): Spellings {
  const kept = SPELLINGS.get(labels);
  if (kept && isDeepStrictEqual(kept.aliases, aliases)) return kept;

  const exact = new Map<string, number>();
  labels.forEach((label, position) => exact.set(label, position));
  for (const [alias, label] of aliases) exact.set(alias, labels.indexOf(label));
  const loose = new Map<string, number>();
  exact.forEach((position, spelling) => {
    const key = labelKey(spelling);
    // Labels that differ only in case, say, must be spelt exactly.
    loose.set(key, (loose.get(key) ?? position) === position ? position : NaN);
  });
  // Thresholding gives booleans, which Python counts as 0 and 1.
  if (labels.length <= 2 && labels.map(labelKey).sort().join() === '0,1') {
    ['false', 'true'].forEach((word, number) =>
      loose.set(word, loose.get(word) ?? loose.get(String(number)) ?? NaN),
    );
  }
  const spellings = { aliases, exact, loose };
  SPELLINGS.set(labels, spellings);
  return spellings;
}
