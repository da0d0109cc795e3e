import { quote, quoteSome } from '@holdout/formats';
import { FEEDBACKS, isSplit, policyOf, seals } from '@holdout/rules';
import {
  groupBy,
  type KeyPath,
  PER_TASK,
  type PhaseDefinition,
  type Report,
  suggest,
  usesPrograms,
  type WrittenDefinition,
  type WrittenPhase,
} from '../model/index.js';
import { typeOf } from '../task-types/registry.js';
import { resolveTasks } from './resolve-tasks.js';
import { asTracks, checkSameTasks, checkTracks, type Direction, MAIN } from './tracks.js';

const DEFAULT_CEILING = 99;

interface PhaseProblem {
  phase: string;
  path: KeyPath;
  code: string;
  message: string;
}

/** Merges each phase with the top level. A problem that several phases inherit is reported once. */
export function resolvePhases(top: WrittenDefinition, report: Report): PhaseDefinition[] {
  const written: WrittenPhase[] = top.phases ?? [{ name: MAIN }];
  const problems: PhaseProblem[] = [];
  const phases = written.map((own, at) => {
    const { merged, locate } = overlay(top, own, ['phases', at]);
    const before = problems.length;
    const note: Report = (path, code, message) =>
      problems.push({ phase: own.name, path: locate(path), code, message });

    const resolved = resolveTasks(merged, (path, code, message) => {
      // A phase's entry that has no type was meant to override a task.
      const entry = path[2] === 'type' ? merged.tasks?.[Number(path[1])] : undefined;
      const names = top.tasks?.map(({ name }) => name) ?? [];
      if (!entry || entry.type !== undefined || names.includes(entry.name))
        return note(path, code, message);
      const cause = `There is no task ${quote(entry.name)} to override.${suggest(entry.name, names)}`;
      note(['tasks', path[1], 'name'], 'unknown-task', `${cause} A new task needs a type.`);
    });
    const tasks = top.tracks === PER_TASK ? asTracks(merged, resolved, note) : resolved;
    const directions =
      problems.length > before ? new Set<Direction>() : checkTracks(top, tasks, note);
    const { name, seeds = 1, quota = {}, leaveOut, inputsPublished } = merged;
    const ceiling = resolveCeiling(merged.ceiling, directions, !usesPrograms(tasks), note);
    const policy = resolvePolicy(merged, note);
    for (const task of tasks) typeOf(task).checkPolicy?.(task, policy, note);
    const leakage = { ...(leaveOut && { leaveOut }), ...(inputsPublished && { inputsPublished }) };
    return { name, ...policy, seeds, quota, ceiling, ...leakage, tasks };
  });

  for (const same of groupBy(problems, ({ path, message }) => JSON.stringify([path, message]))) {
    const [{ path, code, message }] = same;
    const isPlaced = same.length >= written.length || path[0] === 'phases';
    const names = quoteSome(same.map(({ phase }) => phase));
    report(path, code, isPlaced ? message : `${message} This concerns the phase ${names}.`);
  }
  if (top.tracks === PER_TASK && problems.length === 0) checkSameTasks(phases, report);
  const inheriting = phases.filter((_, at) => written[at].leaveOut === undefined);
  if (top.leaveOut !== undefined && differInGold(inheriting)) {
    const message =
      'These phases have different gold files, in which the same id is another example. ' +
      'Move this key into the phase that was audited.';
    report(['leaveOut'], 'bad-value', message);
  }
  return phases;
}

const differInGold = (phases: PhaseDefinition[]): boolean =>
  groupBy(
    phases.flatMap(({ tasks }) => tasks),
    ({ name }) => name,
  ).some((same) => new Set(same.map(({ gold }) => JSON.stringify(gold.paths))).size > 1);

/** Merges a phase's keys over the top level's. `locate` finds where a merged key is written. */
function overlay(
  top: WrittenDefinition,
  own: WrittenPhase,
  place: KeyPath,
): { merged: WrittenPhase; locate: (path: KeyPath) => KeyPath } {
  const [inherited, overrides] = [top.tasks ?? [], own.tasks ?? []];
  const tasks = [...inherited];
  /** For each of `tasks`, its place among the phase's entries. */
  const origins = new Map<number, number>();
  overrides.forEach((entry, from) => {
    const base = inherited.findIndex(({ name }, at) => name === entry.name && !origins.has(at));
    const at = base < 0 ? tasks.length : base;
    tasks[at] = { ...tasks[at], ...entry };
    origins.set(at, from);
  });

  const merged = { ...top, ...own, tasks };
  if (top.phases && merged.feedback && !seals({ feedback: merged.feedback }))
    merged.reveal = own.reveal;

  const locate = (path: KeyPath): KeyPath => {
    const [key, at, ...rest] = path;
    if (key !== 'tasks' || typeof at !== 'number') return key in own ? [...place, ...path] : path;
    const from = origins.get(at);
    const isOwn = from !== undefined && (at >= inherited.length || rest[0] in overrides[from]);
    return isOwn ? [...place, key, from, ...rest] : path;
  };
  return { merged, locate };
}

function resolvePolicy(
  written: WrittenPhase,
  report: Report,
): Pick<PhaseDefinition, 'feedback' | 'opens' | 'closes' | 'final' | 'reveal'> {
  const { feedback = FEEDBACKS[0], opens = null, closes = null } = written;
  const { at = null, every, entries = 'final' } = written.reveal ?? {};
  if (!written.feedback) {
    const message =
      'This key is required, at the top or in every phase: give full, rounded, sealed or blind.';
    report(['feedback'], 'missing-key', message);
  }
  if (written.feedback && !seals({ feedback }) && written.reveal) {
    const message = `\`feedback: ${feedback}\` hides nothing to reveal. Remove this key, or use sealed or blind.`;
    report(['reveal'], 'bad-value', message);
  } else if (written.feedback && every && !isSplit({ feedback })) {
    const message = `A schedule needs a private part to reveal, and \`feedback: ${feedback}\` has none. Remove this key, or use sealed.`;
    report(['reveal', 'every'], 'bad-value', message);
  } else if (every && at) {
    const message =
      'Give `at` for one reveal or `every` for a schedule, not both. To end a schedule, set `closes`.';
    report(['reveal', 'at'], 'bad-value', message);
  }
  const checkAfterOpening = (instant: string | null, path: KeyPath): void => {
    if (!opens || !instant || instant > opens) return;
    report(path, 'bad-value', `This must be later than \`opens\`, which is ${opens}.`);
  };
  checkAfterOpening(closes, ['closes']);
  checkAfterOpening(at, ['reveal', 'at']);
  const final = written.final ?? policyOf({ feedback }).final;
  return { feedback, opens, closes, final, reveal: { at, ...(every && { every }), entries } };
}

/** A program's scores need not be points, so nothing is assumed of their ceiling. */
function resolveCeiling(
  written: number | undefined,
  directions: Set<Direction>,
  isInPoints: boolean,
  report: Report,
): number | null {
  if (written === undefined) return directions.has('lower') || !isInPoints ? null : DEFAULT_CEILING;
  if (directions.size > 1) {
    const message = 'One ceiling cannot fit tracks of opposite direction. Remove it.';
    report(['ceiling'], 'bad-value', message);
  } else if (isInPoints && directions.has('higher') && written > 100) {
    report(['ceiling'], 'bad-value', 'No score can reach this. Give it in points, 100 at most.');
  }
  return written;
}
