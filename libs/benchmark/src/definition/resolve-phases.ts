import { quote, quoteSome } from '@holdout/formats';
import { groupBy } from '../group-by.js';
import { suggest } from '../nearest.js';
import type { PhaseDefinition } from './definition.js';
import { resolveTasks } from './resolve-tasks.js';
import type { WrittenDefinition, WrittenPhase } from './schema.js';
import { checkTracks, type Direction, MAIN } from './tracks.js';
import type { KeyPath, Report } from './yaml-source.js';

const DEFAULT_CEILING = 99;

interface Fault {
  phase: string;
  path: KeyPath;
  code: string;
  message: string;
}

/** Each phase laid over the top level. A fault that phases inherit is reported once. */
export function resolvePhases(top: WrittenDefinition, report: Report): PhaseDefinition[] {
  const written: WrittenPhase[] = top.phases ?? [{ name: MAIN }];
  const faults: Fault[] = [];
  const phases = written.map((own, at) => {
    const { merged, locate } = overlay(top, own, ['phases', at]);
    const before = faults.length;
    const note: Report = (path, code, message) =>
      faults.push({ phase: own.name, path: locate(path), code, message });

    const tasks = resolveTasks(merged, (path, code, message) => {
      // A phase's entry that has no type was meant to override a task.
      const entry = path[2] === 'type' ? merged.tasks?.[Number(path[1])] : undefined;
      const names = top.tasks?.map(({ name }) => name) ?? [];
      if (!entry || entry.type !== undefined || names.includes(entry.name))
        return note(path, code, message);
      const cause = `There is no task ${quote(entry.name)} to override.${suggest(entry.name, names)}`;
      note(['tasks', path[1], 'name'], 'unknown-task', `${cause} A new task needs a type.`);
    });
    const directions =
      faults.length > before ? new Set<Direction>() : checkTracks(top, tasks, note);
    const { name, seeds = 1, quota = {}, leaveOut, inputsPublished } = merged;
    const ceiling = resolveCeiling(merged.ceiling, directions, note);
    const leakage = { ...(leaveOut && { leaveOut }), ...(inputsPublished && { inputsPublished }) };
    return { name, ...resolvePolicy(merged, note), seeds, quota, ceiling, ...leakage, tasks };
  });

  for (const same of groupBy(faults, ({ path, message }) => JSON.stringify([path, message]))) {
    const [{ path, code, message }] = same;
    const isPlaced = same.length >= written.length || path[0] === 'phases';
    const names = quoteSome(same.map(({ phase }) => phase));
    report(path, code, isPlaced ? message : `${message} This concerns the phase ${names}.`);
  }
  const heirs = phases.filter((_, at) => written[at].leaveOut === undefined);
  if (top.leaveOut !== undefined && differInGold(heirs)) {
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

/** The keys that hold for a phase, and where in the file each of them is written. */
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
  if (top.phases && merged.feedback === 'full') merged.reveal = own.reveal;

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
  const { feedback = 'full', opens = null, closes = null } = written;
  const { at = null, entries = 'final' } = written.reveal ?? {};
  if (!written.feedback) {
    const message =
      'This key is required, at the top or in every phase: give full, sealed or blind.';
    report(['feedback'], 'missing-key', message);
  }
  if (written.feedback === 'full' && written.reveal) {
    const message =
      '`feedback: full` hides nothing to reveal. Remove this key, or use sealed or blind.';
    report(['reveal'], 'bad-value', message);
  }
  const checkAfterOpening = (instant: string | null, path: KeyPath): void => {
    if (!opens || !instant || instant > opens) return;
    report(path, 'bad-value', `This must be later than \`opens\`, which is ${opens}.`);
  };
  checkAfterOpening(closes, ['closes']);
  checkAfterOpening(at, ['reveal', 'at']);
  const final = written.final ?? (feedback === 'blind' ? 'last' : 'best');
  return { feedback, opens, closes, final, reveal: { at, entries } };
}

function resolveCeiling(
  written: number | undefined,
  directions: Set<Direction>,
  report: Report,
): number | null {
  if (written === undefined) return directions.has('lower') ? null : DEFAULT_CEILING;
  if (directions.size > 1) {
    report(
      ['ceiling'],
      'bad-value',
      'One ceiling cannot fit tracks of opposite direction. Remove it.',
    );
  } else if (directions.has('higher') && written > 100) {
    report(['ceiling'], 'bad-value', 'No score can reach this. Give it in points, 100 at most.');
  }
  return written;
}
