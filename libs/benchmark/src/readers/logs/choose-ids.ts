/** Tells which of a task's examples each entry of a log is. */
import { columnKey, type Problem, quote } from '@holdout/formats';
import type { TaskManifest } from '../../model/index.js';
import { idLookup } from '../ids.js';
import { refuse } from '../refuse.js';
import { type Log, OWN_ID } from './entries.js';

export const OWN_TASK_ADVICE =
  'Run the task that `holdout benchmark download --for` writes, whose log has the ids.';

export interface ChosenIds {
  /** One for each entry, file after file. They may be wrong or incomplete. */
  ids: string[];
  warnings: Problem[];
}

/**
 * Ids that the examples carry come first. A position is the last resort, and is warned of: nothing
 * public shows whether the tool had the examples in the organiser's order.
 */
export function chooseIds(logs: Log[], task: TaskManifest): ChosenIds {
  const [{ file, positions }] = logs;
  const entries = logs.flatMap((log) => log.entries);
  const placeOf = idLookup(task);
  const known = (ids: string[]): number => new Set(ids.map(placeOf).filter((at) => at >= 0)).size;
  const fits = (ids: string[]): boolean => known(ids) === ids.length;
  const fields = [...entries[0].ids.keys()].map((name) => ({
    name,
    ids: entries.map(({ ids }) => ids.get(name) ?? ''),
  }));

  const own = fields.find(({ name }) => name === OWN_ID);
  if (own) return { ids: own.ids, warnings: [] };
  const keys = entries.map(({ key }) => key);
  if (!positions && fits(keys)) return { ids: keys, warnings: [] };

  const [first, ...others] = fields.filter(({ ids }) => fits(ids));
  if (first) {
    const other = others.find(({ ids }) =>
      ids.some((id, at) => placeOf(id) !== placeOf(first.ids[at])),
    );
    if (!other) return { ids: first.ids, warnings: [] };
    const message = `The examples' ${quote(first.name)} and ${quote(other.name)} both hold ids of ${task.name}, and they differ. ${OWN_TASK_ADVICE}`;
    refuse({ file }, 'ambiguous-ids', message);
  }

  const byPosition = logs.flatMap((log) => idsOfPositions(log, task));
  // A field of which most are the task's ids holds the ids, and some of them are at fault.
  const damaged = task.ids && fields.find(({ ids }) => known(ids) > ids.length / 2);
  if (damaged && !fits(byPosition)) return { ids: damaged.ids, warnings: [] };
  if (!positions) return { ids: keys, warnings: [] };
  if (positions.areShuffled) {
    const message = `The samples were shuffled and then numbered, so their numbers are not the ids of ${task.name}. ${OWN_TASK_ADVICE}`;
    refuse({ file }, 'ambiguous-ids', message);
  }
  const message =
    `The examples were matched with those of ${task.name} by their numbers in this log, which the ` +
    "tool gives by position. The score holds only if it ran on the organiser's examples, in the " +
    `same order. If in doubt: ${OWN_TASK_ADVICE.replace('Run', 'run')}`;
  return { ids: byPosition, warnings: [{ code: 'joined-by-position', file, message }] };
}

function idsOfPositions({ entries, positions, taskName }: Log, { ids }: TaskManifest): string[] {
  if (!ids) return entries.map(({ key }) => (positions?.from ? String(Number(key) - 1) : key));
  const prefix = subjectPrefix(taskName, ids);
  return entries.map(({ key }) => prefix + key);
}

/** Where ids are such as `law/0`, the `law/` of the harness's task `mmlu_law`. The longest subject wins. */
function subjectPrefix(taskName: string | undefined, ids: string[]): string {
  if (taskName === undefined) return '';
  const words = taskName.split(/[_-]/);
  const prefixes = new Set(ids.flatMap((id) => /^.+[/_:-](?=\d+$)/.exec(id) ?? []));
  for (let from = 0; from < words.length; from++) {
    const subject = columnKey(words.slice(from).join(''));
    const found = [...prefixes].filter((prefix) => columnKey(prefix) === subject);
    if (found.length === 1) return found[0];
  }
  return '';
}
