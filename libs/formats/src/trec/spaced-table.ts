import type { Limits } from '../limits.js';
import { mostCommon } from '../tables/frame.js';
import type { Table } from '../tables/table.js';
import { refuseLongLine } from '../text/lines.js';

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
  text: string,
  limits: Limits,
  isHeader: (cells: readonly string[]) => boolean,
): Records {
  const sample: { cells: string[]; line: number }[] = [];
  scan(file, text, limits, (cells, line) => sample.push({ cells, line }) < SAMPLE_ROWS);
  const header = sample.length > 0 && isHeader(sample[0].cells) ? sample[0] : undefined;
  return {
    file,
    header: header?.cells ?? null,
    width:
      header?.cells.length ?? mostCommon(sample.map(({ cells }) => cells.length).reverse()) ?? 0,
    forEachRow(visit) {
      scan(file, text, limits, (cells, line) => {
        if (line !== header?.line) visit(cells, line);
        return true;
      });
    },
  };
}

/** Goes on while `visit` returns true. */
function scan(
  file: string,
  text: string,
  limits: Limits,
  visit: (cells: string[], line: number) => boolean,
): void {
  for (let start = 0, line = 1, end: number; start < text.length; start = end + 1, line++) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    if (end - start > limits.fieldBytes) refuseLongLine(file, line);
    const cells: string[] = [];
    for (let at = start, from = start; at <= end; at++) {
      const code = at < end ? text.charCodeAt(at) : SPACE;
      if (code !== SPACE && code !== TAB) continue;
      if (at > from) cells.push(text.slice(from, at));
      from = at + 1;
    }
    if (cells.length > 0 && cells[0].charCodeAt(0) !== HASH && !visit(cells, line)) return;
  }
}
