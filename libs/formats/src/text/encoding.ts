// The one place that chooses an encoding. iconv-lite and Node.js do the decoding.
import { isAscii, isUtf8 } from 'node:buffer';
import type { Encoding } from 'iconv-lite';
import { iconv } from '../on-demand.js';

/** How many of a file's first bytes are examined to tell its encoding and format. */
export const SAMPLE_BYTES = 4096;

/** Byte-order marks in hex. UTF-32LE comes before UTF-16LE, whose mark it starts with. */
const MARKS: [string, Encoding][] = [
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
  ['efbbbf', 'utf-8'],
];

/**
 * The encoding that a file's first bytes show: by a byte-order mark, or else by zero bytes, which
 * UTF-16 has in every digit, delimiter and line end, always on the same side. Libraries that guess
 * from letter frequencies misjudge short files.
 */
export function sniffEncoding(bytes: Buffer): Encoding | undefined {
  const start = bytes.toString('hex', 0, 4);
  const marked = MARKS.find(([mark]) => start.startsWith(mark))?.[1];
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (marked || !sample.includes(0)) return marked;
  const zeros = [0, 0];
  sample.forEach((byte, at) => {
    if (byte === 0) zeros[at % 2]++;
  });
  const [even, odd] = zeros;
  if (Math.max(even, odd) < Math.max(2, sample.length / 50)) return undefined;
  if (odd > 4 * even) return 'utf-16le';
  return even > 4 * odd ? 'utf-16be' : undefined;
}

/** Whether the file is UTF-16 or UTF-32, in which a single byte is not a character. */
export const isWide = (bytes: Buffer): boolean => (sniffEncoding(bytes) ?? 'utf-8') !== 'utf-8';

/** Without a known encoding, the bytes are read as UTF-8 if they are valid, else as Windows-1252. */
export function decode(bytes: Buffer, known?: Encoding): string {
  const encoding = known ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  if (encoding !== 'utf-8') return iconv().decode(bytes, encoding);
  // ASCII reads the same as Latin-1, which Node.js only has to copy.
  return bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8');
}

/** Converts a stream to UTF-8, chunk by chunk. A character may be split between two chunks. */
export function transcoder(encoding: Encoding): (chunk: Buffer) => Buffer {
  const [decoder, encoder] = [iconv().getDecoder(encoding), iconv().getEncoder('utf-8')];
  return (chunk) => encoder.write(decoder.write(chunk));
}
