import { gzipSync } from 'node:zlib';
import { packTree, quote, quoteSome, type TreeFile } from '@holdout/formats';
import type { CheckedRun, PredictionRequest, RowRules, TaskRules } from '../../model/index.js';
import { columnAt } from '../../readers/columns.js';
import { loaded } from '../../readers/files.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { idLookup } from '../../readers/ids.js';
import { refuse, throwProblems } from '../../readers/refuse.js';
import { IdMatcher } from '../../readers/tables/id-matcher.js';
import { CONVENTION_OF } from './conventions.js';
import { cutTable, type RowFile } from './row-file.js';
import { checkPaths } from './stored-files.js';

/** One run, as the program finds it in `input/res`. */
export interface ProgramPredictions {
  /** The run's files, but for that of `table`. */
  files: TreeFile[];
  /** The file that has the rows, which are in the manifest's order. */
  table?: RowFile & { path: string };
}

/** The entries of `files` that have no wildcard, and so are names that the program asks for. */
export const fixedNames = ({ files }: TaskRules): string[] =>
  files
    .map((name) => name.replace(/^\.\//, ''))
    .filter((name) => !/[*?]|(^|\/)\.{0,2}(\/|$)/.test(name));

/** Checks names and ids only. It never runs the program. */
export async function readPredictions(
  request: PredictionRequest,
): Promise<CheckedRun<ProgramPredictions>> {
  const { task, source, companions, paths = [] } = request;
  const given: TreeFile[] = [];
  for (const [at, one] of [source, ...companions].entries()) {
    given.push({ path: paths[at] ?? one.name, bytes: await one.read() });
  }
  checkPaths(source.name, pathsOf(given));
  const takesOneFile = CONVENTION_OF[task.program?.convention ?? 'codabench'].takesOneFile;
  const files = withFixedNames(request, given, takesOneFile);

  if (!task.rows) {
    const contents = given.map(({ bytes }) => fingerprintOf([bytes]));
    const fingerprint = fingerprintOf(contents);
    return {
      predictions: { files: await packed(task, files, takesOneFile) },
      fingerprint,
      warnings: [],
    };
  }
  const [{ path, bytes }, ...rest] = files;
  const others = takesOneFile ? [] : rest;
  const table = { ...(await readRows(request, task.rows, bytes)), path };
  const fingerprint = fingerprintOf([table.rows.join('\n'), ...others.map((one) => one.bytes)]);
  return { predictions: { files: others, table }, fingerprint, warnings: [] };
}

const pathsOf = (files: TreeFile[]): string[] => files.map(({ path }) => path);

const nameKey = (path: string): string => path.toLowerCase().replace(/\.gz$/, '');

/** Spells names as `files` does. A lone file, or that of the rows, takes the first whatever its own. */
function withFixedNames(
  { task, source }: PredictionRequest,
  files: TreeFile[],
  takesOneFile: boolean,
): TreeFile[] {
  const names = fixedNames(task).filter((name) => !isZip(name));
  const fixed = files.map(({ path }) => names.find((name) => nameKey(name) === nameKey(path)));
  const isNameMissing =
    names.length > 0 && names.length === task.files.length && !fixed.some(Boolean);
  if (isNameMissing && (files.length === 1 || task.rows)) {
    fixed[0] = names[0];
  } else if (isNameMissing && !takesOneFile) {
    const message = `The scorer of ${task.name} reads ${quoteSome(names)}, but this run has ${quoteSome(pathsOf(files))}. Name the predictions as it expects.`;
    refuse({ file: source.name }, 'missing-file', message);
  }
  const renamed = files.map(({ path, bytes }, at) => ({ path: fixed[at] ?? path, bytes }));
  checkPaths(source.name, pathsOf(renamed));
  return renamed;
}

const isZip = (name: string): boolean => /\.(zip|npz)$/i.test(name);

/** Every upload is unpacked when it is opened, so a program that opens a zip itself gets a new one. */
async function packed(
  task: TaskRules,
  files: TreeFile[],
  takesOneFile: boolean,
): Promise<TreeFile[]> {
  const zip = task.files.find(isZip)?.replace(/.*\//, '').replace(/[*?]+/g, 'submission');
  if (zip === undefined && (!takesOneFile || files.length === 1)) return files;
  return [{ path: zip ?? 'submission.zip', bytes: await packTree(files) }];
}

/** Likewise a file is gunzipped when it is opened, and gzipped again if `files` names it so. */
export const asNamed = ({ path, bytes }: TreeFile): TreeFile => ({
  path,
  bytes: /\.gz$/i.test(path) ? gzipSync(bytes) : bytes,
});

async function readRows(
  { task, source, limits }: PredictionRequest,
  { id: declared }: RowRules,
  bytes: Buffer,
): Promise<RowFile> {
  const hasHeader = (first: string[]): boolean => idLookup(task)(first[Number(declared)] ?? '') < 0;
  const { table, parsed, problems, count, isMap, ...text } = await cutTable(
    loaded(source.name, bytes),
    [declared],
    hasHeader,
    limits,
  );
  const id = isMap ? 0 : columnAt(table, declared);
  if (id === undefined) {
    const column =
      typeof declared === 'string'
        ? `one column ${quote(declared)}`
        : `column ${declared}, counted from 0`;
    const has = table.header ? ` This file has ${quoteSome(table.header)}.` : '';
    return refuse(
      table,
      'missing-column',
      `${task.name} needs the examples' ids in ${column}.${has}`,
    );
  }
  const matcher = new IdMatcher(task);
  const rows = new Array<string>(task.size);
  parsed.forEach(({ cells, line }, row) => {
    const place = matcher.place(cells[id], line);
    if (place >= 0) rows[place] = text.rows[row];
  });
  matcher.report(problems, count);
  throwProblems(problems, table);
  return { ...text, rows };
}
