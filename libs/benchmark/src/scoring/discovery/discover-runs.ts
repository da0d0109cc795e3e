import { type Bundle, InputError, type Limits, type Problem, type Source } from '@holdout/formats';
import type { SubmittedFile } from '../../model/index.js';
import { checkComplete, isYetToCome, listOf } from './completeness.js';
import {
  type Discovery,
  namingOf,
  type RunFile,
  type RunSources,
  type TaskFiles,
} from './discovery.js';
import { joinLogParts } from './join-log-parts.js';
import { type FolderMatch, matchFolders } from './match-folders.js';
import { matchSeeds } from './match-seeds.js';
import { matchTasks, type TaskMatch } from './match-tasks.js';
import { naturalOrder, submittedFiles } from './submitted-files.js';

/**
 * Tells from names alone which file is which task and seed. `otherTasks` are known tasks that are not
 * asked for, such as those of another track: their files are ignored, and never taken for one of `tasks`.
 * With `partial`, tasks and seeds may be missing.
 */
export function discoverRuns(
  bundles: Bundle[],
  tasks: TaskFiles[],
  seeds: number,
  limits: Limits,
  otherTasks: TaskFiles[] = [],
  partial = false,
): Discovery {
  const submitted = submittedFiles(bundles).sort((a, b) => naturalOrder(a.name, b.name));
  const namings = [...new Set(tasks.map(namingOf))];
  const others = submitted.filter((file) => !namings.some((naming) => naming.isCompanion?.(file)));
  const byFolder = tasks.filter((task) => namingOf(task).takesFolder);
  const byFile = tasks.filter((task) => !byFolder.includes(task));
  const matches = matchTasks(others, byFile, [...byFolder, ...otherTasks]);
  const folders = matchFolders(
    submitted,
    byFolder,
    [...tasks, ...otherTasks],
    seeds,
    byFile.length === 0,
  );
  const unclear = matches.filter((match) => match.tasks.length > 1).map(ambiguousTask);
  const clear = matches.filter((match) => match.tasks.length === 1);

  const byType = namings.flatMap((naming) => {
    const own = clear
      .filter((match) => namingOf(match.tasks[0]) === naming)
      .map(({ file }) => file);
    const companions = submitted.filter((file) => naming.isCompanion?.(file));
    return naming.group?.([...new Set(own)], companions) ?? [];
  });
  const logParts = joinLogParts(clear);
  const attached = new Map([...byType.flatMap((files) => [...files.attached]), ...logParts]);
  const strays = byType.flatMap((files) => files.problems);
  const taken = [...matches, ...folders.flatMap(({ folder }) => folder)].map(({ file }) => file);
  const used = new Set([...taken, ...[...attached.values()].flat()]);
  const ignored = submitted.filter((file) => !used.has(file)).map(({ name }) => name);
  const sourcesOf = (file: SubmittedFile): RunSources => ({
    source: renamed(file),
    companions: (attached.get(file) ?? []).map(renamed),
  });

  const splits = new Map(byType.flatMap((files) => [...files.otherSplits]));
  const seconds = new Set([...splits.values(), ...[...logParts.values()].flat()]);
  const firsts: (TaskMatch | FolderMatch)[] = [
    ...clear.filter(({ file }) => !seconds.has(file)),
    ...folders,
  ];
  const runs = new Map<string, RunFile[]>();
  matchSeeds(firsts).forEach((candidates, i) => {
    const match = firsts[i];
    const { file } = match;
    if (candidates.length !== 1) {
      unclear.push(ambiguousSeed(file.name, candidates));
      return;
    }
    const sources = 'folder' in match ? folderSources(match) : sourcesOf(file);
    const run: RunFile = { ...sources, task: match.tasks[0].name, seed: candidates[0] };
    const second = splits.get(file);
    if (second) run.otherSplit = sourcesOf(second);
    const key = JSON.stringify([run.task, run.seed]);
    runs.set(key, [...(runs.get(key) ?? []), run]);
  });

  const groups = [...runs.values()];
  unclear.push(...groups.filter((group) => group.length > 1).map(duplicates));
  const order = (file: RunFile): number => tasks.findIndex(({ name }) => name === file.task);
  const files = groups
    .flatMap((group) => (group.length === 1 ? group : []))
    .sort((a, b) => order(a) - order(b) || naturalOrder(a.seed, b.seed));
  const names = [...new Set(groups.map(([{ seed }]) => seed))].sort(naturalOrder);

  const found = { seeds: names, files, ignored };
  // An ambiguous file may be the one that seems missing, so report only the ambiguity.
  const problems =
    unclear.length > 0
      ? unclear
      : checkComplete(found, tasks, seeds, limits).filter((one) => !partial || !isYetToCome(one));
  return { ...found, problems: firstFew([...problems, ...strays], limits.problemsPerFile) };
}

function folderSources({ folder }: FolderMatch): RunSources {
  const [source, ...companions] = folder.map(({ file }) => renamed(file));
  return { source, companions, paths: folder.map(({ path }) => path) };
}

/** Gives the file, and any error in reading it, the name that includes its bundle's. */
function renamed({ member, name }: SubmittedFile): Source {
  const rethrow = (error: unknown): never => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problems.map((problem) => ({ ...problem, file: name })));
  };
  return { name, read: (watch) => member.read(watch).catch(rethrow) };
}

function ambiguousTask({ file, tasks }: TaskMatch): Problem {
  const names = tasks.map(({ name }) => name).join(' or ');
  const message = `This file could be for ${names}. Name it after its task alone.`;
  return { code: 'ambiguous-task', file: file.name, message };
}

function ambiguousSeed(file: string, seeds: string[]): Problem {
  const message =
    seeds.length === 0
      ? 'Other paths name a seed, but this one does not. Move it to a folder like seed-1, or remove it.'
      : `This file could be for seed ${seeds.join(' or ')}. Name one seed in its path.`;
  return { code: 'ambiguous-seed', file, message };
}

function duplicates(group: RunFile[]): Problem {
  const [{ task, seed, source }] = group;
  const message =
    `There are ${group.length} files for ${task}, seed ${seed}: ` +
    `${listOf(group.map((file) => file.source.name))}. Keep one; or, if they are different runs, ` +
    'put them in folders named seed-1, seed-2 and so on.';
  return { code: 'duplicate-files', file: source.name, message };
}

function firstFew(problems: Problem[], most: number): Problem[] {
  if (problems.length <= most) return problems;
  const message = `There are ${problems.length - most} more problems with the files' names.`;
  return [...problems.slice(0, most), { code: 'more-problems', message }];
}
