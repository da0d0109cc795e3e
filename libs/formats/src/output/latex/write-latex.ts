import { figureColumns, type OutputTable } from '../output-table.js';
import { cellBox, guardStart, measureBox, titleBox, type Box } from './cells.js';
import { glyphsOf, needsCodePoints } from './characters.js';
import { joinGlyphs, latexText, pack } from './text.js';

// With graphicx and booktabs alone, LaTeX breaks a table neither across pages nor across lines.
// So we cut it into parts by estimated sizes, and LaTeX shrinks a part that is still too wide.

/** In ems of `\small`. A plain article's line has 37, so a part shrinks to about two thirds at most. */
const WIDEST_PART = 60;
const COLUMN_GAP = 0.9;
/** A plain article's page has 40 lines of `\small` at 12 pt, and 50 at 10 pt. */
const LINES_OF_PAGE = 36;
/** The height of a part's rules and the space around it, in lines. */
const FRAME = 2;
/** The ems of text that a ragged line holds. */
const LINE_WIDTH = 33;
/** A caption of up to this many lines stays on the page of its table. */
const KEPT_CAPTION = 12;

const SETTINGS = '\\centering\\small\\setlength{\\tabcolsep}{4pt}';
/** So that a document without the two packages still compiles. */
const FALLBACKS = [
  '\\providecommand{\\toprule}{\\hline}\\providecommand{\\midrule}{\\hline}',
  '\\providecommand{\\bottomrule}{\\hline}\\providecommand{\\resizebox}[3]{#3}',
];
const CODE_POINTS = 'A character that pdflatex cannot set is shown as its Unicode code point.';

interface Part {
  code: string[];
  lines: number;
}

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
const linesOf = (text: string): number => Math.ceil(joinGlyphs(glyphsOf(text)).width / LINE_WIDTH);
const heightOf = (row: Box[]): number => Math.max(...row.map(({ lines }) => lines));

export function latexLines(table: OutputTable): string[] {
  const { header, subheader = [], rows, caption = '' } = table;
  const texts = [caption, header, subheader, table.notes ?? [], ...rows].flat();
  const hasCodePoints = texts.some((text) => typeof text === 'string' && needsCodePoints(text));
  const notes = [...(table.notes ?? []), ...(hasCodePoints ? [CODE_POINTS] : [])].filter(Boolean);
  const isKept = linesOf(caption) <= KEPT_CAPTION;
  const parts = partsOf(table, LINES_OF_PAGE - (isKept ? linesOf(caption) : 0));
  const paragraph = (text: string, style = ''): string =>
    `{${style}\\raggedright\\noindent ${latexText(text)}\\par}`;
  const body = [
    ...parts.flatMap(({ code }) => code),
    ...notes.map((note) => paragraph(note, '\\footnotesize')),
  ];
  const lines = sum([...parts.map((part) => part.lines), ...[caption, ...notes].map(linesOf)]);
  const needs = '% Uses \\usepackage{graphicx,booktabs}';
  if (table.float && lines <= LINES_OF_PAGE) {
    const title = caption ? [`\\caption{${latexText(caption)}}\\smallskip`] : [];
    return [
      needs,
      '\\begin{table}[htbp]',
      `${SETTINGS}\\sloppy`,
      ...title,
      ...body,
      '\\end{table}',
    ];
  }
  const unbroken = isKept ? '\\interlinepenalty=10000' : '';
  const title = caption ? [`${paragraph(caption, unbroken)}\\nopagebreak\\smallskip`] : [];
  const start = `\\par\\medskip\\begingroup${SETTINGS}`;
  return [needs, start, ...FALLBACKS, ...title, ...body, '\\endgroup\\medskip'];
}

function partsOf(table: OutputTable, mostLines: number): Part[] {
  const { header, subheader = [] } = table;
  const sides = figureColumns(table).map((isFigure) => (isFigure ? 'r' : 'l'));
  const head = [header.map((title, at) => titleBox(title, sides[at]))];
  if (subheader.some(Boolean)) head.push(subheader.map((text, at) => measureBox(text, sides[at])));
  const rows = table.rows.map((row) => row.map(cellBox));
  const widths = header.map(
    (_, at) =>
      COLUMN_GAP + [...head, ...rows].reduce((most, row) => Math.max(most, row[at].width), 0),
  );
  return columnGroups(widths, table).flatMap((columns) => {
    const cut = (row: Box[]): Box[] => columns.map((at) => row[at]);
    const top = head.map(cut).filter((row, at) => at === 0 || row.some(({ code }) => code));
    const frame = FRAME + sum(top.map(heightOf));
    const pages = rows.length > 0 ? pack(rows.map(cut), heightOf, mostLines - frame) : [[]];
    return pages.map((page) => ({
      code: tabular(columns.map((at) => sides[at]).join(''), top, page),
      lines: frame + sum(page.map(heightOf)),
    }));
  });
}

/** The columns of each part: as few parts as fit, of about one width, each with the key columns. */
function columnGroups(widths: number[], table: OutputTable): number[][] {
  const { keyColumns = [0], leadColumns = 0 } = table;
  const all = widths.map((_, at) => at);
  const others = all.filter((at) => !keyColumns.includes(at));
  const most = Math.max(WIDEST_PART - sum(keyColumns.map((at) => widths[at])), WIDEST_PART / 3);
  const evenly = (columns: number[]): number[][] => {
    const split = (room: number): number[][] => pack(columns, (at) => widths[at], room);
    let room = most;
    while (room > 1 && split(room - 1).length === split(most).length) room -= 1;
    return split(room);
  };
  if (evenly(others).length <= 1) return [all];
  return [others.filter((at) => at < leadColumns), others.filter((at) => at >= leadColumns)]
    .flatMap(evenly)
    .map((group) => [...keyColumns, ...group].sort((a, b) => a - b));
}

function tabular(sides: string, head: Box[][], rows: Box[][]): string[] {
  const line = (row: Box[]): string =>
    `${guardStart(row.map(({ code }) => code).join(' & '))} \\\\`;
  return [
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `\\begin{tabular}{${sides}}`,
    '\\toprule',
    ...head.map(line),
    '\\midrule',
    ...rows.map(line),
    '\\bottomrule',
    '\\end{tabular}}\\par\\medskip',
  ];
}
