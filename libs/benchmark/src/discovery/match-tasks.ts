import { isAnswerTask, isNamedAsAnswers } from './answer-files.js';
import type { TaskFiles } from './discovery.js';
import type { SubmittedFile } from './submitted-files.js';
import { filePattern, type NameReading, TaskNames, wordsOf } from './task-names.js';
import {
  BY_PRODUCT,
  DATA_EXTENSION,
  DOUBTFUL_WORD,
  PREDICTION_WORD,
  TYPE_EXTENSIONS,
} from './vocabulary.js';

/** How well a file's path shows that it holds a task's predictions. A task takes only its best. */
const EVIDENCE = { certain: 0, likely: 1, possible: 2, doubtful: 3 } as const;

interface ReadFile {
  file: SubmittedFile;
  /** Of each folder, and last of the file's stem. */
  readings: NameReading[];
}

export interface TaskMatch extends ReadFile {
  /** More than one is an ambiguity. */
  tasks: TaskFiles[];
  evidence: number;
}

/** The files that hold predictions for `tasks`. Those of `otherTasks` are told apart and left out. */
export function matchTasks(
  files: SubmittedFile[],
  tasks: TaskFiles[],
  otherTasks: TaskFiles[],
): TaskMatch[] {
  const known = [...tasks, ...otherTasks];
  const names = new TaskNames(known);
  const patterns = known.map((task) => ({ task, patterns: task.files.map(filePattern) }));
  const read = files.map((file) => ({
    file,
    readings: [...file.folders, file.stem].map((name) => names.read(name)),
  }));
  const wrappers = wrapperFolders(read.filter((entry) => mayHoldPredictions(entry, known)));
  const onlyTask = tasks.length === 1 ? tasks[0] : undefined;

  const matches = read.flatMap((entry) => {
    const path = [...entry.file.folders, entry.file.base].join('/');
    const listed = patterns.filter((it) => it.patterns.some((pattern) => pattern.test(path)));
    const match = matchFile(
      entry,
      listed.map(({ task }) => task),
      wrappers,
      onlyTask,
      isNamedAsAnswers(entry.file) ? tasks.filter(isAnswerTask) : [],
    );
    return match?.tasks.some((task) => tasks.includes(task)) ? [{ ...entry, ...match }] : [];
  });

  const best = new Map<TaskFiles, number>();
  for (const { tasks, evidence } of matches) {
    if (tasks.length === 1) best.set(tasks[0], Math.min(evidence, best.get(tasks[0]) ?? Infinity));
  }
  return matches.filter(({ tasks, evidence }) =>
    tasks.some((task) => evidence <= (best.get(task) ?? Infinity)),
  );
}

function matchFile(
  entry: ReadFile,
  listed: TaskFiles[],
  wrappers: Set<string>,
  onlyTask: TaskFiles | undefined,
  usualOwners: TaskFiles[],
): Pick<TaskMatch, 'tasks' | 'evidence'> | undefined {
  const { file, readings } = entry;
  // The name nearest to the file decides, as in `mnli/predict_results_mnli-mm.txt`.
  const depth = readings.findLastIndex(
    ({ tasks }, depth) => tasks.length > 0 && !wrappers.has(folderKey(file, depth)),
  );
  const named = depth < 0 ? [] : readings[depth].tasks;

  if (listed.length > 0) {
    const both = listed.filter((task) => named.includes(task));
    return { tasks: both.length > 0 ? both : listed, evidence: EVIDENCE.certain };
  }
  const tasks = named.length > 0 ? named : onlyTask ? [onlyTask] : usualOwners;
  if (!mayHoldPredictions(entry, tasks)) {
    const anyNameWillDo = onlyTask && file.alone && (file.named || !BY_PRODUCT.test(file.base));
    return anyNameWillDo ? { tasks, evidence: EVIDENCE.doubtful } : undefined;
  }

  // A word in the name of the folder or archive that the researcher gave is no reason for doubt.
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

function mayHoldPredictions(entry: ReadFile, tasks: TaskFiles[]): boolean {
  const { file, readings } = entry;
  if (BY_PRODUCT.test(file.base)) return false;
  if (file.extension) {
    const suits = ({ type = '' }: TaskFiles): unknown =>
      TYPE_EXTENSIONS.get(type)?.test(file.extension);
    return DATA_EXTENSION.test(file.extension) || tasks.some(suits);
  }
  return readings[readings.length - 1].tasks.length > 0 || isNamedAsPredictions(entry);
}

const folderKey = ({ folders, copy, stem }: SubmittedFile, depth: number): string =>
  `${copy}/${[...folders, `${stem}/`].slice(0, depth + 1).join('/')}`;

/** Folders such as `bert-cola` that name one task but hold another, and so say nothing. */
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
