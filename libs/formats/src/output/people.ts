import { csvLines } from './write-csv.js';

interface Person {
  id: string;
  name: string;
  email?: string;
}

/** What tells a person from another of their name: the address if the reader has it, or the id's start. */
export const personTag = ({ id, email }: Omit<Person, 'name'>): string =>
  email ?? `id ${id.slice(0, 8)}`;

export const personLabel = (person: Person): string => `${person.name} (${personTag(person)})`;

/** For a mail merge. The byte order mark has Excel read the names as UTF-8. */
export function invitationsCsv(
  invitations: { email: string; name: string; link: string | null }[],
): string {
  const rows = invitations.flatMap(({ email, name, link }) => (link ? [[email, name, link]] : []));
  return `\ufeff${csvLines({ header: ['email', 'name', 'link'], rows }).join('\n')}\n`;
}

/** Why someone on a roster got no new invitation. */
export const NOT_REINVITED = {
  'in-use': 'already in use',
  'no-account': 'no account yet, so import the roster',
  'not-active': 'suspended, or waiting for approval',
  'admin-or-organiser': 'an admin or organiser, whose link is made singly',
};
