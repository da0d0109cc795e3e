/** Marks count as letters: in Devanagari or Thai they are the vowels. */
const BETWEEN_WORDS = /[^\p{L}\p{M}\p{N}]+/gu;

/** NFKC and lower case, with one space for each run of other characters than letters and digits. */
export function normalise(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(BETWEEN_WORDS, ' ').trim();
}
