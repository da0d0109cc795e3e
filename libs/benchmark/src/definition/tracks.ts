import { quote } from '@holdout/formats';
import { createMetric } from '@holdout/metrics';
import { suggest } from '../nearest.js';
import type { PhaseDefinition, TaskDefinition, TrackDefinition } from './definition.js';
import type { WrittenDefinition } from './schema.js';
import type { KeyPath, Report } from './yaml-source.js';

/** The name of the only phase, or the only track, of a definition that lists none. */
export const MAIN = 'main';

export type Direction = 'higher' | 'lower';

export function resolveTracks(
  { tracks }: WrittenDefinition,
  phases: PhaseDefinition[],
): TrackDefinition[] {
  const all = phases.flatMap(({ tasks }) => tasks.map(({ name }) => name));
  return (tracks ?? [{ name: MAIN, tasks: all }]).map(({ name, tasks }) => ({
    name,
    tasks: [...new Set(tasks)],
  }));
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
      return checkSuite(
        tasks.filter(({ name }) => listed.includes(name)),
        path,
        report,
      );
    }),
  );
}

/** A lone task makes the suite's score whatever its weight. */
function checkSuite(tasks: TaskDefinition[], path: KeyPath, report: Report): Direction[] {
  const directions = new Set(
    tasks
      .filter(({ weight, optional }) => weight > 0 || (tasks.length === 1 && !optional))
      .flatMap(({ metrics }) => metrics.filter(({ averaged }) => averaged))
      .map(({ id, options }) => createMetric(id, options).direction),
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
  }
  return directions.size === 1 ? [...directions] : [];
}
