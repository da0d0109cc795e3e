import {
  findColumns,
  InputError,
  type Limits,
  type Problem,
  readTable,
  type Table,
} from '@holdout/formats';
import type { PredictionRequest, Role } from '../../model/index.js';
import { fieldsOf, loaded, type LoadedFile, plainLines } from '../../readers/files.js';
import { ID_NAMES, unnamedColumns } from '../../readers/ids.js';
import { locateColumns, openNamedTable } from '../../readers/tables/named-table.js';
import { isNumber } from '../../readers/tables/number-cells.js';
import { cellSampler, holdValues } from '../../readers/tables/column-cells.js';
import { type Choice, chooseColumn, PREDICTION_NAMES } from '../../readers/choose-column.js';

/** A table of two words and a score. */
export interface PairTable {
  table: Table;
  first: number;
  second: number;
  score: number;
  /** The line of a header with unknown names, which the table gives as a row. */
  headerLine?: number;
  warnings?: Problem[];
}

const FIRST_NAMES = ['word1', 'w1', 'word_a'];
const SECOND_NAMES = ['word2', 'w2', 'word_b'];
export const SCORE_NAMES = ['score', 'similarity', 'sim', 'cosine', 'label', 'SimLex999'];

/** Opens a gold file of word pairs. `column` locates the score. No message quotes the file. */
export function openPairs(
  file: LoadedFile,
  limits: Limits,
  column?: string | number,
): Promise<PairTable | undefined> {
  return openWith(file, limits, column !== undefined, (table, spare) => {
    const candidates =
      typeof column === 'number'
        ? [[column].filter((at) => at < table.width)]
        : column !== undefined
          ? [findColumns(table, [column])]
          : [findColumns(table, PREDICTION_NAMES), findColumns(table, SCORE_NAMES), spare];
    const found = candidates.find((some) => some.length > 0) ?? [];
    if (found.length === 1) return { value: found[0], warnings: [] };
    const code = found.length > 1 ? 'ambiguous-column' : 'missing-column';
    const message = 'It is not clear which column holds the scores. Set `columns.label`.';
    throw new InputError({ code, file: file.name, message });
  });
}

export function openPredictedPairs(
  file: LoadedFile,
  { limits, column: chosen }: PredictionRequest,
): Promise<PairTable | undefined> {
  return openWith(file, limits, true, (table, candidates) => {
    const cellsOf = cellSampler(table);
    // With no header, a number at the start is an id and no word.
    const startsWithIds = !table.header && holdValues(cellsOf(0), isNumber);
    if (startsWithIds && (table.width > 3 || chosen)) return undefined;
    return chooseColumn({
      table,
      candidates,
      fallbackNames: SCORE_NAMES,
      fits: (at) => holdValues(cellsOf(at), isNumber),
      usual: candidates.length === 1 ? candidates[0] : undefined,
      chosen,
    });
  });
}

/** Returns undefined if the file is no table of word pairs. `findScore` gets the columns beside words and ids. */
async function openWith(
  file: LoadedFile,
  limits: Limits,
  mayBeWide: boolean,
  findScore: (table: Table, spare: number[]) => Choice | undefined,
): Promise<PairTable | undefined> {
  const source = asDelimited(file, limits);
  const table = await readTable(source, { limits, headerNames: [...FIRST_NAMES, ...SECOND_NAMES] });
  const [first, second] = table.header
    ? [FIRST_NAMES, SECOND_NAMES].map((names) => findColumns(table, names).at(0))
    : [0, 1];
  if (first === undefined || second === undefined || table.width < 3) return undefined;
  if (!table.header && table.width > 3 && !mayBeWide) return undefined;
  const { header, firstRow } = table;
  const names = header || firstRow?.cells.some(isNumber) ? [] : (firstRow?.cells ?? []);
  // A header such as `index, model, prediction` shows a table without words.
  if (names.some((cell) => ID_NAMES.includes(cell.toLowerCase()))) return undefined;

  const others = [first, second, ...findColumns(table, ID_NAMES), ...unnamedColumns(table)];
  const spare = [...Array(table.width).keys()].filter((at) => !others.includes(at));
  const found = findScore(table, spare);
  if (!found) return undefined;
  const { value: score, warnings } = found;
  const isHeader = /\p{L}/u.test(names[score] ?? '') && !/^-?(nan|inf)/i.test(names[score]);
  return { table, first, second, score, warnings, ...(isHeader && { headerLine: firstRow?.line }) };
}

/** Opens a table in the task's format, or returns undefined if that has ids in place of words. */
export async function openNamedPairs(
  file: LoadedFile,
  request: PredictionRequest,
): Promise<PairTable | undefined> {
  if (request.task.predictions?.word1 === undefined) return undefined;
  const table = await openNamedTable({ ...request, source: asDelimited(file, request.limits) });
  const { word1, word2, label } = locateColumns(table, request.task) as Record<Role, number>;
  return { table, first: word1, second: word2, score: label };
}

/** Blanks comment lines and turns separating spaces into tabs. Lines keep their numbers. */
function asDelimited(file: LoadedFile, limits: Limits): LoadedFile {
  const lines = plainLines(file, limits)?.map((line) => (/^"?#/.test(line) ? '' : line));
  if (!lines) return file;
  const filled = lines.filter((line) => line.trim() !== '');
  const spaced = filled.filter((line) => !/[\t;]|,\D|\D,/.test(line) && fieldsOf(line).length > 2);
  const rows =
    spaced.length * 2 > filled.length ? lines.map((line) => fieldsOf(line).join('\t')) : lines;
  return loaded(file.name, Buffer.from(rows.join('\n')));
}
