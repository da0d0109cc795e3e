import { InputError, placeIn, type ProblemList, type Table } from '@holdout/formats';

export function refuse({ file }: { file: string }, code: string, message: string): never {
  throw new InputError({ code, file, message });
}

/** Refuses the file if it has problems. With `table`, a file without lines gets row numbers instead. */
export function throwProblems(problems: ProblemList, table?: Table): void {
  if (problems.isEmpty) return;
  throw new InputError(problems.toArray().map((one) => (table ? placeIn(table, one) : one)));
}
