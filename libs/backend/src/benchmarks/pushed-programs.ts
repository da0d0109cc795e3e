import { isDeepStrictEqual } from 'node:util';
import { parseDefinition, usesPrograms, type TaskDefinition } from '@holdout/benchmark';
import { quoteSome, type Problem } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import { User, type Import } from '../entities/index.js';
import { lastPush } from './entries.js';

type Pushed = Pick<Import, 'definition' | 'files'>;

interface ProgramTask {
  phase: string;
  name: string;
  /** The program's files, and how it is started. */
  program: unknown;
  /** All that the definition says of the task, and all that the program is given. */
  whole: unknown;
}

function programTasks({ definition, files }: Pushed): ProgramTask[] {
  const blobAt = (path?: string): string | undefined =>
    files.find(({ name }) => name === path)?.blob;
  const describe = (task: TaskDefinition): Pick<ProgramTask, 'program' | 'whole'> => {
    const { path, sample, ...start } = task.gold.program ?? {};
    return {
      program: [blobAt(path), start, task.program],
      whole: [task, [path, sample, ...task.gold.paths].map(blobAt)],
    };
  };
  return parseDefinition(definition).phases.flatMap(({ name: phase, tasks }) =>
    tasks
      .filter((task) => usesPrograms([task]))
      .map((task) => ({ phase, name: task.name, ...describe(task) })),
  );
}

/** The tasks that `before` had too, with another program, command or environment. */
export function changedPrograms(
  before: Pushed,
  pushed: Pushed,
): Pick<ProgramTask, 'phase' | 'name'>[] {
  const old = programTasks(before);
  return programTasks(pushed).filter(({ phase, name, program }) =>
    old.some(
      (one) => one.phase === phase && one.name === name && !isDeepStrictEqual(one.program, program),
    ),
  );
}

/**
 * Why this user may not make this push, if so. Without the permission, each task with a program must
 * be just as in the last push. That includes its gold, since a program may import or unpickle it.
 */
export async function programRefusal(
  manager: EntityManager,
  push: Pushed & Pick<Import, 'slug' | 'userId'>,
): Promise<Problem | undefined> {
  const tasks = programTasks(push);
  if (tasks.length === 0) return undefined;
  const user = await manager.findOneByOrFail(User, { id: push.userId });
  if (user.status === 'active' && (user.isAdmin || user.mayPushPrograms)) return undefined;

  const last = await lastPush(manager, push.slug);
  const accepted = last ? programTasks(last) : [];
  const changed = tasks.filter(
    ({ whole }) => !accepted.some((one) => isDeepStrictEqual(one.whole, whole)),
  );
  if (changed.length === 0) return undefined;
  const names = quoteSome([...new Set(changed.map(({ name }) => name))]);
  const message =
    `This push adds or changes ${names}, which a program scores, and you may not push programs. ` +
    'Ask an admin to allow it (in a terminal: `holdout user allow-programs`). Until then you can ' +
    'change all but such a task, its gold and its program.';
  return { code: 'programs-not-allowed', message };
}
