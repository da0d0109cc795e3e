import { Participant, TeamMember, type User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { person, type Person } from '../http/schemas.js';

/** Presents a user to one reader. */
export type AddressBook = (user: User) => Person;

/** For a reader who may see this user's address. An erased user has none. */
export const withAddress: AddressBook = (user) =>
  user.status === 'erased' ? person(user) : { ...person(user), email: user.email };

/**
 * An address tells two people of one name apart. An admin sees all. An organiser sees their own, and
 * those that the benchmark's results hold: of its teams' members and its invited participants.
 */
export async function addressBook(
  manager: EntityManager,
  organiser: User,
  benchmarkId: string,
): Promise<AddressBook> {
  if (organiser.isAdmin) return withAddress;
  const rows = [
    ...(await manager.findBy(TeamMember, { benchmarkId })),
    ...(await manager.findBy(Participant, { benchmarkId })),
  ];
  const known = new Set([organiser.id, ...rows.map(({ userId }) => userId)]);
  return (user) => (known.has(user.id) ? withAddress(user) : person(user));
}
