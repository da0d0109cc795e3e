import { jsonKindOfText } from '../json/json-kind.js';
import { parseJson } from '../json/read-json.js';
import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import type { Source } from '../source.js';
import { isBinaryTable, readTable } from '../tables/read-table.js';
import { columnKey, type Table } from '../tables/table.js';
import { mapRecords } from './json-map.js';
import { type Records, spacedTable } from './spaced-table.js';
import { decodeInPieces, SAMPLE_CHARACTERS } from './text-pieces.js';

/** Header names, as `columnKey` spells them. */
export const QUERY_NAMES = ['queryid', 'qid', 'topicid', 'query', 'topic'];
export const DOCUMENT_NAMES = [
  ...['docid', 'docno', 'corpusid', 'documentid', 'pid', 'passageid'],
  ...['document', 'doc'],
];

const HEADER_LINES = 8;

/** The rows of a TREC file, of any table, or of a JSON map of query to documents. */
export async function openRecords(source: Source, limits: Limits): Promise<Records> {
  const file = source.name;
  const bytes = await source.read();
  const asTable = (header?: false): Promise<Table> =>
    readTable(
      { name: file, read: () => Promise.resolve(bytes) },
      { limits, headerNames: [...QUERY_NAMES, ...DOCUMENT_NAMES], header },
    );
  if (isBinaryTable(bytes)) return asTable();

  const text = decodeInPieces(bytes, file);
  const lines = text.head
    .slice(0, SAMPLE_CHARACTERS)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /^[^#]/.test(line) && /[^,;]/.test(line))
    .slice(0, HEADER_LINES);
  const kind = jsonKindOfText(text.head);
  if (kind === 'json' && lines.at(0)?.startsWith('{')) {
    const json = parseJson(text.head, file, limits);
    // If the keys are column names, this is a table and not a map of queries.
    const isTable = isHeader(Object.keys(json.value as object).slice(0, 50));
    return isTable ? asTable() : mapRecords(file, json);
  }
  if (kind !== 'text' || lines.some((line) => isHeader(line.split(/[\t,;]/)))) return asTable();

  // Ids may hold commas and semicolons, so spaces and tabs come first.
  const isSpaced = (line: string): boolean =>
    /^[^"\s]\S*[ \t]+[^\s,;]\S*[ \t]+\S/.test(line) && !/^\S*[,;]\s/.test(line);
  if (
    lines.length > 0 &&
    lines.filter(isSpaced).length * 2 < lines.length &&
    lines.some((line) => /[,;"]/.test(line))
  ) {
    return asTable(false);
  }
  return spacedTable(file, text, limits, isHeader);
}

/** An id may equal a header name, but every row of data also has a number. */
function isHeader(cells: readonly string[]): boolean {
  const keys = cells.map(columnKey);
  return (
    [QUERY_NAMES, DOCUMENT_NAMES].every((names) => keys.some((key) => names.includes(key))) &&
    !keys.some((key) => /^[1-9]\d*$|^0\d/.test(key))
  );
}

/** The column of the first of these names that the header has. */
export function namedColumn({ header }: Records, names: readonly string[]): number | undefined {
  const keys = (header ?? []).map(columnKey);
  return names.map((name) => keys.indexOf(name)).find((column) => column >= 0);
}

export function refuse({ file }: Records, code: string, message: string): never {
  throw new InputError({ code, file, message });
}
