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

const HASH = 0x23;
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
    // Remember these across lines, or each line could search to the end of a piece that has none.
    let space = -1;
    let tab = -1;
    for (let start = 0; start < piece.length; line++) {
      const end = find(piece, '\n', start);
      if (end - start > limits.fieldBytes) refuseLongLine(file, line);
      let width = 0;
      while (start <= end) {
        if (space < start) space = find(piece, ' ', start);
        if (tab < start) tab = find(piece, '\t', start);
        const stop = Math.min(space, tab, end);
        if (stop > start) cells[width++] = piece.slice(start, stop);
        start = stop + 1;
      }
      if (cells.length !== width) cells.length = width;
      if (line <= below || width === 0 || cells[0].charCodeAt(0) === HASH) continue;
      visit(cells, line);
      if (++visited === most) return;
    }
  }
}

function find(text: string, character: string, from: number): number {
  const at = text.indexOf(character, from);
  return at < 0 ? text.length : at;
}
