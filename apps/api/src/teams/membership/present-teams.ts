import { Extension, TeamMember, type Team } from '@holdout/backend';
import { In, type EntityManager } from 'typeorm';
import { withAddress } from '../../platform/access/address-book.js';
import { person } from '../../platform/http/schemas.js';
import { teamReveals, type TeamReader } from './team-reveals.js';
import type { ExtensionView, TeamDetails } from './teams.schemas.js';

/** Teams with their real names and members: only for those members and for organisers. */
export async function presentTeams(
  manager: EntityManager,
  teams: Pick<Team, 'id' | 'name' | 'alias'>[],
  reader: TeamReader,
): Promise<TeamDetails[]> {
  const ids = teams.map(({ id }) => id);
  const members = await manager.find(TeamMember, {
    where: { teamId: In(ids) },
    relations: { user: true },
    order: { user: { name: 'ASC', email: 'ASC' } },
  });
  const extensions = await manager.find(Extension, {
    where: { teamId: In(ids) },
    relations: { phase: true },
    order: { phase: { position: 'ASC' } },
  });
  const counts = await teamReveals(manager, ids, reader);
  const present = reader === 'organiser' ? withAddress : person;
  return teams.map(({ id, name, alias }) => {
    const grants = extensions
      .filter(({ teamId, extraQuota, closes }) => teamId === id && (extraQuota > 0 || closes))
      .map((grant) => presentGrant(grant.phase.name, grant));
    const people = members.filter(({ teamId }) => teamId === id).map(({ user }) => present(user));
    const reveals = counts
      .filter(({ teamId }) => teamId === id)
      .map(({ phase, count }) => ({ phase, count }));
    return {
      id,
      name,
      alias,
      members: people,
      ...(grants.length > 0 && { grants }),
      ...(reveals.length > 0 && { reveals }),
    };
  });
}

export const presentGrant = (
  phase: string,
  { extraQuota, closes }: Pick<Extension, 'extraQuota' | 'closes'>,
): ExtensionView => ({ phase, extraQuota, closes: closes?.toISOString() ?? null });
