import { InputError, type Limits, readTable, type Source, type Table } from '@holdout/formats';
import { fileByFile, type TextReader, type TextRow } from '../../model/index.js';
import { columnAt, firstColumn } from '../../readers/columns.js';
import { joinInputs } from '../../readers/examples/join-rows.js';
import {
  type RowColumns,
  splitTime,
  testRows,
  TIME_NAME,
  visitRows,
} from '../../readers/examples/table-rows.js';

const QUERY_ID_NAMES = ['qid', 'query_id', 'id'];
const QUERY_NAMES = ['query', 'text', 'question', 'title'];

/** An example's text is its query. Judgements hold no text, so it comes from `inputs`. */
export const queryText: TextReader = {
  keys: ['inputs', 'dateOrder'],
  advice: "Give a file of each query's id and text as `inputs`.",

  async read(request) {
    const { manifest, inputs, limits } = request;
    let test: TextRow[] = (manifest.ids ?? []).map(() => ({ fields: [] }));
    if (inputs) {
      const { table, columns } = await openQueries(inputs, limits);
      const rows = testRows(table, { ...columns, time: columnAt(table, TIME_NAME) });
      test = joinInputs(rows, table.file, request, true);
    }
    const readSplit = fileByFile(async (source, visit, warnings) => {
      const { table, columns } = await openQueries(source, limits);
      const time = splitTime(table, undefined, test, warnings);
      visitRows(table, { ...columns, time }, visit, warnings);
    });
    return { fieldNames: inputs ? ['query'] : [], labelKind: 'none', test, readSplit };
  },
};

async function openQueries(
  source: Source,
  limits: Limits,
): Promise<{ table: Table; columns: RowColumns }> {
  // A query may be the word "title", so only the name of the ids shows a header.
  const table = await readTable(source, { limits, headerNames: QUERY_ID_NAMES });
  const [id, text] = table.header
    ? [QUERY_ID_NAMES, QUERY_NAMES].map((names) => firstColumn(table, names))
    : table.width === 2
      ? [0, 1]
      : [];
  if (id !== undefined && text !== undefined) return { table, columns: { id, text: [[text]] } };
  const message =
    "Each line must hold a query's id, a tab and its text. With more columns, name them `qid` and `query`.";
  throw new InputError({ code: 'missing-column', file: table.file, message });
}
