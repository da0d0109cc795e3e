import { isUtf8 } from 'node:buffer';
import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { isNpy, npyShape } from '../tables/npy.js';
import { isBinaryTable } from '../tables/read-table.js';
import { decodeText } from '../text/decode-text.js';
import { sniffEncoding } from '../text/encoding.js';
import { readBinaryVectors } from './binary-vectors.js';
import { TextRow } from './text-row.js';
import { readTextVectors } from './text-vectors.js';
import { lineEnd, type WordVectors } from './vectors.js';

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_LINES = 5;
/** Two words and their score. */
const MOST_TABLE_COLUMNS = 3;
const FASTTEXT_MODEL = '\xba\x16\x4f\x2f';
const HEADER = /^\s*([1-9]\d{0,11}) +([2-9]|[1-9]\d{1,5})[ \t\r]*\n/;

/**
 * The first `vocabulary` words of a word2vec text or binary file or a GloVe file, told apart by
 * content. It is undefined if the file is none of these. A vector has two or more dimensions.
 */
export function readVectors(
  content: Buffer,
  file: string,
  vocabulary: number,
  limits: Limits,
): WordVectors | undefined {
  if (content.toString('latin1', 0, 4) === FASTTEXT_MODEL) {
    const message = 'This is a whole fastText model. Send its .vec file instead.';
    throw new InputError({ code: 'binary-file', file, message });
  }
  if (isNpy(content) && npyShape(file, content)[1] > MOST_TABLE_COLUMNS) {
    const message =
      "This NumPy array holds vectors without their words. Save them in word2vec's format, as gensim's `save_word2vec_format` does.";
    throw new InputError({ code: 'binary-file', file, message });
  }
  if (isBinaryTable(content)) return undefined;
  const bytes = withPlainLines(content, file);
  const header = HEADER.exec(bytes.toString('latin1', 0, 256));
  const start = header?.[0].length ?? 0;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const widths = firstWidths(sample);
  const rows = { file, bytes, start, limits };

  if (!header) {
    const [dimensions = 0] = widths;
    const alike = widths.filter((width) => width === dimensions).length;
    if (dimensions < 2 || alike * 2 <= widths.length) return undefined;
    return readTextVectors({ ...rows, dimensions, declared: undefined, wanted: vocabulary });
  }
  const [declared, dimensions] = [Number(header[1]), Number(header[2])];
  const headed = { ...rows, dimensions, declared, wanted: Math.min(declared, vocabulary) };
  if (widths[0] !== dimensions && isBinary(sample)) return readBinaryVectors(headed);
  // Otherwise the "header" is the first row of a table of two numbers.
  return widths.length === 0 || widths.some((width) => width > 1)
    ? readTextVectors(headed)
    : undefined;
}

/** Whether the file begins as word2vec's text and binary formats do. */
export const hasVectorHeader = (bytes: Buffer): boolean =>
  HEADER.test(bytes.toString('latin1', 0, 256));

/** Drops a byte-order mark, and converts a file that is UTF-16 or ends its lines in CR alone. */
function withPlainLines(bytes: Buffer, file: string): Buffer {
  // Only the first bytes are sniffed, since the zeros in binary floats can pass for UTF-16.
  const encoding = sniffEncoding(bytes.subarray(0, 4));
  const endsLinesInCr = /^[\d ]+\r[^\n]|^[^\n\0]*\r[^\n\0]*$/.test(
    bytes.toString('latin1', 0, 16384),
  );
  if (endsLinesInCr || /^utf-(16|32)/.test(encoding ?? '')) {
    return Buffer.from(decodeText(bytes, file));
  }
  return encoding === 'utf-8' ? bytes.subarray(3) : bytes;
}

/** For the first few lines that are not empty, how many numbers follow the first field. */
function firstWidths(sample: Buffer): number[] {
  const row = new TextRow(sample);
  const widths: number[] = [];
  for (let at = 0, end: number; at < sample.length && widths.length < SAMPLE_LINES; at = end + 1) {
    end = lineEnd(sample, at);
    if (end === SAMPLE_BYTES && widths.length > 0) break;
    row.read(at, end, new Float32Array());
    if (row.word === '' && row.count === 0) continue;
    // Two words and two numbers are a row of a table, such as a pair with its gold and prediction.
    widths.push(/[ \t]/.test(row.word) ? 0 : row.count);
  }
  return widths;
}

const isBinary = (sample: Buffer): boolean =>
  sample.some((byte) => byte < 0x09) || (sample.length < SAMPLE_BYTES && !isUtf8(sample));
