import { printable, type Problem, quoteSome, type TreeFile } from '@holdout/formats';
import { type ProgramOutcome, SandboxError } from '@holdout/sandbox';
import type { MeasureRequest, ProgramLog, RunName } from '../../model/index.js';
import { commandAt } from './conventions.js';
import type { ProgramGold } from './read-gold.js';
import { EXAMPLES_FILE, type Failure, OUTPUT_FILES, readScores } from './read-output.js';
import { asNamed, type ProgramPredictions } from './read-predictions.js';
import { writeRows } from './row-file.js';
import { restored } from './stored-files.js';

export type Request = MeasureRequest<ProgramGold, ProgramPredictions>;
export type ProgramRunOf = Request['runs'][number];

export type Attempt = { log: ProgramLog } & (
  { values: number[]; examples?: Buffer } | { failure: Failure }
);

const LOGGED_CHARACTERS = 8000;
const SHOWN_CHARACTERS = 1000;
/** A failure is logged even beyond this many logs. */
const MOST_LOGS = 40;

export function keepLog({ programs: { logs } }: Request, log: ProgramLog): void {
  if (logs.length < (log.error === undefined ? MOST_LOGS : 2 * MOST_LOGS)) logs.push(log);
}

/** Whether the time is spent for runs that the task's score does not need. */
export const isOutOfTime = ({ programs }: Request): boolean =>
  programs.spentMilliseconds >= (programs.programMilliseconds ?? Infinity);

/**
 * Runs the program on the `kept` rows, which `rows` says in words. It gets gold and
 * predictions in the gold file's order, since some programs pair them by position.
 */
export async function scoreRows(
  { task, gold, programs }: Request,
  { seed, predictions }: ProgramRunOf,
  kept: number[],
  rows: string,
): Promise<Attempt> {
  if (!programs.runner) {
    throw new SandboxError(
      'no-sandbox',
      `${task.name} is scored by a program, and nothing here runs one.`,
    );
  }
  const { fileRows = [] } = gold.table ?? {};
  const order = kept.toSorted((a, b) => fileRows[a] - fileRows[b]);
  const subset = (table: ProgramPredictions['table']): TreeFile[] =>
    table ? [{ path: table.path, bytes: writeRows(table, order) }] : [];
  const under = (folder: string, files: TreeFile[]): TreeFile[] =>
    files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));

  const outcome = await programs.runner({
    command: (root) => commandAt(gold.program, root),
    files: [
      ...under('program', gold.program.files.map(restored)),
      ...under('input/ref', [...subset(gold.table), ...gold.files.map(restored)]),
      ...under('input/res', [...subset(predictions.table), ...predictions.files].map(asNamed)),
    ],
    outputs: OUTPUT_FILES,
    environment: task.program?.environment,
    image: task.program?.image,
  });
  programs.spentMilliseconds += outcome.milliseconds;

  const log = logOf({ task: task.name, seed, rows }, outcome);
  const scores = readScores(outcome, task.metrics);
  return Array.isArray(scores)
    ? { log, values: scores, examples: outcome.outputs.get(EXAMPLES_FILE) }
    : { log: { ...log, error: scores.detail }, failure: scores };
}

function logOf(
  about: Pick<RunName, 'task' | 'seed'> & { rows: string },
  { exitCode, exceeded, stdout, stderr }: ProgramOutcome,
): ProgramLog {
  const end = (text: string): string => text.slice(-LOGGED_CHARACTERS);
  return {
    ...about,
    exitCode,
    ...(exceeded && { exceeded }),
    stdout: end(stdout),
    stderr: end(stderr),
  };
}

const CAUSES: Record<Failure['code'], string> = {
  'scorer-refused': 'refused this file',
  'scorer-limit': 'was stopped at a limit while it scored this file',
  'scorer-no-score': 'gave no valid score for this file',
};

/** What the team reads. Nothing in it comes from the program, or says which rows it was given. */
export function refusalOf(
  { task }: Request,
  { file, predictions }: ProgramRunOf,
  { code }: Failure,
): Problem {
  const paths = [predictions.table ?? [], predictions.files].flat().map(({ path }) => path);
  const message =
    `The scorer of ${task.name} ${CAUSES[code]}. It was given ${quoteSome(paths)}. Check names and ` +
    "format against the task's description. The organisers can read what it printed.";
  return { code, file, message };
}

/** The end of what a failed run printed, in one line, or else our own reason. */
export function messageIn({ stdout, stderr, exitCode, error = '' }: ProgramLog): string {
  const printed = exitCode ? stderr.trim() || stdout.trim() : '';
  // Python's traceback quotes the program's source above the exception.
  const last = printed.replace(/^[^]*Traceback \(most recent call last\):\n( .*\n)+/, '');
  return printable((last || error).slice(-SHOWN_CHARACTERS).replace(/\s+/g, ' '));
}
