import { describeProblem, printable, type Problem } from '@holdout/formats';

export function renderProblems({
  problems,
  warnings,
}: Record<'problems' | 'warnings', Problem[]>): string[] {
  return [
    ...problems.map((problem) => `error: ${printable(describeProblem(problem))}`),
    ...warnings.map((warning) => `warning: ${printable(describeProblem(warning))}`),
  ];
}
