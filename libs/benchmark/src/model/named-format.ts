/** A task's `predictions`: the organiser says which column of a submitted table holds what. */
import { columnKey } from '@holdout/formats';
import * as z from 'zod';

const column = (what: string): z.ZodOptional<z.ZodType<string | number>> =>
  z.union([z.string(), z.int()]).describe(what).optional();

export const namedFormatSchema = z
  .object({
    id: column("The example's id. In retrieval, the query's."),
    word1: column('In word similarity, the first word.'),
    word2: column('In word similarity, the second word.'),
    document: column("In retrieval, the document's id."),
    label: column('The prediction.'),
    tokens: column('In language modelling, the number of tokens.'),
    header: z
      .boolean()
      .optional()
      .describe('Whether a file starts with a header. If absent, it may or may not.'),
  })
  .describe(
    'The columns of a file of predictions, each by its header name or its position from 0. ' +
      'Tasks that list the same name in `files` read their own columns of that file.',
  );
export type NamedFormat = z.infer<typeof namedFormatSchema>;

/** What a column holds. */
export type Role = Exclude<keyof NamedFormat, 'header'>;

/** In the order in which a sample file and a message give the columns. */
const ROLES: readonly Role[] = ['id', 'word1', 'word2', 'document', 'label', 'tokens'];

/** One row of a sample file. A role that the format does not name is left out of the file. */
export type Placeholder = Partial<Record<Role, unknown>>;

/** For one value an example. A column that is not named is found as in any file. */
export const ROW_FORMS: Role[][] = [['id', 'label'], ['label'], ['id']];

export type NamedColumn = [role: Role, column: string | number];

export const columnsOf = (format: NamedFormat): NamedColumn[] =>
  ROLES.flatMap((role): NamedColumn[] => {
    const column = format[role];
    return column === undefined ? [] : [[role, column]];
  });

/** The columns that say which example a row is for. */
export const keyColumnsOf = (format: NamedFormat): NamedColumn[] =>
  columnsOf(format).filter(([role]) => role !== 'label' && role !== 'tokens');

export const namesIn = (format: NamedFormat): string[] =>
  columnsOf(format).flatMap(([, column]) => (typeof column === 'string' ? [column] : []));

/** Equal for two names or positions that find the same column. */
export const columnIdentity = (column: string | number): string | number =>
  typeof column === 'string' ? columnKey(column) : column;
