import type { ColumnChoice } from '@holdout/benchmark';
import { TABLE_FORMATS } from '@holdout/formats';
import { InvalidArgumentError, Option, type Command } from 'commander';

export const PATHS = 'a folder, zip or tar.gz of all seeds; one path for each seed; or one file';
export const DETAILS = "show each task's breakdown, such as its confusion matrix";

type Verb = (...args: never[]) => Promise<void>;

/** Loads an action's module only when it runs, to start fast. It gets the arguments, then the options. */
export function lazily<Name extends string = 'run'>(
  load: () => Promise<Record<NoInfer<Name>, Verb>>,
  name = 'run' as Name,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => (await load())[name](...(args as never[]));
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** The value of an option for a request, in which `--no-…` is null. */
export const orNull = <Value>(value: Value | false): Value | null =>
  value === false ? null : value;

/** `--field NAME=ANSWER`, which may be repeated. */
export const fieldOption = (description: string): Option =>
  new Option('--field <name=answer>', description).argParser<string[]>((pair, earlier = []) => {
    if (!/^[^=]+=/.test(pair))
      throw new InvalidArgumentError('Write NAME=ANSWER, such as external-data=yes.');
    return [...earlier, pair];
  });

/** Adds a command that takes `--json`, as all do that print a result. */
export const addVerb = (parent: Command, name: string, description: string): Command =>
  parent
    .command(name)
    .description(description)
    .option('--json', 'print one JSON value, on failure too');

/** For a verb that asks on a terminal before it does something with consequences. */
export const asking = (command: Command): Command =>
  command.option('--yes', 'go ahead without asking');

export const onOneBoard = (command: Command): Command =>
  command
    .option('--phase <name>', 'the phase, where there are several')
    .option('--track <name>', 'the track, where there are several');

/** `NAME` stands alone, and each `TASK=NAME` is added to those before it. */
function addColumn(text: string, earlier?: ColumnChoice): ColumnChoice {
  const [, task, name = text] = /^([^=]+)=(.*)$/s.exec(text) ?? ([] as (string | undefined)[]);
  if (name.trim() === '') throw new InvalidArgumentError("Give the column's name or number.");
  if (earlier === undefined) return task === undefined ? name : { [task]: name };
  if (task !== undefined && typeof earlier === 'object' && !Object.hasOwn(earlier, task))
    return { ...earlier, [task]: name };
  throw new InvalidArgumentError('Give one NAME for all tasks, or TASK=NAME once for each task.');
}

/** For a verb that reads predictions. */
export const withColumn = (command: Command): Command =>
  command.option(
    '--column <name>',
    'the column that holds the predictions, by name or number; or TASK=NAME, repeated',
    addColumn,
  );

/** For a verb that takes predictions. */
export const onSomeTracks = (command: Command): Command =>
  withColumn(onOneBoard(command)).addOption(
    new Option('--all-tracks', 'each track whose tasks the files name').conflicts('track'),
  );

/** For a verb that scores on this machine. */
export const runningPrograms = (command: Command): Command =>
  command.option(
    '--no-sandbox',
    "run the benchmark's scoring program unconfined, with your own rights",
  );

export const paged = (command: Command): Command =>
  command
    .option('--limit <n>', 'how many, at most 1000 (default: 100)', wholeNumber)
    .option('--offset <n>', 'how many to skip', wholeNumber);

export const withBasis = (command: Command): Command =>
  command.addOption(
    new Option('--basis <rows>', 'the part of the test set').choices(['all', 'public', 'private']),
  );

export const sealedOption = (): Option =>
  new Option(
    '--sealed',
    'as organiser: the sealed or unrounded scores; the audit log records it',
  ).preset('true');

/** Which scores to read from a server. */
export const withScoreView = (command: Command): Command =>
  withBasis(command)
    .option('--version <n>', 'of the test set (default: the live one)', wholeNumber)
    .addOption(sealedOption());

export const overSeeds = (command: Command): Command =>
  command.addOption(
    new Option('--statistic <which>', 'over the seeds')
      .choices(['median', 'mean'])
      .default('median'),
  );

export const asTable = (command: Command): Command =>
  command.addOption(
    new Option('--format <format>', 'print it for a paper, a README or a spreadsheet')
      .choices(TABLE_FORMATS)
      .conflicts('json'),
  );
