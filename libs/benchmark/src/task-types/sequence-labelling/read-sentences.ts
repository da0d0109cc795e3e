import {
  InputError,
  isJsonObject,
  isBinaryTable,
  jsonKind,
  type JsonLine,
  type ProblemList,
  readJsonDocument,
  readJsonLines,
  readLines,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import { columnsNamed, isNamed, listIn, textsOf } from '../../readers/columns.js';
import { fieldsOf, loaded } from '../../readers/files.js';
import { conllSentences } from './conll-sentences.js';
import { type Sentence, type SentenceFormat, summariseTokens, TOKEN_NAMES } from './sentence.js';

const SAMPLE_LINES = 200;
const SAMPLE_WIDTH = 4000;

/** Reads CoNLL columns, a line of tags for each sentence, JSON lists or a table, going by the content. */
export async function readSentences(
  source: Source,
  format: SentenceFormat,
  problems: ProblemList,
): Promise<Sentence[]> {
  const file = source.name;
  const { limits, header, names } = format;
  const bytes = await source.read();
  const fromTable = async (content = bytes): Promise<Sentence[]> => {
    const headerNames = [...names, 'tokens'];
    const table = await readTable(loaded(file, content), { limits, header, headerNames });
    const isMatrix = isBinaryTable(content) && !table.header && table.width > 1;
    return isMatrix ? matrixSentences(table) : tableSentences(table, format, problems);
  };
  if (isBinaryTable(bytes)) return fromTable();

  const kind = jsonKind(bytes, file);
  if (kind !== 'text') {
    const rows =
      kind === 'json' ? jsonRows(bytes, file, format) : readJsonLines(bytes, file, limits);
    if (rows.length > 0 && rows.every(({ value }) => Array.isArray(value))) {
      return rows.map(({ value, line }, at) => ({ number: at + 1, line, tags: textsOf(value) }));
    }
    const isOneRow = rows.length === 1 && isSentenceRecord(rows[0].value, names);
    return fromTable(isOneRow ? Buffer.from(JSON.stringify([rows[0].value])) : bytes);
  }

  const lines = readLines(bytes, file, limits);
  const sample = lines.slice(0, SAMPLE_LINES).map((line) => line.slice(0, SAMPLE_WIDTH));
  if (isSentenceTable(sample, format)) return fromTable();
  const sentences = isTagLines(sample, format)
    ? lineSentences(lines)
    : conllSentences(lines, file, format);
  if (sentences.length > 0) return sentences;
  const message = 'This file has no sentences. Check that the program which wrote it finished.';
  throw new InputError({ code: 'empty-file', file, message });
}

/** The items of a JSON array; any other value is one row. */
function jsonRows(bytes: Buffer, file: string, { limits }: SentenceFormat): JsonLine[] {
  const { value, lines } = readJsonDocument(bytes, file, limits);
  if (!Array.isArray(value) || value.some(isWord)) return [{ value, line: 1 }];
  return value.map((item: unknown, at) => ({ value: item, line: lines.get(at) ?? 1 }));
}

const isWord = (value: unknown): boolean =>
  typeof value === 'number' || (typeof value === 'string' && !value.includes(' '));

/** Whether a JSON object is one sentence. The table reader would take its lists for columns. */
const isSentenceRecord = (value: unknown, names: string[]): boolean =>
  isJsonObject(value) &&
  Object.entries(value).some(
    ([key, list]) =>
      isNamed(key, names) && key !== 'id' && Array.isArray(list) && list.every(isWord),
  );

/** Whether the lines are a header, and below it cells that each hold several tags. */
function isSentenceTable(sample: string[], { names, isTag }: SentenceFormat): boolean {
  const rows = sample.map((line) => line.replaceAll('"', '').split(/[\t,;]/));
  const header = rows.findIndex(
    (cells) => cells.some((cell) => isNamed(cell, names)) && !cells.some(isTag),
  );
  if (header < 0 || rows.slice(0, header).some((cells) => isTag(cells[cells.length - 1])))
    return false;
  const holdsTags = (cell: string): boolean =>
    /^\s*\[\s*\S/.test(cell) || (fieldsOf(cell).length > 1 && fieldsOf(cell).every(isTag));
  const below = rows.slice(header + 1).filter((cells) => cells.join('').trim() !== '');
  return 2 * below.filter((cells) => cells.some(holdsTags)).length >= Math.max(1, below.length);
}

/** Whether each line is a sentence's tags, as run_ner.py writes. Columns would all have one width. */
function isTagLines(sample: string[], { isTag }: SentenceFormat): boolean {
  const rows = sample.join('\n').trim().split('\n').map(fieldsOf);
  const cells = rows.flat();
  const widths = new Set(rows.map((row) => row.length));
  const hasBreaks = widths.delete(0);
  const areColumns = widths.size <= 1 && (hasBreaks || widths.has(1));
  return !areColumns && cells.filter(isTag).length > 0.8 * cells.length;
}

const lineSentences = (lines: string[]): Sentence[] =>
  lines
    .map((text, at) => ({ line: at + 1, tags: fieldsOf(text) }))
    .filter(({ tags }) => tags.length > 0)
    .map((sentence, at) => ({ ...sentence, number: at + 1 }));

/** An array with a row of tags for each sentence. Empty strings pad the shorter ones. */
function matrixSentences(table: Table): Sentence[] {
  const sentences: Sentence[] = [];
  table.forEachRow((cells, number) => {
    const length = cells.findLastIndex((cell) => cell !== '') + 1;
    sentences.push({ number, tags: cells.slice(0, length) });
  });
  return sentences;
}

function tableSentences(table: Table, format: SentenceFormat, problems: ProblemList): Sentence[] {
  const { tags, id } = format.tableColumns(table);
  const tokens = columnsNamed(table, TOKEN_NAMES).at(0);
  const cluster = format.clusterColumn?.(table, tags);
  const slicesOf = format.sliceReader?.(table, { id, label: tags });
  const sentences: Sentence[] = [];
  let hasLists = false;
  table.forEachRow((cells, line) => {
    hasLists ||= /\[|\S\s+\S/.test(cells[tags]);
    sentences.push({
      number: sentences.length + 1,
      ...(id !== undefined && { id: cells[id] }),
      ...(cluster !== undefined && { cluster: cells[cluster] }),
      ...(slicesOf && { slices: slicesOf(cells) }),
      ...(!table.hasNoLines && { line }),
      tags: listIn(cells[tags]),
      ...(tokens !== undefined && { tokens: summariseTokens(listIn(cells[tokens])) }),
    });
  }, problems);
  if (hasLists) return sentences;
  const message =
    'No row has more than one tag, so where sentences end is unknown. Write one sentence a row, ' +
    'with a list of its tags.';
  throw new InputError({ code: 'bad-layout', file: table.file, message });
}
