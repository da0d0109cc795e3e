import { InputError } from '../problem.js';
import type { Source } from '../source.js';
import { decodeText } from '../text.js';
import { readDelimited } from './delimited.js';
import type { Table, TableOptions } from './table.js';

const JSON_START = /^\s*(\{\s*["}]|\[\s*([[\]{"]|-?\d[\d.e+-]*\s*[,\]]))/i;

/** The table that a file holds. The format is told by content, since names often mislead. */
export async function readTable(source: Source, options: TableOptions): Promise<Table> {
  const file = source.name;
  const text = decodeText(await source.read(), file);
  if (JSON_START.test(text)) {
    const message = 'This file is JSON, which is not supported yet. Save it as TSV or CSV.';
    throw new InputError({ code: 'unsupported-format', file, message });
  }
  const table = readDelimited(file, text, options);
  if (!table.firstRow) {
    const cause = table.header ? 'has a header but no rows' : 'is empty';
    const message = `This file ${cause}. Check that the program which wrote it finished.`;
    throw new InputError({ code: 'empty-file', file, message });
  }
  return table;
}
