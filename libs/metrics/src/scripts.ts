const UNSPACED = [
  'Han',
  'Hiragana',
  'Katakana',
  'Bopomofo',
  'Yi',
  'Thai',
  'Lao',
  'Khmer',
  'Myanmar',
]
  .map((script) => `\\p{Script=${script}}`)
  .join('');

/** Japanese's long-vowel marks belong to no one script. */
const CHARACTER = new RegExp(`(?!\\p{M})[${UNSPACED}\\u30fc\\uff70]\\p{M}*`, 'gu');

/** In scripts that put no spaces between words, puts them around each character with its marks. */
export const spaceCharacters = (text: string): string => text.replace(CHARACTER, ' $& ');
