/*
 * Finds a test set's labels in a public file.
 *
 * Method
 * 1. The file, or each member of its archive, is read as a table in any format that gold may have.
 *    Text is also read as one text a line, and as columns parted by spaces (CoNLL, word lists).
 *    Lists and objects inside cells are opened. Only a hash of each cell is kept.
 * 2. Its rows are paired with a task's: by any column that has the task's ids (or its word pairs),
 *    and by order, from the file's start or its end. Blank cells pair with nothing. Half of the
 *    task's rows, or half of its private rows, must get a partner.
 * 3. Each column is compared with the gold. Classes and tags may be renamed one to one. Numbers are
 *    compared to six digits, and texts of up to 40 characters without case. Any of a row's
 *    references counts. Of a multi-label task, the column of one of its ten commonest labels is enough,
 *    and of a treebank any column that is scored. A column matches if Cohen's kappa is at least 0.95 (0.99 over tokens).
 * 4. Chance must be ruled out. The labels must carry 7 bits for an exact copy of all rows and 20 for
 *    anything else, and more in a wide table or if they were renamed. So ten rows of two classes
 *    can be found, and four cannot. Unless the ids are the test set's own (not 1, 2, 3 or q1, q2, q3),
 *    an order that other splits share is no evidence: rows sorted by class, and classes that take
 *    turns in a file of another length.
 * 5. A file that equals one of a program's gold files, byte for byte, matches too.
 *
 * Limits: this guards against an organiser's slip, not against labels that are hidden on purpose.
 * - Not found: shuffled rows without ids; gold that is sorted by class and has no ids of its own;
 *   labels that are rescaled, rounded, merged, put in another tagging scheme, spread over several
 *   columns or files, or part of a longer text; renamed tags in shuffled sentences; relevance
 *   judgements. The text of a language-modelling task is public, and is not looked for.
 * - Taken for labels: predictions that are right in about 97.5% of the rows of two balanced classes,
 *   or in 95% of texts; another split of the same size whose classes take turns just as the gold's do.
 * - Not read, without a message: what the readers refuse (images, PDF, Excel, 7z, damaged files,
 *   archives past the limits or over 512 MiB unpacked); all beyond 300 MiB or 16 million cells of a
 *   download, whose smallest members come first; a single JSON value or UTF-16 text over 64 MiB, and
 *   lists in the cells of any file that large. A file over 16 MiB is read only as a table.
 */
import { columnKey, type Limits, quote, type Source } from '@holdout/formats';
import type { LabelMatch } from '@holdout/rules';
import type { LabelFinder } from './compare-labels.js';
import { BLANK, type CellKey, cellKey } from './downloads/cell-key.js';
import { copiedFiles } from './downloads/copied-files.js';
import { isCopy } from './downloads/is-copy.js';
import { HEADER_NAMES, readSheets } from './downloads/read-sheets.js';
import type { Column, Sheet } from './downloads/sheet.js';
import { joinKeys, type SoughtLabels, soughtLabels } from './downloads/sought-labels.js';
import type { Pairing } from './hidden-rows.js';

/** A file must hold this share of a task's rows, or of its private rows. */
const LEAST_SHARE = 0.5;

/** One way to pair a task's rows with a sheet's. */
interface Alignment {
  /** The task's rows, in the order that this way goes by. */
  order: number[];
  pairing: Pairing;
  areSameExamples: boolean;
  /** The columns that the ids were read from. */
  idColumns: Column[];
}

type Find = Omit<LabelMatch, 'task'>;

/** Finds the columns of a public file that hold the labels of a test set: one for each task and member. */
export async function finderInDownload(download: Source, limits: Limits): Promise<LabelFinder> {
  const files = await readSheets(download, limits);
  return (hidden) => {
    const columns = hidden.manifest.tasks.flatMap((task) => {
      const forms = soughtLabels(task, hidden.hiddenRows(task));
      return files.flatMap(({ member, sheets }) => {
        const found = findInFile(sheets, forms);
        if (!found) return [];
        const where = member === undefined ? found.where : `${found.where} of ${quote(member)}`;
        return { ...found, task: task.name, where };
      });
    });
    const isNew = ({ task }: LabelMatch): boolean => !columns.some((one) => one.task === task);
    return [...columns, ...copiedFiles(files, hidden).filter(isNew)];
  };
}

function findInFile(sheets: Sheet[], forms: SoughtLabels[]): Find | undefined {
  for (const sheet of sheets) {
    for (const sought of forms) {
      const found = findInSheet(sheet, sought);
      if (found) return found;
    }
  }
  return undefined;
}

function findInSheet(sheet: Sheet, sought: SoughtLabels): Find | undefined {
  const { kind, accepted, isPrivate } = sought;
  const { length } = sheet[0].keys;
  const labelled = sought.orders[0].filter((row) => accepted[row].length > 0);
  const privateRows = (rows: number[]): number => rows.filter((row) => isPrivate[row]).length;
  const leastPrivate = LEAST_SHARE * privateRows(labelled) || Infinity;
  const areEnough = (rows: number[]): boolean =>
    rows.length >= LEAST_SHARE * labelled.length || privateRows(rows) >= leastPrivate;
  if (length < Math.min(LEAST_SHARE * labelled.length, leastPrivate)) return undefined;

  for (const { order, pairing, areSameExamples, idColumns } of alignments(sheet, sought)) {
    const paired = order.filter((row) => pairing[row] >= 0 && accepted[row].length > 0);
    if (!areEnough(paired)) continue;
    const headerRows = pairing.includes(0) ? 0 : 1;
    const hasSameRows = length - headerRows === accepted.length;
    for (const column of sheet) {
      if (idColumns.includes(column)) continue;
      const rows = paired.filter((row) => column.keys[pairing[row]] !== BLANK);
      if (!areEnough(rows)) continue;
      const cells = rows.map((row) => column.keys[pairing[row]]);
      const labels = rows.map((row, at) =>
        accepted[row].includes(cells[at]) ? cells[at] : accepted[row][0],
      );
      const isWhole = hasSameRows && rows.length === labelled.length;
      if (!isCopy({ kind, labels, cells, isWhole, areSameExamples, columns: sheet.length }))
        continue;
      if (countsRows(cells)) continue;
      // Above a column of texts, a spare row may be one more text.
      const hasHeader =
        headerRows === 1 && (sheet.some(hasKnownName) || (hasSameRows && kind !== 'texts'));
      const where = describe(column, hasHeader, sought);
      return { where, showsPrivateRows: privateRows(rows) > 0 };
    }
  }
  return undefined;
}

function* alignments(sheet: Sheet, { ids, orders }: SoughtLabels): Generator<Alignment> {
  const { length } = sheet[0].keys;
  const byId = orders[orders.length - 1];
  for (let at = 0; ids && at + ids.width <= sheet.length; at++) {
    const idColumns = sheet.slice(at, at + ids.width);
    const keys = idColumns
      .map((column) => column.keys)
      .reduce((first, second) => first.map((key, row) => joinKeys(key, second[row])));
    const way = { order: byId, areSameExamples: !ids.areCounted, idColumns };
    const pairing = ids.pair(keys);
    yield { ...way, pairing };
    if (length <= byId.length + 1 || pairing.includes(-1)) continue;
    // Each split in the file may count its ids afresh, and the test rows tend to come last.
    const fromEnd = ids.pair(keys.toReversed());
    yield { ...way, pairing: fromEnd.map((partner) => length - 1 - partner) };
  }

  for (const order of orders) {
    for (const start of new Set([Math.max(0, length - order.length), 0, 1])) {
      const pairing = new Array<number>(order.length);
      order.forEach((row, at) => (pairing[row] = start + at < length ? start + at : -1));
      yield { order, pairing, areSameExamples: false, idColumns: [] };
    }
  }
}

/** A column that numbers the rows equals gold that happens to run 1, 2, 3. */
const countsRows = (cells: CellKey[]): boolean =>
  [0, 1].some((first) => cells.every((cell, row) => cell === cellKey(String(first + row))));

const hasKnownName = ({ firstCell = '' }: Column): boolean =>
  HEADER_NAMES.includes(columnKey(firstCell));

/** Names a column by its position wherever its name could be a label. */
function describe(column: Column, hasHeader: boolean, { accepted }: SoughtLabels): string {
  if (column.position === undefined) return 'the lines';
  const name = (column.name ?? (hasHeader ? column.firstCell : undefined) ?? '').trim();
  const key = cellKey(name);
  const isLabel = column.keys.includes(key, 1) || accepted.some((keys) => keys.includes(key));
  const isName = /^\p{L}/u.test(name) && !isLabel;
  return isName ? `the column ${quote(name)}` : `column ${column.position}`;
}
