import { csvParse } from '../on-demand.js';

type OnRecord = (cells: string[]) => void;

const QUOTE = 0x22;
const LINE_END = 0x0a;

/**
 * Gives `onRecord` each record by RFC 4180, and returns false at one whose quotes break its rules. Cells
 * without quotes are trimmed, unless tabs part them.
 */
export function readRecords(text: string, delimiter: string, onRecord: OnRecord): boolean {
  const isUsual = '\t,;'.includes(delimiter) && !/\p{Surrogate}/u.test(text);
  const done = isUsual ? splitTidyRecords(text, delimiter, onRecord) : 0;
  return done >= text.length || parseRecords(text.slice(done), delimiter, onRecord);
}

/** The general reader. It is ten times as slow, but knows what spaces beside a quote mean. */
export function parseRecords(text: string, delimiter: string, onRecord: OnRecord): boolean {
  const { CsvError, parse } = csvParse();
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      trim: delimiter !== '\t',
      on_record: (cells: string[]) => {
        onRecord(cells);
        return null;
      },
    });
    return true;
  } catch (error) {
    // Drop the library's error, since its message quotes the cell, which may be a hidden label.
    if (error instanceof CsvError) return false;
    throw error;
  }
}

/** Reads for as long as quotes enclose whole cells. Returns where the first other record starts. */
function splitTidyRecords(text: string, delimiter: string, onRecord: OnRecord): number {
  const { length } = text;
  const separator = delimiter.charCodeAt(0);
  let record = 0;
  let cells: string[] = [];
  for (let start = 0, end = 0; record < length; start = ++end) {
    if (text.charCodeAt(start) === QUOTE) {
      end = closingQuote(text, start) + 1;
      if (end === 0) break;
      const cell = text.slice(start + 1, end - 1);
      cells.push(cell.includes('"') ? cell.replaceAll('""', '"') : cell);
    } else {
      for (; end < length; end++) {
        const code = text.charCodeAt(end);
        if (code === separator || code === LINE_END || code === QUOTE) break;
      }
      const cell = text.slice(start, end);
      cells.push(delimiter === '\t' ? cell : cell.trim());
    }
    const after = end < length ? text.charCodeAt(end) : LINE_END;
    if (after === separator) continue;
    if (after !== LINE_END) break;
    onRecord(cells);
    cells = [];
    record = end + 1;
  }
  return record;
}

/** The position of the closing quote, or -1. A doubled quote does not close the cell. */
function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text.charCodeAt(at + 1) === QUOTE) at = text.indexOf('"', at + 2);
  return at;
}
