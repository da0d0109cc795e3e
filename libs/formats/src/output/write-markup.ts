import { escapeMarkup } from './escape-markup.js';
import {
  figureColumns,
  fullTitles,
  oneLine,
  spellFigures,
  type Cell,
  type Figure,
  type OutputTable,
} from './output-table.js';

const markdownText = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|&~$]/g, '\\$&');

/** The caption comes after the table, so that a program finds the header on the first line. */
export function markdownLines(table: OutputTable): string[] {
  const dress = ({ figure, bold, mark = '' }: Figure): string =>
    (bold ? `**${figure}**` : figure) + markdownText(mark);
  const spell = (cell: Cell): string =>
    typeof cell === 'string' ? markdownText(cell) : spellFigures(cell, dress);
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const { rows, caption, notes = [] } = table;
  return [
    line(fullTitles(table).map(spell)),
    line(figureColumns(table).map((isFigure) => (isFigure ? '---:' : '---'))),
    ...rows.map((row) => line(row.map(spell))),
    ...[caption ?? [], notes].flat().flatMap((text) => ['', markdownText(text)]),
  ];
}

export function htmlLines(table: OutputTable): string[] {
  const dress = ({ figure, bold, mark }: Figure): string =>
    (bold ? `<strong>${escapeMarkup(figure)}</strong>` : escapeMarkup(figure)) +
    (mark ? `<sup>${escapeMarkup(mark)}</sup>` : '');
  const isFigure = figureColumns(table);
  const line = (row: Cell[], tag: 'th' | 'td'): string => {
    const cells = row.map((cell, at) => {
      const text =
        typeof cell === 'string' ? escapeMarkup(cell) : spellFigures(cell, dress, escapeMarkup);
      return `<${tag}${isFigure[at] ? ' class="number"' : ''}>${text}</${tag}>`;
    });
    return `<tr>${cells.join('')}</tr>`;
  };
  const { rows, caption, notes = [] } = table;
  return [
    `<table><thead>${line(fullTitles(table), 'th')}</thead><tbody>`,
    ...rows.map((row) => line(row, 'td')),
    '</tbody></table>',
    ...[caption ?? [], notes].flat().map((text) => `<p>${escapeMarkup(text)}</p>`),
  ];
}
