import {
  findColumns,
  InputError,
  ProblemList,
  quote,
  readTable,
  type Limits,
  type Table,
} from '@holdout/formats';
import type { z } from 'zod';
import { displayName, emailAddress } from '../http/schemas.js';

export const ROSTER = 'roster';

const HEADERS = {
  email: ['email', 'email address', 'mail'],
  name: ['name', 'full name', 'student name', 'student'],
  first: ['first name', 'given name', 'forename'],
  last: ['last name', 'family name', 'surname'],
  team: ['team', 'team name', 'group', 'group name'],
};

export interface RosterRow {
  line: number;
  email: string;
  name: string;
  team: string | undefined;
}

/** Throws an `InputError` that names every bad row. */
export async function readRoster(bytes: Buffer, limits: Limits): Promise<RosterRow[]> {
  const source = { name: ROSTER, read: () => Promise.resolve(bytes) };
  const table = await readTable(source, { limits, headerNames: HEADERS.email });
  const [email, name, first, last, team] = Object.values(HEADERS).map((names) =>
    column(table, names),
  );
  const nameColumns = name === undefined ? [first, last] : [name];
  if (email === undefined || nameColumns.includes(undefined)) {
    const message =
      'The header needs the columns email and name (or first name and last name), and may have team.';
    throw new InputError({ code: 'missing-column', file: ROSTER, line: 1, message });
  }

  const problems = new ProblemList(ROSTER, limits);
  const rows = new Map<string, RosterRow>();
  table.forEachRow((cells, line) => {
    const cell = (at: number | undefined): string =>
      at === undefined ? '' : cells[at].normalize().replace(/\s+/g, ' ').trim();
    const read = (what: string, schema: z.ZodType<string>, text: string): string => {
      const { data = '', error } = schema.safeParse(text);
      if (error)
        problems.addForRow(
          `bad-${what}`,
          line,
          `The ${what} ${quote(text)} ${error.issues[0].message}.`,
        );
      return data;
    };
    const row = {
      line,
      email: read('email', emailAddress, cell(email).replace(/^mailto:/i, '')),
      name: read('name', displayName, nameColumns.map(cell).join(' ')),
      team: cell(team) ? read('team', displayName, cell(team)) : undefined,
    };
    const earlier = row.email ? rows.get(row.email) : undefined;
    if (!earlier) rows.set(row.email, row);
    else if (earlier.name !== row.name || earlier.team !== row.team) {
      problems.addForRow(
        'repeated-email',
        line,
        `Line ${earlier.line} has this address too, with another name or team. Keep one.`,
      );
    }
  }, problems);
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return [...rows.values()];
}

function column(table: Table, names: string[]): number | undefined {
  const found = findColumns(table, names);
  if (found.length <= 1) return found.at(0);
  const message = `${found.length} columns could be the ${names[0]}. Remove or rename all but one.`;
  throw new InputError({ code: 'ambiguous-column', file: ROSTER, line: 1, message });
}
