import { jsonKindOfText } from '../json/json-kind.js';
import { InputError } from '../problems/problem.js';
import type { Source } from '../source.js';
import { decodeText, withoutFence } from '../text/decode-text.js';
import { readDelimited } from './delimited.js';
import { readJsonLinesTable, readJsonTable } from './json-table.js';
import { unnest } from './nested.js';
import { isNpy, readNpy } from './npy.js';
import { isParquet, readParquet } from './parquet.js';
import type { Table, TableOptions } from './table.js';

const TEXT_READERS = { text: readDelimited, json: readJsonTable, 'json-lines': readJsonLinesTable };

/** Whether `readTable` reads these bytes, though they are not text. */
export const isBinaryTable = (bytes: Buffer): boolean => isParquet(bytes) || isNpy(bytes);

/** The table that a file holds. The format is told by content, since names often mislead. */
export async function readTable(source: Source, options: TableOptions): Promise<Table> {
  const file = source.name;
  const bytes = await source.read();
  const outer = isParquet(bytes)
    ? await readParquet(file, bytes, options.limits)
    : isNpy(bytes)
      ? readNpy(file, bytes, options.limits)
      : readText(file, withoutFence(decodeText(bytes, file)), options);
  const table = options.nested ? unnest(outer, options.nested, options.limits) : outer;
  if (!table.firstRow && !(options.mayHaveNoRows && table.header?.length)) {
    const cause = table.header?.length ? 'has a header but no rows' : 'is empty';
    const message = `This file ${cause}. Check that the program which wrote it finished.`;
    throw new InputError({ code: 'empty-file', file, message });
  }
  return table;
}

const readText = (file: string, text: string, options: TableOptions): Table =>
  TEXT_READERS[jsonKindOfText(text)](file, text, options);
