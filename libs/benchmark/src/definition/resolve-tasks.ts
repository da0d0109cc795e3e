import { columnKey, quote } from '@holdout/formats';
import {
  type KeyPath,
  type Report,
  suggest,
  type TaskDefinition,
  type WrittenPhase,
  type WrittenTask,
} from '../model/index.js';
import type { PresetTask } from './presets/preset.js';
import { PRESETS } from './presets/registry.js';
import { checkSharedFiles } from './resolve-format.js';
import { resolveTask } from './resolve-task.js';

/** Returns the preset's tasks in the preset's order, then the others as they are written. */
export function resolveTasks(written: WrittenPhase, report: Report): TaskDefinition[] {
  const { preset: presetName, tasks: entries = [] } = written;
  const preset = presetName === undefined ? [] : findPreset(presetName, report);
  if (!preset) return [];

  // File discovery ignores case and punctuation, so task names must differ by more than that.
  const taken = new Map(
    preset.flatMap(({ name, aliases }) => [name, ...aliases].map((one) => [columnKey(one), name])),
  );
  const overrides = new Map<PresetTask, number>();
  const added: TaskDefinition[] = [];
  const within =
    (parent: KeyPath): Report =>
    (path, code, message) =>
      report([...parent, ...path], code, message);

  entries.forEach((entry, at) => {
    const base = preset.find(({ name }) => name === entry.name && entry.preset === undefined);
    const rival = taken.get(columnKey(entry.name));
    const presetNames = preset.map(({ name }) => name);
    if (base && !overrides.has(base)) {
      overrides.set(base, at);
    } else if (rival !== undefined) {
      const message = `This names the task ${quote(rival)} again. Give each task one entry, under its exact name.`;
      report(['tasks', at, 'name'], 'repeated-task', message);
    } else if (preset.length > 0 && entry.type === undefined && entry.preset === undefined) {
      const advice = suggest(entry.name, presetNames) || ` It has ${presetNames.join(', ')}.`;
      const message = `The preset has no task ${quote(entry.name)}.${advice} A new task needs a type.`;
      report(['tasks', at, 'name'], 'unknown-task', message);
    } else {
      taken.set(columnKey(entry.name), entry.name);
      const task = resolveOwnTask(entry, within(['tasks', at]));
      if (task) added.push(task);
    }
  });

  const supplied = preset.flatMap((base) => {
    const at = overrides.get(base);
    if (at !== undefined) return resolveTask(entries[at], base, within(['tasks', at])) ?? [];
    if (base.optional) return [];
    if (base.gold) return resolveTask({ name: base.name }, base, within(['preset'])) ?? [];
    const message = `Its task ${base.name} needs a gold file. Add to \`tasks\`: { name: ${base.name}, gold: PATH }.`;
    report(['preset'], 'missing-key', message);
    return [];
  });
  const tasks = [...supplied, ...added];
  checkSharedFiles(entries, tasks, report);
  return tasks;
}

function findPreset(name: string, report: Report): readonly PresetTask[] | undefined {
  const preset = PRESETS.get(name)?.tasks;
  if (!preset) {
    const names = [...PRESETS.keys()];
    const advice = `${suggest(name, names)} The presets are ${names.join(', ')}.`;
    report(['preset'], 'unknown-preset', `There is no such preset.${advice}`);
  }
  return preset;
}

/** Resolves a task that the top-level preset lacks. It may name a one-task preset of its own. */
function resolveOwnTask(entry: WrittenTask, report: Report): TaskDefinition | undefined {
  if (entry.preset === undefined) return resolveTask(entry, undefined, report);
  const preset = findPreset(entry.preset, report);
  if (preset?.length === 1) return resolveTask(entry, preset[0], report);
  if (preset) {
    report(['preset'], 'bad-value', 'This preset has several tasks. Name it at the top level.');
  }
  return undefined;
}
