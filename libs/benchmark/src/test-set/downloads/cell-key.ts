import { parseNumber } from '@holdout/formats';

/** A hash of a cell, which its other spellings share. Millions of them fit in little memory. */
export type CellKey = number;

export const BLANK: CellKey = 0;

/** A longer text keeps its case, since the inputs of a task that restores case differ in nothing else. */
const LONGEST_WITHOUT_CASE = 40;
/** A 32-bit float keeps this many digits of a number. */
const DIGITS = 6;
const FRACTION = /^[+−-]?\d*[.,]\d+(e[+-]?\d+)?$/i;
/** A worked solution gives its answer away in its last line, as GSM8K's do. */
const FINAL_ANSWER = /\n#### (-?[\d.,]+)$/;

export function cellKey(cell: string): CellKey {
  const text = plainSpelling(FINAL_ANSWER.exec(cell.trimEnd())?.[1] ?? cell.trim());
  if (text === '') return BLANK;
  let key = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) key = mixKey(key, text.charCodeAt(at));
  return key || 1;
}

/** A step of the FNV-1a hash, with a shift that spreads the high bits. */
export function mixKey(key: CellKey, part: number): CellKey {
  const mixed = Math.imul(key ^ part, 0x01000193);
  return mixed ^ (mixed >>> 15);
}

function plainSpelling(text: string): string {
  if (text.length > LONGEST_WITHOUT_CASE) return text.normalize('NFC');
  if (!FRACTION.test(text)) return text.toLowerCase().normalize('NFC');
  const number = parseNumber(text, true);
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(DIGITS)));
}
