import { isUtf8 } from 'node:buffer';
import { countLineEnds } from '../text/decode-text.js';
import { type ChunkReader, type FileOutput, LINE_FEED } from './corpus.js';

const SPACE = 0x20;
const LONGEST_WORD_BYTES = 4096;
const BAD_TEXT = 'This line is not UTF-8, so some of its words were lost. Save the file as UTF-8.';

/** Reads plain text, keeping at most one chunk in memory however long a line is. */
export function plainTextReader(output: FileOutput): ChunkReader {
  let held: Buffer = Buffer.alloc(0);
  let line = 1;
  let lastBadLine = 0;
  let lastByte: number | undefined;

  function send(bytes: Buffer, readable: boolean): void {
    const text = bytes.toString();
    output.passage({ line, text, continues: lastByte !== undefined }, readable);
    if (!readable && line > lastBadLine) {
      output.badLine('bad-encoding', line, () => BAD_TEXT);
      lastBadLine = line;
    }
    line += countLineEnds(text);
    lastByte = bytes.at(-1) ?? lastByte;
  }

  function decode(bytes: Buffer): void {
    if (isUtf8(bytes)) return send(bytes, true);
    for (let start = 0; start < bytes.length;) {
      const one = bytes.subarray(start, bytes.indexOf(LINE_FEED, start) + 1 || bytes.length);
      send(one, isUtf8(one));
      start += one.length;
    }
  }

  return {
    write(chunk) {
      const bytes = Buffer.concat([held, chunk]);
      const cut = safeCut(bytes);
      decode(bytes.subarray(0, cut));
      held = bytes.subarray(cut);
    },
    end() {
      decode(held);
      output.done(lastByte === undefined || lastByte === LINE_FEED ? line - 1 : line);
    },
  };
}

/** Where to cut a chunk: after white space, which keeps accents with letters, or else between characters. */
function safeCut(bytes: Buffer): number {
  const afterSpace = Math.max(bytes.lastIndexOf(SPACE), bytes.lastIndexOf(LINE_FEED)) + 1;
  if (bytes.length - afterSpace <= LONGEST_WORD_BYTES) return afterSpace;
  let cut = bytes.length - 1;
  while (cut > bytes.length - 4 && (bytes[cut] & 0xc0) === 0x80) cut--;
  return cut;
}
