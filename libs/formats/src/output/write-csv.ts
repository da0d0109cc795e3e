import { fullTitles, spellFigures, type Cell, type OutputTable } from './output-table.js';

export function csvLines(table: OutputTable): string[] {
  const spell = (cell: Cell): string =>
    typeof cell === 'string' ? csvText(cell) : quoted(spellFigures(cell));
  return [fullTitles(table), ...table.rows].map((row) => row.map(spell).join(','));
}

/**
 * Rows for `readTable` to read back. The only change to a cell is an apostrophe before one that a
 * spreadsheet would run as a formula.
 */
export function writeTsv(rows: string[][]): string {
  const cell = (text: string): string => quoted(text.replace(/^(?=[\s"]*[=+\-@＝＋－＠])/, "'"));
  return rows.map((row) => `${row.map(cell).join('\t')}\n`).join('');
}

/**
 * A spreadsheet runs a cell that starts with one of these signs as a formula, unless an apostrophe
 * comes first. Where it splits at semicolons or tabs, a cell may start after one of those too.
 */
function csvText(text: string): string {
  return quoted(text.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'"));
}

const quoted = (text: string): string =>
  /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
