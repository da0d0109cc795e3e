import { jsonKindOfText } from '../json/json-kind.js';
import { keysInOrder } from '../json/parser.js';
import { isJsonObject, parseJson } from '../json/read-json.js';
import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import type { Source } from '../source.js';
import { isParquet } from '../tables/parquet.js';
import { readTable } from '../tables/read-table.js';
import { columnKey, type Table } from '../tables/table.js';
import { decodeText, withoutFence } from '../text/decode-text.js';
import { type Records, spacedTable } from './spaced-table.js';

/** Header names, as `columnKey` spells them. */
export const QUERY_NAMES = ['queryid', 'qid', 'topicid', 'query', 'topic'];
export const DOCUMENT_NAMES = [
  ...['docid', 'docno', 'corpusid', 'documentid', 'pid', 'passageid'],
  ...['document', 'doc'],
];

const SAMPLE_CHARACTERS = 64 * 1024;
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
  if (isParquet(bytes)) return asTable();

  const text = withoutFence(decodeText(bytes, file));
  const lines = text
    .slice(0, SAMPLE_CHARACTERS)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /^[^#]/.test(line) && /[^,;]/.test(line))
    .slice(0, HEADER_LINES);
  const kind = jsonKindOfText(text);
  if (kind === 'json' && lines.at(0)?.startsWith('{'))
    return mapRecords(text, file, limits) ?? asTable();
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

/** `{ query: { document: number } }`, or `{ query: [document, …] }`, which gives ranks. */
function mapRecords(text: string, file: string, limits: Limits): Records | undefined {
  const { value, lines } = parseJson(text, file, limits);
  const queries = value as Record<string, unknown>;
  // If the keys are column names, this is a table and not a map of queries.
  if (isHeader(Object.keys(queries).slice(0, 50))) return undefined;
  const isRanked = Object.values(queries).some((one) => Array.isArray(one) && one.length > 0);
  const cell = (one: unknown): string =>
    typeof one === 'string' || typeof one === 'number' ? String(one) : '';
  return {
    file,
    header: ['query', 'document', isRanked ? 'rank' : 'score'],
    width: 3,
    forEachRow(visit, problems) {
      for (const [key, line] of lines) {
        const query = String(key);
        const documents = queries[query];
        if (Array.isArray(documents)) {
          documents.forEach((one, at) => visit([query, cell(one), String(at + 1)], line));
        } else if (isJsonObject(documents) && !(isRanked && Object.keys(documents).length > 0)) {
          for (const id of keysInOrder(documents)) visit([query, id, cell(documents[id])], line);
        } else {
          const message = 'Give every query a map of document ids to numbers: {"q1": {"d7": 2}}.';
          problems?.addForRow('malformed-line', line, message);
        }
      }
    },
  };
}

/** The column of the first of these names that the header has. */
export function namedColumn({ header }: Records, names: readonly string[]): number | undefined {
  const keys = (header ?? []).map(columnKey);
  return names.map((name) => keys.indexOf(name)).find((column) => column >= 0);
}

export function refuse({ file }: Records, code: string, message: string): never {
  throw new InputError({ code, file, message });
}
