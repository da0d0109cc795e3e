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
import { displayName, emailAddress } from '../../platform/http/schemas.js';

const ROSTER = 'roster';
const MOST_ROWS = 5000;

/** Cells that mean "no team". Read as a name, one would put all those people in a team. */
const PLACEHOLDER =
  /^([-–—?.]+|#?n\/?a|nan|none|null|tb[ad]|no (team|group)|unassigned|#[a-z]+[!?])$/i;

const HEADERS = {
  email: ['email', 'email address', 'mail'],
  name: ['name', 'full name', 'student name', 'student'],
  first: ['first name', 'given name', 'forename'],
  last: ['last name', 'family name', 'surname'],
  team: ['team', 'team name', 'teams', 'group', 'group name', 'groups'],
};

export interface RosterRow {
  line: number;
  email: string;
  name: string;
  team: string | undefined;
}

export const badRow = (code: string, { line }: RosterRow, message: string): InputError =>
  new InputError({ code, file: ROSTER, line, message });

/** Whether the teams are for a benchmark, would have none to be in, or do not matter. */
export type TeamColumn = 'required' | 'refused' | 'ignored';

/** Throws an `InputError` that names the bad rows. */
export async function readRoster(
  bytes: Buffer,
  limits: Limits,
  teams: TeamColumn,
): Promise<RosterRow[]> {
  const source = { name: ROSTER, read: () => Promise.resolve(bytes) };
  const table = await readTable(source, { limits, headerNames: HEADERS.email });
  const [email, name, first, last, team] = Object.values(HEADERS).map((names) =>
    column(table, names),
  );
  const nameColumns = name === undefined ? [first, last] : [name];
  if (email === undefined || nameColumns.includes(undefined)) {
    const message =
      'The header needs the columns email and name (or first name and last name), and may have team.';
    throw new InputError({ code: 'missing-column', file: ROSTER, message });
  }
  if (teams === 'required' && team === undefined) {
    const message =
      'No column is headed team or group. Rename one, or choose no benchmark (in a terminal: leave out --benchmark).';
    throw new InputError({ code: 'missing-column', file: ROSTER, message });
  }

  const problems = new ProblemList(ROSTER, limits);
  const rows = new Map<string, RosterRow>();
  table.forEachRow((cells, line) => {
    const cell = (at: number | undefined): string => (at === undefined ? '' : tidy(cells[at]));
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
  const people = [...rows.values()];
  if (people.length > MOST_ROWS) {
    throw badRow(
      'too-many-rows',
      people[MOST_ROWS],
      `A roster may have ${MOST_ROWS} rows. Split it.`,
    );
  }
  if (teams !== 'ignored') checkTeams(people, teams === 'required', problems);
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return people;
}

/** Without the invisible characters that pasting brings. Joiners stay, as some scripts need them. */
const tidy = (cell: string): string =>
  cell
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .normalize()
    .replace(/\s+/g, ' ')
    .trim();

/** Without case, spaces or punctuation, except between digits: 1.1 is not 11. */
const spellingKey = (team: string): string =>
  team
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<!\d)[\s\p{P}]|[\s\p{P}](?!\d)/gu, '');

function checkTeams(rows: RosterRow[], hasBenchmark: boolean, problems: ProblemList): void {
  const spellings = new Map<string, string>();
  for (const row of rows) {
    const { team, line } = row;
    if (team === undefined) continue;
    if (!hasBenchmark) {
      const message = 'A team belongs to a benchmark. Choose one (in a terminal: --benchmark).';
      throw badRow('benchmark-required', row, message);
    }
    const first = spellings.get(spellingKey(team)) ?? team;
    spellings.set(spellingKey(team), first);
    if (PLACEHOLDER.test(team)) {
      const message = `${quote(team)} does not look like a team. For no team, leave the cell empty.`;
      problems.addForRow('ambiguous-team', line, message);
    } else if (first !== team) {
      const message = `${quote(team)} is much like ${quote(first)}. Spell them alike, or further apart.`;
      problems.addForRow('ambiguous-team', line, message);
    }
  }
}

function column(table: Table, names: string[]): number | undefined {
  const found = findColumns(table, names);
  if (found.length <= 1) return found.at(0);
  const message = `${found.length} columns could be the ${names[0]}. Remove or rename all but one.`;
  throw new InputError({ code: 'ambiguous-column', file: ROSTER, message });
}
