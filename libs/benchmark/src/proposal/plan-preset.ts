import { posix } from 'node:path';
import { InputError, quote, type Source } from '@holdout/formats';
import { locateGold } from '../definition/presets/locate-gold.js';
import { PRESETS } from '../definition/presets/registry.js';
import { slugOf } from '../model/index.js';
import { ask } from './choose-columns.js';
import type { Plan, ProposedFile } from './plan.js';

const PLACE = 'the upload';

const pathsOf = (sources: Source[]): string[] => sources.map(({ name }) => name);

/** The presets that find all their gold among these files. */
export const fittingPresets = (sources: Source[]): string[] =>
  [...PRESETS]
    .filter(([, { tasks }]) => locateGold(tasks, pathsOf(sources), PLACE).problems.length === 0)
    .map(([id]) => id);

/** A known data set's inputs are public already, so only its gold is taken. */
export async function planPreset(preset: string, sources: Source[]): Promise<Plan> {
  const tasks =
    PRESETS.get(preset)?.tasks ??
    ask(
      'preset',
      `There is no preset ${quote(preset)}. Use one of ${[...PRESETS.keys()].join(', ')}.`,
    );
  const { found, problems } =
    tasks.length === 1 && sources.length === 1
      ? { found: [{ name: tasks[0].name, gold: sources[0].name }], problems: [] }
      : locateGold(
          tasks,
          pathsOf(sources),
          PLACE,
          "Give the data set's own folder, with one such file.",
        );
  if (problems.length > 0) throw new InputError(problems);

  const files: ProposedFile[] = [];
  for (const { name, gold } of found) {
    const path = `gold/${slugOf(name, 'task')}/${posix.basename(gold).replace(/\.gz$/i, '')}`;
    const [source] = sources.filter((one) => one.name === gold);
    files.push({ path, role: 'gold', bytes: await source.read() });
  }
  const uploaded = new Map(files.map(({ path }, at) => [path, found[at].gold]));
  return {
    draft: { preset, tasks: found.map(({ name }, at) => ({ name, gold: files[at].path })) },
    files,
    locate: (problem) => ({ ...problem, file: uploaded.get(problem.file ?? '') ?? problem.file }),
  };
}
