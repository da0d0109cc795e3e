import { styleText } from 'node:util';
import {
  BOLD_NOTE,
  printable,
  spellFigures,
  type Cell,
  type Figure,
  type OutputTable,
} from '@holdout/formats';

const emboldened = ({ figure, bold, mark = '' }: Figure): string =>
  (bold ? styleText('bold', figure) : figure) + mark;

const spell = (cell: Cell, dress?: typeof emboldened): string =>
  typeof cell === 'string' ? printable(cell) : spellFigures(cell, dress);

/** The table for a terminal. Columns start at one place, so that marks do not push the digits aside. */
export function renderTable({
  header,
  subheader = [],
  rows,
  caption = '',
  notes = [],
}: OutputTable): string {
  const lines = [header, ...(subheader.some(Boolean) ? [subheader] : []), ...rows];
  const widths = header.map((_, at) =>
    Math.max(...lines.map((line) => spell(line[at] ?? '').length)),
  );
  const pad = (cell: Cell, at: number): string =>
    spell(cell, emboldened) + ' '.repeat(widths[at] - spell(cell).length);
  const grid = lines.map((line) => line.map(pad).join('  ').trimEnd());
  // A pipe or a file gets no bold.
  const showsBold = styleText('bold', BOLD_NOTE) !== BOLD_NOTE;
  const said = showsBold ? caption : caption.replace(` ${BOLD_NOTE}`, '');
  return [...grid, '', ...[said, ...notes].map(printable)].join('\n');
}
