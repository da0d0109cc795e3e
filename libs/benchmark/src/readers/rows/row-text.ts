import { counted, InputError, readTable, type Source, type Table } from '@holdout/formats';
import {
  fileByFile,
  type SplitReader,
  type TaskDefinition,
  type TaskRules,
  type TaskText,
  type TextReader,
  type TextRequest,
  type TextRow,
} from '../../model/index.js';
import { columnAt, firstColumn, namesAmong } from '../columns.js';
import { inManifestOrder, joinInputs } from '../examples/join-rows.js';
import {
  FaultyRows,
  lacksColumn,
  splitTime,
  testRows,
  TIME_NAME,
  visitRows,
} from '../examples/table-rows.js';
import { fromFastText } from '../fasttext.js';
import { ID_NAMES } from '../ids.js';
import { CellError, type CellReader } from '../tables/cell-reader.js';
import {
  type GoldColumns,
  type GoldNames,
  isHeaderlessOriginal,
  LABEL_NAMES,
  openGold,
} from '../tables/gold-columns.js';
import { findText, textHeaderNames } from './text-columns.js';

/** How a task type with one label a row reads its gold, and the labels of its training data. */
export interface GoldCells<Label> {
  /** How a leakage audit compares two labels. */
  labelKind: TaskText['labelKind'];
  goldNames?: GoldNames;
  /** The text's column, if the table has none of the usual ones. */
  textName?: string;
  /** Whether a cell is a label, and so no column's name. */
  isLabel(task: TaskDefinition): (cell: string) => boolean;
  /** A reader for one file. Its messages quote no cell. `check` may refuse the labels as a whole. */
  goldReader(task: TaskDefinition, columns: GoldColumns): GoldReader<Label>;
  /** Spells a label so that equal ones match. It is undefined for one that the task does not allow. */
  spell(task: TaskRules, label: Label): string | undefined;
}

export type GoldReader<Label> = CellReader<Label> & { check?(labels: Label[]): void };

/** Spells the labels of one file. Null is a row that is not scored, and undefined an invalid label. */
function speller(
  labels: GoldCells<unknown>,
  task: TaskDefinition,
  columns: GoldColumns,
): (cell: string) => string | null | undefined {
  const reader = labels.goldReader(task, columns);
  return (cell) => {
    const label = reader.read(cell, 0);
    return label instanceof CellError
      ? undefined
      : label === null
        ? null
        : labels.spell(task, label);
  };
}

/** The text of a task with one value a row. It lies in `inputs` if there are any, else in the gold file. */
export function rowText(labels: GoldCells<unknown>): TextReader {
  return {
    keys: ['inputs', 'text', 'time', 'symmetric', 'dateOrder'],
    advice:
      'Name its columns in `columns.text`, and if the gold file has only labels, give the file of the texts as `inputs`.',
    async read(request) {
      const { fieldNames, test } = await readTest(request, labels);
      const readSplit = splitReader(request, labels, fieldNames, test);
      return { fieldNames, labelKind: labels.labelKind, test, readSplit };
    },
  };
}

async function readTest(
  request: TextRequest,
  labels: GoldCells<unknown>,
): Promise<{ fieldNames: string[]; test: TextRow[] }> {
  const { task, inputs } = request;
  const { time: declaredTime } = task.audit;
  const gold = await openGold(request, labels.isLabel(task), labels.goldNames);
  const table = inputs ? await openTable(inputs, request) : gold.table;
  const { names = [], text = [] } =
    findText(table, task) ??
    (labels.textName ? findText(table, task, [labels.textName]) : undefined) ??
    {};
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

  const spell = speller(labels, task, gold);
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
  const rows = testRows(table, { text, time, id: idColumn(table, task, false, labels.goldNames) });
  const joined = joinInputs(rows, table.file, request, gold.id !== undefined);
  return { fieldNames: names, test: joined.map((row, at) => ({ ...labelled[at], ...row })) };
}

function splitReader(
  request: TextRequest,
  labels: GoldCells<unknown>,
  fieldNames: string[],
  test: TextRow[],
): SplitReader {
  const { task } = request;
  const isLikeGold = !request.inputs;
  return fileByFile(async (source, visit, warnings) => {
    const opened = (await labels.goldNames?.open?.({ ...request, source }))?.table;
    let table = opened ?? (await openTable(source, request));
    const { file } = table;
    const { text = [] } = findText(table, task, fieldNames) ?? {};
    if (text.length !== fieldNames.length) {
      const message =
        `The test set has ${counted(fieldNames.length, 'field')} of text, but this file has no such columns. ` +
        `Name ${fieldNames.length > 1 ? 'them' : 'it'} ${fieldNames.join(' and ')} in its header, or set \`columns.text\`.`;
      throw new InputError({ code: 'missing-column', file, message });
    }
    const label = opened
      ? opened.width - 1
      : labelColumn(table, task, text.flat(), isLikeGold, labels.goldNames);
    const mayHaveHeader = !table.header && (!isLikeGold || task.gold.header !== false);
    const firstLabel = label === undefined ? undefined : table.firstRow?.cells[label];
    if (mayHaveHeader && firstLabel !== undefined && !labels.isLabel(task)(firstLabel)) {
      // An unknown label without letters may be a preset's class number, so it shows no header.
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
    const spell = speller(labels, task, { table, label, id, cluster: undefined, warnings });
    const unknown = new FaultyRows(file);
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

async function openTable(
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
  return readTable(await fromFastText(source, limits), {
    limits,
    headerNames,
    header,
    nested: task.nested,
  });
}

/** Finds a training file's labels. `columns.label` holds only if the file is laid out as the gold is. */
function labelColumn(
  table: Table,
  task: TaskDefinition,
  text: number[],
  isLikeGold: boolean,
  own: GoldNames = {},
): number | undefined {
  const { columns, layout } = task.gold;
  const original = layout && isHeaderlessOriginal(table, layout) ? layout.headerless : undefined;
  const others = [...Array(table.width).keys()].filter((at) => !text.includes(at));
  return [
    isLikeGold ? columns.label : undefined,
    ...labelNames(task),
    ...(own.label ?? []),
    original?.label,
    !table.header && others.length === 1 ? others[0] : undefined,
  ]
    .map((column) => columnAt(table, column))
    .find((at) => at !== undefined && !text.includes(at));
}

function idColumn(
  table: Table,
  { gold }: TaskDefinition,
  isLikeGold: boolean,
  own: GoldNames = {},
): number | undefined {
  const { id } = gold.columns;
  // Submissions are not numbered by an original's own ids, such as QQP's, so ignore those here too.
  const isOriginal = columnAt(table, gold.layout?.labelName) !== undefined;
  return firstColumn(table, [
    isLikeGold || typeof id === 'string' ? id : undefined,
    ...ID_NAMES.filter((name) => !(isOriginal && name === 'id')),
    ...(own.id ?? []),
  ]);
}
