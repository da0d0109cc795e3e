import { counted, InputError, isJsonObject, type Source, type Table } from '@holdout/formats';
import type { SplitReader, TextReader, TextRequest, TextRow } from '../../model/index.js';
import { columnAt, firstColumn, namesAmong, nestedValue } from '../../readers/columns.js';
import { inManifestOrder, joinInputs } from '../../readers/examples/join-rows.js';
import {
  lacksColumn,
  namedText,
  splitTime,
  testRows,
  TIME_NAME,
  visitRows,
} from '../../readers/examples/table-rows.js';
import { ID_NAMES } from '../../readers/ids.js';
import { REFERENCE_NAMES } from '../../readers/texts/names.js';
import {
  cleanSegment,
  openTextFile,
  readSegments,
  readTextTable,
} from '../../readers/texts/open-texts.js';
import { readReferences } from './read-references.js';
import { manifestColumns, readUtterances } from './transcripts.js';

const SOURCE_NAMES = ['source', 'src', 'input', 'text', 'document', 'article', 'dialogue'];

/** A table, or one segment a line. */
type Opened = { file: string; table: Table } | { file: string; table?: never; lines: string[] };

/** An example's text is its source if the definition locates that, and otherwise its first reference. */
export const generationText: TextReader = {
  keys: ['inputs', 'text', 'time', 'dateOrder'],

  async read(request) {
    const { task, inputs } = request;
    const { text, time } = task.audit;
    const gold = await open(request.source, request);
    const ofGold = (columns: number[][]): TextRow[] =>
      gold.table ? inManifestOrder(rowsIn(gold.table, columns, request), request) : [];
    const goldRows = ofGold(
      gold.table && text && !inputs ? sourceColumns(gold.table, request) : [],
    );

    let rows = goldRows;
    if (inputs) {
      const opened = await open(inputs, request);
      const own = opened.table
        ? rowsIn(opened.table, sourceColumns(opened.table, request), request)
        : opened.lines.map((line) => ({ fields: [line] }));
      rows = joinInputs(own, opened.file, request, goldRows.at(0)?.id !== undefined);
    } else if (!text) {
      const { references } = (await readReferences(request)).gold;
      rows = references.map(([first]) => ({ fields: [first] }));
    } else if (!gold.table) {
      throw lacksColumn(gold.file, 'text');
    }
    const test = rows.map((row, at) => ({ ...goldRows[at], ...cleaned(row) }));
    if (time !== undefined && test[0].time === undefined) throw lacksColumn(gold.file, 'time');

    const textIsGold = !inputs && !text;
    const fieldNames = [textIsGold ? 'reference' : 'source'];
    const readSplit = splitReader(request, textIsGold, test);
    // Two different references for one source are no conflict, so there are no labels to compare.
    return { fieldNames, labelKind: 'none', textIsGold, test, readSplit };
  },
};

const cleaned = (row: TextRow): TextRow => ({ ...row, fields: row.fields.map(cleanSegment) });

async function open(source: Source, { task, sources, limits }: TextRequest): Promise<Opened> {
  const file = await openTextFile(source);
  const { columns, header } = task.gold;
  const isGold = source === sources[0];
  const isTable =
    file.isNamedAsTable || (isGold && (header === true || Object.keys(columns).length > 0));
  const declared = namesAmong(...Object.values(columns), ...(task.audit.text ?? []));
  const headerNames = [...ID_NAMES, ...REFERENCE_NAMES, ...SOURCE_NAMES, ...declared];
  const read = isTable
    ? await readTextTable(file, { limits, headerNames, ...(isGold && { header }) })
    : undefined;
  return read
    ? { file: file.name, table: read.table }
    : { file: file.name, lines: readSegments(file, limits) };
}

function rowsIn(table: Table, text: number[][], { task }: TextRequest): TextRow[] {
  const time = columnAt(table, task.audit.time ?? TIME_NAME);
  return testRows(table, { text, time, id: idColumn(table, task.gold.columns.id, text) });
}

function idColumn(
  table: Table,
  declared: string | number | undefined,
  text: number[][],
): number | undefined {
  const id = firstColumn(table, [declared, ...ID_NAMES]);
  return id !== undefined && text.flat().includes(id) ? undefined : id;
}

/** Several columns, such as a title and a body, make one source. */
function sourceColumns(table: Table, { task }: TextRequest): number[][] {
  const { text } = task.audit;
  if (!text) return [[namedText(table, SOURCE_NAMES, 'source', 'Name it in `columns.text`.')]];
  const found = text.map((column) => columnAt(table, column));
  if (!found.every((at) => at !== undefined)) throw lacksColumn(table.file, 'text');
  const { label } = task.gold.columns;
  const reference =
    typeof label === 'number' ? label : firstColumn(table, [label, ...REFERENCE_NAMES]);
  if (reference === undefined || !found.includes(reference) || task.audit.inputs) return [found];
  const message =
    '`columns.text` is the column of the references. Give that of the sources, or remove it.';
  throw new InputError({ code: 'ambiguous-column', file: table.file, message });
}

function splitReader(request: TextRequest, isReference: boolean, test: TextRow[]): SplitReader {
  const { audit, gold } = request.task;
  const referenceColumn = (table: Table): number =>
    columnAt(table, gold.columns.label ?? manifestColumns(table)?.label) ??
    namedText(table, REFERENCE_NAMES, 'reference', 'Name it as in the gold file.');

  return async (sources, visit, warnings) => {
    const plain: { file: string; lines: string[] }[] = [];
    for (const source of sources) {
      const opened = await open(source, request);
      const { file, table } = opened;
      if (!opened.table) plain.push(opened);
      if (!table) continue;
      const text = isReference ? [[referenceColumn(table)]] : sourceColumns(table, request);
      const id = idColumn(table, gold.columns.id, text);
      const time = splitTime(table, audit.time, test, warnings);
      const unlisted = (row: TextRow): TextRow =>
        isReference ? { ...row, fields: [firstReference(row.fields[0], file)] } : row;
      visitRows(table, { text, id, time }, (row) => visit(row && cleaned(unlisted(row))), warnings);
    }
    if (plain.length === 0) return;
    checkParallel(plain);
    const { file, lines } = plain[isReference ? plain.length - 1 : 0];
    const utterances = isReference ? readUtterances(lines, request.task, file) : undefined;
    for (const text of utterances?.flatMap((one) => one?.text ?? []) ?? lines) {
      visit({ fields: [cleanSegment(text)] });
    }
  };
}

function firstReference(cell: string, file: string): string {
  const value = nestedValue(cell);
  if (Array.isArray(value) && typeof value[0] === 'string') return value[0];
  if (!isJsonObject(value)) return cell;
  const message =
    'A reference is an object, such as one of a text for each language. Give each its own column.';
  throw new InputError({ code: 'not-text', file, message });
}

function checkParallel(files: { file: string; lines: string[] }[]): void {
  const [first, last] = [files[0], files[files.length - 1]];
  if (files.length <= 2 && first.lines.length === last.lines.length) return;
  const cause =
    files.length > 2
      ? 'There are more than two files of lines.'
      : `This file has ${counted(last.lines.length, 'line')}, but ${first.file} has ${counted(first.lines.length)}.`;
  const message = `${cause} List the file of sources, and then that of their targets.`;
  throw new InputError({ code: 'unaligned-split', file: last.file, message });
}
