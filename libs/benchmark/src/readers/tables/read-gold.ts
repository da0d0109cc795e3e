import {
  counted,
  hintOfRounding,
  InputError,
  type Limits,
  parseNumber,
  ProblemList,
} from '@holdout/formats';
import type { ImportedGold, SliceCells } from '../../model/index.js';
import { readCluster } from '../clusters.js';
import { cleanId, compareIds, idLookup, isBadId } from '../ids.js';
import { throwProblems } from '../refuse.js';
import { type CellReader, readClassesFast, reportingReader } from './cell-reader.js';
import type { GoldColumns } from './gold-columns.js';

/** Hugging Face's test splits have -1 in place of each label. */
const isHidden = (cell: string): boolean => parseNumber(cell, true) === -1;

/** The gold of a task that has one label a row, in the order of the manifest's ids. */
export interface RowGold<Label> {
  values: Label[];
  /** Each id's row in the gold file, where that differs. It is secret: files get sorted by label. */
  fileRows?: number[];
  /** With `columns.group`, each row's group, as a number from 0. */
  groups?: number[];
}

/** Reads one label a row, where null is a row that is not scored. No message may quote a cell. */
export function readRowGold<Label>(
  columns: GoldColumns,
  reader: CellReader<Label>,
  limits: Limits,
): ImportedGold<RowGold<Label>> {
  const { table, label, id, cluster, slicesOf, warnings } = columns;
  const read = (cell: string): unknown => !isHidden(cell) && reader.read(cell, 0);
  const classes =
    reader.readsClasses &&
    cluster === undefined &&
    !slicesOf &&
    readClassesFast(table, id, label, read);
  if (!classes) return readEachRow(columns, reader, limits);
  // `Array.from` takes ten times as long.
  const values = new Array<number>(classes.length);
  for (let row = 0; row < values.length; row++) values[row] = classes[row];
  return { size: values.length, ids: null, gold: { values: values as Label[] }, warnings };
}

function readEachRow<Label>(
  { table, label, id, cluster, slicesOf, warnings }: GoldColumns,
  reader: CellReader<Label>,
  limits: Limits,
): ImportedGold<RowGold<Label>> {
  const problems = new ProblemList(table.file, limits);
  const values: Label[] = [];
  const clusters: string[] = [];
  const slices: SliceCells[] = [];
  /** The line of each id, while the ids are 0, 1, 2 and so on. This spares the usual file a map. */
  const countedLines: number[] = [];
  const idLines = new Map<string, number>();
  let allHidden = true;

  const readValue = reportingReader(reader, problems);
  const readId = (cell: string, line: number): void => {
    if (idLines.size === 0 && cell === String(countedLines.length)) {
      countedLines.push(line);
      return;
    }
    if (idLines.size === 0) countedLines.forEach((own, row) => idLines.set(String(row), own));
    const text = cleanId(cell);
    const earlier = idLines.get(text);
    if (isBadId(text)) {
      problems.addForRow('bad-id', line, "This row's id is empty or has a control character.");
    } else if (earlier !== undefined) {
      const message = `${table.hasNoLines ? 'Row' : 'Line'} ${earlier} has this id too. Give each row its own, or correct \`columns.id\`.${hintOfRounding(cell.trim())}`;
      problems.addForRow('repeated-ids', line, message);
    } else {
      idLines.set(text, line);
    }
  };

  table.forEachRow((cells, line) => {
    allHidden &&= isHidden(cells[label]);
    values.push(readValue(cells[label], line, cells));
    if (id !== undefined) readId(cells[id], line);
    if (cluster !== undefined) clusters.push(readCluster(cells[cluster], line, 'row', problems));
    if (slicesOf) slices.push(slicesOf(cells));
  }, problems);

  const { file } = table;
  if (allHidden && values.length > 0) {
    const message =
      'Every row has the placeholder of a hidden label, as in a test split from Hugging Face. ' +
      'Use a file with the real labels.';
    throw new InputError({ code: 'hidden-labels', file, message });
  }
  reader.finish?.(problems);
  if (problems.isEmpty && values.every((value) => value === null)) {
    problems.addForFile('empty-file', '`ignoreLabels` leaves no row to score.');
  }
  throwProblems(problems, table);

  const size = values.length;
  const inFileOrder = { size, ids: null, gold: { values }, ...(slicesOf && { slices }), warnings };
  if (idLines.size === 0) return cluster === undefined ? inFileOrder : { ...inFileOrder, clusters };
  const { ids, fileRows } = sortIds([...idLines.keys()]);
  const isReordered = fileRows.some((row, place) => row !== place);
  const sorted = {
    size,
    ids,
    gold: { values: fileRows.map((row) => values[row]), ...(ids && isReordered && { fileRows }) },
    ...(cluster !== undefined && { clusters: fileRows.map((row) => clusters[row]) }),
    ...(slicesOf && { slices: fileRows.map((row) => slices[row]) }),
  };
  if (ids || !isReordered) return { ...sorted, warnings };
  const message =
    `The rows are not in the order of their ids. Predictions that carry no ids will be taken ` +
    `to be in the order 0 to ${counted(size - 1)}, not in this file's.`;
  return { ...sorted, warnings: [...warnings, { code: 'gold-reordered', file, message }] };
}

/** Sorts the ids, because their order is public and the file's order may follow the labels. */
function sortIds(ids: string[]): { ids: string[] | null; fileRows: number[] } {
  const positionOf = idLookup({ ids: null, size: ids.length });
  const fileRows = ids.map((_, row) => row);
  if (ids.every((id) => String(positionOf(id)) === id && id !== '-1')) {
    ids.forEach((id, row) => (fileRows[positionOf(id)] = row));
    return { ids: null, fileRows };
  }
  fileRows.sort((a, b) => compareIds(ids[a], ids[b]));
  return { ids: fileRows.map((row) => ids[row]), fileRows };
}
