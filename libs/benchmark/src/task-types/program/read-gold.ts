import { createHmac } from 'node:crypto';
import { gunzipped, type Limits, quoteSome, type Table, type TreeFile } from '@holdout/formats';
import type { GoldFiles, GoldRequest, ImportedGold, RowRules } from '../../model/index.js';
import { clusterColumn, readCluster } from '../../readers/clusters.js';
import { columnAt, goldColumn, isNamed } from '../../readers/columns.js';
import { type LoadedFile, loaded } from '../../readers/files.js';
import { cleanGoldIds, compareIds, ID_NAMES, listedIds } from '../../readers/ids.js';
import { refuse, throwProblems } from '../../readers/refuse.js';
import { sliceReader } from '../../readers/slices.js';
import { CONVENTION_OF, type Program } from './conventions.js';
import { cutTable, type RowFile } from './row-file.js';
import { digestOf, readFiles, stored, type StoredFile } from './stored-files.js';

export interface ProgramGold {
  program: Program;
  /** The gold's files, but for that of `table`. */
  files: StoredFile[];
  table?: GoldTable;
}

/** The file that has the rows. Its lists are in the manifest's order. */
export interface GoldTable extends RowFile {
  path: string;
  /** Each row's place in the gold file. */
  fileRows: number[];
  /** Absent if no column is known to hold them. They serve only to notice a copy of the labels. */
  labels?: string[];
}

export async function readGold(request: GoldRequest): Promise<ImportedGold<ProgramGold>> {
  const { task, source, limits, context } = request;
  if (!context || !task.program || !task.gold.program) throw new Error('The task has no program.');
  const convention = CONVENTION_OF[task.program.convention];
  const written = { phase: context.phase.name, ...task.gold.program };
  const own = await readFiles(gunzipped(context.open(written.path), limits), limits);
  const program = convention.prepare(own, written);
  const inputs = { digest: publicDigest(program, context.secret) };

  const files = await readFiles(source, limits, convention.keepsPacked);
  if (convention.takesOneFile && files.length > 1) {
    const message = `An EvalAI program gets one gold file, and this folder holds ${files.length}. Name the file, or a zip of them.`;
    refuse({ file: source.name }, 'bad-gold-folder', message);
  }
  if (!task.rows) {
    return {
      size: 0,
      ids: null,
      inputs,
      gold: { program, files: files.map(stored) },
      warnings: [],
    };
  }

  const { path, bytes } = fileOfRows(source.name, files, task.gold.rowsFile);
  const name = source.name.replace(/\.gz$/i, '').endsWith(path)
    ? source.name
    : `${source.name}/${path}`;
  const { table, ...rows } = await readRows(loaded(name, bytes), task.rows, task.gold, limits);
  const others = files.filter((file) => file.path !== path).map(stored);
  const gold = { program, files: others, table: { ...table, path } };
  return { ...rows, inputs, gold, warnings: [] };
}

/** Tells programs apart in signatures. A server's key keeps anyone from testing a guess at the files. */
function publicDigest({ files, command }: Program, secret: Uint8Array = new Uint8Array()): string {
  const hash = createHmac('sha256', secret).update(`program ${digestOf(files)} ${command}`);
  return hash.digest('hex').slice(0, 10);
}

function fileOfRows(folder: string, files: TreeFile[], named: string | undefined): TreeFile {
  const found = files.filter(({ path }) => named === undefined || path === named);
  if (found.length === 1) return found[0];
  const paths = quoteSome(files.map(({ path }) => path));
  const message = `Set \`rows.file\` to the file that has a row for each example. The gold holds ${paths}.`;
  return refuse({ file: folder }, 'bad-gold-folder', message);
}

/** No message may quote a cell. */
async function readRows(
  file: LoadedFile,
  rules: RowRules,
  settings: GoldFiles,
  limits: Limits,
): Promise<
  Pick<ImportedGold<unknown>, 'size' | 'ids' | 'clusters' | 'slices'> & {
    table: Omit<GoldTable, 'path'>;
  }
> {
  const { id: declared = rules.id, ...others } = settings.columns;
  const hasHeader = (first: string[], second: string[] = []): boolean =>
    settings.header ?? showsHeader(file.name, first[Number(declared)], second[Number(declared)]);
  const {
    table,
    parsed,
    problems,
    isMap,
    count: _,
    ...text
  } = await cutTable(
    file,
    [declared, ...Object.values(others), ...(settings.slices ?? []).map(({ column }) => column)],
    hasHeader,
    limits,
  );
  const id = isMap ? 0 : columnAt(table, declared);
  if (id === undefined) {
    const message =
      "This file does not have just one column of ids where `rows.id` says. Give the gold's own " +
      'in `columns.id`, as a name or a position from 0.';
    return refuse(table, 'missing-column', message);
  }
  const label = goldColumn(table, 'label', others.label, []) ?? likelyLabel(table, id, settings);
  const knownLabel = others.label === undefined ? undefined : label;
  const cluster = clusterColumn(table, settings, knownLabel);
  const slicesOf = sliceReader(table, settings, { id, label: knownLabel });

  const withIds = parsed.map(({ cells, line }) => ({ id: cells[id], line }));
  const ids = cleanGoldIds(withIds, 'Example', problems);
  const clusters =
    cluster === undefined
      ? undefined
      : parsed.map(({ cells, line }) => readCluster(cells[cluster], line, 'row', problems));
  throwProblems(problems, table);

  // The order of the ids is public, and the file's order may follow the labels.
  const fileRows = [...ids.keys()].sort((a, b) => compareIds(ids[a], ids[b]));
  const sorted = <Item>(items: Item[]): Item[] => fileRows.map((row) => items[row]);
  const labels = label === undefined ? undefined : parsed.map(({ cells }) => cells[label].trim());
  return {
    size: ids.length,
    ids: listedIds(sorted(ids)),
    ...(clusters && { clusters: sorted(clusters) }),
    ...(slicesOf && { slices: sorted(parsed).map(({ cells }) => slicesOf(cells)) }),
    table: {
      ...text,
      rows: sorted(text.rows),
      fileRows,
      ...(labels && { labels: sorted(labels) }),
    },
  };
}

/** Tells a header from the first two cells of the ids' column: ids tend to have digits, and names none. */
function showsHeader(file: string, first = '', second = ''): boolean {
  if (first.trim() === '' || isNamed(first, ID_NAMES)) return true;
  if (/\d/.test(second)) return !/\d/.test(first);
  const message =
    'The first row may be a header or an example. Set `header: true` or `header: false`.';
  return refuse({ file }, 'ambiguous-header', message);
}

const LABEL_NAME = /label|gold|score|answer|target|class|categor|truth/i;

function likelyLabel(
  table: Table,
  id: number,
  { columns, slices = [] }: GoldFiles,
): number | undefined {
  const declared = [columns.cluster, columns.split, ...slices.map(({ column }) => column)];
  const taken = [id, ...declared.map((column) => columnAt(table, column))];
  const free = Array.from({ length: table.width }, (_, at) => at).filter(
    (at) => !taken.includes(at),
  );
  return free.length === 1 ? free[0] : free.find((at) => LABEL_NAME.test(table.header?.[at] ?? ''));
}
