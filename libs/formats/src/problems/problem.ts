/** A column as a submitter gives it: its name or, in a file with no header, its number from 1. */
export type ColumnName = string | number;

/** Something wrong, or worth a warning, in what a user sent. The message names cause and fix. */
export interface Problem {
  /** Stable and kebab-case, for scripts. */
  code: string;
  file?: string;
  /** From 1, as an editor counts. */
  line?: number;
  message: string;
  /** Where it is in doubt which column holds the predictions, those that could. */
  columns?: ColumnName[];
}

/** `file:line: message`, with what is known of the place. */
export function describeProblem({ file, line, message }: Problem): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return place ? `${place}: ${message}` : message;
}

/** An error caused by the input. Any other error is a bug in Holdout. */
export class InputError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem | Problem[]) {
    const list = Array.isArray(problems) ? problems : [problems];
    super(list.map(describeProblem).join('\n'));
    this.name = 'InputError';
    this.problems = list;
  }
}
