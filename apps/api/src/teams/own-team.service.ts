import {
  daysFromNow,
  hashSecret,
  newSecret,
  Team,
  TeamMember,
  type Benchmark,
  type User,
} from '@holdout/backend';
import { quote } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource, IsNull, MoreThan, Not, type EntityManager } from 'typeorm';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { ApiError } from '../http/api-error.js';
import { presentTeams } from './present-teams.js';
import { checkSize, findTeamOf, inAnyCase, moveInto, removeMember, teamOf } from './team-rows.js';
import type { Join, OwnTeam, TeamChange, TeamCode } from './teams.schemas.js';

const CODE_DAYS = 7;

/** What people do to their own team. */
@Injectable()
export class OwnTeamService {
  constructor(private readonly db: DataSource) {}

  async get(user: User, slug: string): Promise<OwnTeam> {
    const { manager } = this.db;
    const team = await findTeamOf(manager, user.id, (await findBenchmark(manager, slug)).id);
    return { team: team ? (await presentTeams(manager, [team]))[0] : null };
  }

  async change(user: User, slug: string, { name, alias }: TeamChange): Promise<OwnTeam> {
    await this.db.transaction(async (manager) => {
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      // An alias changes nothing that an organiser relies on.
      if (name !== undefined) refuseIfLocked(benchmark);
      const { id } = await teamOf(manager, user.id, benchmark.id);
      const others = { benchmarkId: benchmark.id, id: Not(id) };
      const named = { ...others, namesakeId: IsNull() };
      // An alias may equal a name that another alias hides: refusing it would give that name away.
      for (const [text, rivals] of [
        [name, named],
        [alias, { ...named, alias: IsNull() }],
      ] as const) {
        if (typeof text !== 'string') continue;
        const same = [
          { ...rivals, name: inAnyCase(text) },
          { ...others, alias: inAnyCase(text) },
        ];
        if (await manager.existsBy(Team, same)) {
          throw new ApiError(409, 'name-taken', `${quote(text)} is taken. Choose another.`);
        }
      }
      if (name !== undefined) await manager.update(Team, id, { name, namesakeId: null });
      if (alias !== undefined) await manager.update(Team, id, { alias });
    });
    return this.get(user, slug);
  }

  /** A new code ends the one before. */
  invite(user: User, slug: string): Promise<TeamCode> {
    return this.unlocked(slug, async (manager, benchmark) => {
      const { id } = await teamOf(manager, user.id, benchmark.id);
      const [code, codeExpiresAt] = [newSecret('team'), daysFromNow(CODE_DAYS)];
      await manager.update(Team, id, { codeHash: hashSecret(code), codeExpiresAt });
      return { code, expiresAt: codeExpiresAt.toISOString() };
    });
  }

  async join(user: User, slug: string, { code }: Join): Promise<OwnTeam> {
    await this.unlocked(slug, async (manager, benchmark) => {
      const valid = { codeHash: hashSecret(code), codeExpiresAt: MoreThan(new Date()) };
      const team = await manager.findOneBy(Team, { benchmarkId: benchmark.id, ...valid });
      if (!team) {
        throw new ApiError(
          404,
          'invalid-code',
          'No team here has this code now. Ask for a new one.',
        );
      }
      if (await moveInto(manager, user.id, team)) await checkSize(manager, benchmark, team.id);
    });
    return this.get(user, slug);
  }

  async leave(user: User, slug: string): Promise<OwnTeam> {
    await this.unlocked(slug, async (manager, benchmark) => {
      const team = await findTeamOf(manager, user.id, benchmark.id);
      if (!team || (await manager.countBy(TeamMember, { teamId: team.id })) === 1) {
        throw new ApiError(409, 'already-alone', 'You are a team of one already.');
      }
      await removeMember(manager, team, user.id);
    });
    return this.get(user, slug);
  }

  private unlocked<Result>(
    slug: string,
    change: (manager: EntityManager, benchmark: Benchmark) => Promise<Result>,
  ): Promise<Result> {
    return this.db.transaction(async (manager) => {
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      refuseIfLocked(benchmark);
      return change(manager, benchmark);
    });
  }
}

function refuseIfLocked({ teamsLocked }: Benchmark): void {
  if (teamsLocked) throw new ApiError(409, 'teams-locked', 'Teams are locked. Ask an organiser.');
}
