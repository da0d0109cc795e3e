import { findColumns, InputError, type Table } from '@holdout/formats';

/** The one column that has one of these names. `fix` says what to do if there is not just one. */
export function namedText(
  table: Table,
  names: readonly string[],
  noun: string,
  fix: string,
): number {
  const found = findColumns(table, names);
  if (found.length === 1) return found[0];
  const [code, cause] =
    found.length > 1
      ? ['ambiguous-column', `Columns ${found.join(' and ')} could each hold the ${noun}.`]
      : ['missing-column', `No column has a name such as \`${names[0]}\`.`];
  throw new InputError({ code, file: table.file, message: `${cause} ${fix}` });
}
