import { findColumns, InputError, ProblemList, readTable } from '@holdout/formats';
import type { Limits, TreeFile } from '@holdout/formats';

const TABLE = /\.(csv|tsv|jsonl|ndjson)$/i;
const ID_NAMES = ['id', 'idx', 'index', 'uid', 'guid', 'qid', 'pair_id', 'example_id', 'sample_id'];

export interface RowsProposal {
  id: string;
  /** Why the key cannot be set without the organiser's word. */
  doubt?: string;
}

interface Ids {
  column: string;
  ids: Set<string>;
}

/** With `rows`, a submission must have the gold's ids. Only a sample can show that it does. */
export async function proposeRows(
  gold: TreeFile[],
  sample: TreeFile[] | undefined,
  limits: Limits,
): Promise<RowsProposal | undefined> {
  const own = await idsIn(gold, limits);
  if (!own) return undefined;
  const id = own.column;
  if (!sample) return { id, doubt: 'no sample shows that predictions have them too' };
  const theirs = await idsIn(sample, limits, id);
  const isSame =
    theirs?.ids.size === own.ids.size && [...own.ids].every((one) => theirs.ids.has(one));
  return isSame ? { id } : { id, doubt: 'the sample is not one table with the same ids' };
}

/** The ids of a lone table, if each row has its own. */
async function idsIn(files: TreeFile[], limits: Limits, name?: string): Promise<Ids | undefined> {
  if (files.length !== 1 || !TABLE.test(files[0].path)) return undefined;
  const [{ path, bytes }] = files;
  try {
    const source = { name: path, read: () => Promise.resolve(bytes) };
    const table = await readTable(source, { limits, headerNames: name ? [name] : ID_NAMES });
    const { header, titleRows, width } = table;
    if (!header || titleRows > 0 || width < 2) return undefined;
    const suffixed = header.findIndex((one) => /[_ -]id$|[a-z]I[dD]$/.test(one));
    const at = name ? header.indexOf(name) : (findColumns(table, ID_NAMES).at(0) ?? suffixed);
    if (at < 0) return undefined;
    const ids = new Set<string>();
    const rows = table.forEachRow((cells) => ids.add(cells[at]), new ProblemList(path, limits));
    return rows > 1 && ids.size === rows && !ids.has('') ? { column: header[at], ids } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
