const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPENS = [0x5b, 0x7b];
const CLOSES = [0x5d, 0x7d];

/** JSON's parser refuses far less nesting than this. */
const DEEPEST = 1024;

function tableOf(bytes: number[]): Uint8Array {
  const table = new Uint8Array(256);
  for (const byte of bytes) table[byte] = 1;
  return table;
}

const MATTERS_IN_TEXT = tableOf([LINE_FEED, RETURN, QUOTE]);
const MATTERS_IN_JSON = tableOf([LINE_FEED, RETURN, QUOTE, COMMA, BACKSLASH, ...OPENS, ...CLOSES]);

/** No fewer than the rows that a `RowCounter` would find in this piece, and much quicker to count. */
export function mostRowsIn(piece: Buffer, isJson: boolean): number {
  let count = 0;
  for (const byte of isJson ? [LINE_FEED, RETURN, COMMA] : [LINE_FEED, RETURN]) {
    for (let at = piece.indexOf(byte); at >= 0; at = piece.indexOf(byte, at + 1)) count++;
  }
  return count;
}

/**
 * Counts the rows of text that comes in pieces, without parsing it. A line end within quotes or within
 * a JSON value ends no row. Stray quotes can therefore hide some rows, up to `longestQuote` bytes at a time.
 */
export class RowCounter {
  /** The most that one level has had: line ends at the top, or commas in one JSON array or object. */
  rows = 0;
  /** The most bytes that have passed with no line end or, in JSON, with no end of a row or an item. */
  longest = 0;

  /** How many rows or items have ended at each depth. */
  private readonly ended = [0];
  private isQuoted = false;
  // These are positions in the whole text.
  private length = 0;
  private lastEnd = -1;
  private lastReturn = -2;
  private lastQuote = -1;
  private escaped = -1;

  constructor(
    private readonly isJson: boolean,
    private readonly longestQuote = Infinity,
  ) {}

  /** The encoding must be one in which ASCII's bytes stand for themselves alone. */
  add(piece: Buffer): void {
    const matters = this.isJson ? MATTERS_IN_JSON : MATTERS_IN_TEXT;
    const { length } = piece;
    for (let at = 0; at < length; at++) {
      if (matters[piece[at]] === 1) this.take(piece[at], this.length + at);
    }
    this.length += length;
    this.longest = Math.max(this.longest, this.length - this.lastEnd - 1);
  }

  private take(byte: number, position: number): void {
    const { ended } = this;
    if (byte === LINE_FEED || byte === RETURN) return this.endLine(byte, position);
    if (position === this.escaped) return;
    if (byte === QUOTE) [this.isQuoted, this.lastQuote] = [!this.isQuoted, position];
    else if (byte === BACKSLASH) this.escaped = position + 1;
    else if (this.isQuoted) return;
    else if (byte === COMMA) this.end(position, ended.length > 1);
    else if (OPENS.includes(byte) && ended.length < DEEPEST) ended.push(0);
    else if (CLOSES.includes(byte) && ended.length > 1) ended.pop();
  }

  private endLine(byte: number, position: number): void {
    const endsPair = byte === LINE_FEED && position === this.lastReturn + 1;
    if (byte === RETURN) this.lastReturn = position;
    // A stray quote must not hide the rest. No string of JSON spans lines, and no cell is this long.
    if (this.isJson || position - this.lastQuote > this.longestQuote) this.isQuoted = false;
    if (this.ended.length === 1) this.end(position, !endsPair && !this.isQuoted);
  }

  private end(position: number, counts: boolean): void {
    this.longest = Math.max(this.longest, position - this.lastEnd - 1);
    this.lastEnd = position;
    if (counts) this.rows = Math.max(this.rows, ++this.ended[this.ended.length - 1]);
  }
}
