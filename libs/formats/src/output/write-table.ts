import { latexLines } from './latex/write-latex.js';
import type { OutputTable } from './output-table.js';
import { csvLines } from './write-csv.js';
import { htmlLines, markdownLines } from './write-markup.js';

export const TABLE_FORMATS = ['csv', 'markdown', 'latex', 'html'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const WRITERS: Record<TableFormat, (table: OutputTable) => string[]> = {
  csv: csvLines,
  markdown: markdownLines,
  latex: latexLines,
  html: htmlLines,
};

/** Writes the table for a spreadsheet, a README or a paper, escaping text as each needs. */
export function writeTable(table: OutputTable, format: TableFormat): string {
  return `${WRITERS[format](table).join('\n')}\n`;
}
