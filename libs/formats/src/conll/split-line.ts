/** Splits a line into cells. If several splits are possible, it prefers one with `width` cells. */
export type Splitter = (line: string, width?: number) => string[];

const QUOTED = /^"((?:[^"]|"")*)"$/;

const unquoted = (cell: string): string =>
  cell[0] === '"' ? (QUOTED.exec(cell)?.[1].replaceAll('""', '"') ?? cell) : cell;

/** Only tabs and spaces separate cells, since a token may be any other white space. */
const WORD = /[^ \t]+/g;

/** Tabs and spaces mix freely, except that between tabs a token may hold a space, or be one. */
const splitOnBlanks: Splitter = (line, width) => {
  const words = (line.match(WORD) ?? []).map(unquoted);
  if (width === undefined || words.length === width) return words;
  const cells = line.split('\t').map((cell) => unquoted(cell.trim()));
  if (cells.length === width) return cells;
  return line[0] === ' ' && words.length === width - 1 ? ['', ...words] : words;
};

/** Splits columns as a spreadsheet saves them. A quote that encloses no whole cell is a token. */
function splitOn(delimiter: string): Splitter {
  const cell = new RegExp(
    `(?:^|${delimiter}) *("(?:[^"]|"")*" *(?=${delimiter}|$)|[^${delimiter}]*)`,
    'g',
  );
  return (line, width) => {
    // Prepend a space, so that an empty first cell still gives a match that is not empty.
    const cells = [...` ${line}`.matchAll(cell)].map((match) => unquoted(match[1].trim()));
    while (width !== undefined && cells.length > width && cells.at(-1) === '') cells.pop();
    const isBareDelimiter = line[0] === delimiter && cells.length - 1 === width;
    return isBareDelimiter && cells[1] === '' ? [delimiter, ...cells.slice(2)] : cells;
  };
}

/** The splitter under which most of the sampled lines have a tag beside other cells. */
export function chooseSplitter(sample: string[], isTag: (cell: string) => boolean): Splitter {
  const splitters = [splitOnBlanks, ...[';', ','].map(splitOn)];
  const fits = splitters.map(
    (split) => sample.filter((line) => split(line).slice(1).some(isTag)).length,
  );
  const best = fits.indexOf(Math.max(...fits));
  return splitters[fits[best] > sample.length / 4 ? best : 0];
}
