import { TeamMember, type Team } from '@holdout/backend';
import { In, type EntityManager } from 'typeorm';
import { person } from '../http/schemas.js';
import type { TeamDetails } from './teams.schemas.js';

/** For their own members and for organisers. */
export async function presentTeams(manager: EntityManager, teams: Team[]): Promise<TeamDetails[]> {
  const members = await manager.find(TeamMember, {
    where: { teamId: In(teams.map(({ id }) => id)) },
    relations: { user: true },
    order: { user: { name: 'ASC' } },
  });
  return teams.map(({ id, name, alias }) => ({
    id,
    name,
    alias,
    members: members.filter(({ teamId }) => teamId === id).map(({ user }) => person(user)),
  }));
}
