import {
  checkEncoding,
  InputError,
  isBinaryTable,
  isWide,
  jsonKind,
  type Limits,
  type Problem,
  readJsonLines,
  readLines,
  readTable,
  type Source,
  type Table,
  type TableOptions,
} from '@holdout/formats';
import { WHITESPACE } from '@holdout/metrics';
import { nestedValue } from '../columns.js';
import { load, loaded, type LoadedFile } from '../files.js';

const TABLE_NAME = /\.(tsv|tab|csv|json|jsonl|ndjson|parquet)(\.gz)?$/i;
const JSON_NAME = /\.(json|jsonl|ndjson)(\.gz)?$/i;
const SPACE = new RegExp(`[${WHITESPACE}]`);
const [LF, CR] = [0x0a, 0x0d];

/** A file of texts, read once. */
export interface TextFile extends LoadedFile {
  isBinaryTable: boolean;
  /** Free text can look like any format, so the file's name decides between a table and lines. */
  isNamedAsTable: boolean;
  warnings: Problem[];
}

export interface TextTable {
  table: Table;
  /** What the table was read from. */
  source: Source;
  /** The list or object that a cell stands for. Text that only looks like one is text. */
  nested: (cell: string) => object | undefined;
}

export async function openTextFile(source: Source): Promise<TextFile> {
  const file = await load(source);
  const { name, bytes } = file;
  const isBinary = isBinaryTable(bytes);
  // Western European text can be read in spite of its encoding. Any other would only score low.
  if (!isBinary) checkEncoding(bytes, name);
  return {
    ...file,
    isBinaryTable: isBinary,
    isNamedAsTable: isBinary || TABLE_NAME.test(name),
    warnings: [],
  };
}

/** Drops trailing whitespace, as sacreBLEU does, and a byte-order mark left by `cat`. */
export function cleanSegment(text: string): string {
  let end = text.length;
  while (end > 0 && SPACE.test(text[end - 1])) end--;
  return text.slice(text.startsWith('\ufeff') ? 1 : 0, end);
}

/** One segment a line, empty ones included. */
export function readSegments(file: TextFile, limits: Limits): string[] {
  const lines = readLines(withoutStrayReturns(file), file.name, limits);
  if (lines.length > 0) return lines;
  const message = 'This file is empty. Check that the program which wrote it finished.';
  throw new InputError({ code: 'empty-file', file: file.name, message });
}

/** Where lines end in LF, a CR by itself is a space within a segment, as it is to sacreBLEU. */
function withoutStrayReturns({ name, bytes, warnings }: TextFile): Buffer {
  if (!bytes.includes(CR) || !bytes.includes(LF) || bytes.includes(0) || isWide(bytes))
    return bytes;
  let isInsideLine = false;
  const spaced = bytes.map((byte, at) => {
    if (byte !== CR) return byte;
    isInsideLine ||= at + 1 < bytes.length && bytes[at + 1] !== LF && bytes[at + 1] !== CR;
    return 0x20;
  });
  if (isInsideLine) {
    const message =
      'A carriage return within a line was read as a space. If it ends a segment, make it a line feed.';
    warnings.push({ code: 'stray-carriage-return', file: name, message });
  }
  return Buffer.from(spaced.buffer, spaced.byteOffset, spaced.length);
}

/**
 * Opens the file as a table. One column with no header gives undefined, and must be read as lines so
 * that empty ones count.
 */
export async function readTextTable(
  file: TextFile,
  options: TableOptions,
): Promise<TextTable | undefined> {
  const { name, bytes } = file;
  if (file.isBinaryTable) {
    const nested = (cell: string): object | undefined => {
      const value = nestedValue(cell);
      return value && JSON.stringify(value) === cell ? value : undefined;
    };
    return { table: await readTable(file, options), source: file, nested };
  }
  const values = (): unknown[] =>
    readJsonLines(bytes, name, options.limits).map(({ value }) => value);
  const isJson = jsonKind(bytes, name) !== 'text';
  if (isJson || JSON_NAME.test(name)) {
    // Lines of bare strings are not detected as JSON, so turn them into an array.
    const source = isJson ? file : loaded(name, Buffer.from(JSON.stringify(values())));
    return { table: await readTable(source, options), source, nested: nestedIn(values) };
  }

  const table = await readTable(file, options);
  if (table.header || table.width > 1) return { table, source: file, nested: () => undefined };
  const line = readLines(bytes, name, options.limits).findIndex((text) => text.startsWith('"')) + 1;
  if (line === 0) return undefined;
  const message =
    'This table has no header, and the quote that starts this line may enclose a cell or be part ' +
    'of the text. Add a header if it is a table, or name the file `.txt` if it is one segment a line.';
  throw new InputError({ code: 'ambiguous-format', file: name, line, message });
}

/** A table gives lists as JSON text. A cell is real text if the JSON file has it as a string. */
function nestedIn(values: () => unknown[]): TextTable['nested'] {
  let strings: Set<string> | undefined;
  const collect = (value: unknown, into: Set<string>): Set<string> => {
    if (typeof value === 'string' && /^[[{]/.test(value)) into.add(value);
    if (typeof value === 'object')
      for (const part of Object.values(value ?? {})) collect(part, into);
    return into;
  };
  return (cell) => {
    if (!/^[[{]/.test(cell)) return undefined;
    strings ??= collect(values(), new Set());
    return strings.has(cell) ? undefined : nestedValue(cell);
  };
}
