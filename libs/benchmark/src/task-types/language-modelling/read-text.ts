import { readTable } from '@holdout/formats';
import { inManifestOrder } from '../../examples/join-rows.js';
import { namedText } from '../../examples/named-text.js';
import {
  columnAt,
  firstColumn,
  lacksColumn,
  namesAmong,
  splitTime,
  testRows,
  TIME_NAME,
  visitRows,
} from '../../examples/table-rows.js';
import {
  fileByFile,
  type TextReader,
  type TextRequest,
  type TextRow,
} from '../../examples/text-reader.js';
import { load, plainLines } from '../plain-files/plain-lines.js';
import { ID_NAMES } from '../rows/ids.js';
import { documentLines, openDocuments, TABLE_NAME } from './documents.js';

/** The documents. They are no secret, since a model must see them. */
export const documentText: TextReader = {
  keys: ['time', 'dateOrder'],

  async read(request) {
    const { task, limits } = request;
    const { columns, header } = task.gold;
    const test = await readTest(request);
    if (task.audit.time !== undefined && test[0].time === undefined) {
      throw lacksColumn(request.gold[0].name, 'time');
    }

    const readSplit = fileByFile(async (source, visit, warnings) => {
      const file = await load(source);
      const lines = TABLE_NAME.test(file.name) ? undefined : plainLines(file, limits);
      for (const line of lines ?? []) visit(line.trim() === '' ? null : { fields: [line] });
      if (lines) return;
      const headerNames = ['text', ...ID_NAMES, ...namesAmong(columns.label, columns.id)];
      const table = await readTable(file, { limits, headerNames, header });
      const text =
        columnAt(table, columns.label) ??
        namedText(table, ['text'], 'document', 'Name it as in the gold file.');
      const id = firstColumn(table, [columns.id, ...ID_NAMES]);
      const time = splitTime(table, task.audit.time, test, warnings);
      visitRows(table, { text: [[text]], id, time }, visit, warnings);
    });
    return { fieldNames: ['text'], labelKind: 'none', test, readSplit };
  },
};

async function readTest(request: TextRequest): Promise<TextRow[]> {
  const { task, limits } = request;
  const file = await load(request.gold[0]);
  const lines = documentLines(task.gold, file, limits);
  if (lines) return lines.map((line) => ({ fields: [line] }));
  const { table, label, id } = await openDocuments(task.gold, file, limits);
  const time = columnAt(table, task.audit.time ?? TIME_NAME);
  return inManifestOrder(testRows(table, { text: [[label]], id, time }), request);
}
