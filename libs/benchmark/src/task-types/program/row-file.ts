/** Cuts a table into the text of its rows, so that any of them can be written again in the same format. */
import {
  decodeText,
  jsonKind,
  type Limits,
  ProblemList,
  readTable,
  type Table,
} from '@holdout/formats';
import { namesAmong } from '../../readers/columns.js';
import type { LoadedFile } from '../../readers/files.js';
import { refuse } from '../../readers/refuse.js';

/** A file is `head`, its rows with `separator` between them, and `tail`. */
export interface RowFile {
  head: string;
  separator: string;
  tail: string;
  rows: string[];
}

export const writeRows = ({ head, separator, tail, rows }: RowFile, order: number[]): Buffer =>
  Buffer.from(head + order.map((row) => rows[row]).join(separator) + tail);

export interface CutTable extends RowFile {
  table: Table;
  /** The cells and the line of each of `rows`. */
  parsed: { cells: string[]; line: number }[];
  /** The file is a JSON object, and the first cell of each row is its key. */
  isMap: boolean;
  /** Malformed rows are among these, and not among `rows`. */
  problems: ProblemList;
  count: number;
}

/** `hasHeader` gets the first rows of delimited text that is read with no header. */
export async function cutTable(
  file: LoadedFile,
  columns: (string | number | undefined)[],
  hasHeader: (first: string[], second?: string[]) => boolean,
  limits: Limits,
): Promise<CutTable> {
  const text = decodeText(file.bytes, file.name);
  const kind = jsonKind(file.bytes, file.name);
  const headerNames = namesAmong(...columns);
  const problems = new ProblemList(file.name, limits);
  const parsed: CutTable['parsed'] = [];

  let table = await readTable(file, { limits, headerNames, header: false });
  if (kind === 'text') {
    const first: string[][] = [];
    table.forEachRow((cells) => first.length < 2 && first.push([...cells]));
    if (headerNames.length > 0 || hasHeader(first[0] ?? [], first[1])) {
      table = await readTable(file, { limits, headerNames, header: true });
    }
  }
  const count = table.forEachRow(
    (cells, line) => parsed.push({ cells: [...cells], line }),
    problems,
  );
  const read = { table, parsed, problems, count, isMap: false };

  if (kind !== 'json') {
    if (table.hasNoLines) refuseLayout(table);
    return { ...read, ...cutLines(text, parsed, kind === 'text' ? table.header : null) };
  }
  const cut = cutJson(text);
  const isMap = cut.head.startsWith('{');
  const isOwnRow = (row: string, at: number): boolean =>
    !isMap || JSON.parse(STRING.exec(row)?.[0] ?? 'null') === parsed[at].cells[0];
  if (cut.rows.length !== count || !cut.rows.every(isOwnRow)) refuseLayout(table);
  return { ...read, ...cut, isMap };
}

function refuseLayout(table: Table): never {
  const message =
    'This file does not give each example a row of its own. Write CSV, TSV, JSON Lines, a JSON ' +
    'array of objects, or a JSON object from id to value.';
  return refuse(table, 'not-a-table', message);
}

/** The readers of tables skip such lines. The last line of a quoted cell is never one. */
const EMPTY_LINE = /^([\s,;]*|\s*```\s*)$/;

/** A row runs from its first line to the next row's. A title is dropped, or a program would take it for the header. */
function cutLines(text: string, parsed: CutTable['parsed'], header: string[] | null): RowFile {
  const lines = text.split('\n');
  const starts = parsed.map(({ line }) => line - 1);
  const rows = starts.map((start, row) => {
    let end = starts[row + 1] ?? lines.length;
    while (end > start + 1 && EMPTY_LINE.test(lines[end - 1])) end--;
    return lines.slice(start, end).join('\n');
  });
  const above = lines.slice(0, starts[0]).filter((line) => !EMPTY_LINE.test(line));
  const head = header ? above.slice(-header.join().split('\n').length) : [];
  return { head: head.map((line) => `${line}\n`).join(''), separator: '\n', tail: '\n', rows };
}

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/;

/** Cuts valid JSON at its outermost commas. Parsing and writing it again would turn 1.0 into 1. */
function cutJson(text: string): RowFile {
  const rows: string[] = [];
  let [depth, start, head] = [0, 0, ''];
  for (const { 0: token, index } of text.matchAll(new RegExp(`${STRING.source}|[[\\]{},]`, 'g'))) {
    if (token === '[' || token === '{') {
      if (depth++ === 0) [start, head] = [index + 1, token];
    } else if (token === ',' ? depth === 1 : !token.startsWith('"') && --depth === 0) {
      rows.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return { head: `${head}\n`, separator: ',\n', tail: head === '{' ? '\n}\n' : '\n]\n', rows };
}
