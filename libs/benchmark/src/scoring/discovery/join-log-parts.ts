import { groupBy, type SubmittedFile } from '../../model/index.js';
import { partOfLog } from '../../readers/logs/file-names.js';
import { TASK_TYPES } from '../../task-types/registry.js';
import type { TaskMatch } from './match-tasks.js';

/**
 * Finds runs that were logged in several files, such as one for each subject, and gives the further
 * files of each one's first. In one folder, files of different subjects are one run whenever they
 * were written. If a subject comes twice, the time in the names tells the runs apart.
 */
export function joinLogParts(matches: TaskMatch[]): Map<SubmittedFile, SubmittedFile[]> {
  const parts = matches.flatMap(({ file, tasks: [{ name, type = '' }] }) => {
    const part = TASK_TYPES.get(type)?.fromLog && partOfLog(file.base);
    const place = JSON.stringify([name, file.copy, file.folders]);
    return part ? [{ file, place, ...part }] : [];
  });
  const runs = groupBy(parts, ({ place }) => place).flatMap((own) => {
    const isOneRun = new Set(own.map(({ part }) => part)).size === own.length;
    return isOneRun ? [own] : groupBy(own, ({ run }) => run);
  });
  return new Map(runs.map(([first, ...rest]) => [first.file, rest.map(({ file }) => file)]));
}
