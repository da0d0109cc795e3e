import { ApiProblem } from '@holdout/client';
import { InputError, printable, type Problem } from '@holdout/formats';
import { CommanderError } from 'commander';

export interface ReportOptions {
  json?: boolean;
}

export interface PageOptions extends ReportOptions {
  limit?: number;
  offset?: number;
}

/** A failure that the user can mend. */
export class CliError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Prints a verb's result on standard output. */
export function report<Value>(
  { json }: ReportOptions,
  value: Value,
  render: (value: Value) => string,
): void {
  console.log(json ? JSON.stringify(value, null, 2) : render(value));
}

/** Someone's text of several lines, with no character that a terminal would act on. */
export const printableLines = (text: string): string =>
  text
    .replaceAll('\t', '    ')
    .split(/\r\n?|\n/)
    .map(printable)
    .join('\n')
    .trim();

export function progress(text: string): void {
  console.error(text);
}

export function reportFailure(error: unknown, json: boolean): void {
  const failure = describeFailure(error);
  const isUsage = error instanceof CommanderError;
  process.exitCode = isUsage ? 2 : 1;
  if (json) console.log(JSON.stringify(failure, null, 2));
  // Commander has printed its own message.
  else if (!isUsage) console.error(failure.detail);
}

function describeFailure(error: unknown): { code: string; detail: string; problems?: Problem[] } {
  if (error instanceof ApiProblem) return error.document;
  if (error instanceof CliError) return { code: error.code, detail: error.message };
  if (error instanceof CommanderError) return { code: 'usage', detail: error.message };
  if (error instanceof InputError) {
    return { code: 'invalid-input', detail: error.message, problems: error.problems };
  }
  if (error instanceof Error && 'syscall' in error) {
    return { code: 'system-error', detail: error.message };
  }
  const trace = error instanceof Error ? error.stack : String(error);
  return {
    code: 'internal-error',
    detail: `This is a fault in Holdout. Please report it.\n${trace}`,
  };
}

/** Prints a reply that consists of a message. */
export function reportNotice(options: ReportOptions, notice: { detail: string }): void {
  report(options, notice, ({ detail }) => detail);
}
