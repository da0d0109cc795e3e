import {
  findColumns,
  InputError,
  type Limits,
  parseNumber,
  readTable,
  type Table,
} from '@holdout/formats';
import { fieldsOf, loaded, type LoadedFile, plainLines } from '../plain-files/plain-lines.js';
import { ID_NAMES, unnamedColumns } from '../rows/ids.js';
import { PREDICTION_NAMES } from '../rows/prediction-columns.js';

/** A table of two words and a score. */
export interface PairTable {
  table: Table;
  first: number;
  second: number;
  score: number;
  /** The line of a header that has no known name, and so comes as a row. */
  headerLine?: number;
}

const FIRST_NAMES = ['word1', 'w1', 'word_a'];
const SECOND_NAMES = ['word2', 'w2', 'word_b'];
export const SCORE_NAMES = ['score', 'similarity', 'sim', 'cosine', 'label', 'SimLex999'];

const isNumber = (cell: string): boolean => !Number.isNaN(parseNumber(cell, true));

/**
 * Undefined if the file has no two columns of words. `column` says where the score is.
 * No message quotes the file.
 */
export async function openPairs(
  file: LoadedFile,
  limits: Limits,
  column?: string | number,
): Promise<PairTable | undefined> {
  const source = asDelimited(file, limits);
  const table = await readTable(source, { limits, headerNames: [...FIRST_NAMES, ...SECOND_NAMES] });
  const [first, second] = table.header
    ? [FIRST_NAMES, SECOND_NAMES].map((names) => findColumns(table, names).at(0))
    : [0, 1];
  if (first === undefined || second === undefined || table.width < 3) return undefined;
  if (!table.header && table.width > 3 && column === undefined) return undefined;

  const others = [first, second, ...findColumns(table, ID_NAMES), ...unnamedColumns(table)];
  const candidates =
    typeof column === 'number'
      ? [[column].filter((at) => at < table.width)]
      : column !== undefined
        ? [findColumns(table, [column])]
        : [
            findColumns(table, PREDICTION_NAMES),
            findColumns(table, SCORE_NAMES),
            [...Array(table.width).keys()].filter((at) => !others.includes(at)),
          ];
  const found = candidates.find((some) => some.length > 0) ?? [];
  if (found.length !== 1) {
    const code = found.length > 1 ? 'ambiguous-column' : 'missing-column';
    const message =
      'It is not clear which column holds the scores. Name it `prediction`, or in a gold file set `columns.label`.';
    throw new InputError({ code, file: file.name, message });
  }
  const [score] = found;
  const { header, firstRow } = table;
  if (header || !firstRow || firstRow.cells.some(isNumber)) return { table, first, second, score };
  // Such as `index, model, prediction`, which has no words.
  if (firstRow.cells.some((cell) => ID_NAMES.includes(cell.toLowerCase()))) return undefined;
  const isHeader =
    /\p{L}/u.test(firstRow.cells[score] ?? '') && !/^-?(nan|inf)/i.test(firstRow.cells[score]);
  return { table, first, second, score, ...(isHeader && { headerLine: firstRow.line }) };
}

/** Without comments, and with tabs where spaces alone part the fields. Lines keep their numbers. */
function asDelimited(file: LoadedFile, limits: Limits): LoadedFile {
  const lines = plainLines(file, limits)?.map((line) => (/^"?#/.test(line) ? '' : line));
  if (!lines) return file;
  const filled = lines.filter((line) => line.trim() !== '');
  const spaced = filled.filter((line) => !/[\t;]|,\D|\D,/.test(line) && fieldsOf(line).length > 2);
  const rows =
    spaced.length * 2 > filled.length ? lines.map((line) => fieldsOf(line).join('\t')) : lines;
  return loaded(file.name, Buffer.from(rows.join('\n')));
}
