import {
  columnKey,
  counted,
  findColumns,
  InputError,
  type Limits,
  type Problem,
  type Source,
  type Table,
} from '@holdout/formats';
import type { GoldFiles, TaskDefinition } from '../../definition/definition.js';
import { openGold } from '../rows/gold-columns.js';
import { ID_NAMES } from '../rows/ids.js';
import { readRowGold } from '../rows/read-gold.js';
import type { ImportedGold } from '../task-type.js';
import { findLookalike } from './lookalikes.js';
import { REFERENCE_NAMES } from './names.js';
import {
  cleanSegment,
  openTextFile,
  readSegments,
  readTextTable,
  type TextFile,
  type TextTable,
} from './open-texts.js';
import { warnOfReferences } from './warnings.js';

export interface TextGold {
  /** One or more for each segment, in the order of the manifest's ids. */
  references: string[][];
  /** Each id's row in the first gold file, where that differs. Predictions without ids follow it. */
  fileRows?: number[];
}

/** Each file gives every segment one or more references. */
export async function readReferences(
  task: TaskDefinition,
  sources: Source[],
  limits: Limits,
): Promise<ImportedGold<TextGold>> {
  const files: ImportedGold<TextGold>[] = [];
  const warnings: Problem[] = [];
  for (const source of sources) {
    const file = await openTextFile(source);
    const read = await readFile(task.gold, file, limits);
    const texts = read.gold.references.flat();
    if (texts.every((text) => text === '')) {
      const message = 'Every reference is empty, as in a published test split. Use the real ones.';
      refuse(file, 'hidden-labels', message);
    }
    if (files.length > 0) checkAligned(file, read, sources[0].name, files[0]);
    files.push(read);
    warnings.push(...file.warnings, ...read.warnings, ...warnOfReferences(task, file.name, texts));
  }
  const [{ size, ids, gold, clusters }] = files;
  const references = gold.references.map((_, row) =>
    files.flatMap((file) => file.gold.references[row]),
  );
  return { size, ids, gold: { ...gold, references }, clusters, warnings };
}

async function readFile(
  gold: GoldFiles,
  file: TextFile,
  limits: Limits,
): Promise<ImportedGold<TextGold>> {
  const declared = Object.values(gold.columns);
  if (file.isNamedAsTable || gold.header || declared.length > 0) {
    const headerNames = [...ID_NAMES, ...REFERENCE_NAMES, ...declared.filter(isString)];
    const texts = await readTextTable(file, { limits, headerNames, header: gold.header });
    if (texts) return readRows(gold, texts, limits);
    if (declared.some((column) => column !== 0)) {
      const message = 'This file has one column and no header. Remove `columns`, or add a header.';
      refuse(file, 'missing-column', message);
    }
  }
  const lines = readSegments(file, limits);
  if (findLookalike(lines, null)) {
    const message =
      'This file looks like a table or JSON, but its name says one reference a line. If it is one, ' +
      'name it `.tsv`, `.csv`, `.json` or `.jsonl`. If its lines are the references, write them as ' +
      'JSON Lines with `index` and `reference`.';
    refuse(file, 'ambiguous-format', message);
  }
  const references = lines.map((line) => [cleanSegment(line)]);
  return { size: lines.length, ids: null, gold: { references }, warnings: [] };
}

async function readRows(
  gold: GoldFiles,
  { table, source, nested }: TextTable,
  limits: Limits,
): Promise<ImportedGold<TextGold>> {
  const label = gold.columns.label ?? referenceColumn(table);
  const columns = await openGold(
    // Any text could be a reference, so only a known name shows a header.
    { ...gold, columns: { ...gold.columns, label }, ...(table.header && { header: true }) },
    source,
    limits,
    () => true,
  );
  // A row's value is its place in `rows`.
  const rows: string[][] = [];
  const read = (cell: string): number => {
    const value = nested(cell) ?? [cell];
    const texts = Array.isArray(value) ? value.filter((text) => text !== null) : [];
    return texts.length > 0 && texts.every(isString) ? rows.push(texts.map(cleanSegment)) - 1 : NaN;
  };
  const message = 'A reference must be a string, or a list of one or more strings.';
  const explain = (): Problem => ({ code: 'not-text', message });
  const imported = readRowGold(columns, { read, explain }, () => false, limits);
  const { values, fileRows } = imported.gold;
  const references = values.map((row) => rows[row ?? 0]);
  return { ...imported, gold: { references, ...(fileRows && { fileRows }) } };
}

/** Undefined where there is no header to name it. */
function referenceColumn(table: Table): string | undefined {
  const { header, file } = table;
  if (!header) return undefined;
  const numbered = header.filter((name) => /^ref(erence)?(\d+|[a-d])$/.test(columnKey(name)));
  const found = findColumns(table, [...REFERENCE_NAMES, ...numbered]);
  if (found.length === 1) return header[found[0]];
  const fix = 'Set `columns.label` to its name, or to its position from 0.';
  const [code, message] =
    found.length === 0
      ? ['missing-column', `No column has a name such as \`reference\` or \`summary\`. ${fix}`]
      : [
          'ambiguous-column',
          `Columns ${found.join(' and ')} could each hold the reference. ${fix} ` +
            'For several references, list several files in `gold`.',
        ];
  throw new InputError({ code, file, message });
}

function checkAligned(
  file: TextFile,
  { size, ids, clusters }: ImportedGold<TextGold>,
  firstName: string,
  first: ImportedGold<TextGold>,
): void {
  const fix = 'Every reference file must cover the same segments.';
  if (size !== first.size) {
    const message = `This file has ${counted(size, 'segment')}, but ${firstName} has ${counted(first.size)}. ${fix}`;
    refuse(file, 'unaligned-references', message);
  }
  if (JSON.stringify(ids) !== JSON.stringify(first.ids)) {
    refuse(file, 'unaligned-references', `This file's ids are not those of ${firstName}. ${fix}`);
  }
  if (JSON.stringify(clusters) !== JSON.stringify(first.clusters)) {
    const message = `This file's clusters are not those of ${firstName}. Give a segment the same in each.`;
    refuse(file, 'unaligned-references', message);
  }
}

function isString(value: unknown): value is string {
  return typeof value === 'string';
}

function refuse({ name }: TextFile, code: string, message: string): never {
  throw new InputError({ code, file: name, message });
}
