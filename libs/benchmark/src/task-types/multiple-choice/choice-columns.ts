/** Reads a table that has a column of log-likelihoods for each choice. */
import { parseNumber, type Table } from '@holdout/formats';
import { choiceNamed } from '@holdout/metrics';
import { groupBy, type PredictionRequest } from '../../model/index.js';
import { namesModelOutput } from '../../readers/column-names.js';
import { isNamed } from '../../readers/columns.js';
import { refuse } from '../../readers/refuse.js';
import { cellSampler } from '../../readers/tables/column-cells.js';

/** A choice that the model rules out has minus infinity. NaN for a text that is no log-likelihood. */
export const logLikelihood = (text: string): number =>
  /^\s*-inf(inity)?\s*$/i.test(text) ? -Infinity : parseNumber(text, true);

const MISSING = /^\s*(nan\s*)?$/i;

/** As in `A`, `logprob_b` and `score 2`. */
const CHOICE_NAME = /^(?:(.*)[\s_.:-])?([a-z]|\d{1,2})$/i;

/** The table with those columns as one list in `prediction`, or the table itself if it has none. */
export function withChoiceColumnsJoined(
  table: Table,
  { task, column }: PredictionRequest,
  otherNames: string[],
): Table {
  if (task.predictions || column?.isOptional === false) return table;
  const all = [...Array(table.width).keys()];
  const cellsOf = cellSampler(table);
  // Half is enough, so that a stray cell is reported with its line.
  const holdsNumbers = (at: number): boolean =>
    2 *
      cellsOf(at).filter((cell) => !MISSING.test(cell) && Number.isNaN(logLikelihood(cell)))
        .length <=
    cellsOf(at).length;
  // Ids that are wrong must be reported as such, and not be taken for the first choice's values.
  const startsWithIds = (): boolean =>
    !holdsNumbers(0) ||
    (new Set(cellsOf(0)).size === cellsOf(0).length &&
      cellsOf(0).every((cell) => /^\s*\d+(\.0)?\s*$/.test(cell)));

  const { header } = table;
  const sets = (header ? namedSets(header) : [all.slice(startsWithIds() ? 1 : 0)]).filter(
    (set) => set.length > 1 && set.every(holdsNumbers),
  );
  const rest = all.filter((at) => !sets.flat().includes(at));
  const isPrediction = (name: string): boolean =>
    isNamed(name, otherNames) || namesModelOutput(name, otherNames);
  // With no header, two columns of small whole numbers are an id and an index.
  const isAnother = header
    ? rest.some((at) => isPrediction(header[at]))
    : sets.flat().every((at) => cellsOf(at).every((cell) => /^\s*\d*\s*$/.test(cell)));
  if (sets.length === 0 || isAnother) return table;
  if (sets.length > 1) {
    const message =
      'This file has several columns for each choice. Keep the log-likelihoods alone.';
    refuse(table, 'ambiguous-column', message);
  }

  const joined = (cells: readonly string[]): string[] => {
    // A question with fewer choices than the widest leaves its last cells empty.
    const end = sets[0].findLastIndex((at) => !MISSING.test(cells[at])) + 1;
    const values = sets[0].slice(0, end).map((at) => logLikelihood(cells[at]));
    return [...rest.map((at) => cells[at]), values.length > 0 ? `[${values.join(',')}]` : ''];
  };
  return {
    ...table,
    header: [...rest.map((at) => header?.[at] ?? 'index'), 'prediction'],
    isMap: true,
    width: rest.length + 1,
    firstRow: table.firstRow && { ...table.firstRow, cells: joined(table.firstRow.cells) },
    forEachRow: (visit, problems) =>
      table.forEachRow((cells, line) => visit(joined(cells), line), problems),
    countedRows: undefined,
  };
}

/** The sets of columns whose names differ only in a choice, and count from the first with no gap. */
function namedSets(header: string[]): number[][] {
  const named = header.flatMap((name, at) => {
    const [, words = '', end = ''] = CHOICE_NAME.exec(name.trim()) ?? [];
    const choice = choiceNamed(end);
    return choice === null ? [] : [{ at, words, choice, isNumber: /\d/.test(end) }];
  });
  return groupBy(named, ({ words }) => words.toLowerCase())
    .map((set) => set.toSorted((a, b) => a.choice - b.choice))
    .filter((set) => {
      const first = set[0].isNumber ? Math.min(set[0].choice, 1) : 0;
      return set.every(({ choice }, place) => choice === first + place);
    })
    .map((set) => set.map(({ at }) => at));
}
