/** Tells which of a benchmark's downloads has a task's questions. */
import { basename } from 'node:path/posix';
import {
  gunzipped,
  InputError,
  type Limits,
  quote,
  quoteSome,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import type { Definition, Manifest, TaskDefinition, TaskManifest } from '../model/index.js';
import { DATA_EXTENSION, wordsOf } from '../readers/file-names.js';
import { type Question, QUESTION_NAMES, questionsIn } from './questions.js';

/** The public side of one phase. Of the definition, only names of files and columns are used. */
export interface PublicPhase {
  slug: string;
  canary: string;
  phase: string;
  manifest: Manifest;
  definition: Pick<Definition, 'downloads' | 'phases'> | undefined;
  /** The files that anyone may download, by their base names. */
  downloads: Source[];
  /** The live tasks of all phases. */
  allTasks: { phase: string; name: string; size: number }[];
}

export interface Inputs {
  file: string;
  questions: Question[];
}

const FIX = "The organiser can add the file to `downloads`, and name it in the task's `inputs`.";

export async function findInputs(
  open: PublicPhase,
  tasks: TaskManifest[],
  limits: Limits,
): Promise<Inputs[]> {
  const fitting = tasks.map((): Inputs[] => []);
  for (const download of open.downloads) {
    const table = await tableOf(download, limits);
    tasks.forEach((task, at) => {
      const questions =
        table && questionsIn(table, task, definitionOf(open, open.phase, task.name));
      if (questions) fitting[at].push({ file: download.name, questions });
    });
  }
  return tasks.map((task, at) => chooseAmong(fitting[at], open, task));
}

/** A download may be any file at all, so one that is no table is no fault. */
async function tableOf(source: Source, limits: Limits): Promise<Table | undefined> {
  const extension = /\.(\w+)(?:\.gz)?$/.exec(source.name.toLowerCase())?.[1] ?? '';
  if (!DATA_EXTENSION.test(extension)) return undefined;
  const options = { limits, headerNames: QUESTION_NAMES, header: true };
  return readTable(gunzipped(source, limits), options).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  });
}

const definitionOf = (
  { definition }: PublicPhase,
  phase: string,
  task: string,
): TaskDefinition | undefined =>
  definition?.phases.find(({ name }) => name === phase)?.tasks.find(({ name }) => name === task);

/** A model that answered another test set's questions would get a score that looks right, so nothing is guessed. */
function chooseAmong(all: Inputs[], open: PublicPhase, task: TaskManifest): Inputs {
  const { phase, definition } = open;
  const own = definitionOf(open, phase, task.name);
  const pathOf = (file: string): string =>
    definition?.downloads.find((path) => basename(path) === file) ?? file;
  const declared = definition?.downloads.find((path) => path === own?.audit.inputs);
  const fitting = all.filter(({ file }) => declared === undefined || pathOf(file) === declared);
  if (declared !== undefined && fitting.length === 1) return fitting[0];

  const names = ({ file }: Inputs, name: string): boolean =>
    spaced(pathOf(file)).includes(spaced(name));
  const goldOf = (one?: TaskDefinition): string | undefined => one?.gold.paths.join();
  const rivals = open.allTasks.filter(
    (other) =>
      other.size === task.size &&
      (other.phase !== phase || other.name !== task.name) &&
      (!own || goldOf(definitionOf(open, other.phase, other.name)) !== goldOf(own)),
  );
  const possible = fitting.filter((inputs) =>
    rivals.every(
      (rival) =>
        (names(inputs, task.name) && !names(inputs, rival.name)) ||
        (names(inputs, phase) && !names(inputs, rival.phase)),
    ),
  );
  const named = possible.filter((inputs) => names(inputs, task.name) || names(inputs, phase));
  const only = [possible, named].find(({ length }) => length === 1);
  if (only) return only[0];

  const message =
    fitting.length === 0
      ? `No download has the questions of ${quote(task.name)}: a table with a row for each example, its id, and a column such as \`question\`.`
      : `It is not clear that the questions of ${quote(task.name)} are those in ${quoteSome(fitting.map(({ file }) => file))}: another file or test set has as many rows.`;
  throw new InputError({ code: 'no-public-inputs', message: `${message} ${FIX}` });
}

const spaced = (name: string): string => ` ${wordsOf(name.toLowerCase()).join(' ')} `;
