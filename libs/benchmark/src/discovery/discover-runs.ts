import { type Bundle, InputError, type Limits, type Problem, type Source } from '@holdout/formats';
import { attachCompanions, isAnswerTask, isCompanion, otherSplits } from './answer-files.js';
import { checkComplete, listOf } from './completeness.js';
import type { Discovery, RunFile, RunSources, TaskFiles } from './discovery.js';
import { matchSeeds } from './match-seeds.js';
import { matchTasks, type TaskMatch } from './match-tasks.js';
import { naturalOrder, type SubmittedFile, submittedFiles } from './submitted-files.js';

/**
 * Tells from names alone which file is which task and seed. `otherTasks` are known tasks that are not
 * asked for, such as those of another track: their files are ignored, and never taken for one of `tasks`.
 */
export function discoverRuns(
  bundles: Bundle[],
  tasks: TaskFiles[],
  seeds: number,
  limits: Limits,
  otherTasks: TaskFiles[] = [],
): Discovery {
  const submitted = submittedFiles(bundles).sort((a, b) => naturalOrder(a.name, b.name));
  const companions = new Set(tasks.some(isAnswerTask) ? submitted.filter(isCompanion) : []);
  const others = submitted.filter((file) => !companions.has(file));
  const matches = matchTasks(others, tasks, otherTasks);
  const unclear = matches.filter((match) => match.tasks.length > 1).map(unclearTask);
  const clear = matches.filter((match) => match.tasks.length === 1);

  const answers = clear.filter((match) => isAnswerTask(match.tasks[0])).map(({ file }) => file);
  const { attached, problems: strays } = attachCompanions(answers, [...companions]);
  const used = new Set([...matches.map(({ file }) => file), ...[...attached.values()].flat()]);
  const ignored = submitted.filter((file) => !used.has(file)).map(({ name }) => name);
  const sourcesOf = (file: SubmittedFile): RunSources => ({
    source: renamed(file),
    companions: (attached.get(file) ?? []).map(renamed),
  });

  const splits = otherSplits(answers);
  const seconds = new Set(splits.values());
  const firsts = clear.filter(({ file }) => !seconds.has(file));
  const runs = new Map<string, RunFile[]>();
  matchSeeds(firsts).forEach((candidates, i) => {
    const { file } = firsts[i];
    if (candidates.length !== 1) {
      unclear.push(unclearSeed(file.name, candidates));
      return;
    }
    const run: RunFile = { ...sourcesOf(file), task: firsts[i].tasks[0].name, seed: candidates[0] };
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
  // While a file is unclear, whatever seems to be missing may be in it.
  const problems = unclear.length > 0 ? unclear : checkComplete(found, tasks, seeds, limits);
  return { ...found, problems: firstFew([...problems, ...strays], limits.problemsPerFile) };
}

/** Among several bundles, a fault that reading meets must say which bundle's file it is. */
function renamed({ member, name }: SubmittedFile): Source {
  const rethrow = (error: unknown): never => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problems.map((problem) => ({ ...problem, file: name })));
  };
  return { name, read: () => member.read().catch(rethrow) };
}

function unclearTask({ file, tasks }: TaskMatch): Problem {
  const names = tasks.map(({ name }) => name).join(' or ');
  const message = `This file could be for ${names}. Name it after its task alone.`;
  return { code: 'ambiguous-task', file: file.name, message };
}

function unclearSeed(file: string, seeds: string[]): Problem {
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
