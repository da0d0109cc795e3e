import { columnKey, quote } from '@holdout/formats';
import { suggest } from '../nearest.js';
import type { PresetTask } from '../presets/preset.js';
import { PRESETS } from '../presets/registry.js';
import type { TaskDefinition } from './definition.js';
import { resolveTask } from './resolve-task.js';
import type { WrittenPhase, WrittenTask } from './schema.js';
import type { KeyPath, Report } from './yaml-source.js';

/** The preset's tasks in its order, then the others in theirs. */
export function resolveTasks(written: WrittenPhase, report: Report): TaskDefinition[] {
  const { preset: presetName, tasks: entries = [] } = written;
  const preset = presetName === undefined ? [] : findPreset(presetName, report);
  if (!preset) return [];

  // Paths match a task in any case and punctuation, so names must differ by more than that.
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
  return [...supplied, ...added];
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

/** A task that is not the top-level preset's. A preset of one task may fill it in. */
function resolveOwnTask(entry: WrittenTask, report: Report): TaskDefinition | undefined {
  if (entry.preset === undefined) return resolveTask(entry, undefined, report);
  const preset = findPreset(entry.preset, report);
  if (preset?.length === 1) return resolveTask(entry, preset[0], report);
  if (preset) {
    report(['preset'], 'bad-value', 'This preset has several tasks. Name it at the top level.');
  }
  return undefined;
}
