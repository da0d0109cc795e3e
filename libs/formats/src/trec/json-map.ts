/** JSON that maps each query to its documents. */
import { keysInOrder } from '../json/parser.js';
import { isJsonObject, type JsonDocument } from '../json/read-json.js';
import { columnKey } from '../tables/table.js';
import { parseNumber } from '../text/numbers.js';
import type { Records } from './spaced-table.js';

/** How the documents of every query are written. */
interface Form {
  header: string[] | null;
  width: number;
  /** One query's rows, or undefined if they are not of this form. */
  rowsOf(query: string, documents: unknown): string[][] | undefined;
}

const MALFORMED =
  'Give all queries their documents in one form: a map of document ids to numbers, as in {"q1": {"d7": 2}}, or a list, as in {"q1": [["d7", 2]]}.';

const cell = (one: unknown): string =>
  typeof one === 'string' || typeof one === 'number' ? String(one) : '';

const isEmpty = (documents: unknown): boolean =>
  (Array.isArray(documents) || isJsonObject(documents)) && Object.keys(documents).length === 0;

/** Each query has a map of documents to numbers, or a list of ids, of pairs or of objects. */
export function mapRecords(file: string, { value, lines }: JsonDocument): Records {
  const queries = value as Record<string, unknown>;
  const form = formOf(Object.values(queries).filter((one) => Array.isArray(one)));
  return {
    file,
    header: form.header,
    width: form.width,
    mappedQueries: Object.keys(queries),
    forEachRow(visit, problems) {
      for (const [key, line] of lines) {
        const rows = isEmpty(queries[key]) ? [] : form.rowsOf(String(key), queries[key]);
        if (!rows) problems?.addForRow('malformed-line', line, MALFORMED);
        for (const row of rows ?? []) visit(row, line);
      }
    },
  };
}

function formOf(lists: unknown[][]): Form {
  const first = lists.find((list) => list.length > 0)?.[0];
  if (first === undefined) return MAPS;
  if (Array.isArray(first)) return tuples(lists, first.length);
  return isJsonObject(first) ? objects(keysInOrder(first)) : RANKED_IDS;
}

const MAPS: Form = {
  header: ['query', 'document', 'score'],
  width: 3,
  rowsOf: (query, documents) =>
    isJsonObject(documents)
      ? keysInOrder(documents).map((id) => [query, id, cell(documents[id])])
      : undefined,
};

const RANKED_IDS: Form = {
  header: ['query', 'document', 'rank'],
  width: 3,
  rowsOf: (query, documents) =>
    Array.isArray(documents) && !documents.some((one) => one instanceof Object)
      ? documents.map((one, at) => [query, cell(one), String(at + 1)])
      : undefined,
};

/** The keys are the columns. The query comes last, so that a key which names one is preferred. */
const objects = (keys: string[]): Form => ({
  header: [...keys.map((key) => (columnKey(key) === 'id' ? 'document' : key)), 'query'],
  width: keys.length + 1,
  rowsOf: (query, documents) =>
    Array.isArray(documents) && documents.every(isJsonObject)
      ? documents.map((one) => [...keys.map((key) => cell(one[key])), query])
      : undefined,
});

/** `[document, score]`, `[score, document]` or `[document, rank, score]`: rows without a header. */
function tuples(lists: unknown[][], length: number): Form {
  const isTuple = (one: unknown): one is unknown[] =>
    Array.isArray(one) && one.length === length && (length === 2 || length === 3);
  const valid = lists.map((list) => list.filter(isTuple));
  const some = (at: number, test: (value: unknown) => boolean): boolean =>
    valid.some((list) => list.some((tuple) => test(tuple[at])));
  const isFraction = (one: unknown): boolean => typeof one === 'number' && !Number.isInteger(one);
  const isScoreFirst =
    length === 2 &&
    !some(0, (one) => typeof one !== 'number') &&
    !some(1, isFraction) &&
    (some(0, isFraction) || !some(1, (one) => !Number.isNaN(parseNumber(cell(one)))));
  // Whole numbers might be ranks, but not if they fall down every list.
  const score = isScoreFirst ? 0 : 1;
  const areScores =
    length === 2 &&
    valid.every((list) =>
      list.every((pair, at) => at === 0 || Number(pair[score]) <= Number(list[at - 1][score])),
    );
  return {
    header: areScores ? MAPS.header : null,
    width: length + 1,
    rowsOf: (query, documents) =>
      Array.isArray(documents) && documents.every(isTuple)
        ? documents.map((one) => [query, ...(isScoreFirst ? one.toReversed() : one).map(cell)])
        : undefined,
  };
}
