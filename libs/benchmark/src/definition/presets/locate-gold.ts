import { sep } from 'node:path';
import { type Problem, quoteSome } from '@holdout/formats';
import type { PresetTask } from './preset.js';

export interface LocatedTask {
  name: string;
  gold: string;
  comment?: string;
}

/** An entry for a task whose gold file was not found, with a path for the organiser to replace. */
export function unlocatedTask({ name, goldNames = [] }: PresetTask): LocatedTask {
  return { name, gold: `path/to/${goldNames[0] ?? name}`, comment: 'Fill this in.' };
}

/** Finds each task's gold among the `files` of `place`. A task with none, or with several, gets a placeholder. */
export function locateGold(
  tasks: readonly PresetTask[],
  files: string[],
  place: string,
  fix = 'Write its path as `gold`.',
  spell = (path: string): string => path,
): { found: LocatedTask[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const found = tasks.flatMap((task) => {
    const { name, goldNames = [], optional } = task;
    const matches = findGold(task, files).map(spell);
    if (matches.length === 1) return { name, gold: matches[0] };
    if (optional && matches.length === 0) return [];
    const [code, cause] =
      matches.length === 0
        ? ['not-found', `nothing in ${place} is named like ${quoteSome(goldNames)}`]
        : [
            'ambiguous-gold',
            `${matches.length} files could be it, such as ${matches[0]} and ${matches[1]}`,
          ];
    problems.push({ code, message: `The gold of ${name}: ${cause}. ${fix}` });
    return unlocatedTask(task);
  });
  return { found, problems };
}

/** The files that match the most preferred of the task's gold names, in any case and gzipped or not. */
function findGold({ goldNames = [] }: PresetTask, files: string[]): string[] {
  const plain = (path: string): string =>
    `/${path.split(sep).join('/').toLowerCase().replace(/\.gz$/, '')}`;
  for (const name of goldNames) {
    const found = files.filter((file) => plain(file).endsWith(plain(name)));
    // A file beside its own gzipped copy is one file.
    const distinct = found.filter((file) => !found.includes(file.slice(0, -'.gz'.length)));
    if (distinct.length > 0) return distinct;
  }
  return [];
}
