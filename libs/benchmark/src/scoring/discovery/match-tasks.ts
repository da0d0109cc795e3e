import { listsFile, type SubmittedFile } from '../../model/index.js';
import {
  BY_PRODUCT,
  DATA_EXTENSION,
  DOUBTFUL_WORD,
  PREDICTION_WORD,
  wordsOf,
} from '../../readers/file-names.js';
import { withoutLogStamps } from '../../readers/logs/file-names.js';
import { canShareFile, namingOf, type TaskFiles } from './discovery.js';
import { filePattern, type NameReading, TaskNames } from './task-names.js';

/** How surely a path shows a task's predictions. A task takes only the files with its best evidence. */
const EVIDENCE = { official: 0, certain: 1, likely: 2, possible: 3, doubtful: 6 } as const;

/**
 * Arrays of logits or embeddings often lie beside the predictions, so other formats come first. An
 * array beats only a doubtful file, such as a log, and only if its path shows it to be predictions.
 */
const arrayEvidence = (evidence: number): number =>
  evidence + (evidence < EVIDENCE.possible ? EVIDENCE.possible : EVIDENCE.doubtful);

interface ReadFile {
  file: SubmittedFile;
  /** What each folder's name says, and last what the file's stem says. */
  readings: NameReading[];
}

export interface ClaimedFile extends ReadFile {
  /** The tasks whose `files` match the path. */
  listed: TaskFiles[];
  /** Those of `listed`, or else the tasks that the path names. */
  owners: TaskFiles[];
  /** The place in `readings` of the name that decided, or -1. */
  namedAt: number;
}

export interface TaskMatch extends ReadFile {
  /** The tasks that the file may be for. More than one makes it ambiguous. */
  tasks: TaskFiles[];
  evidence: number;
}

/** The files that hold predictions for `tasks`. Those of `otherTasks` are told apart and left out. */
export function matchTasks(
  files: SubmittedFile[],
  tasks: TaskFiles[],
  otherTasks: TaskFiles[],
): TaskMatch[] {
  const isOneFile = tasks.length === 1 || listOneFile(tasks);
  const matches = claimFiles(files, [...tasks, ...otherTasks]).flatMap((entry): TaskMatch[] => {
    const { file, readings, listed, namedAt } = entry;
    if (canShareFile(listed)) {
      const named = listed.filter((task) => readings[namedAt]?.tasks.includes(task));
      // A task prefers a file whose path names it, as in `hazard/submission.csv`, to another's.
      return listed
        .filter((task) => tasks.includes(task))
        .map((task) => {
          const evidence =
            named.length === 0 || named.includes(task) ? EVIDENCE.official : EVIDENCE.likely;
          return { file, readings, tasks: [task], evidence };
        });
    }
    const usualOwners = tasks.filter((task) => namingOf(task).usualNames?.test(file.base));
    const match = matchFile(entry, isOneFile ? tasks : undefined, usualOwners);
    if (!match?.tasks.some((task) => tasks.includes(task))) return [];
    const groups = match.tasks === tasks ? tasks.map((task) => [task]) : [match.tasks];
    const isArray = file.extension === 'npy' && listed.length === 0;
    const evidence = isArray ? arrayEvidence(match.evidence) : match.evidence;
    return groups.map((group) => ({ file, readings, tasks: group, evidence }));
  });

  const best = new Map<TaskFiles, number>();
  for (const { tasks, evidence } of matches) {
    if (tasks.length === 1) best.set(tasks[0], Math.min(evidence, best.get(tasks[0]) ?? Infinity));
  }
  return matches.filter(({ tasks, evidence }) =>
    tasks.some((task) => evidence <= (best.get(task) ?? Infinity)),
  );
}

export const listOneFile = (tasks: TaskFiles[]): boolean =>
  canShareFile(tasks) &&
  tasks[0].files.some((entry) => tasks.every((task) => listsFile(task, entry)));

/** Tells from each file's path which tasks it is for, whatever kind of file it is. */
export function claimFiles(files: SubmittedFile[], known: TaskFiles[]): ClaimedFile[] {
  const names = new TaskNames(known);
  const patterns = known.map((task) => ({ task, patterns: task.files.map(filePattern) }));
  const read = files.map((file) => ({
    file,
    readings: [...file.folders, withoutLogStamps(file.stem)].map((name) => names.read(name)),
  }));
  const wrappers = wrapperFolders(read.filter((entry) => mayHoldPredictions(entry, known)));

  return read.map(({ file, readings }) => {
    const path = [...file.folders, file.base].join('/');
    const listed = patterns
      .filter((it) => it.patterns.some((pattern) => pattern.test(path)))
      .map(({ task }) => task);
    // The name nearest to the file decides, as in `mnli/predict_results_mnli-mm.txt`.
    const namedAt = readings.findLastIndex(
      ({ tasks }, depth) => tasks.length > 0 && !wrappers.has(folderKey(file, depth)),
    );
    const named = namedAt < 0 ? [] : readings[namedAt].tasks;
    const both = canShareFile(listed) ? listed : listed.filter((task) => named.includes(task));
    const owners = [both, listed, named].find((tasks) => tasks.length > 0) ?? [];
    return { file, readings, listed, owners, namedAt };
  });
}

/** `onlyTasks` are all that are asked for, if one file serves them. They take one that names no task. */
function matchFile(
  entry: ClaimedFile,
  onlyTasks: TaskFiles[] | undefined,
  usualOwners: TaskFiles[],
): Pick<TaskMatch, 'tasks' | 'evidence'> | undefined {
  const { file, readings, listed, owners, namedAt: depth } = entry;
  if (listed.length > 0) {
    // With a named format, `files` is the official name. Without one it is only a further name.
    const isOfficial = owners.every(({ predictions }) => predictions);
    return { tasks: owners, evidence: isOfficial ? EVIDENCE.official : EVIDENCE.certain };
  }
  const tasks = owners.length > 0 ? owners : (onlyTasks ?? usualOwners);
  if (!mayHoldPredictions(entry, tasks)) {
    const anyNameWillDo = onlyTasks && file.alone && (file.named || !BY_PRODUCT.test(file.base));
    return anyNameWillDo ? { tasks, evidence: EVIDENCE.doubtful } : undefined;
  }

  if (tasks.some((task) => namingOf(task).isOwnFile?.(file))) {
    return { tasks, evidence: depth < 0 ? EVIDENCE.likely : EVIDENCE.certain };
  }

  // Look for doubtful words only below the folder or archive that the researcher gave.
  const inner = readings.slice(-file.member.name.split('/').length);
  if (inner.some((reading) => hasWord(reading, DOUBTFUL_WORD))) {
    return { tasks, evidence: EVIDENCE.doubtful };
  }
  if (depth === file.folders.length) return { tasks, evidence: EVIDENCE.certain };
  if (!file.named && !isNamedAsPredictions(entry)) return { tasks, evidence: EVIDENCE.possible };
  return { tasks, evidence: depth < 0 ? EVIDENCE.likely : EVIDENCE.certain };
}

const hasWord = ({ rest }: NameReading, pattern: RegExp): boolean =>
  wordsOf(rest).some((word) => pattern.test(word));

function isNamedAsPredictions({ readings }: ReadFile): boolean {
  const stem = readings[readings.length - 1];
  return hasWord(stem, PREDICTION_WORD) || /seed\P{L}?\d|^(run\P{L}?)?\d+$/u.test(stem.rest);
}

export function mayHoldPredictions(entry: ReadFile, tasks: TaskFiles[]): boolean {
  const { file, readings } = entry;
  if (BY_PRODUCT.test(file.base)) return false;
  if (file.extension) {
    const suits = (task: TaskFiles): unknown => namingOf(task).extensions?.test(file.extension);
    return DATA_EXTENSION.test(file.extension) || tasks.some(suits);
  }
  return readings[readings.length - 1].tasks.length > 0 || isNamedAsPredictions(entry);
}

const folderKey = ({ folders, copy, stem }: SubmittedFile, depth: number): string =>
  `${copy}/${[...folders, `${stem}/`].slice(0, depth + 1).join('/')}`;

/** Finds folders such as `bert-cola` that name one task but hold another. Their names are ignored. */
function wrapperFolders(entries: ReadFile[]): Set<string> {
  const wrappers = new Set<string>();
  for (const { file, readings } of entries) {
    const nearest = readings.findLastIndex(({ tasks }) => tasks.length > 0);
    for (let depth = 0; depth < nearest; depth++) {
      const { tasks } = readings[depth];
      if (tasks.some((task) => !readings[nearest].tasks.includes(task))) {
        wrappers.add(folderKey(file, depth));
      }
    }
  }
  return wrappers;
}
