import { isWhitespace, splitWords, WHITESPACE } from '../whitespace.js';
import { Characters } from './characters.js';
import { type Numberer, numberWords, type Tokens } from './vocabulary.js';

const CHARACTER = new RegExp(`[^${WHITESPACE}]`, 'gu');

/** ASCII punctuation except the apostrophe, comma, hyphen and full stop. */
const SYMBOL = /[!-&(-+/:-@[-`{-~]/;

/** What a character is to `splitPunctuation`. */
const [LETTER, DIGIT, SPACE, ALONE, STOP, HYPHEN] = [0, 1, 2, 3, 4, 5];
const ASCII_KINDS = new Uint8Array(128).map((_, code) => {
  const character = String.fromCharCode(code);
  if (SYMBOL.test(character)) return ALONE;
  if (/[0-9]/.test(character)) return DIGIT;
  if (/[.,]/.test(character)) return STOP;
  if (character === '-') return HYPHEN;
  return character.search(CHARACTER) < 0 ? SPACE : LETTER;
});

const characters = new Characters();

function kindOf(code: number): number {
  if (code < 128) return ASCII_KINDS[code];
  return isWhitespace(code) ? SPACE : LETTER;
}

/**
 * What sacreBLEU splits off as Chinese. The first range is an accident of its source that scores
 * depend on: it takes in curly quotes and dashes, and ideographs above U+FFFF are left out.
 */
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

/** BLEU's tokenisers, by sacreBLEU's names. */
export const TOKENIZERS = {
  '13a': (text, number) => splitPunctuation(` ${withoutMarkup(trimEnd(text))} `, number),
  intl: (text, number) =>
    numberWords(
      splitWords(
        trimEnd(text)
          .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
          .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
          .replace(/\p{S}/gu, ' $& '),
      ),
      number,
    ),
  zh: (text, number) => splitPunctuation(trimStart(trimEnd(text)).replace(CHINESE, ' $& '), number),
  char: (text, number) => numberWords(text.match(CHARACTER) ?? [], number),
  none: (text, number) => numberWords(splitWords(text), number),
} satisfies Record<string, (text: string, number: Numberer) => Tokens>;

/**
 * A symbol is a token, and so is a hyphen after a digit, and a comma or full stop that is not
 * between digits. For this the ends of the text count as digits. sacreBLEU finds a stop together
 * with the character before it, and so cannot split off the next stop for what precedes that one.
 */
function splitPunctuation(text: string, number: Numberer): Tokens {
  const { length } = text;
  const { codes } = characters.load(text);
  const tokens: number[] = [];
  let start = 0;
  let before = DIGIT;
  let wasPaired = false;
  for (let at = 0; at < length; at++) {
    const kind = kindOf(codes[at]);
    if (kind === LETTER) {
      before = kind;
      wasPaired = false;
      continue;
    }
    const isPaired: boolean = kind === STOP && before !== DIGIT && !wasPaired;
    const isToken =
      kind === ALONE ||
      isPaired ||
      (kind === STOP && at + 1 < length && kindOf(codes[at + 1]) !== DIGIT) ||
      (kind === HYPHEN && at > 0 && before === DIGIT);
    if (isToken || kind === SPACE) {
      if (start < at) tokens.push(number(characters, start, at));
      if (isToken) tokens.push(number(characters, at, at + 1));
      start = at + 1;
    }
    before = kind;
    wasPaired = isPaired;
  }
  if (start < length) tokens.push(number(characters, start, length));
  return tokens;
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
  while (end > 0 && isWhitespace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

function trimStart(text: string): string {
  return text.slice(Math.max(0, text.search(CHARACTER)));
}
