import { describeProblem, printable, type Problem } from '@holdout/formats';

/** With it, the score may be that of the wrong column, such as a copy of the gold. */
export const isColumnAssumed = ({ code }: Problem): boolean => code === 'column-assumed';

/** A warning ends in its code, for a script to look for. */
export function renderProblems({
  problems = [],
  warnings = [],
}: Partial<Record<'problems' | 'warnings', Problem[]>>): string[] {
  return [
    ...problems.map((problem) => `error: ${printable(describeProblem(problem))}`),
    ...warnings.map((one) => `warning: ${printable(`${describeProblem(one)} [${one.code}]`)}`),
  ];
}

/** The text of a reply, below its warnings. */
export const withWarnings = ({ warnings }: { warnings?: Problem[] }, text: string): string =>
  [...renderProblems({ warnings }), text].join('\n');

export const without = <One extends Problem>(problems: One[], known: Problem[]): One[] =>
  problems.filter(({ message }) => !known.some((other) => other.message === message));
