import type { Limits } from '../limits.js';
import { mostCommon } from '../tables/frame.js';
import type { RowVisitor, Table } from '../tables/table.js';
import { refuseLongLine } from '../text/lines.js';
import type { PiecedText } from './text-pieces.js';

/** Rows that each name a query and a document. They may differ in width. */
export type Records = Pick<Table, 'file' | 'header' | 'width'> & {
  /** The keys of a JSON map. A query without documents is among them, though it has no row. */
  mappedQueries?: string[];
  forEachRow(...args: Parameters<Table['forEachRow']>): void;
};

const [TAB, SPACE, HASH] = [0x09, 0x20, 0x23];
const SAMPLE_ROWS = 30;

/** Fields between spaces and tabs, as trec_eval reads them. A line that starts with `#` is a comment. */
export function spacedTable(
  file: string,
  text: PiecedText,
  limits: Limits,
  isHeader: (cells: readonly string[]) => boolean,
): Records {
  const sample: { cells: string[]; line: number }[] = [];
  const rows = { file, text, limits };
  scan(rows, (cells, line) => sample.push({ cells: [...cells], line }), { most: SAMPLE_ROWS });
  const header = sample.length > 0 && isHeader(sample[0].cells) ? sample[0] : undefined;
  return {
    file,
    header: header?.cells ?? null,
    width:
      header?.cells.length ?? mostCommon(sample.map(({ cells }) => cells.length).reverse()) ?? 0,
    forEachRow: (visit) => scan(rows, visit, { below: header?.line }),
  };
}

/** Visits at `most` so many of the rows `below` a line. */
function scan(
  { file, text, limits }: { file: string; text: PiecedText; limits: Limits },
  visit: RowVisitor,
  { below = 0, most = Infinity },
): void {
  const cells: string[] = [];
  let line = 1;
  let visited = 0;
  for (const piece of text.pieces()) {
    for (let start = 0, end: number; start < piece.length; start = end + 1, line++) {
      end = piece.indexOf('\n', start);
      if (end < 0) end = piece.length;
      if (end - start > limits.fieldBytes) refuseLongLine(file, line);
      splitInto(cells, piece, start, end);
      if (line <= below || cells.length === 0 || cells[0].charCodeAt(0) === HASH) continue;
      visit(cells, line);
      if (++visited === most) return;
    }
  }
}

function splitInto(cells: string[], text: string, start: number, end: number): void {
  let width = 0;
  let from = start;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code > SPACE || (code !== SPACE && code !== TAB)) continue;
    if (at > from) cells[width++] = text.slice(from, at);
    from = at + 1;
  }
  if (end > from) cells[width++] = text.slice(from, end);
  if (cells.length !== width) cells.length = width;
}
