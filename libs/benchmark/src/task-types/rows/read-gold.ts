import {
  counted,
  InputError,
  type Limits,
  parseNumber,
  placeIn,
  ProblemList,
} from '@holdout/formats';
import { cleanCluster, lacksCluster } from '../cells/clusters.js';
import type { ImportedGold } from '../task-type.js';
import { countedValues } from './counted-values.js';
import type { GoldColumns } from './gold-columns.js';
import { cleanId, idLookup } from './ids.js';
import { reportingReader, type RowGold, type ValueReader } from './rows.js';

/** Hugging Face's test splits have -1 in place of each label. */
const isHidden = (cell: string): boolean => parseNumber(cell, true) === -1;

/** Reads one value a row. `reader` must quote no cell, and neither does this. */
export function readRowGold(
  columns: GoldColumns,
  reader: ValueReader,
  isIgnored: (cell: string) => boolean,
  limits: Limits,
): ImportedGold<RowGold> {
  const { table, label, id, cluster, warnings } = columns;
  const readPlain = (cell: string): number =>
    isIgnored(cell) || isHidden(cell) ? NaN : reader.read(cell, 0);
  const classes =
    reader.readsClasses && cluster === undefined
      ? countedValues(table, id, label, readPlain)
      : undefined;
  if (!classes) return readEachRow(columns, reader, isIgnored, limits);
  // `Array.from` takes ten times as long.
  const values = new Array<number>(classes.length);
  for (let row = 0; row < values.length; row++) values[row] = classes[row];
  return { size: values.length, ids: null, gold: { values }, warnings };
}

function readEachRow(
  { table, label, id, cluster, warnings }: GoldColumns,
  reader: ValueReader,
  isIgnored: (cell: string) => boolean,
  limits: Limits,
): ImportedGold<RowGold> {
  const problems = new ProblemList(table.file, limits);
  const values: (number | null)[] = [];
  const clusters: string[] = [];
  /** The lines of the ids 0, 1, 2 and so on, for as long as they come so. They need no map. */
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
    if (text === '' || /\p{Cc}/u.test(text)) {
      problems.addForRow('bad-id', line, "This row's id is empty or has a control character.");
    } else if (earlier !== undefined) {
      problems.addForRow(
        'repeated-ids',
        line,
        `${table.hasNoLines ? 'Row' : 'Line'} ${earlier} has this id too. Give each row its own, or correct \`columns.id\`.`,
      );
    } else {
      idLines.set(text, line);
    }
  };

  table.forEachRow((cells, line) => {
    allHidden &&= isHidden(cells[label]);
    values.push(isIgnored(cells[label]) ? null : readValue(cells[label], line));
    if (id !== undefined) readId(cells[id], line);
    if (cluster === undefined) return;
    clusters.push(cleanCluster(cells[cluster]));
    if (clusters.at(-1) === '')
      problems.addForRow('missing-cluster', line, lacksCluster('This row'));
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
  if (!problems.isEmpty) throw new InputError(problems.toArray().map((one) => placeIn(table, one)));

  const size = values.length;
  const hasClusters = cluster !== undefined;
  if (idLines.size === 0)
    return { size, ids: null, gold: { values }, ...(hasClusters && { clusters }), warnings };
  const { ids, fileRows } = sortIds([...idLines.keys()]);
  const isReordered = fileRows.some((row, place) => row !== place);
  const gold = {
    values: fileRows.map((row) => values[row]),
    ...(ids && isReordered && { fileRows }),
  };
  const sorted = {
    size,
    ids,
    gold,
    ...(hasClusters && { clusters: fileRows.map((row) => clusters[row]) }),
  };
  if (ids || !isReordered) return { ...sorted, warnings };
  const message =
    `The rows are not in the order of their ids. Predictions that carry no ids will be taken ` +
    `to be in the order 0 to ${counted(size - 1)}, not in this file's.`;
  return { ...sorted, warnings: [...warnings, { code: 'gold-reordered', file, message }] };
}

/** The public order of ids must not be the file's, which may follow the labels. */
function sortIds(ids: string[]): { ids: string[] | null; fileRows: number[] } {
  const positionOf = idLookup({ ids: null, size: ids.length });
  const fileRows = ids.map((_, row) => row);
  if (ids.every((id) => String(positionOf(id)) === id && id !== '-1')) {
    ids.forEach((id, row) => (fileRows[positionOf(id)] = row));
    return { ids: null, fileRows };
  }
  // Shorter first puts numbers in their order, and depends on no locale.
  fileRows.sort((a, b) => ids[a].length - ids[b].length || (ids[a] < ids[b] ? -1 : 1));
  return { ids: fileRows.map((row) => ids[row]), fileRows };
}
