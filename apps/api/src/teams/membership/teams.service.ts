import { scopeOfTeams, type User } from '@holdout/backend';
import { byName, grantOf, type Action, type Allowed, type GrantState } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Requester } from '../../platform/access/access.js';
import { Actions, warningsOf } from '../../platform/access/actions.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { isUuid, type PhaseQuery } from '../../platform/http/schemas.js';
import { findTeams } from './find-teams.js';
import { presentGrant, presentTeams } from './present-teams.js';
import type {
  ExtensionView,
  Grant,
  Merge,
  TeamDetails,
  TeamList,
  TeamsQuery,
} from './teams.schemas.js';

/** What organisers do to teams, locked or not. */
@Injectable()
export class TeamsService {
  constructor(
    private readonly db: DataSource,
    private readonly actions: Actions,
  ) {}

  async list(slug: string, query: TeamsQuery): Promise<TeamList> {
    const { manager } = this.db;
    const [teams, total] = await findTeams(manager, (await findBenchmark(manager, slug)).id, query);
    return { total, teams: await presentTeams(manager, teams, 'organiser') };
  }

  async merge(requester: Requester, slug: string, id: string, body: Merge): Promise<TeamDetails> {
    const [teamId, into] = [id, body.into].map(canonical);
    const action = { type: 'merge', teamId, into } as const;
    return this.present(await this.take(requester, slug, action, [teamId, into]), into);
  }

  async extend(
    requester: Requester,
    slug: string,
    id: string,
    query: PhaseQuery,
    grant: Grant,
  ): Promise<ExtensionView> {
    const teamId = canonical(id);
    const action = { type: 'grant', teamId, ...query, ...grant } as const;
    const decision = await this.take(requester, slug, action, [teamId]);
    const phase = byName('phase', decision.state.phases, query.phase);
    const granted = grantOf(decision.state, phase, teamId) as GrantState;
    return { ...presentGrant(phase.name, granted), ...warningsOf(decision) };
  }

  async remove(user: User, slug: string, id: string, member: string): Promise<TeamDetails> {
    const [teamId, userId] = [id, member].map(canonical);
    const action = { type: 'expel', teamId, userId } as const;
    return this.present(await this.take({ user, askFirst: false }, slug, action, [teamId]), teamId);
  }

  private take(
    requester: Requester,
    slug: string,
    action: Action,
    teams: string[],
  ): Promise<Allowed> {
    const scope = scopeOfTeams(teams.filter(isUuid));
    return this.actions.take(requester, slug, () => ({ action, scope }));
  }

  private async present(decision: Allowed, id: string): Promise<TeamDetails> {
    const teams = decision.state.teams.filter((team) => team.id === id);
    const [team] = await presentTeams(this.db.manager, teams, 'organiser');
    return { ...team, ...warningsOf(decision) };
  }
}

/** PostgreSQL reads an id in any case, and the rules compare ids as text. */
const canonical = (id: string): string => id.toLowerCase();
