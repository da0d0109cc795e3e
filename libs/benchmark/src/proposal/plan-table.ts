/** Plans a benchmark of one task from a file with an example a row. */
import { counted, type Problem, quote, quoteSome } from '@holdout/formats';
import { traitsOf } from '@holdout/metrics';
import { isNamed } from '../readers/columns.js';
import { cleanId, compareIds } from '../readers/ids.js';
import { AREAS, positiveLabel } from '../task-types/classification/probabilities/rules.js';
import { typeOf } from '../task-types/registry.js';
import { ask, checkShape, chooseId, chooseLabel, chooseText, namesOf } from './choose-columns.js';
import { proposeType } from './choose-type.js';
import { namesInput, namesTelling, PASSAGE_NAMES } from './column-names.js';
import { type Column, type LabelledFile, uniqueNames } from './labelled-file.js';
import { columnTells, idsFor, idsTell, orderTells, secretOrder, spellsClass } from './leaks.js';
import { chooseMetrics, type Findings, type Plan } from './plan.js';
import { classFrequencies, type Labels, READERS, type TableType, valueOf } from './read-labels.js';
import type { ProposalChoices, ProposalReport } from './schemas.js';

const EXAMPLES = 3;
const EXAMPLE_LENGTH = 120;
const NEEDS_POSITIVE = ['f1', 'precision', 'recall'];
const INPUTS = 'downloads/inputs.jsonl';

type Shown = ProposalReport['columns'][number];

/** The rows in the order in which they are published, and the id of each. */
interface Published {
  rows: number[];
  ids: (string | number)[];
}

export function planTable(
  file: LabelledFile,
  task: string,
  given: ProposalChoices,
  { report, warnings }: Findings,
): Plan {
  const { choices } = report;
  const shown = new Map(file.columns.map((column) => [column, describe(column)]));
  const mark = (columns: Column[], fields: Partial<Shown>): void =>
    columns.forEach((column) => Object.assign(shown.get(column) ?? {}, fields));
  const types = Object.keys(READERS) as TableType[];
  Object.assign(report, { rows: file.size, columns: [...shown.values()], types });
  warnings.push(...file.warnings);
  choices.header = file.header;
  checkShape(file);

  const label = chooseLabel(file, given, warnings);
  choices.label = namesOf(label);
  mark(label, { role: 'label', examples: [] });
  const id = chooseId(file, given, label);
  choices.id = id?.name ?? null;
  mark(id ? [id] : [], { role: 'id' });
  const others = file.columns.filter((one) => one !== id && !label.includes(one));

  const type = given.type ?? proposeType(label, others);
  if (type === 'dependency-parsing')
    ask('type', `${type} needs a CoNLL-U file. Choose another type.`);
  choices.type = type;
  if (label.length > 1 && type !== 'multi-label')
    ask('label', `Only multi-label has several columns of labels. Choose one for ${type}.`);
  const labels = READERS[type](label, file, given);
  report.classes = labels.classes ?? [];
  choices.classes = labels.classes?.map(({ name }) => name);
  warnings.push(...(labels.warnings ?? []));
  const metrics = chooseMetrics(type, labels.metrics, given, report);

  const secret = secretOrder(file);
  for (const column of others) mark([column], { note: howItTells(column, others, labels, secret) });
  const tells = (column: Column): boolean => Boolean(shown.get(column)?.note);
  const text = chooseText(file, given, { label, id, needed: labels.needed ?? [] }, tells);
  choices.text = namesOf(text);
  mark(text, { role: 'text' });
  const hidden = others.filter((one) => !text.includes(one));
  warnings.push(...textWarnings(text, hidden, tells, labels, secret));

  if (type === 'classification') askAboutClasses(report.classes, metrics.metrics[0], given);

  const published = publish(file, id, labels, secret, given, { report, warnings });
  const gold = `gold/${task}.jsonl`;
  const kept = [...hidden, ...(id && choices.shuffle ? [{ ...id, name: 'original_id' }] : [])];
  const fields = [...text, ...kept];
  const [, , ...names] = uniqueNames(['id', 'label', ...namesOf(fields)]);
  const cellsOf = (columns: Column[], row: number): object =>
    Object.fromEntries(columns.map((column, at) => [names[at], valueOf(column, row)]));
  const write = (rest: (row: number) => object): Buffer => jsonLines(published, rest);
  const takesProbabilities = traitsOf(metrics.metrics[0])?.takes === 'probabilities';
  const { name, predict } = takesProbabilities ? classFrequencies(labels) : labels.baseline;
  return {
    draft: {
      tasks: [],
      downloads: [INPUTS],
      ownTask: {
        name: task,
        type,
        labels: choices.classes,
        ...labels.keys,
        ...withOptions(metrics, labels.metricOptions),
        gold,
        columns: {
          id: 'id',
          label: 'label',
          text: typeOf({ type }).text?.keys.includes('text')
            ? names.slice(0, text.length)
            : undefined,
          cluster: file.cluster,
        },
      },
    },
    files: [
      {
        path: gold,
        role: 'gold',
        bytes: write((row) => ({ label: labels.values[row], ...cellsOf(fields, row) })),
      },
      { path: INPUTS, role: 'inputs', bytes: write((row) => cellsOf(text, row)) },
    ],
    baseline: {
      name,
      file: `${task}.jsonl`,
      bytes: () => write((row) => ({ prediction: predict(row, text) })),
    },
    locate: (problem) => (problem.file === gold ? inUpload(problem, file, published) : problem),
  };
}

function askAboutClasses(
  classes: ProposalReport['classes'],
  metric: string,
  given: ProposalChoices,
): void {
  const doubtful = classes.filter(({ isDoubtful }) => isDoubtful).map(({ name }) => name);
  if (doubtful.length > 0 && !given.classes?.length) {
    const fix = 'Say which the classes are. If you leave it out, its rows are not scored.';
    ask('classes', `${quoteSome(doubtful)} could be a class, or mean "no label". ${fix}`);
  }
  const names = classes.map(({ name }) => name);
  const scoresOne =
    NEEDS_POSITIVE.includes(metric) || (AREAS.includes(metric) && names.length === 2);
  if (scoresOne && (given.positive ?? positiveLabel(names)) === undefined)
    ask('positive', `${metric} scores one class. Choose which, or take macro-f1.`);
}

const withOptions = (lists: Record<string, string[]>, options?: object): object =>
  Object.fromEntries(
    Object.entries(lists).map(([key, ids]) => [
      key,
      ids.map((id) => (options ? { id, ...options } : id)),
    ]),
  );

/** The examples are sorted, so that they say nothing of any one row. */
function describe({ name, cells, distinct }: Column): Shown {
  const some = [...new Set(cells.slice(0, 100))].filter(Boolean).sort().slice(0, EXAMPLES);
  const examples = some.map((cell) =>
    Array.from(cell.slice(0, 2 * EXAMPLE_LENGTH))
      .slice(0, EXAMPLE_LENGTH)
      .join(''),
  );
  return { name, role: 'hidden', distinct, examples, note: null };
}

function howItTells(
  column: Column,
  others: Column[],
  { kinds, needed }: Labels,
  secret: number[],
): string | null {
  if (namesTelling(column.name)) return 'Its name says that it follows from the label.';
  // That the text predicts its label is the point of the task. A passage may have several rows.
  const isOnlyText = others.every((one) => namesInput(one.name) === (one === column));
  const isText = column.isProse || isOnlyText || isNamed(column.name, PASSAGE_NAMES);
  if (!kinds || isText || needed?.includes(column)) return null;
  return columnTells(column, kinds, secret) ? 'Its values predict the label.' : null;
}

function textWarnings(
  text: Column[],
  hidden: Column[],
  tells: (column: Column) => boolean,
  { kinds, classes }: Labels,
  secret: number[],
): Problem[] {
  const telling = text.filter(
    (one) => tells(one) || (classes && kinds && spellsClass(one, kinds, secret)),
  );
  const warnings = telling.map(({ name }) => ({
    code: 'column-tells-label',
    message: `Participants get ${quote(name)}, which seems to give the label away. Check it, or keep it back.`,
  }));
  const unused = hidden.filter((one) => (tells(one) ? namesInput(one.name) : one.isProse));
  if (unused.length === 0) return warnings;
  const message = `Participants do not get the text in ${quoteSome(namesOf(unused))}. Add what they need to the inputs.`;
  return [...warnings, { code: 'text-kept-back', message }];
}

/** Ids are public, and so is the order of the inputs. Neither may follow the labels. */
function publish(
  file: LabelledFile,
  id: Column | undefined,
  { kinds }: Labels,
  secret: number[],
  given: ProposalChoices,
  { report, warnings }: Findings,
): Published {
  const own = id?.cells.map(cleanId);
  const tells = kinds !== undefined && (own ? idsTell(own, kinds, secret) : orderTells(kinds));
  const cause = id
    ? `The ids in ${quote(id.name)} follow the labels`
    : 'The order of the rows follows the labels';
  report.choices.shuffle = given.shuffle ?? tells;
  if (report.choices.shuffle) {
    const message = `${tells ? `${cause}, so the` : 'The'} rows got new ids, in a secret order. Make all predictions from the inputs, and not from your own file.`;
    warnings.push({ code: 'rows-shuffled', message });
    return { rows: secret, ids: idsFor(secret) };
  }
  if (tells) {
    const message = `${cause}, and participants will see that. Have the rows shuffled.`;
    warnings.push({ code: 'order-tells-label', message });
  }
  const rows = [...Array(file.size).keys()];
  if (!own) return { rows, ids: rows };

  const areNumbers = own.every((one) => /^(0|[1-9]\d{0,14})$/.test(one));
  if (kinds || areNumbers) rows.sort((a, b) => compareIds(own[a], own[b]));
  if (rows.some((row, at) => row !== at)) {
    const message = `The inputs are in the order of their ids, and not of your file. Predictions without ids must follow the inputs.`;
    warnings.push({ code: 'rows-sorted', message });
  }
  return { rows, ids: rows.map((row) => (areNumbers ? Number(own[row]) : own[row])) };
}

/** JSON Lines keeps every text as it is, and no spreadsheet runs it as a formula. */
const jsonLines = ({ rows, ids }: Published, rest: (row: number) => object): Buffer =>
  Buffer.concat(
    rows.map((row, at) => Buffer.from(`${JSON.stringify({ id: ids[at], ...rest(row) })}\n`)),
  );

function inUpload({ line, ...problem }: Problem, file: LabelledFile, { rows }: Published): Problem {
  const moved = { ...problem, file: file.name };
  if (line === undefined) return moved;
  const row = rows[line - 1];
  if (file.lines) return { ...moved, line: file.lines[row] };
  return { ...moved, message: `Row ${counted(row + 1)}: ${problem.message}` };
}
