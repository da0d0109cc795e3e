import { constants } from 'node:buffer';
import { InputError } from '../problems/problem.js';
import { decode, SAMPLE_BYTES, sniffEncoding } from './encoding.js';

/** Signatures of binary formats, matched against the first bytes read as Latin-1. */
/* eslint-disable no-control-regex */
export const BINARY_KINDS: [RegExp, string][] = [
  [/^PK\x03\x04.*(\[Content_Types\]|xl\/|docProps\/)/s, 'an Excel or Office document'],
  [/^PK\x03\x04.*opendocument/s, 'an OpenDocument spreadsheet'],
  [/^PK\x03\x04.*\.npy/s, 'a NumPy archive (npz)'],
  [/^PK\x03\x04.*data\.pkl/s, 'a PyTorch file'],
  [/^PK\x03\x04/, 'a zip archive or an Excel workbook'],
  [/^\xd0\xcf\x11\xe0/, 'an Excel workbook (xls)'],
  [/^\x93NUMPY/, 'a NumPy array (npy)'],
  [/^\x80[\x02-\x05]/, 'a Python pickle'],
  [/^PAR1[\x00-\x1f]/, 'a Parquet file'],
  [/^(ARROW1\x00|\xff\xff\xff\xff)/, 'an Arrow file'],
  [/^\x89HDF/, 'an HDF5 file'],
  [/^%PDF-/, 'a PDF document'],
  [/^\{\\rtf/, 'a rich-text document (RTF)'],
  [/^\x1f\x8b/, 'gzipped more than once'],
  [/^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a)/, 'compressed, but not by gzip'],
];
/* eslint-enable no-control-regex */

/** What the file is, if it starts as a known binary format does. */
export function binaryKindOf(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, SAMPLE_BYTES);
  return BINARY_KINDS.find(([signature]) => signature.test(start))?.[1];
}

/** A file's text, with no byte-order mark and with `\n` for every line end. */
export function decodeText(bytes: Buffer, file: string): string {
  const refuse = (code: string, message: string, line?: number): never => {
    throw new InputError({ code, file, ...(line === undefined ? {} : { line }), message });
  };
  const kind = binaryKindOf(bytes);
  if (kind) refuse('binary-file', `This file is ${kind}. Save it as plain text: TSV or CSV.`);
  if (bytes.toString('latin1', 0, SAMPLE_BYTES).startsWith('version https://git-lfs')) {
    refuse('lfs-pointer', 'This is a Git LFS pointer, not the file itself. Run `git lfs pull`.');
  }
  if (bytes.length > constants.MAX_STRING_LENGTH) {
    refuse('file-too-large', 'One text file may hold 512 MiB at most. Leave out unused columns.');
  }

  const encoding = sniffEncoding(bytes);
  if (encoding?.startsWith('utf-16') && bytes.length % 2 === 1) {
    refuse('bad-encoding', 'This UTF-16 file ends in half a character. Save it again as UTF-8.');
  }
  const text = withLineFeeds(decode(bytes, encoding).replace(/^\uFEFF+/, ''));

  const nul = text.indexOf('\0');
  if (nul >= 0) {
    const message = 'A NUL byte shows that this file is binary or damaged. Save it as plain text.';
    refuse('binary-file', message, 1 + countLineEnds(text.slice(0, nul)));
  }
  return text;
}

export const withLineFeeds = (text: string): string =>
  text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;

/** Removes the Markdown fence of text copied from a chat or a notebook. Lines keep their numbers. */
export function withoutFence(text: string): string {
  const opening = /^\s*```\w*[ \t]*(?=\n)/.exec(text)?.[0];
  if (opening === undefined || !text.trimEnd().endsWith('\n```')) return text;
  const inside = text.trimEnd().slice(opening.length, -'```'.length);
  return '\n'.repeat(countLineEnds(opening)) + inside;
}

/** A UTF-16 unit takes at most three bytes, so the bytes of most texts need not be counted. */
export const isOverBytes = (text: string, limit: number): boolean =>
  text.length * 3 > limit && Buffer.byteLength(text) > limit;

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
