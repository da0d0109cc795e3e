import { columnKey, type ColumnName, type Problem, quote, quoteSome } from '@holdout/formats';
import type { ChosenColumn, ColumnChoice, RunName, TaskManifest } from '../model/index.js';
import { spellColumn } from '../readers/column-doubts.js';

/** What the submitter's choice says of one of a track's tasks. */
export function chosenFor(
  task: TaskManifest,
  tasks: TaskManifest[],
  choice: ColumnChoice | undefined,
): ChosenColumn | undefined {
  if (choice === undefined) return undefined;
  if (typeof choice !== 'object') return { name: choice, isOptional: tasks.length > 1 };
  const own = Object.entries(choice).find(([name]) => isTask(name, task.name));
  return own && { name: own[1], isOptional: false };
}

const isTask = (given: string, name: string): boolean => given.toLowerCase() === name.toLowerCase();

/**
 * Refuses a choice that had no effect, so that nobody believes it had. `allTasks` has those of other
 * tracks too, since one choice goes with an upload to them all.
 */
export function checkChoice(
  choice: ColumnChoice | undefined,
  tasks: TaskManifest[],
  allTasks: TaskManifest[],
  files: RunName[],
): Problem[] {
  if (choice === undefined) return [];
  if (typeof choice !== 'object') return checkWasRead(choice, files, 'file', tasks.length > 1);
  return Object.entries(choice).flatMap(([name, column]) => {
    const task = allTasks.find((one) => isTask(name, one.name));
    const own = files.filter((file) => file.task === task?.name);
    if (task) return own.length > 0 ? checkWasRead(column, own, `file of ${task.name}`) : [];
    const names = quoteSome(
      allTasks.map((one) => one.name),
      12,
    );
    const message = `A column was chosen for ${quote(name)}, but the tasks are ${names}. Correct the name.`;
    return [{ code: 'missing-column', message }];
  });
}

function checkWasRead(
  chosen: ColumnName,
  files: RunName[],
  noun: string,
  inSuite = false,
): Problem[] {
  // A column that was chosen by its number is reported by its name, if it has one.
  // For a whole suite, a number is meant for the files with no header.
  const isChosen = ({ column }: RunName): boolean =>
    column !== undefined &&
    (columnKey(String(column)) === columnKey(String(chosen)) ||
      (!inSuite && typeof column === 'string' && /^\d+$/.test(String(chosen))));
  if (files.some(isChosen)) return [];
  const message =
    `The choice was ${spellColumn(chosen)}, but no ${noun} can be read from such a column. ` +
    'Correct the choice (in a terminal: `--column`), or leave it out.';
  return [{ code: 'missing-column', message }];
}
