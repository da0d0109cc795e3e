/** Checks a task's `predictions`, and that tasks which list one file can be told apart in it. */
import { quote } from '@holdout/formats';
import {
  columnIdentity,
  columnsOf,
  haveOwnColumns,
  keyColumnsOf,
  listsFile,
  type NamedFormat,
  namesIn,
  type Report,
  type TaskDefinition,
  type TaskType,
  type WrittenTask,
} from '../model/index.js';
import { typeOf } from '../task-types/registry.js';

/** The sample submission fills every column before a named position. */
const MOST_COLUMNS = 100;

export function resolveFormat(
  { type: typeName, predictions: format, columns, files = [] }: WrittenTask,
  { namedColumns }: TaskType,
  report: Report,
): { predictions?: NamedFormat } {
  const hasDocuments = namedColumns?.forms.some((form) => form.includes('document'));
  if (columns?.document !== undefined && !hasDocuments) {
    const message = `A ${typeName} task does not take this key. Remove it.`;
    report(['columns', 'document'], 'unknown-key', message);
  }
  if (!format) return {};
  if (!namedColumns) {
    const message = `A ${typeName} task does not take this key: its predictions have no columns to name. Remove it.`;
    report(['predictions'], 'unknown-key', message);
    return {};
  }

  const named = columnsOf(format);
  const roles = named.map(([role]) => role).join(', ');
  const forms = namedColumns.forms.map((form) => form.join(', '));
  if (!forms.includes(roles)) {
    const choices = forms.map((form) => `{ ${form} }`).join(' or ');
    const message = `A ${typeName} task names these columns: ${choices}.`;
    report(['predictions'], 'bad-value', message);
    return {};
  }
  named.forEach(([role, column], at) => {
    const refuse = (message: string): void => report(['predictions', role], 'bad-value', message);
    const [first] =
      named.find(([, other]) => columnIdentity(other) === columnIdentity(column)) ?? [];
    if (first !== named[at][0])
      refuse(`This is the column of \`${first}\` too. Give each its own.`);
    else if (typeof column === 'number' && column >= MOST_COLUMNS)
      refuse(`A position is from 0 to ${MOST_COLUMNS - 1}. Give the column's name.`);
    else if (typeof column === 'string' && format.header === false)
      refuse('With `header: false` a column has no name. Give its position from 0.');
  });
  if (format.header === false && format.label === undefined) {
    const message = 'This key is required with `header: false`: give its position from 0.';
    report(['predictions', 'label'], 'missing-key', message);
  }
  files.forEach((entry, at) => {
    if (!/^\/|\\|(^|\/)\.\.(\/|$)|\/$/.test(entry)) return;
    const message = 'Give a path within the submission, such as pred.csv or results/pred.csv.';
    report(['files', at], 'bad-value', message);
  });

  // With positions alone, a row's id shows whether the first line is a header.
  const mayLackHeader =
    namesIn(format).length === 0 && format.label !== undefined && keyColumnsOf(format).length > 0;
  return { predictions: mayLackHeader ? format : { ...format, header: format.header ?? true } };
}

/** Tasks without `predictions` may list one name: the folders in a submission then tell them apart. */
export function checkSharedFiles(
  entries: WrittenTask[],
  tasks: TaskDefinition[],
  report: Report,
): void {
  const readers = tasks.filter((task) => !typeOf(task).naming?.takesFolder);
  readers.forEach((task, at) => {
    for (const other of readers.slice(0, at)) {
      if (!task.predictions && !other.predictions) continue;
      const file = task.files.find((entry) => listsFile(other, entry));
      const fault = file !== undefined && faultOfSharing(task, other);
      if (!fault) continue;
      const message = `${other.name} lists ${quote(file)} too, so both tasks read that one file. ${fault}`;
      const place = entries.findIndex(({ name }) => name === task.name);
      return report(['tasks', place, 'files'], 'bad-value', message);
    }
  });
}

function faultOfSharing(task: TaskDefinition, other: TaskDefinition): string | undefined {
  if (!haveOwnColumns([task, other])) {
    return (
      'Give each a column of its own in `predictions.label`, both by name or both by position. ' +
      'If each has its own file, list different names or folders, or remove `files`.'
    );
  }
  const layoutOf = ({ predictions = {} }: TaskDefinition): string =>
    JSON.stringify([
      predictions.header,
      keyColumnsOf(predictions).map(([role, column]) => [role, columnIdentity(column)]),
    ]);
  if (layoutOf(task) === layoutOf(other)) return undefined;
  return 'Give them the same `predictions`, apart from `label`.';
}
