import { counted, InputError, readTable, type Source, type Table } from '@holdout/formats';
import type { TaskDefinition } from '../../definition/definition.js';
import { inManifestOrder, joinInputs } from '../../examples/join-rows.js';
import {
  columnAt,
  Faults,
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
  type SplitReader,
  type TextReader,
  type TextRequest,
  type TextRow,
} from '../../examples/text-reader.js';
import { isHeaderlessOriginal, LABEL_NAMES, openGold } from './gold-columns.js';
import { ID_NAMES } from './ids.js';
import { findText, textHeaderNames } from './text-columns.js';
import { classLabels, numberLabels, type RowLabels } from './text-labels.js';

export const classText = rowText(classLabels);
export const numberText = rowText(numberLabels);

/** The text of a task with one value a row. It lies in `inputs` if there are any, else in the gold file. */
function rowText(labels: RowLabels): TextReader {
  return {
    keys: ['inputs', 'text', 'time', 'symmetric', 'dateOrder'],
    advice:
      'Name its columns in `columns.text`, and if the gold file has only labels, give the file of the texts as `inputs`.',
    async read(request) {
      const { fieldNames, test } = await readTest(request, labels);
      const readSplit = splitReader(request, labels, fieldNames, test);
      return { fieldNames, labelKind: labels.kind, test, readSplit };
    },
  };
}

async function readTest(
  request: TextRequest,
  labels: RowLabels,
): Promise<{ fieldNames: string[]; test: TextRow[] }> {
  const { task, inputs, limits } = request;
  const { time: declaredTime } = task.audit;
  const gold = await openGold(task.gold, request.gold[0], limits, labels.recogniser(task));
  const table = inputs ? await openTable(inputs, request) : gold.table;
  const { names = [], text = [] } = findText(table, task) ?? {};
  const time = columnAt(table, declaredTime ?? TIME_NAME);
  const goldText = inputs ? [] : text;
  const goldTime =
    inputs && time !== undefined ? undefined : columnAt(gold.table, declaredTime ?? TIME_NAME);
  if (declaredTime !== undefined && (time ?? goldTime) === undefined) {
    throw lacksColumn(table.file, 'time');
  }
  if ([...goldText.flat(), goldTime].includes(gold.label)) {
    const message =
      'The column of the labels is also that of the text or the time. Correct `columns`.';
    throw new InputError({ code: 'ambiguous-column', file: gold.table.file, message });
  }

  const spell = labels.speller(task, gold);
  const labelled = inManifestOrder(
    testRows(gold.table, {
      text: goldText,
      id: gold.id,
      time: goldTime,
      label: (cells) => spell(cells[gold.label]) ?? undefined,
    }),
    request,
  );
  if (!inputs) return { fieldNames: names, test: labelled };
  const rows = testRows(table, { text, time, id: idColumn(table, task, false) });
  const joined = joinInputs(rows, table.file, request, gold.id !== undefined);
  return { fieldNames: names, test: joined.map((row, at) => ({ ...labelled[at], ...row })) };
}

function splitReader(
  request: TextRequest,
  labels: RowLabels,
  fieldNames: string[],
  test: TextRow[],
): SplitReader {
  const { task } = request;
  const isLikeGold = !request.inputs;
  return fileByFile(async (source, visit, warnings) => {
    let table = await openTable(source, request);
    const { file } = table;
    const { text = [] } = findText(table, task, fieldNames) ?? {};
    if (text.length !== fieldNames.length) {
      const message =
        `The test set has ${counted(fieldNames.length, 'field')} of text, but this file has no such columns. ` +
        `Name ${fieldNames.length > 1 ? 'them' : 'it'} ${fieldNames.join(' and ')} in its header, or set \`columns.text\`.`;
      throw new InputError({ code: 'missing-column', file, message });
    }
    const label = labelColumn(table, task, text.flat(), isLikeGold);
    const mayHaveHeader = !table.header && (!isLikeGold || task.gold.header !== false);
    const firstLabel = label === undefined ? undefined : table.firstRow?.cells[label];
    if (mayHaveHeader && firstLabel !== undefined && !labels.recogniser(task)(firstLabel)) {
      // Class numbers that only a preset knows are no header.
      if (/\p{L}/u.test(firstLabel)) table = await openTable(source, request, true);
    }

    const id = idColumn(table, task, isLikeGold);
    const time = splitTime(table, task.audit.time, test, warnings);
    if (label === undefined) {
      const message =
        "No column of labels was found, so only the text is compared. Name it as the gold file's.";
      warnings.push({ code: 'no-labels', file, message });
      return visitRows(table, { text, id, time }, visit, warnings);
    }
    const spell = labels.speller(task, { table, label, id, cluster: undefined, warnings });
    const unknown = new Faults(file);
    const readLabel = (cells: readonly string[], line: number): string | undefined => {
      const spelt = spell(cells[label]);
      if (spelt === undefined) unknown.note(table.hasNoLines ? undefined : line);
      return spelt ?? undefined;
    };
    visitRows(table, { text, id, time, label: readLabel }, visit, warnings);
    warnings.push(...unknown.unknownLabels());
  });
}

const labelNames = ({ gold }: TaskDefinition): string[] =>
  namesAmong(gold.columns.label, ...LABEL_NAMES, gold.layout?.labelName);

function openTable(
  source: Source,
  { task, inputs, limits }: TextRequest,
  header = !inputs && task.gold.header === false ? false : undefined,
): Promise<Table> {
  const headerNames = [
    ...namesAmong(task.gold.columns.id, task.audit.time),
    ...ID_NAMES,
    ...labelNames(task),
    ...textHeaderNames(task),
  ];
  return readTable(source, { limits, headerNames, header });
}

/** A position in a gold file of labels alone says little about a file with text. */
function labelColumn(
  table: Table,
  task: TaskDefinition,
  text: number[],
  isLikeGold: boolean,
): number | undefined {
  const { columns, layout } = task.gold;
  const original = layout && isHeaderlessOriginal(table, layout) ? layout.headerless : undefined;
  const others = [...Array(table.width).keys()].filter((at) => !text.includes(at));
  return [
    isLikeGold ? columns.label : undefined,
    ...labelNames(task),
    original?.label,
    !table.header && others.length === 1 ? others[0] : undefined,
  ]
    .map((column) => columnAt(table, column))
    .find((at) => at !== undefined && !text.includes(at));
}

function idColumn(table: Table, { gold }: TaskDefinition, isLikeGold: boolean): number | undefined {
  const { id } = gold.columns;
  // As in the gold file, an original's own ids, such as QQP's, are not what rows are numbered by.
  const isOriginal = columnAt(table, gold.layout?.labelName) !== undefined;
  return firstColumn(table, [
    isLikeGold || typeof id === 'string' ? id : undefined,
    ...ID_NAMES.filter((name) => !(isOriginal && name === 'id')),
  ]);
}
