import { splitWords, WHITESPACE } from '../whitespace.js';

const SPACE = new RegExp(`[${WHITESPACE}]`);
const CHARACTER = new RegExp(`[^${WHITESPACE}]`, 'gu');

/** ASCII punctuation except the apostrophe, comma, hyphen and full stop. */
const SYMBOL = /[!-&(-+/:-@[-`{-~]/g;

/**
 * What sacreBLEU splits off as Chinese. The first range is an accident of its source that scores
 * depend on: it takes in curly quotes and dashes, and ideographs above U+FFFF are left out.
 */
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

/** BLEU's tokenisers, by sacreBLEU's names. */
export const TOKENIZERS = {
  '13a': (text: string): string[] => splitPunctuation(` ${withoutMarkup(trimEnd(text))} `),
  intl: (text: string): string[] =>
    splitWords(
      trimEnd(text)
        .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
        .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
        .replace(/\p{S}/gu, ' $& '),
    ),
  zh: (text: string): string[] =>
    splitPunctuation(trimStart(trimEnd(text)).replace(CHINESE, ' $& ')),
  char: (text: string): string[] => text.match(CHARACTER) ?? [],
  none: splitWords,
};

/** A match uses up both characters of a pair. Look-arounds would split runs of marks otherwise. */
function splitPunctuation(text: string): string[] {
  return splitWords(
    text
      .replace(SYMBOL, ' $& ')
      .replace(/([^0-9])([.,])/g, '$1 $2 ')
      .replace(/([.,])([^0-9])/g, ' $1 $2')
      .replace(/([0-9])-/g, '$1 - '),
  );
}

function withoutMarkup(text: string): string {
  if (!/[<&\n]/.test(text)) return text;
  return text
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
}

/** A pattern that ends in `$` would take quadratic time on a long run of spaces. */
function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && SPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}

function trimStart(text: string): string {
  return text.slice(Math.max(0, text.search(CHARACTER)));
}
