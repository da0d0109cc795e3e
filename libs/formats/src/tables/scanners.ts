import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { counted } from '../problems/wording.js';
import { countLineEnds, isOverBytes } from '../text/decode-text.js';
import { readRecords } from './quoted-records.js';

/** Visits the rows that are not empty, with one reused array, until `visit` returns false. */
export type Scanner = (visit: (cells: string[], line: number) => boolean) => void;

export interface DelimitedText {
  file: string;
  /** Lines end in `\n` alone. */
  text: string;
  delimiter: string;
  limits: Limits;
}

export interface QuotedReading {
  scan: Scanner;
  /** The first row in which a quoted cell holds a line end. */
  multilineAt?: number;
  /** The first row in which such a cell also holds a delimiter, as if it had swallowed other rows. */
  swallowingAt?: number;
}

/** The number of columns that a spreadsheet allows. */
const MAX_COLUMNS = 16_384;

/** Splits at delimiters and line ends. A quote is a character like any other. */
export function plainScanner(input: DelimitedText): Scanner {
  const { text, delimiter, limits } = input;
  const find = (character: string, from: number): number => {
    const at = text.indexOf(character, from);
    return at < 0 ? text.length : at;
  };
  const surelyShort = Math.min(limits.fieldBytes / 3, MAX_COLUMNS);

  return (visit) => {
    const cells: string[] = [];
    // Remember this across lines, or each line could search to the end of a file with few delimiters.
    let nextDelimiter = find(delimiter, 0);
    for (let start = 0, line = 1; start < text.length; line++) {
      const end = find('\n', start);
      const isLong = end - start >= surelyShort;
      let width = 0;
      while (nextDelimiter < end && width < MAX_COLUMNS) {
        cells[width++] = text.slice(start, nextDelimiter);
        start = nextDelimiter + 1;
        nextDelimiter = find(delimiter, start);
      }
      cells[width++] = text.slice(start, end);
      if (cells.length !== width) cells.length = width;
      start = end + 1;
      if (isLong) checkSize(cells, line, input);
      if (filledWidth(cells) > 0 && !visit(cells, line)) return;
    }
  };
}

/** Reads by RFC 4180, or gives the line of the row whose quotes break its rules. */
export function readQuoted(input: DelimitedText): QuotedReading | { brokenAt: number } {
  const { text, delimiter } = input;
  const allCells: string[] = [];
  const widths: number[] = [];
  const lines: number[] = [];
  let multilineAt: number | undefined;
  let swallowingAt: number | undefined;
  let line = 1;

  const keep = (cells: string[]): void => {
    const start = line++;
    checkSize(cells, start, input);
    for (const cell of cells) {
      if (!cell.includes('\n')) continue;
      line += countLineEnds(cell);
      multilineAt ??= start;
      if (cell.includes(delimiter)) swallowingAt ??= start;
    }
    if (filledWidth(cells) > 0) {
      allCells.push(...cells);
      widths.push(cells.length);
      lines.push(start);
    }
  };
  if (!readRecords(text, delimiter, keep)) return { brokenAt: line };

  const scan: Scanner = (visit) => {
    const cells: string[] = [];
    for (let row = 0, at = 0; row < widths.length; row++) {
      if (cells.length !== widths[row]) cells.length = widths[row];
      for (let column = 0; column < cells.length; column++) cells[column] = allCells[at++];
      if (!visit(cells, lines[row])) return;
    }
  };
  return { scan, multilineAt, swallowingAt };
}

/** The number of cells up to the last that is not blank. */
export function filledWidth(cells: readonly string[]): number {
  let width = cells.length;
  while (width > 0 && cells[width - 1].trim() === '') width--;
  return width;
}

function checkSize(cells: string[], line: number, { file, limits }: DelimitedText): void {
  if (cells.length > MAX_COLUMNS) {
    const message = `This row has over ${counted(MAX_COLUMNS, 'cell')}. Write one example a line.`;
    throw new InputError({ code: 'too-many-columns', file, line, message });
  }
  const { fieldBytes } = limits;
  if (cells.some((cell) => isOverBytes(cell, fieldBytes))) {
    const message =
      `A cell is over the field limit of ${counted(fieldBytes, 'byte')}. ` +
      'Shorten it, or check the line ends and quotes here.';
    throw new InputError({ code: 'field-too-large', file, line, message });
  }
}
