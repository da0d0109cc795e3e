/**
 * Whitespace as Python has it, for use inside a character class. The reference scorers are written
 * in Python, and JavaScript's `\s` lacks U+001C to U+001F and U+0085, and adds U+FEFF.
 */
export const WHITESPACE =
  '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

const WORD = new RegExp(`[^${WHITESPACE}]+`, 'g');
const SPACE = new RegExp(`[${WHITESPACE}]`);

/** By code point, up to the last that is whitespace. A pattern would be slow on single characters. */
let spaces: Uint8Array | undefined;

export function isWhitespace(point: number): boolean {
  spaces ??= new Uint8Array(0x3001).map((_, at) => Number(SPACE.test(String.fromCharCode(at))));
  return point < spaces.length && spaces[point] === 1;
}

/** Python's `text.split()`. */
export const splitWords = (text: string): string[] => text.match(WORD) ?? [];
