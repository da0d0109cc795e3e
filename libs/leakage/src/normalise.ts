/** Marks count as letters: in Devanagari or Thai they are the vowels. */
const BETWEEN_WORDS = /[^\p{L}\p{M}\p{N}]+/gu;
const SPACE = 0x20;

const normaliseAny = (text: string): string =>
  text.normalize('NFKC').toLowerCase().replace(BETWEEN_WORDS, ' ').trim();

/** What `normalise` makes of each ASCII character, with 0 for those between words. */
export const ASCII = Uint8Array.from(
  { length: 128 },
  (_, code) => normaliseAny(String.fromCharCode(code)).charCodeAt(0) || 0,
);

const bytes = Buffer.alloc(4096);

/** NFKC and lower case, with one space for each run of other characters than letters and digits. */
export function normalise(text: string): string {
  if (text.length > bytes.length) return normaliseAny(text);
  // Most text is ASCII, for which a table is several times as fast.
  let length = 0;
  let last = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 128) return normaliseAny(text);
    const letter = ASCII[code];
    if ((letter | last) !== 0) bytes[length++] = letter || SPACE;
    last = letter;
  }
  return bytes.toString('latin1', 0, last === 0 && length > 0 ? length - 1 : length);
}
