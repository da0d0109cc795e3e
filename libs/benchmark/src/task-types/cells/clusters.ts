import { counted, InputError, type ProblemList } from '@holdout/formats';
import type { GoldFiles } from '../../definition/definition.js';
import { cleanId } from '../rows/ids.js';
import { type Columns, goldColumn } from './columns.js';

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

/** What programs write for a missing value. `NA` and `nan` are codes of a country and a language. */
const NO_VALUE = /^(NaN|n\/a|#?N\/A|#[A-Z/0]+[!?])$/;

/** A cluster's id, the same however the file was saved, or '' for none. It may be a whole text. */
export function cleanCluster(cell: string): string {
  const id = cleanId(cell.normalize('NFKC')).replace(/\s+/g, ' ');
  return NO_VALUE.test(id) ? '' : id;
}

export const lacksCluster = (subject: string): string =>
  `${subject} has no cluster. Give it one, its own if it stands alone, or correct \`columns.cluster\`.`;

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
