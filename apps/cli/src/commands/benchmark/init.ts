import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import {
  definitionText,
  importTestSet,
  parseDefinition,
  PRESETS,
  unlocatedTask,
  type Draft,
  type PresetTask,
} from '@holdout/benchmark';
import {
  counted,
  DEFAULT_LIMITS,
  fileSource,
  InputError,
  quote,
  quoteSome,
  type Problem,
  type Source,
} from '@holdout/formats';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';
import { table } from '../../terminal/table.js';
import { findGold, listFiles } from './find-gold.js';

interface Options extends ReportOptions {
  preset?: string;
  from?: string;
  slug?: string;
  title?: string;
  seeds?: number;
}

interface Written {
  file: string;
  tasks: { name: string; gold: string; size?: number }[];
  /** What must be mended in the definition before it can be pushed. */
  problems: Problem[];
  warnings: Problem[];
}

export async function run(directory: string, options: Options): Promise<void> {
  const file = join(directory, 'benchmark.yaml');
  if (existsSync(file)) {
    throw new CliError('exists', `${file} exists. Move it away, or name another folder.`);
  }
  const { preset, from, seeds } = options;
  if (from !== undefined && preset === undefined) {
    throw new CliError(
      'preset-required',
      '--from needs --preset, to know which files to look for.',
    );
  }
  const tasks = preset === undefined ? [] : presetTasks(preset);
  const { found, problems } = locateGold(tasks, directory, from ?? directory);
  const slug = options.slug ?? preset ?? 'my-benchmark';
  const text = definitionText({ slug, title: options.title ?? slug, seeds, preset, tasks: found });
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

/** A task with no matching file, or with several, gets a placeholder path. */
function locateGold(
  tasks: readonly PresetTask[],
  directory: string,
  from: string,
): { found: Draft['tasks']; problems: Problem[] } {
  const files = tasks.length > 0 && existsSync(from) ? listFiles(from) : [];
  // Keep a path absolute if its relative form would go up three folders or more.
  const near = (path: string): string => {
    const climbing = relative(directory, path).split(sep).join('/');
    return climbing.startsWith('../../../') ? path : climbing;
  };
  const problems: Problem[] = [];
  const found = tasks.flatMap((task) => {
    const { name, goldNames = [], optional } = task;
    const matches = findGold(task, files).map(near);
    if (matches.length === 1) return { name, gold: matches[0] };
    if (optional && matches.length === 0) return [];
    const [code, cause] =
      matches.length === 0
        ? ['not-found', `nothing in ${from} is named like ${quoteSome(goldNames)}`]
        : [
            'ambiguous-gold',
            `${matches.length} files could be it, such as ${matches[0]} and ${matches[1]}`,
          ];
    problems.push({ code, message: `The gold of ${name}: ${cause}. Write its path as \`gold\`.` });
    return unlocatedTask(task);
  });
  return { found, problems };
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
