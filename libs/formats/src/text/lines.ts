import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { decodeText, isOverBytes } from './decode-text.js';

/**
 * The lines of a text file, empty ones included; line n is at n - 1. Only LF, CRLF and CR end a
 * line, and the end of the last line starts no new one.
 */
export function readLines(bytes: Buffer, file: string, limits: Limits): string[] {
  const lines = decodeText(bytes, file).split('\n');
  if (lines.at(-1) === '') lines.pop();
  const line = lines.findIndex((one) => isOverBytes(one, limits.fieldBytes)) + 1;
  if (line > 0) {
    const message =
      `This line is over the limit of ${limits.fieldBytes / 2 ** 20} MiB for one field. ` +
      'Check that the file has its line ends.';
    throw new InputError({ code: 'field-too-large', file, line, message });
  }
  return lines;
}

/** For readers that find the lines themselves. */
export function refuseLongLine(file: string, line: number): never {
  const message =
    'This line is over the limit for one field. Check that the file has its line ends.';
  throw new InputError({ code: 'field-too-large', file, line, message });
}
