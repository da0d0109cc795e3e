/** A large run is decoded a piece at a time, since its whole text would double the memory that it takes. */
import { constants, isUtf8 } from 'node:buffer';
import { decodeText, withLineFeeds, withoutFence } from '../text/decode-text.js';
import { decode } from '../text/encoding.js';

export interface PiecedText {
  /** The first piece. It is the whole text if that may be JSON, and else has enough to tell the format. */
  head: string;
  /** The text from its start. Each piece but the last ends in a line end. */
  pieces(): Iterable<string>;
}

/** The format is told from so many characters. */
export const SAMPLE_CHARACTERS = 64 * 1024;

const HEAD_BYTES = 2 * SAMPLE_CHARACTERS;
/** V8 frees strings of this size at almost no cost. */
const PIECE_BYTES = 32 * 1024;
const LINE_FEED = 0x0a;
/** Below any `#` comments comes something that starts neither JSON, a comment of JSON nor a fence. */
const STARTS_WITH_ROW = /^(?:\s*#[^\n]*\n){0,1000}\s*[^\s#[{/`]/;

/** The text that `decodeText` and `withoutFence` give. */
export function decodeInPieces(bytes: Buffer, file: string): PiecedText {
  // Only the whole file tells another encoding, and `decodeText` words the refusals.
  if (bytes.length <= constants.MAX_STRING_LENGTH && isUtf8(bytes) && !bytes.includes(0)) {
    const headEnd = endOfLineAt(bytes, HEAD_BYTES);
    const head = decodeText(bytes.subarray(0, headEnd), file);
    if (head.length >= SAMPLE_CHARACTERS && STARTS_WITH_ROW.test(head)) {
      return { head, pieces: () => piecesOf(head, bytes.subarray(headEnd)) };
    }
  }
  const whole = withoutFence(decodeText(bytes, file));
  return { head: whole, pieces: () => [whole] };
}

function* piecesOf(head: string, rest: Buffer): Iterable<string> {
  yield head;
  for (let start = 0, end: number; start < rest.length; start = end) {
    end = endOfLineAt(rest, start + PIECE_BYTES);
    yield withLineFeeds(decode(rest.subarray(start, end), 'utf-8'));
  }
}

const endOfLineAt = (bytes: Buffer, at: number): number =>
  bytes.indexOf(LINE_FEED, at) + 1 || bytes.length;

/** V8 keeps all of a piece for as long as a string that was cut from it. A copy lets the piece go. */
export const copyOf = (text: string): string => ` ${text}`.slice(1);
