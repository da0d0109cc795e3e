import { counted, InputError, type ProblemList } from '@holdout/formats';
import type { GoldFiles } from '../model/index.js';
import { type Columns, goldColumn } from './columns.js';
import { cleanId } from './ids.js';

/** Where `columns.cluster` points, if it is set. `label` is the column of the labels. */
export function clusterColumn(
  columns: Columns,
  { columns: { cluster: declared } }: GoldFiles,
  label: number | undefined,
): number | undefined {
  const column = goldColumn(columns, 'cluster', declared, []);
  if (column === undefined || column !== label) return column;
  const message =
    '`columns.cluster` is the column of the labels. Give the one that says which examples ' +
    'belong together, such as their document.';
  throw new InputError({ code: 'ambiguous-column', file: columns.file, message });
}

/** Spellings of a missing value. `NA` and `nan` are not among them: they name a country and a language. */
export const isMissingValue = (text: string): boolean =>
  /^(NaN|n\/a|#?N\/A|#[A-Z/0]+[!?])$/.test(text);

/** Normalises a cluster's id, which may be a whole text. It returns '' for a missing value. */
function cleanCluster(cell: string): string {
  const id = cleanId(cell.normalize('NFKC')).replace(/\s+/g, ' ');
  return isMissingValue(id) ? '' : id;
}

const lacksCluster = (subject: string): string =>
  `${subject} has no cluster. Give it one, its own if it stands alone, or correct \`columns.cluster\`.`;

/** Reads one row's cell in the column of clusters, and reports it if it is empty. */
export function readCluster(
  cell: string,
  line: number,
  noun: string,
  problems: ProblemList,
): string {
  const id = cleanCluster(cell);
  if (id === '') problems.addForRow('missing-cluster', line, lacksCluster(`This ${noun}`));
  return id;
}

/** Each row's cluster. Rows without one are reported. */
export function cleanGoldClusters(
  rows: { cluster?: string; line?: number }[],
  noun: string,
  problems: ProblemList,
): string[] {
  return rows.map(({ cluster = '', line }, row) => {
    const id = cleanCluster(cluster);
    if (id === '') {
      problems.addForFile('missing-cluster', lacksCluster(`${noun} ${counted(row + 1)}`), line);
    }
    return id;
  });
}
