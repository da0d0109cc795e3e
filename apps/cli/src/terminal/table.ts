import { counted, printable } from '@holdout/formats';

/** Columns padded to their widest cell. Those that `isText` go left, and numbers right. */
export function table(rows: string[][], isText: (column: number) => boolean): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    isText(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export const ONE_RUN = 'Seed variance not included: that takes two or more different runs.';

/** A table of text, which says so if it is one page of more. */
export function listing(header: string[], rows: string[][], total = rows.length): string {
  const more = `\n\n${counted(rows.length)} of ${counted(total)} shown. See --limit and --offset.`;
  return table([header, ...rows], () => true) + (rows.length < total ? more : '');
}
