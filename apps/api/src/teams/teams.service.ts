import { audit, Extension, Team, TeamMember, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { findPhase } from '../benchmarks/venue.js';
import { ApiError, notFound } from '../http/api-error.js';
import { isUuid, type PageQuery, type PhaseQuery } from '../http/schemas.js';
import { presentTeams } from './present-teams.js';
import { checkSize, merge, removeMember } from './team-rows.js';
import type { ExtensionView, Grant, Merge, TeamDetails, TeamList } from './teams.schemas.js';

/** What organisers do to teams, locked or not. */
@Injectable()
export class TeamsService {
  constructor(private readonly db: DataSource) {}

  async list(slug: string, { limit, offset }: PageQuery): Promise<TeamList> {
    const { manager } = this.db;
    const [teams, total] = await manager.findAndCount(Team, {
      where: { benchmarkId: (await findBenchmark(manager, slug)).id },
      order: { name: 'ASC', id: 'ASC' },
      skip: offset,
      take: limit,
    });
    return { total, teams: await presentTeams(manager, teams) };
  }

  merge(organiser: User, slug: string, id: string, { into }: Merge): Promise<TeamDetails> {
    return this.db.transaction(async (manager) => {
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      const source = await findTeam(manager, benchmark.id, id);
      const target = await findTeam(manager, benchmark.id, into);
      if (source.id === target.id)
        throw new ApiError(400, 'invalid-request', 'into: name another team.');
      await merge(manager, source, target.id);
      await checkSize(manager, benchmark, target.id);
      await audit(manager, organiser, 'teams-merged', {
        benchmark: slug,
        details: { team: id, into },
      });
      return (await presentTeams(manager, [target]))[0];
    });
  }

  /** Replaces what the team had been granted in that phase. */
  extend(
    organiser: User,
    slug: string,
    id: string,
    query: PhaseQuery,
    grant: Grant,
  ): Promise<ExtensionView> {
    return this.db.transaction(async (manager) => {
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      const phase = await findPhase(manager, benchmark, query.phase);
      const { id: teamId } = await findTeam(manager, benchmark.id, id);
      const { extraQuota, closes = null } = grant;
      await manager.upsert(Extension, { teamId, phaseId: phase.id, extraQuota, closes }, [
        'teamId',
        'phaseId',
      ]);
      const view = { phase: phase.name, extraQuota, closes: closes?.toISOString() ?? null };
      await audit(manager, organiser, 'team-extended', {
        benchmark: slug,
        details: { team: teamId, ...view },
      });
      return view;
    });
  }

  remove(organiser: User, slug: string, id: string, userId: string): Promise<TeamDetails> {
    return this.db.transaction(async (manager) => {
      const team = await findTeam(
        manager,
        (await findBenchmark(manager, slug, 'exclusive')).id,
        id,
      );
      const isMember =
        isUuid(userId) && (await manager.existsBy(TeamMember, { teamId: id, userId }));
      if (!isMember) throw notFound('member', userId);
      await removeMember(manager, team, userId);
      await audit(manager, organiser, 'member-removed', {
        benchmark: slug,
        userId,
        details: { team: id },
      });
      return (await presentTeams(manager, [team]))[0];
    });
  }
}

async function findTeam(manager: EntityManager, benchmarkId: string, id: string): Promise<Team> {
  const team = isUuid(id) && (await manager.findOneBy(Team, { id, benchmarkId }));
  if (!team) throw notFound('team', id);
  return team;
}
