import { quote, quoteSome } from '@holdout/formats';
import {
  isUrlName,
  type KeyPath,
  PER_TASK,
  type PhaseDefinition,
  type Report,
  suggest,
  type TaskDefinition,
  type TrackDefinition,
  type WrittenDefinition,
  type WrittenPhase,
} from '../model/index.js';
import { metricOf } from '../task-types/registry.js';
import { MIXED_UNITS, mixesUnits } from './resolve-metrics.js';

/** The name of the only phase, or the only track, of a definition that lists none. */
export const MAIN = 'main';

export type Direction = 'higher' | 'lower';

const taskNames = (phases: PhaseDefinition[]): string[] => [
  ...new Set(phases.flatMap(({ tasks }) => tasks.map(({ name }) => name))),
];

export function resolveTracks(
  { tracks }: WrittenDefinition,
  phases: PhaseDefinition[],
): TrackDefinition[] {
  if (!tracks) return [{ name: MAIN, tasks: taskNames(phases) }];
  if (tracks === PER_TASK) return taskNames(phases).map((name) => ({ name, tasks: [name] }));
  return tracks.map(({ name, tasks }) => ({ name, tasks: [...new Set(tasks)] }));
}

/** Makes one phase's tasks fit to be a track each. A team may skip any track, so none is optional. */
export function asTracks(
  written: WrittenPhase,
  tasks: TaskDefinition[],
  report: Report,
): TaskDefinition[] {
  written.tasks?.forEach(({ name }, at) => {
    if (isUrlName(name)) return;
    const message =
      `With \`tracks: ${PER_TASK}\` this name goes into URLs: use letters from a to z, digits ` +
      'and hyphens. Or list the tracks, with names of their own.';
    report(['tasks', at, 'name'], 'bad-value', message);
  });
  return tasks.map((task) => ({ ...task, optional: false }));
}

/** Every phase has every track, so with a track for each task it must have every task. */
export function checkSameTasks(phases: PhaseDefinition[], report: Report): void {
  const all = taskNames(phases);
  phases.forEach((phase, at) => {
    const own = taskNames([phase]);
    const lacking = all.filter((name) => !own.includes(name));
    if (lacking.length === 0) return;
    const message =
      `This phase lacks ${quoteSome(lacking)}. With \`tracks: ${PER_TASK}\` every phase needs ` +
      'every task: define them at the top, and give each phase its own `gold`.';
    report(['phases', at, 'tasks'], 'missing-key', message);
  });
}

/** Checks that each track has a score with one phase's tasks, and gives the directions of those scores. */
export function checkTracks(
  { tracks }: WrittenDefinition,
  tasks: TaskDefinition[],
  report: Report,
): Set<Direction> {
  if (tasks.length === 0) {
    report(['tasks'], 'missing-key', 'A benchmark needs at least one task, or a preset.');
    return new Set();
  }
  if (!tracks) return new Set(checkSuite(tasks, ['tasks'], report));
  if (tracks === PER_TASK)
    return new Set(tasks.flatMap((task) => checkSuite([task], ['tracks'], report)));

  const names = tasks.map(({ name }) => name);
  return new Set(
    tracks.flatMap(({ tasks: listed = [] }, at) => {
      const path = ['tracks', at, 'tasks'];
      if (listed.length === 0) report(path, 'missing-key', "List the names of the track's tasks.");
      listed.forEach((name, place) => {
        if (names.includes(name)) return;
        const advice = suggest(name, names) || " A track's tasks must be in every phase.";
        report([...path, place], 'unknown-task', `There is no task ${quote(name)}.${advice}`);
      });
      if (listed.length === 0 || !listed.every((name) => names.includes(name))) return [];
      const own = tasks.filter(({ name }) => listed.includes(name));
      return checkSuite(own, path, report);
    }),
  );
}

/** Checks that some task counts, and that all agree in direction. A lone task counts at any weight. */
function checkSuite(tasks: TaskDefinition[], path: KeyPath, report: Report): Direction[] {
  const counted = tasks.filter(
    ({ weight, optional }) => weight > 0 || (tasks.length === 1 && !optional),
  );
  const directions = new Set(
    counted.flatMap((task) =>
      task.metrics.filter(({ averaged }) => averaged).map((spec) => metricOf(task, spec).direction),
    ),
  );
  if (directions.size === 0) {
    const message =
      tasks.length === 1
        ? 'The only task is optional, so nothing would rank the entries. Set `optional: false`.'
        : 'Every task has weight 0, so nothing would rank the entries.';
    report(path, 'no-weight', message);
  } else if (directions.size > 1) {
    const message =
      'Metrics of opposite direction cannot be averaged. Give some tasks weight 0, or a track of their own.';
    report(path, 'mixed-directions', message);
  } else if (mixesUnits(counted)) {
    report(
      path,
      'mixed-units',
      `${MIXED_UNITS} Give some tasks weight 0, or a track of their own.`,
    );
  }
  return directions.size === 1 ? [...directions] : [];
}
