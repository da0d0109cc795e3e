import { InputError } from '../problems/problem.js';
import { BINARY_KINDS } from '../text/decode-text.js';
import { decode, SAMPLE_BYTES, sniffEncoding, transcoder } from '../text/encoding.js';
import type { ChunkReader, FileOutput } from './corpus.js';
import { jsonLinesReader } from './json-lines.js';
import { plainTextReader } from './plain-text.js';

const JSON_NAME = /\.(json|jsonl|ndjson|jsonlines)(\.gz)?$/i;
const JSON_START = /^\s*\{\s*"[^"\n]*"\s*:/;
const CONVERT = 'Convert it to plain text or JSON Lines, which may be gzipped.';

/** Waits for a file's first bytes, which tell its encoding and format. */
export function detectingReader(file: string, field: string, output: FileOutput): ChunkReader {
  let head = Buffer.alloc(0);
  let reader: ChunkReader | undefined;
  const begin = (): ChunkReader => {
    reader = readerFor(file, head, field, output);
    reader.write(head);
    return reader;
  };
  return {
    write(chunk) {
      if (reader) return reader.write(chunk);
      head = Buffer.concat([head, chunk]);
      if (head.length >= SAMPLE_BYTES) begin();
    },
    end: () => (reader ?? begin()).end(),
  };
}

function readerFor(file: string, head: Buffer, field: string, output: FileOutput): ChunkReader {
  // A corpus is never read as Windows-1252: its readers report each line that is not UTF-8.
  const encoding = sniffEncoding(head) ?? 'utf-8';
  const text = decode(head, encoding);
  const message = whyNotText(head.toString('latin1', 0, SAMPLE_BYTES), text);
  if (message) throw new InputError({ code: 'unsupported-file', file, message });

  let reader =
    JSON_NAME.test(file) || JSON_START.test(text)
      ? jsonLinesReader(output, field)
      : plainTextReader(output);
  if (/\r./.test(text) && !text.includes('\n')) reader = converting(reader, withLineFeeds);
  return encoding === 'utf-8' ? reader : converting(reader, transcoder(encoding));
}

function whyNotText(start: string, text: string): string | undefined {
  if (start.startsWith('\x28\xb5\x2f\xfd')) {
    return 'This file is compressed by zstd. Unpack it with `zstd -d`, or pipe `zstdcat` to /dev/stdin.';
  }
  if (start.startsWith('version https://git-lfs')) {
    return 'This is a Git LFS pointer, not the file itself. Run `git lfs pull`.';
  }
  if (start.startsWith('ustar', 257)) return 'This is a tar archive. Unpack it first.';
  const kind = BINARY_KINDS.find(([signature]) => signature.test(start))?.[1];
  if (kind) return `This file is ${kind}. ${CONVERT}`;
  // Text from the web has a stray NUL now and then.
  // eslint-disable-next-line no-control-regex
  const controls = text.slice(0, SAMPLE_BYTES).match(/[\0-\x08\x0e-\x1a]/g)?.length ?? 0;
  return controls > 2 + start.length / 50 ? `This file is binary. ${CONVERT}` : undefined;
}

/** Converts a file whose lines end in a carriage return alone. */
const withLineFeeds = (chunk: Buffer): Buffer =>
  Buffer.from(chunk.toString('latin1').replaceAll('\r', '\n'), 'latin1');

const converting = (reader: ChunkReader, convert: (chunk: Buffer) => Buffer): ChunkReader => ({
  write: (chunk) => reader.write(convert(chunk)),
  end: () => reader.end(),
});
