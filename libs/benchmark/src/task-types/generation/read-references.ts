import { isDeepStrictEqual } from 'node:util';
import { columnKey, counted, findColumns, type Problem, type Table } from '@holdout/formats';
import { type GoldRequest, type ImportedGold, withGold } from '../../model/index.js';
import { namesAmong, onlyColumn } from '../../readers/columns.js';
import { ID_NAMES } from '../../readers/ids.js';
import { warnOfGoldMarkup } from '../../readers/markup/find-markup.js';
import { refuse } from '../../readers/refuse.js';
import { CellError } from '../../readers/tables/cell-reader.js';
import { openGold } from '../../readers/tables/gold-columns.js';
import { readRowGold } from '../../readers/tables/read-gold.js';
import { unfitTokenisers } from '../../readers/unfit-tokeniser.js';
import { REFERENCE_NAMES } from '../../readers/texts/names.js';
import {
  cleanSegment,
  openTextFile,
  readSegments,
  readTextTable,
  type TextFile,
  type TextTable,
} from '../../readers/texts/open-texts.js';
import { detectOtherFormat } from '../../readers/texts/other-formats.js';
import { refuseLongSegments } from './long-segments.js';
import { manifestColumns, transcriptsAsTable } from './transcripts.js';
import { warnOfSegments } from './warnings.js';

export interface TextGold {
  /** One or more for each segment, in the order of the manifest's ids. */
  references: string[][];
  /** Each id's row in the first gold file, where that differs. Predictions without ids follow it. */
  fileRows?: number[];
}

type References = ImportedGold<TextGold>;

/** Each file gives every segment one or more references. */
export async function readReferences(request: GoldRequest): Promise<References> {
  const { task, sources } = request;
  const files: References[] = [];
  const warnings: Problem[] = [];
  for (const source of sources) {
    const file = await openTextFile(source);
    const read = await readFile(request, file);
    const texts = read.gold.references.flat();
    if (texts.every((text) => text === '')) {
      const message = 'Every reference is empty, as in a published test split. Use the real ones.';
      refuse({ file: file.name }, 'hidden-labels', message);
    }
    refuseLongSegments(task, file.name, texts);
    const difference = files.length > 0 && mismatch(read, files[0], sources[0].name);
    if (difference) refuse({ file: file.name }, 'unaligned-references', difference);
    files.push(read);
    warnings.push(...file.warnings, ...read.warnings);
    warnings.push(...warnOfSegments(task, 'reference', file.name, texts));
    warnings.push(...warnOfGoldMarkup(task, file.name, texts));
    warnings.push(...unfitTokenisers(task, file.name, texts, 'reference'));
  }
  const [{ size, ids, gold, clusters, slices }] = files;
  const references = gold.references.map((_, row) =>
    files.flatMap((file) => file.gold.references[row]),
  );
  return { size, ids, gold: { ...gold, references }, clusters, slices, warnings };
}

async function readFile(request: GoldRequest, opened: TextFile): Promise<References> {
  const { limits } = request;
  const { gold } = request.task;
  const declared = Object.values(gold.columns);
  const hasColumns = gold.header === true || declared.length > 0;
  const transcripts = hasColumns
    ? undefined
    : transcriptsAsTable(opened, request.task, 'reference', limits);
  const file = transcripts ?? opened;
  if (file.isNamedAsTable || hasColumns) {
    const headerNames = [...ID_NAMES, ...REFERENCE_NAMES, ...namesAmong(...declared)];
    const texts = await readTextTable(file, { limits, headerNames, header: gold.header });
    if (texts) return readRows(request, texts);
    if (declared.some((column) => column !== 0)) {
      const message = 'This file has one column and no header. Remove `columns`, or add a header.';
      refuse({ file: file.name }, 'missing-column', message);
    }
  }
  const lines = readSegments(file, limits);
  if (detectOtherFormat(lines, null)) {
    const message =
      'This file looks like a table or JSON, but its name says one reference a line. If it is one, ' +
      'name it `.tsv`, `.csv`, `.json` or `.jsonl`. If its lines are the references, write them as ' +
      'JSON Lines with `index` and `reference`.';
    refuse({ file: file.name }, 'ambiguous-format', message);
  }
  const references = lines.map((line) => [cleanSegment(line)]);
  return { size: lines.length, ids: null, gold: { references }, warnings: [] };
}

async function readRows(request: GoldRequest, texts: TextTable): Promise<References> {
  const { table, source, nested } = texts;
  const { columns: written } = request.task.gold;
  const declared = { ...(written.label === undefined && manifestColumns(table)), ...written };
  const label = declared.label ?? referenceColumn(table);
  // Any text could be a reference, so only a known name shows a header.
  const settings = { columns: { ...declared, label }, ...(table.header && { header: true }) };
  const columns = await openGold(withGold({ ...request, source }, settings), () => true);
  const read = (cell: string): string[] | CellError => {
    const value = nested(cell) ?? [cell];
    const texts = Array.isArray(value) ? value.filter((text) => text !== null) : [];
    if (texts.length > 0 && texts.every((text) => typeof text === 'string'))
      return texts.map(cleanSegment);
    return new CellError(
      'not-text',
      'A reference must be a string, or a list of one or more strings.',
    );
  };
  const imported = readRowGold(columns, { read }, request.limits);
  const { values: references, ...order } = imported.gold;
  return { ...imported, gold: { references, ...order } };
}

/** The name of the column of references, or undefined if the table has no header. */
function referenceColumn(table: Table): string | undefined {
  const { header } = table;
  if (!header) return undefined;
  const numbered = header.filter((name) => /^ref(erence)?(\d+|[a-d])$/.test(columnKey(name)));
  const found = findColumns(table, [...REFERENCE_NAMES, ...numbered]);
  const fix = 'Set `columns.label` to its name, or to its position from 0.';
  const ifSeveral = `${fix} For several references, list several files in \`gold\`.`;
  const ifNone = `No column has a name such as \`reference\` or \`summary\`. ${fix}`;
  return header[onlyColumn(table, found, 'reference', ifSeveral, ifNone)];
}

/** How a further file of references differs from the first, if it does. */
function mismatch(own: References, first: References, firstName: string): string | undefined {
  const fix = 'Every reference file must cover the same segments.';
  if (own.size !== first.size) {
    return `This file has ${counted(own.size, 'segment')}, but ${firstName} has ${counted(first.size)}. ${fix}`;
  }
  if (!isDeepStrictEqual(own.ids, first.ids))
    return `This file's ids are not those of ${firstName}. ${fix}`;
  if (isDeepStrictEqual(own.clusters, first.clusters)) return undefined;
  return `This file's clusters are not those of ${firstName}. Give a segment the same in each.`;
}
