import {
  InputError,
  isBinaryTable,
  isWide,
  jsonKind,
  type Limits,
  openUploads,
  readLines,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import { ID_NAMES } from '../../readers/ids.js';
import { countEach } from '../hidden-rows.js';
import { digestOfFile } from './copied-files.js';
import { type Room, type Sheet, SheetBuilder } from './sheet.js';

const MIB = 1024 * 1024;
/** The most that is read of one download, smallest member first. */
const MOST_BYTES = 300 * MIB;
const MOST_CELLS = 16_000_000;
/** An archive is held in memory beside the member that is being read. */
const MOST_UNPACKED_BYTES = 512 * MIB;
/** A larger file is read only as a table. */
const SMALL_BYTES = 16 * MIB;
/** Larger text is read in pieces, and the lists in its cells are not opened. */
const MOST_WHOLE_BYTES = 64 * MIB;
/** Lines with more words than this are prose, not columns. */
const MOST_WORDS = 12;
/** A JSON object with more keys than this is a map of ids, not of columns. */
const MOST_FIELDS = 30;

const QUOTE = 0x22;
const LINE_END = 0x0a;

/** A row with one of these names is a header. */
export const HEADER_NAMES = [...ID_NAMES, 'label', 'labels', 'text', 'sentence', 'prediction'];

/** CoNLL's lines that are not tokens. */
const CONLL_NOTE = /^(-DOCSTART-|# ?[\w.-]+ = )/;
/** A line of CoNLL-U. Its first group is absent for a multiword token and an empty node, which are no words. */
const CONLLU_LINE = /^(?:(\d+)|\d+[-.]\d+)(?:\t[^\t]+){9}$/;
/** A list or an object, as JSON or Python writes it. */
const STRUCTURE = /^(\[\s*(["'{[\]]|-?[\d.]+\s*[,\]])|\{\s*["'])/;

export interface ReadFile {
  /** Its name in the archive. Undefined if the download is no archive. */
  member?: string;
  sheets: Sheet[];
  digest: string;
}

/** Reads each file of a download in every way that fits it. What cannot be read is left out. */
export async function readSheets(download: Source, limits: Limits): Promise<ReadFile[]> {
  const bundle = (
    await ifReadable(() => openUploads([download], within(limits, MOST_UNPACKED_BYTES)))
  )?.[0];
  if (!bundle) return [];
  const sized: { source: Source; size: number }[] = [];
  for (const source of bundle.members) {
    const size = (await ifReadable(() => source.read()))?.length;
    if (size) sized.push({ source, size });
  }

  const files: ReadFile[] = [];
  const room = { cells: MOST_CELLS };
  let bytesLeft = MOST_BYTES;
  for (const { source, size } of sized.sort((a, b) => a.size - b.size)) {
    if (size > bytesLeft || room.cells <= 0) break;
    const { name } = source;
    const bytes = await source.read();
    const sheets = (await ifReadable(() => tableSheets(name, bytes, limits, room))) ?? [];
    if (size <= SMALL_BYTES) {
      sheets.push(...((await ifReadable(() => lineSheets(name, bytes, limits, room))) ?? []));
    }
    if (sheets.length > 0) bytesLeft -= size;
    files.push({
      member: name === bundle.name ? undefined : name,
      sheets,
      digest: digestOfFile(bytes),
    });
  }
  return files;
}

const within = (limits: Limits, bytes: number): Limits => ({
  ...limits,
  unpackedBytes: Math.min(limits.unpackedBytes, bytes),
});

/** Any other error, such as the blob store's, must not pass for a file without labels. */
async function ifReadable<Value>(read: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function tableSheets(
  name: string,
  bytes: Buffer,
  limits: Limits,
  room: Room,
): Promise<Sheet[]> {
  // A header in delimited text stays the first row, since its names may be any.
  const options = {
    limits: within(limits, MOST_BYTES),
    headerNames: HEADER_NAMES,
    header: false,
  };
  const builder = new SheetBuilder(room);
  const transposed: Sheet[] = [];
  const opensCells = bytes.length <= MOST_WHOLE_BYTES;
  for (const piece of piecesOf(name, bytes)) {
    if (room.cells <= 0) break;
    const table = await ifReadable(() =>
      readTable({ name, read: () => Promise.resolve(piece) }, options),
    );
    if (!table) break;
    const origins = Array.from({ length: table.width }, (_, at) => ({
      position: at + 1,
      name: table.header?.[at],
      // A copy, because a slice would keep the whole file's text in memory.
      firstCell: table.header ? undefined : structuredClone(table.firstRow?.cells[at]),
    }));
    const paths = origins.map(({ name, position }) => name || String(position));
    const rows = table.forEachRow((cells) => {
      if (room.cells <= 0) return;
      for (let at = 0; at < origins.length; at++) {
        builder.put(paths[at], origins[at], opensCells ? valueOf(cells[at]) : cells[at]);
      }
      builder.endRow();
    });
    if (rows <= MOST_FIELDS && table.header?.length === 2) {
      transposed.push(...listsAsColumns(table, room));
    }
  }
  return [...transposed, ...builder.sheets()];
}

/** Large text is cut between rows, because reading it takes several times its size in memory. */
function* piecesOf(name: string, bytes: Buffer): Generator<Buffer> {
  if (bytes.length <= MOST_WHOLE_BYTES || isBinaryTable(bytes)) {
    yield bytes;
    return;
  }
  const kind = jsonKind(bytes.subarray(0, 2 * MIB), name);
  if (kind === 'json' || isWide(bytes)) return;
  for (let start = 0, end; start < bytes.length; start = end) {
    const rest = bytes.subarray(start);
    end =
      start +
      (kind === 'text' ? endOfRows(rest) : rest.indexOf('\n{', SMALL_BYTES) + 1 || rest.length);
    if (end - start <= MOST_WHOLE_BYTES) yield bytes.subarray(start, end);
  }
}

/** Ends a piece at a line end outside quotes. If there is none nearby, the quotes are plain text. */
function endOfRows(bytes: Buffer): number {
  let isQuoted = false;
  for (let at = 0; at < Math.min(bytes.length, SMALL_BYTES + MIB); at++) {
    if (bytes[at] === QUOTE) isQuoted = !isQuoted;
    else if (bytes[at] === LINE_END && at >= SMALL_BYTES && !isQuoted) return at + 1;
  }
  return bytes.indexOf(LINE_END, SMALL_BYTES) + 1 || bytes.length;
}

/** `{"key": […], "y": […]}` is read as a map of ids, if no name is known. Lists of one length are a table. */
function listsAsColumns(table: Table, room: Room): Sheet[] {
  const lists: { name: string; position: number; values: unknown[] }[] = [];
  table.forEachRow(([name, cell]) => {
    const values = valueOf(cell);
    if (Array.isArray(values)) lists.push({ name, position: lists.length + 1, values });
  });
  return [...countEach(lists.map(({ values }) => values.length)).keys()].flatMap((length) => {
    const builder = new SheetBuilder(room);
    const columns = lists.filter(({ values }) => values.length === length);
    for (let row = 0; row < length; row++) {
      for (const { name, position, values } of columns) {
        builder.put(name, { name, position }, values[row]);
      }
      builder.endRow();
    }
    return builder.sheets();
  });
}

function valueOf(cell: string): unknown {
  if (!STRUCTURE.test(cell) || !/[\]}]/.test(cell.slice(-1))) return cell;
  try {
    return JSON.parse(/^[[{\s]+'/.test(cell) ? cell.replaceAll("'", '"') : cell);
  } catch {
    return cell;
  }
}

/** A text file as one text a line, and as columns parted by spaces, as in CoNLL and word lists. */
function lineSheets(name: string, bytes: Buffer, limits: Limits, room: Room): Sheet[] {
  const lines = readLines(bytes, name, limits);
  const whole = new SheetBuilder(room);
  for (const line of lines) {
    whole.put('', {}, line);
    whole.endRow();
  }

  const isConllu = lines.filter((line) => CONLLU_LINE.test(line)).length > lines.length / 4;
  const rows = isConllu
    ? lines.filter((line) => CONLLU_LINE.exec(line)?.[1]).map((line) => line.split('\t'))
    : lines
        .filter((line) => line.trim() !== '' && !CONLL_NOTE.test(line))
        .map((line) => line.trim().split(/[ \t]+/, MOST_WORDS + 1));
  const widths = [...countEach(rows.map((words) => words.length))];
  const [width] = widths.find(([, count]) => count > rows.length / 2) ?? [0];
  if (width < 2 || width > MOST_WORDS) return whole.sheets();
  const spaced = new SheetBuilder(room);
  for (const words of rows) {
    if (words.length !== width) continue;
    words.forEach((word, at) => spaced.put(String(at), { position: at + 1 }, word));
    spaced.endRow();
  }
  return [...whole.sheets(), ...spaced.sheets()];
}
