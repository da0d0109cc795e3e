import { readTable } from '@holdout/formats';
import { fileByFile, type TextReader, type TextRequest, type TextRow } from '../../model/index.js';
import { columnAt, firstColumn, namesAmong } from '../../readers/columns.js';
import { inManifestOrder } from '../../readers/examples/join-rows.js';
import {
  lacksColumn,
  namedText,
  splitTime,
  testRows,
  TIME_NAME,
  visitRows,
} from '../../readers/examples/table-rows.js';
import { load, plainLines } from '../../readers/files.js';
import { ID_NAMES } from '../../readers/ids.js';
import { openDocuments, TABLE_NAME } from './documents.js';

/** An example's text is the document. It is not secret, since a model must see it. */
export const documentText: TextReader = {
  keys: ['time', 'dateOrder'],

  async read(request) {
    const { task, limits } = request;
    const { columns, header } = task.gold;
    const test = await readTest(request);
    if (task.audit.time !== undefined && test[0].time === undefined) {
      throw lacksColumn(request.source.name, 'time');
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
  const opened = await openDocuments(request);
  if (Array.isArray(opened)) return opened.map((line) => ({ fields: [line] }));
  const { table, label, id } = opened;
  const time = columnAt(table, request.task.audit.time ?? TIME_NAME);
  return inManifestOrder(testRows(table, { text: [[label]], id, time }), request);
}
