import { InputError, type Problem, quote } from '@holdout/formats';
import type { Manifest } from '../model/index.js';
import { checkSameRows, namedFiles } from '../test-set/named-sample.js';
import { namingOf } from './discovery/discovery.js';
import { filePattern } from './discovery/task-names.js';

/** Refuses a test set whose named files no submission could get right, as with `*.csv` beside `b.csv`. */
export function checkNamedFiles({ tasks }: Manifest): void {
  const patterns = tasks
    .filter((task) => !namingOf(task).takesFolder)
    .map((task) => ({ task, own: task.files.map(filePattern) }));
  const problems = namedFiles(tasks).flatMap((file): Problem[] => {
    const rival = patterns.find(
      ({ task, own }) => !file.tasks.includes(task) && own.some((one) => one.test(file.path)),
    );
    if (!rival) return checkSameRows(file);
    const message =
      `${quote(file.path)} is the file of ${file.tasks[0].name}, but the \`files\` of ${rival.task.name} ` +
      'match it too. List the same names for tasks that share a file, and different ones otherwise.';
    return [{ code: 'ambiguous-task', message }];
  });
  if (problems.length > 0) throw new InputError(problems);
}
