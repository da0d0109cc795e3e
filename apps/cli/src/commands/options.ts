import { InvalidArgumentError, Option, type Command } from 'commander';

type Verb = (...args: never[]) => Promise<void>;

/** Loads a verb's module only when it is used. Commander passes arguments, then options. */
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

export const reporting = (command: Command): Command =>
  command.option('--json', 'print one JSON value, on failure too');

export const onOneBoard = (command: Command): Command =>
  reporting(command)
    .option('--phase <name>', 'the phase, where there are several')
    .option('--track <name>', 'the track, where there are several');

export const paged = (command: Command): Command =>
  command
    .option('--limit <n>', 'how many, at most 1000 (default: 100)', wholeNumber)
    .option('--offset <n>', 'how many to skip', wholeNumber);

export const withBasis = (command: Command): Command =>
  command.addOption(
    new Option('--basis <rows>', 'the part of the test set').choices(['all', 'public', 'private']),
  );

/** Which scores to read from a server. */
export const looking = (command: Command): Command =>
  withBasis(command)
    .option('--version <n>', 'of the test set (default: the live one)', wholeNumber)
    .addOption(
      new Option('--sealed', 'as organiser: the sealed scores; the audit log records it').preset(
        'true',
      ),
    );
