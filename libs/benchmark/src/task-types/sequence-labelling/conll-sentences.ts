import { type Conll, type ConllRow, readConll } from '@holdout/formats';
import { type Columns, columnsNamed } from '../../readers/columns.js';
import { commonCells, type SliceReader } from '../../readers/slices.js';
import { type Sentence, type SentenceFormat, summariseTokens, TOKEN_NAMES } from './sentence.js';

const SAMPLE_ROWS = 2000;
const SENTENCE_NAMES = ['sentence_id', 'sent_id', 'sentence'];
const DOCUMENT_START = /^\s*"?-DOCSTART-/i;

type Found = [tags: number, tokens: number, cluster?: number, slicesOf?: SliceReader];

/** The first column, unless a header names another or the first numbers the tokens. */
export function tokenColumn(columns: Columns, firstRow: string[]): number {
  const isNumbered = columns.width > 2 && /^[01]$/.test(firstRow[0]);
  return columnsNamed(columns, TOKEN_NAMES).at(0) ?? Number(isNumbered);
}

/** The sentences of a file with one token a line. */
export function conllSentences(
  lines: string[],
  file: string,
  format: Omit<SentenceFormat, 'tableColumns'>,
): Sentence[] {
  const headerNames = [...format.names, ...TOKEN_NAMES];
  const open = (): Conll => readConll(lines, file, { ...format, headerNames });
  const { header, width, sentences: blocks } = open();
  const firstRows = (): string[][] => {
    const rows: string[][] = [];
    for (const block of open().sentences) {
      for (const { cells } of block.slice(0, SAMPLE_ROWS)) rows.push(cells);
      if (rows.length >= SAMPLE_ROWS) break;
    }
    return rows;
  };
  const columns = { file, header, width };
  const ids = columnsNamed(columns, SENTENCE_NAMES).at(0);
  const findColumns = ([{ cells }]: ConllRow[]): Found => {
    const tokens = tokenColumn(columns, cells);
    const tags = format.conllColumn(columns, firstRows);
    const slicesOf = format.sliceReader?.(columns, { id: ids, label: tags });
    return [tags, tokens, format.clusterColumn?.(columns, tags), slicesOf];
  };

  const sentences: Sentence[] = [];
  let found: Found | undefined;
  let document = 0;
  for (const rows of ids === undefined ? blocks : splitAtNewIds(blocks, ids)) {
    const [tags, tokens, cluster, slicesOf] = (found ??= findColumns(rows));
    const above = lines.slice(sentences.at(-1)?.line ?? lines.length, rows[0].line);
    if (above.some((line) => DOCUMENT_START.test(line))) document++;
    const slices = slicesOf && rows.map(({ cells }) => slicesOf(cells));
    sentences.push({
      number: sentences.length + 1,
      cluster: cluster === undefined ? String(document) : rows[0].cells[cluster],
      ...(slices && { slices: commonCells(slices, file, 'sentence') }),
      line: rows[0].line,
      lines: rows.map(({ line }) => line),
      tags: rows.map(({ cells }) => cells[tags]),
      ...(tokens !== tags && { tokens: summariseTokens(rows.map(({ cells }) => cells[tokens])) }),
    });
  }
  return sentences;
}

/** Splits rows into sentences where the sentence id changes. A blank id continues the sentence. */
function* splitAtNewIds(blocks: Iterable<ConllRow[]>, column: number): Generator<ConllRow[]> {
  let sentence: ConllRow[] = [];
  for (const rows of blocks) {
    for (const row of rows) {
      if (sentence.length > 0 && !['', sentence[0].cells[column]].includes(row.cells[column])) {
        yield sentence;
        sentence = [];
      }
      sentence.push(row);
    }
  }
  if (sentence.length > 0) yield sentence;
}
