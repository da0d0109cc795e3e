/** Finds the columns of the label, the id and the inputs. Where two readings fit, it asks. */
import { columnKey, InputError, type Problem, quote, quoteSome } from '@holdout/formats';
import { suggest } from '../model/index.js';
import { kindOfName, namesIds } from '../readers/column-names.js';
import { isNamed } from '../readers/columns.js';
import { cleanId, isBadId } from '../readers/ids.js';
import { flagOf } from '../task-types/multi-label/set-reader.js';
import { LABEL_NAMES, namesInput, namesTelling } from './column-names.js';
import type { Column, LabelledFile } from './labelled-file.js';
import type { ProposalChoices } from './schemas.js';

const OTHER_TYPES =
  'Retrieval, language modelling, word vectors and references without their sources need a definition written by hand.';

/** Stops the proposal until this choice is made. */
export function ask(choice: keyof ProposalChoices, message: string, line?: number): never {
  throw new InputError({ code: `choose-${choice}`, message, ...(line !== undefined && { line }) });
}

export const namesOf = (columns: Column[]): string[] => columns.map(({ name }) => name);
const listed = (columns: Column[]): string => quoteSome(namesOf(columns), 12);

export const firstNamed = (columns: Column[], names: string[]): Column | undefined =>
  columns.find(({ name }) => isNamed(name, names));

function chosen(
  { columns }: LabelledFile,
  key: 'id' | 'text' | 'label',
  names: string[],
): Column[] {
  const found = names.map(
    (name) =>
      firstNamed(columns, [name]) ??
      ask(
        key,
        `There is no column ${quote(name)}.${suggest(name, namesOf(columns))} The columns are ${listed(columns)}.`,
      ),
  );
  return [...new Set(found)];
}

const areIds = ({ cells, distinct }: Column): boolean =>
  distinct === cells.length &&
  new Set(cells.map(cleanId)).size === cells.length &&
  !cells.some((cell) => isBadId(cleanId(cell)));

const countsRows = ({ cells }: Column): boolean =>
  [0, 1].some((first) => cells.every((cell, row) => cleanId(cell) === String(first + row)));

/** pandas writes its index without a name. */
const isIndex = (column: Column): boolean =>
  /^(unnamed0|indexlevel0)$/.test(columnKey(column.name)) ||
  (column.name === 'column 1' && countsRows(column));

export const isFlag = ({ cells, distinct }: Column): boolean =>
  distinct <= 6 && cells.every((cell) => flagOf(cell) !== undefined);

export function checkShape({ columns, header }: LabelledFile): void {
  if (columns.length < 2) {
    const fix = 'Give a table with the inputs beside the labels.';
    ask('text', `This file has one column. ${fix} ${OTHER_TYPES}`);
  }
  if (header === undefined)
    ask('header', 'The first row could be an example, or the names of the columns. Say which.');
}

export function chooseLabel(
  file: LabelledFile,
  given: ProposalChoices,
  warnings: Problem[],
): Column[] {
  if (given.label?.length) return chosen(file, 'label', given.label);
  const taken = [given.id ?? [], given.text ?? []].flat();
  const free = file.columns.filter(({ name }) => !isNamed(name, taken));
  const groups = LABEL_NAMES.map((names) =>
    file.columns.filter(({ name }) => isNamed(name, names)),
  );
  const best = groups.find(({ length }) => length > 0);
  // To choose `summary` as the text settles that `rating` is the label.
  const named = best?.some((one) => free.includes(one))
    ? best.filter((one) => free.includes(one))
    : best;
  const rest = free.filter((one) => !namesIds(one.name) && !isIndex(one) && !namesInput(one.name));
  const short = rest.filter(({ isProse }) => !isProse);
  const areFlags = short.length > 1 && short.every((one) => isFlag(one) && !namesTelling(one.name));
  const candidates = named ?? (short.length > 0 ? short : rest);
  if (named?.length === 1) {
    // Beside `is_spam`, a `category` may only say what a text is about.
    const rivals = short.filter((one) => one !== named[0] && !namesTelling(one.name));
    if (best === groups.at(-1) && rivals.length > 0) {
      const message = `The labels were taken from ${listed(named)} for its name, and not from ${listed(rivals)}. Check that.`;
      warnings.push({ code: 'label-assumed', message });
    }
    return named;
  }
  // A test file without labels may still have a `genre`, or a model's `prediction`.
  const isOnly =
    candidates.length === 1 && ['unknown', 'gold'].includes(kindOfName(candidates[0].name));
  if (!named && (isOnly || areFlags)) {
    const message = `The labels were taken from ${listed(candidates)}, since no other column could hold them. Check that.`;
    warnings.push({ code: 'label-assumed', message });
    return candidates;
  }
  return ask(
    'label',
    candidates.length > 1
      ? `${listed(candidates)} could each hold the labels. Choose the column that does.`
      : `No column looks like labels. Choose one of ${listed(file.columns)}. Note that published test files have none.`,
  );
}

/** Undefined if the rows are to be numbered. */
export function chooseId(
  file: LabelledFile,
  given: ProposalChoices,
  label: Column[],
): Column | undefined {
  if (given.id === null) return undefined;
  const free = file.columns.filter((one) => !label.includes(one));
  const tiers = [
    ...['id', 'index', 'idx'].map((name) => free.filter((one) => isNamed(one.name, [name]))),
    free.filter((one) => namesIds(one.name) && !namesTelling(one.name) && areIds(one)),
    free.filter(isIndex),
  ];
  const found =
    given.id === undefined
      ? tiers.find(({ length }) => length > 0)
      : chosen(file, 'id', [given.id]);
  if (!found) return undefined;
  const fix = 'Choose the column of ids, or none to have the rows numbered.';
  if (found.length > 1) ask('id', `${listed(found)} could each hold the ids. ${fix}`);
  const [id] = found;
  if (label.includes(id)) ask('id', `${quote(id.name)} holds the labels. ${fix}`);
  if (areIds(id)) return id;
  const seen = new Set<string>();
  const row = id.cells
    .map(cleanId)
    .findIndex((one) => isBadId(one) || seen.size === seen.add(one).size);
  const cause = `${quote(id.name)} is empty in row ${row + 1}, or repeats an earlier row.`;
  return ask('id', `${cause} ${fix}`, file.lines?.[row]);
}

/** The only columns that are published. `needed` are those without which the type makes no sense. */
export function chooseText(
  file: LabelledFile,
  given: ProposalChoices,
  { label, id, needed }: { label: Column[]; id?: Column; needed: Column[] },
  tells: (column: Column) => boolean,
): Column[] {
  if (given.text) {
    const text = chosen(file, 'text', given.text).filter((one) => one !== id);
    const shown = text.find((one) => label.includes(one));
    if (shown) ask('text', `${quote(shown.name)} holds the labels, so participants cannot get it.`);
    return text.length > 0 ? text : ask('text', 'Choose one or more columns for participants.');
  }
  const others = file.columns.filter((one) => one !== id && !label.includes(one));
  const free = others.filter((one) => !tells(one) && one.cells.some((cell) => cell.trim() !== ''));
  // A `source` of few values says where a text is from, and a numeric `tokens` how long it is.
  const isInput = ({ name, isProse, isNumeric }: Column): boolean =>
    namesInput(name) && !isNumeric && (isProse || !/^(source|src)/i.test(name));
  // Beside a `text`, a `comment` may be an annotator's.
  const inputs = free.filter(isInput);
  const isRemark = ({ name }: Column): boolean => inputs.length > 1 && isNamed(name, ['comment']);
  const named = free.filter((one) => (isInput(one) && !isRemark(one)) || needed.includes(one));
  const prose = free.filter(({ isProse }) => isProse);
  if (named.some(isInput)) return named;
  if (others.length === 0)
    ask('text', `This file has labels, but no inputs. Give a table with both. ${OTHER_TYPES}`);
  if (prose.length === 1) return free.filter((one) => named.includes(one) || prose.includes(one));
  return ask(
    'text',
    prose.length > 1
      ? `${listed(prose)} each hold text, and one may give the label away. Choose those that participants get.`
      : `No column looks like the inputs. Choose those of ${listed(others)} that participants get. ${OTHER_TYPES}`,
  );
}
