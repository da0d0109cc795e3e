import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import {
  definitionText,
  importTestSet,
  locateGold,
  parseDefinition,
  PRESETS,
  type PresetTask,
} from '@holdout/benchmark';
import {
  counted,
  DEFAULT_LIMITS,
  fileSource,
  InputError,
  quote,
  type Problem,
  type Source,
} from '@holdout/formats';
import { isFile } from '../../local/is-file.js';
import { CliError, report } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';
import { table } from '../../terminal/table.js';
import { choicesIn, initFromFile, refuseFileFlags, type InitOptions } from './init-from-file.js';
import { listFiles } from './list-files.js';

interface Written {
  file: string;
  tasks: { name: string; gold: string; size?: number }[];
  /** What must be mended in the definition before it can be pushed. */
  problems: Problem[];
  warnings: Problem[];
}

export async function run(directory: string, options: InitOptions): Promise<void> {
  const file = join(directory, 'benchmark.yaml');
  if (existsSync(file)) {
    throw new CliError('exists', `${file} exists. Move it away, or name another folder.`);
  }
  const { preset, from } = options;
  if (from !== undefined && (preset === undefined || isFile(from)))
    return initFromFile(directory, from, options);
  refuseFileFlags(options);
  const tasks = preset === undefined ? [] : presetTasks(preset);
  const { found, problems } = findInFolder(tasks, directory, from ?? directory);
  const slug = options.slug ?? preset ?? 'my-benchmark';
  const text = definitionText({
    ...choicesIn(options),
    slug,
    title: options.title ?? slug,
    tasks: found,
  });
  const [phase] = parseDefinition(text, file).phases;
  await mkdir(directory, { recursive: true });
  await writeFile(file, text, { flag: 'wx' });

  const listed = found.map(({ name, gold }) => ({ name, gold }));
  const written: Written = { file, tasks: listed, problems, warnings: [] };
  if (preset !== undefined && problems.length === 0) {
    try {
      const open = (path: string): Source => fileSource(resolve(directory, path), path);
      const { testSet, warnings } = await importTestSet(phase, open, DEFAULT_LIMITS);
      written.tasks.forEach((task, at) => (task.size = testSet.manifest.tasks[at].size));
      written.warnings = warnings;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      written.problems = error.problems;
    }
  }
  report(options, written, render);
  // Without --from, a definition to fill in is all that was asked for.
  if (from !== undefined && written.problems.length > 0) process.exitCode = 1;
}

function presetTasks(name: string): readonly PresetTask[] {
  const tasks = PRESETS.get(name)?.tasks;
  if (tasks) return tasks;
  const names = [...PRESETS.keys()].join(', ');
  throw new CliError('unknown-preset', `There is no preset ${quote(name)}. Use one of ${names}.`);
}

function findInFolder(
  tasks: readonly PresetTask[],
  directory: string,
  from: string,
): ReturnType<typeof locateGold> {
  const files = tasks.length > 0 && existsSync(from) ? listFiles(from) : [];
  // Keep a path absolute if its relative form would go up three folders or more.
  const near = (path: string): string => {
    const climbing = relative(directory, path).split(sep).join('/');
    return climbing.startsWith('../../../') ? path : climbing;
  };
  return locateGold(tasks, files, from, undefined, near);
}

function render(written: Written): string {
  const { file, tasks, problems } = written;
  const rows = tasks.map(({ name, gold, size }) => [name, gold, size ? counted(size) : '-']);
  const next = tasks.length > 0 && problems.length === 0 ? 'Read it' : 'Fill it in';
  return [
    ...(rows.length > 0 ? [table([['Task', 'Gold', 'Size'], ...rows], (at) => at < 2)] : []),
    ...renderProblems(written),
    `Wrote ${file}. ${next}, then run \`holdout benchmark push\` on its folder.`,
  ].join('\n');
}
