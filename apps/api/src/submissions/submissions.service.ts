import { Evaluation, isFinal, isListed, Submission, TeamMember, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { organises } from '../auth/roles.js';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { findPhase, findVenue } from '../benchmarks/venue.js';
import { canSee } from '../benchmarks/visibility.js';
import { notFound } from '../http/api-error.js';
import { isUuid, type BoardQuery } from '../http/schemas.js';
import { Waiter } from '../http/waiter.js';
import { permitLook } from '../results/permit-look.js';
import type { Look } from '../results/results.schemas.js';
import { findTeamOf } from '../teams/team-rows.js';
import { quotaLeft } from './admission.js';
import { listFilter } from './list-filters.js';
import {
  evaluationsOf,
  presentSubmissions,
  RELATIONS,
  type Standing,
} from './present-submissions.js';
import type {
  QuotaLeft,
  SubmissionList,
  SubmissionListQuery,
  SubmissionQuery,
  SubmissionView,
} from './submissions.schemas.js';

@Injectable()
export class SubmissionsService {
  constructor(
    private readonly db: DataSource,
    private readonly waiter: Waiter,
  ) {}

  /** To a stranger, a submission exists only while it may stand on a board that they can see. */
  async visible(
    id: string,
    caller: User | undefined,
  ): Promise<{ submission: Submission; standing: Standing }> {
    const { manager } = this.db;
    const [submission] = isUuid(id)
      ? await manager.find(Submission, { where: { id }, relations: RELATIONS })
      : [];
    if (submission && (await canSee(manager, caller, submission.phase.benchmark.slug))) {
      const standing = await this.standingOf(caller, submission);
      if (standing !== 'stranger') return { submission, standing };
      const isScored = await manager.existsBy(Evaluation, { submissionId: id, status: 'scored' });
      if (isScored && isListed(submission)) return { submission, standing };
    }
    throw notFound('submission', id);
  }

  async get(id: string, caller: User | undefined, look: Look = {}): Promise<SubmissionView> {
    const { submission, standing } = await this.visible(id, caller);
    const { phase } = submission;
    await permitLook(
      this.db.manager,
      caller,
      phase.benchmark.slug,
      phase,
      look,
      `submission ${submission.id}`,
    );
    return (await presentSubmissions(this.db.manager, [submission], standing, look))[0];
  }

  async getWhenFinal(
    id: string,
    caller: User | undefined,
    query: SubmissionQuery,
    request: FastifyRequest,
  ): Promise<SubmissionView> {
    if (query.wait > 0) {
      const { manager } = this.db;
      const { submission, standing } = await this.visible(id, caller);
      const [evaluation] = await evaluationsOf(manager, [submission], standing, query.version);
      const isDone = async (): Promise<boolean> => {
        const [now] = await manager.find(Evaluation, {
          select: { status: true },
          where: { id: evaluation.id },
        });
        return !now || isFinal(now.status);
      };
      await this.waiter.until(isDone, query.wait, request);
    }
    return this.get(id, caller, query);
  }

  /** An organiser gets everyone's unless they ask for `own`, and anyone else their team's. Newest first. */
  async list(caller: User, slug: string, query: SubmissionListQuery): Promise<SubmissionList> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    const standing = (await organises(manager, caller, slug)) ? 'organiser' : 'member';
    const isOwn = standing === 'member' || query.own === 'true';
    const team = isOwn ? await findTeamOf(manager, caller.id, benchmark.id) : undefined;
    if (isOwn && !team) return { total: 0, submissions: [] };
    const phase =
      query.phase === undefined ? undefined : await findPhase(manager, benchmark, query.phase);
    const [submissions, total] = await manager.findAndCount(Submission, {
      where: {
        dryRun: false,
        ...listFilter(benchmark.id, standing === 'organiser', query),
        phase: phase ? { id: phase.id } : { benchmarkId: benchmark.id },
        ...(team && { teamId: team.id }),
        ...(query.track !== undefined && { track: { name: query.track.replaceAll('\0', ' ') } }),
      },
      relations: RELATIONS,
      order: { receivedAt: 'DESC' },
      skip: query.offset,
      take: query.limit,
    });
    return { total, submissions: await presentSubmissions(manager, submissions, standing) };
  }

  async quota(caller: User, slug: string, query: BoardQuery): Promise<QuotaLeft> {
    const { manager } = this.db;
    return quotaLeft(manager, caller.id, await findVenue(manager, slug, query));
  }

  private async standingOf(
    caller: User | undefined,
    { teamId, userId, phase }: Submission,
  ): Promise<Standing> {
    if (!caller) return 'stranger';
    const { manager } = this.db;
    if (await organises(manager, caller, phase.benchmark.slug)) return 'organiser';
    if (await manager.existsBy(TeamMember, { teamId, userId: caller.id })) return 'member';
    return caller.id === userId ? 'sender' : 'stranger';
  }
}
