import { escapeMarkup } from './escape-markup.js';

export const TABLE_FORMATS = ['csv', 'markdown', 'latex', 'html'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** A string is a user's text, and is escaped. A figure is a number that we formatted. */
export type Cell = string | { figure: string };

export interface OutputTable {
  header: string[];
  rows: Cell[][];
  /** Lines of text below the table. CSV has no place for them. */
  notes?: string[];
}

/** Writes the table for a spreadsheet, a README or a paper, escaping text as each needs. */
export function writeTable(table: OutputTable, format: TableFormat): string {
  return `${WRITERS[format](table).join('\n')}\n`;
}

/**
 * Rows for `readTable` to read back. The only change to a cell is an apostrophe before one that a
 * spreadsheet would run as a formula.
 */
export function writeTsv(rows: string[][]): string {
  const cell = (text: string): string => quoted(text.replace(/^(?=[\s"]*[=+\-@＝＋－＠])/, "'"));
  return rows.map((row) => `${row.map(cell).join('\t')}\n`).join('');
}

const WRITERS: Record<TableFormat, (table: OutputTable) => string[]> = {
  csv: ({ header, rows }) => [header, ...rows].map((row) => spell(row, csvText).join(',')),

  markdown(table) {
    const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
    const { header, rows, notes = [] } = table;
    return [
      line(spell(header, markdownText)),
      line(figureColumns(table).map((isFigure) => (isFigure ? '---:' : '---'))),
      ...rows.map((row) => line(spell(row, markdownText))),
      ...notes.flatMap((note) => ['', markdownText(note)]),
    ];
  },

  latex(table) {
    // A row that starts with [ or * would be read as part of the \\ before it.
    const line = (row: Cell[]): string =>
      `${spell(row, latexText, latexFigure).join(' & ').replace(/^[[*]/, '{$&}')} \\\\`;
    const { header, rows, notes = [] } = table;
    const alignment = figureColumns(table).map((isFigure) => (isFigure ? 'r' : 'l'));
    return [
      `\\begin{tabular}{${alignment.join('')}}`,
      '\\hline',
      line(header),
      '\\hline',
      ...rows.map(line),
      '\\hline',
      '\\end{tabular}',
      ...notes.map((note) => `% ${oneLine(note)}`),
    ];
  },

  html(table) {
    const isFigure = figureColumns(table);
    const line = (row: Cell[], tag: 'th' | 'td'): string => {
      const cells = spell(row, escapeMarkup).map(
        (text, at) => `<${tag}${isFigure[at] ? ' class="number"' : ''}>${text}</${tag}>`,
      );
      return `<tr>${cells.join('')}</tr>`;
    };
    const { header, rows, notes = [] } = table;
    return [
      `<table><thead>${line(header, 'th')}</thead><tbody>`,
      ...rows.map((row) => line(row, 'td')),
      '</tbody></table>',
      ...notes.map((note) => `<p>${escapeMarkup(note)}</p>`),
    ];
  },
};

const spell = (
  row: Cell[],
  text: (text: string) => string,
  figure = (digits: string): string => digits,
): string[] => row.map((cell) => (typeof cell === 'string' ? text(cell) : figure(cell.figure)));

const figureColumns = ({ header, rows }: OutputTable): boolean[] =>
  header.map((_, column) => rows.some((row) => typeof row[column] === 'object'));

const oneLine = (text: string): string => text.replace(/[\r\n\u2028\u2029]+/g, ' ');

/**
 * A spreadsheet runs a cell that starts with one of these signs as a formula, unless an apostrophe
 * comes first. Where it splits at semicolons or tabs, a cell may start after one of those too.
 */
function csvText(text: string): string {
  return quoted(text.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'"));
}

const quoted = (text: string): string =>
  /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

const markdownText = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|&~$]/g, '\\$&');

const LATEX_NAMES: Record<string, string> = {
  '\\': 'textbackslash',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
};

const latexText = (text: string): string =>
  oneLine(text).replace(/[\\~^<>|&%$#_{}]/g, (sign) =>
    sign in LATEX_NAMES ? `\\${LATEX_NAMES[sign]}{}` : `\\${sign}`,
  );

const latexFigure = (digits: string): string =>
  digits
    .replace(/(?<![\de])-/g, '$$-$$')
    .replaceAll('∞', '$\\infty$')
    .replaceAll('–', '--');
