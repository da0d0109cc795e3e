import { InputError } from '../problems/problem.js';
import { readCountedRows } from './counted-rows.js';
import { findDelimiter } from './delimiter.js';
import { frameTable } from './frame.js';
import { type DelimitedText, plainScanner, readQuoted } from './scanners.js';
import type { Table, TableOptions } from './table.js';

const QUOTE = 0x22;

/** Excel's way of naming the delimiter, in a first line of its own. */
const SEPARATOR_LINE = /^"?sep=([^\n"])"?[ \t]*(?=\n)/i;

export function readDelimited(file: string, whole: string, options: TableOptions): Table {
  const declared = SEPARATOR_LINE.exec(whole);
  const body = declared ? whole.slice(declared[0].length) : whole;
  const delimiter = declared?.[1] ?? findDelimiter(body, options);
  const text = withoutNeedlessQuotes(body, delimiter);
  const input = { file, text, delimiter, limits: options.limits };
  const plain = frameTable(file, plainScanner(input), options);
  if (text.includes('"')) return settleQuotes(input, plain, options);
  const { width, firstRow } = plain;
  if (width !== 2 || !firstRow) return plain;
  return { ...plain, countedRows: () => readCountedRows(input, firstRow.line) };
}

/** If no quote protects anything, as in R's files, dropping them all opens the fast path. */
function withoutNeedlessQuotes(text: string, delimiter: string): string {
  if (!text.includes('"')) return text;
  const ends = `\\n\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const wholeCell = new RegExp(`(?<![^${ends}])"[^"${ends}]*"(?![^${ends}])`, 'y');
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', wholeCell.lastIndex)) {
    wholeCell.lastIndex = at;
    if (!wholeCell.test(text)) return text;
  }
  // Work on bytes, because `replace` with a million matches takes hundreds of megabytes.
  const bytes = Buffer.from(text);
  let kept = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== QUOTE) bytes[kept++] = bytes[at];
  return bytes.toString('utf8', 0, kept);
}

/**
 * A quote may enclose a cell, as spreadsheets and pandas write, or be a mere character, as in
 * GLUE's files. Taking the second for the first swallows rows without a trace, so the file is read
 * both ways and the shapes decide.
 */
function settleQuotes(input: DelimitedText, plain: Table, options: TableOptions): Table {
  const { file, delimiter } = input;
  const isTabs = delimiter === '\t';
  const reading = readQuoted(input);

  if ('brokenAt' in reading) {
    const tableStart = (plain.firstRow?.line ?? 0) - (plain.header ? 1 : 0);
    if (plain.titleRows > 0 && reading.brokenAt < tableStart) {
      const text = withoutQuotesAbove(tableStart, input.text);
      if (text !== input.text) return settleQuotes({ ...input, text }, plain, options);
    }
    if (isTabs || isRectangular(plain)) return plain;
    const message =
      'A quote in this row is not closed, or stands inside a cell. ' +
      'Put the whole cell in quotes, and double each quote within it.';
    throw new InputError({ code: 'bad-quoting', file, line: reading.brokenAt, message });
  }

  const quoted = frameTable(file, reading.scan, options);
  if (reading.multilineAt === undefined) {
    return isRectangular(quoted) || !isRectangular(plain) ? quoted : plain;
  }
  const everyLineIsARow = plain.width > 1 && isRectangular(plain);
  if (everyLineIsARow && (isTabs || !isRectangular(quoted))) return plain;
  const line = everyLineIsARow ? reading.multilineAt : isTabs ? reading.swallowingAt : undefined;
  if (line === undefined) return quoted;
  const message =
    'A quote here either opens a cell of several lines or is plain text, and the number of rows ' +
    'depends on which. Remove the quote, or the line ends inside the cell.';
  throw new InputError({ code: 'ambiguous-quoting', file, line, message });
}

/** Drops the quotes from title lines, which are typed by hand and follow no CSV rules. */
function withoutQuotesAbove(line: number, text: string): string {
  const title = text.split('\n', line - 1).join('\n');
  return title.replaceAll('"', '') + text.slice(title.length);
}

function isRectangular(table: Table): boolean {
  let wellFormed = 0;
  return table.forEachRow(() => wellFormed++) === wellFormed;
}
