/** A number that we formatted. */
export interface Figure {
  figure: string;
  bold?: boolean;
  /** Signs set after it, such as `*` or `†`, which the caption explains. */
  mark?: string;
  /** `± 0.3`, or an interval in brackets. */
  spread?: string;
}

/** A string is a user's text, and is escaped. Several figures are written as `86.1/85.9`. */
export type Cell = string | Figure | Figure[];

export interface OutputTable {
  header: string[];
  /** What each column measures, or `''`. It stands under the title, or after it in brackets. */
  subheader?: string[];
  rows: Cell[][];
  /** What the numbers are. CSV has no place for it. */
  caption?: string;
  /** Lines of text below the table. CSV has no place for them. */
  notes?: string[];
  /** The columns that name a row, which LaTeX repeats in each part of a wide table. By default the first. */
  keyColumns?: number[];
  /** If LaTeX must cut the table into parts, the first cut comes after this many columns. */
  leadColumns?: number;
  /** In LaTeX, a numbered `table` if it fits on a page. Otherwise it can go inside the user's own. */
  float?: boolean;
}

export interface Column<Row> {
  title: string;
  /** Its line of the `subheader`. */
  measure?: string;
  cell: (row: Row) => Cell;
}

export const tabulate = <Row>(columns: Column<Row>[], rows: Row[]): OutputTable => ({
  header: columns.map(({ title }) => title),
  subheader: columns.map(({ measure = '' }) => measure),
  rows: rows.map((row) => columns.map(({ cell }) => cell(row))),
});

/** The header on one line: `CoLA (mcc)`. */
export const fullTitles = ({ header, subheader = [] }: OutputTable): string[] =>
  header.map((title, at) => (subheader[at] ? `${title} (${subheader[at]})` : title));

/** A cell without markup. `dress` can add some to each figure's digits and mark. */
export const spellFigures = (
  cell: Figure | Figure[],
  dress = ({ figure, mark = '' }: Figure): string => figure + mark,
  escape = (spread: string): string => spread,
): string =>
  [cell]
    .flat()
    .map((one) => dress(one) + (one.spread ? ` ${escape(one.spread)}` : ''))
    .join([cell].flat().some(({ spread }) => spread) ? ' / ' : '/');

/** Whether each column holds figures, and so is aligned right. */
export const figureColumns = ({ header, rows }: OutputTable): boolean[] =>
  header.map((_, column) => rows.some((row) => typeof row[column] === 'object'));

export const oneLine = (text: string): string => text.replace(/[\r\n\u2028\u2029]+/g, ' ');
