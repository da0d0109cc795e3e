import { ASCII, normalise } from '../normalise.js';

/**
 * A word, as two 32-bit hashes. Scripts without spaces give a token for each character, and
 * `weight` is the part of a word that it counts as.
 */
export type OnToken = (low: number, high: number, weight: number, line: number) => void;

const [LINE_FEED, SPACE] = [0x0a, 0x20];
export const [LOW_SEED, HIGH_SEED] = [0x2545f491, 0x6c8e9cf5];

const NOT_ASCII = /[\u0080-\uffff]/g;
/** The slow path for non-ASCII text runs on over this many ASCII characters, to avoid a restart per word. */
const ASCII_GAP = 8;

const TWO_TO_A_WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/u;
const FOUR_TO_A_WORD = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const charactersToAWord = new Uint8Array(0x110000);

/** How many characters count as one word in this character's script, or 1 if the script has spaces. */
function perWord(code: number): number {
  if (charactersToAWord[code] === 0) {
    const character = String.fromCodePoint(code);
    const isThaiLike = FOUR_TO_A_WORD.test(character);
    charactersToAWord[code] = TWO_TO_A_WORD.test(character) ? 2 : isThaiLike ? 4 : 1;
  }
  return charactersToAWord[code];
}

export const mixLow = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
export const mixHigh = (hash: number, code: number): number =>
  Math.imul(((hash << 13) | (hash >>> 19)) ^ code, 0x5bd1e995);

/** Splits text into the words of `normalise`, without making a string of each. */
export class WordSplitter {
  /** The current line, which goes up at each line feed. */
  line = 1;
  private low = LOW_SEED;
  private high = HIGH_SEED;
  private inWord = false;

  constructor(private readonly onToken: OnToken) {}

  /** Takes the next piece of text. A word may be split between two pieces. */
  write(text: string): void {
    for (let at = 0; at < text.length;) {
      NOT_ASCII.lastIndex = at;
      if (!NOT_ASCII.test(text)) return this.ascii(text, at, text.length);
      // Normalising looks at a character's neighbours, but never past a space.
      let start = NOT_ASCII.lastIndex - 1;
      while (start > at && text.charCodeAt(start - 1) > SPACE) start--;
      const end = slowEnd(text, NOT_ASCII.lastIndex);
      this.ascii(text, at, start);
      this.unicode(text.slice(start, end));
      at = end;
    }
  }

  endWord(weight = 1): void {
    if (this.inWord) this.onToken(this.low, this.high, weight, this.line);
    this.low = LOW_SEED;
    this.high = HIGH_SEED;
    this.inWord = false;
  }

  private ascii(text: string, start: number, end: number): void {
    let { low, high, inWord } = this;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      const letter = ASCII[code];
      if (letter !== 0) {
        low = mixLow(low, letter);
        high = mixHigh(high, letter);
        inWord = true;
        continue;
      }
      if (inWord) this.onToken(low, high, 1, this.line);
      low = LOW_SEED;
      high = HIGH_SEED;
      inWord = false;
      if (code === LINE_FEED) this.line++;
    }
    this.low = low;
    this.high = high;
    this.inWord = inWord;
  }

  private unicode(text: string): void {
    // The digits keep a space at either end from being trimmed, and combine with nothing.
    const words = normalise(`0${text}0`);
    for (let at = 1; at < words.length - 1; at++) {
      const code = words.codePointAt(at) as number;
      if (code > 0xffff) at++;
      const characters = perWord(code);
      if (code === SPACE || characters > 1) this.endWord();
      if (code === SPACE) continue;
      this.low = mixLow(this.low, code);
      this.high = mixHigh(this.high, code);
      this.inWord = true;
      if (characters > 1) this.endWord(1 / characters);
    }
  }
}

function slowEnd(text: string, from: number): number {
  for (let at = from, gap = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === LINE_FEED || (code === SPACE && gap >= ASCII_GAP)) return at;
    gap = code < 128 ? gap + 1 : 0;
  }
  return text.length;
}
