/** Finds the runs of tasks that take a whole folder of files, of any kind, under their own names. */
import { groupBy, type SubmittedFile } from '../../model/index.js';
import { BY_PRODUCT } from '../../readers/file-names.js';
import type { TaskFiles } from './discovery.js';
import { seedsNamedIn } from './match-seeds.js';
import { type ClaimedFile, claimFiles, matchTasks, type TaskMatch } from './match-tasks.js';
import { filePattern } from './task-names.js';

/** The run's first file stands for it when seeds are matched. */
export interface FolderMatch extends TaskMatch {
  /** All of the run's files, each with its path in the folder that the task's type is given. */
  folder: { file: SubmittedFile; path: string }[];
}

const WEIGHTS = /^(bin|pt|safetensors)$|tfevents/;

const isWeights = ({ base, extension }: SubmittedFile): boolean =>
  extension === 'safetensors' ||
  (BY_PRODUCT.test(base) && (WEIGHTS.test(extension) || WEIGHTS.test(base)));

/**
 * A task gets the files that name it or that its `files` list. With `sharesRest`, each task also gets
 * those that name no task at all.
 */
export function matchFolders(
  files: SubmittedFile[],
  tasks: TaskFiles[],
  known: TaskFiles[],
  seeds: number,
  sharesRest: boolean,
): FolderMatch[] {
  if (tasks.length === 0) return [];
  const claimed = claimFiles(files, known).filter(
    ({ file, listed }) => listed.length > 0 || !isWeights(file),
  );
  return tasks.flatMap((task) => {
    const hasOwn = claimed.some(({ owners }) => owners.includes(task));
    const takesRest = sharesRest && (hasOwn || !task.optional);
    const candidates = claimed.filter(
      (one) => one.owners.includes(task) || (takesRest && one.owners.length === 0),
    );
    return task.rows
      ? runsWithRows(task, candidates)
      : wholeRuns(task, candidates, seeds, known.length > 1);
  });
}

const partsOf = ({ folders, base }: SubmittedFile): string[] => [...folders, base];

const isUnder = (file: SubmittedFile, root: string[]): boolean =>
  root.every((folder, depth) => file.folders[depth] === folder);

/** The folders above the part of the file's path that an entry of `files` matches, if one does. */
function rootByPattern(file: SubmittedFile, patterns: string[]): string[] | undefined {
  const path = `/${partsOf(file).join('/')}`;
  const match = patterns.map((pattern) => filePattern(pattern).exec(path)).find(Boolean);
  return match ? path.slice(0, match.index).split('/').slice(1) : undefined;
}

/**
 * The file of rows is found as for any task. A program that lists its folder could take another file
 * for it, so the files beside it go along only if `files` says which names the program reads.
 */
function runsWithRows(task: TaskFiles, candidates: ClaimedFile[]): FolderMatch[] {
  const files = candidates.map(({ file }) => file);
  const first = task.files.find((pattern) => files.some((file) => rootByPattern(file, [pattern])));
  const matches = matchTasks(files, [{ ...task, files: first === undefined ? [] : [first] }], []);
  return matches.map(({ file, evidence }) => {
    const root = rootByPattern(file, task.files) ?? file.folders;
    const beside = files.filter(
      (other) =>
        first !== undefined &&
        other.copy === file.copy &&
        isUnder(other, root) &&
        !matches.some((match) => match.file === other),
    );
    const folder = [file, ...beside].map((one) => ({
      file: one,
      path: partsOf(one).slice(root.length).join('/'),
    }));
    return {
      file,
      readings: candidates[files.indexOf(file)].readings,
      tasks: [task],
      evidence,
      folder,
    };
  });
}

function wholeRuns(
  task: TaskFiles,
  candidates: ClaimedFile[],
  seeds: number,
  isOneOfSeveral: boolean,
): FolderMatch[] {
  const runs = splitRuns(candidates, seeds);
  const isRun = (run: Placed[]): boolean =>
    run.some(({ file, listed }) => listed.length > 0 || !BY_PRODUCT.test(file.base));
  return (runs.some(isRun) ? runs.filter(isRun) : runs).map((run) => {
    const root = rootOf(task, run, isOneOfSeveral);
    const inside = run.filter(({ file }) => !root || isUnder(file, root));
    const isMain = ({ file, owners }: Placed): number =>
      Number(owners.length > 0) + Number(!BY_PRODUCT.test(file.base));
    const sorted = inside.toSorted((a, b) => isMain(b) - isMain(a));
    const folder = sorted.map(({ file, depth }) => {
      const from =
        root?.length ?? Math.min(file.folders.length, Math.max(depth, containerDepth(file)));
      return { file, path: partsOf(file).slice(from).join('/') };
    });
    // The names inside a run, such as fold/1.txt, say nothing of its seed.
    const [{ file, readings, depth }] = sorted;
    const outer =
      run.length === 1 ? readings : readings.slice(0, Math.max(depth, containerDepth(file)));
    return { file, readings: outer, tasks: [task], evidence: 0, folder };
  });
}

const containerDepth = ({ named, folders, container }: SubmittedFile): number =>
  named ? folders.length : container.split('/').length;

/** `depth` counts the parts of the path, from the top, that it takes to name the run. */
type Placed = ClaimedFile & { depth: number };

/** Runs are told apart by `seed-N`, or else, if there must be several, by where their paths first differ. */
function splitRuns(files: ClaimedFile[], seeds: number): Placed[][] {
  const marked = files.map((one) => {
    const marks = one.readings.map(({ rest }) => seedsNamedIn(rest));
    return {
      ...one,
      seed: marks.flat().join(),
      depth: marks.findLastIndex((own) => own.length > 0) + 1,
    };
  });
  const withSeed = marked.filter(({ seed }) => seed !== '');
  const bySeed = groupBy(withSeed, ({ seed }) => seed);
  if (bySeed.length > 1) return bySeed;
  if (seeds === 1 || files.length === 0) return files.length > 0 ? [marked] : [];

  const paths = files.map(({ file }) => partsOf(file).map((part) => `${file.copy}/${part}`));
  const differs = paths[0].findIndex((part, at) => paths.some((other) => other[at] !== part));
  if (bySeed.length === 1 && paths.some(({ length }) => length === differs + 1)) return [marked];
  const placed = marked.map((one) => ({ ...one, depth: differs + 1 }));
  return groupBy(placed, (one) => paths[placed.indexOf(one)][differs] ?? '');
}

/**
 * Where the run's folder starts, if not simply below its archive or seed: above the files that `files`
 * lists, or inside the folder that is named after the task.
 */
function rootOf(task: TaskFiles, run: Placed[], isOneOfSeveral: boolean): string[] | undefined {
  const listed = run.filter((one) => one.listed.includes(task));
  if (listed.length > 0) {
    const roots = listed.map(({ file }) => rootByPattern(file, task.files) ?? []);
    const [root] = roots.sort((a, b) => a.length - b.length);
    return listed.every(({ file }) => isUnder(file, root)) ? root : undefined;
  }
  const own = isOneOfSeveral ? run.filter(({ owners }) => owners.length > 0) : run;
  if (own.length === 0) return undefined;
  const [{ file, readings, depth }] = own;
  const named = readings.slice(0, -1).findLastIndex(({ tasks }) => tasks.includes(task)) + 1;
  const root = file.folders.slice(0, named);
  const isInner = named > Math.max(depth, containerDepth(file));
  return isInner && own.every((one) => isUnder(one.file, root)) ? root : undefined;
}
