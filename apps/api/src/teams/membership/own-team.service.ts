import { randomUUID } from 'node:crypto';
import { daysFromNow, hashSecret, newSecret, type StateScope, type User } from '@holdout/backend';
import type { Action, Allowed } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Requester } from '../../platform/access/access.js';
import { Actions, warningsOf } from '../../platform/access/actions.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { presentTeams } from './present-teams.js';
import { findTeamOf } from './team-rows.js';
import type { Join, OwnTeam, TeamChange, TeamCode } from './teams.schemas.js';

const CODE_DAYS = 7;

/** The entries of the user's team, of the team with the code, and those that hold a former name. */
const CONCERNED = `
  s.recorded_team_name IS NOT NULL OR s.team_id = ANY (ARRAY(
    SELECT team_id FROM team_members WHERE user_id = $3 UNION SELECT id FROM teams WHERE code_hash = $4))`;

/** What people do to their own team. */
@Injectable()
export class OwnTeamService {
  constructor(
    private readonly db: DataSource,
    private readonly actions: Actions,
  ) {}

  async get(user: User, slug: string, decision?: Allowed): Promise<OwnTeam> {
    const { manager } = this.db;
    const team = await findTeamOf(manager, user.id, (await findBenchmark(manager, slug)).id);
    const shown = team ? (await presentTeams(manager, [team], 'member'))[0] : null;
    return { team: shown, ...(decision && warningsOf(decision)) };
  }

  async change(requester: Requester, slug: string, change: TeamChange): Promise<OwnTeam> {
    const action = { type: 'nameTeam', ...change, newTeamId: randomUUID() } as const;
    return this.get(requester.user, slug, await this.take(requester, slug, action));
  }

  async invite(user: User, slug: string): Promise<TeamCode> {
    const [code, codeExpiresAt] = [newSecret('team'), daysFromNow(CODE_DAYS)];
    const stored = { codeHash: hashSecret(code), codeExpiresAt, newTeamId: randomUUID() };
    await this.take({ user, askFirst: false }, slug, { type: 'invite', ...stored });
    return { code, expiresAt: codeExpiresAt.toISOString() };
  }

  async join(requester: Requester, slug: string, { code }: Join): Promise<OwnTeam> {
    const action = { type: 'join', codeHash: hashSecret(code) } as const;
    return this.get(requester.user, slug, await this.take(requester, slug, action));
  }

  async leave(user: User, slug: string): Promise<OwnTeam> {
    await this.take({ user, askFirst: false }, slug, { type: 'leave' });
    return this.get(user, slug);
  }

  private take(requester: Requester, slug: string, action: Action): Promise<Allowed> {
    const codeHash = action.type === 'join' ? action.codeHash : null;
    const scope: StateScope = { teams: 'all', entries: [CONCERNED, requester.user.id, codeHash] };
    return this.actions.take(requester, slug, () => ({ action, scope }));
  }
}
