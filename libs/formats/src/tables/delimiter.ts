import { isHeaderRow, mostCommon } from './frame.js';
import type { TableOptions } from './table.js';

/** In order of preference: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ['\t', ';', ','];
const SAMPLE_CHARACTERS = 256 * 1024;
const SAMPLE_LINES = 50;

/** The delimiter that splits the header, or else most lines alike. A tab if there is one column. */
export function findDelimiter(text: string, { headerNames }: TableOptions): string {
  const lines = text
    .slice(0, SAMPLE_CHARACTERS)
    .split(/\n\s*/, SAMPLE_LINES)
    .filter((line) => line.trim() !== '');
  if (isColumnOfDecimalCommas(lines, headerNames)) return '\t';

  // Lines are not rows where a quoted cell spans several, so then only the header can be trusted.
  const hasOpenQuote = lines.some((line) => line.split('"').length % 2 === 0);
  const scores = DELIMITERS.map((delimiter) => {
    // Beside tabs a quote is often just a character, so it hides no tab here.
    const widths = lines.map(
      (line) => (delimiter === '\t' ? line : line.replace(/"[^"]*"/g, '')).split(delimiter).length,
    );
    const width = mostCommon(widths.filter((count) => count > 1));
    const alike = widths.filter((count) => count === width).length;
    const splitsHeader = lines.some(
      (line, at) => widths[at] > 1 && isHeaderRow(line.split(delimiter), headerNames),
    );
    if (splitsHeader && (alike > 1 || lines.length <= 2 || hasOpenQuote))
      return SAMPLE_LINES + alike;
    return alike * 2 >= lines.length ? alike : 0;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

/** `3,5` below a header of one name is a number, not an id and a value, if the "ids" repeat. */
function isColumnOfDecimalCommas([first, ...rest]: string[], names: readonly string[]): boolean {
  return (
    rest.length > 0 &&
    !first.includes(',') &&
    isHeaderRow([first], names) &&
    rest.every((line) => /^-?\d+(,\d+)?\s*$/.test(line)) &&
    new Set(rest.map((line) => parseInt(line, 10))).size < rest.length
  );
}
