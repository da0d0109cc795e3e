import { isDeepStrictEqual } from 'node:util';
import {
  Evaluation,
  JobQueue,
  Phase,
  Submission,
  Team,
  TestSetVersion,
  type User,
} from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, type EntityManager } from 'typeorm';
import { BenchmarksService, type Venue } from '../benchmarks/benchmarks.service.js';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { ApiError, parseOrRefuse } from '../http/api-error.js';
import { RateLimiter } from '../http/rate-limiter.js';
import { Uploads } from '../http/uploads.js';
import { requireTerms } from '../rules/terms.js';
import { findTeamOf, memberIdsOf, teamOf } from '../teams/team-rows.js';
import { checkQuota } from './quota.js';
import { submitFields, submitHeaders, type SubmitQuery } from './submissions.schemas.js';

/** What makes two requests the same submission. */
type Content = Pick<Submission, 'trackId' | 'name' | 'declared' | 'isPublic' | 'dryRun' | 'files'>;

interface Attempt {
  user: User;
  venue: Venue;
  idempotencyKey: string | null;
}

/** Takes an upload in. Once `submit` returns, the submission will reach a final status. */
@Injectable()
export class IntakeService {
  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
    private readonly benchmarks: BenchmarksService,
    private readonly uploads: Uploads,
    private readonly limiter: RateLimiter,
  ) {}

  /** Returns the submission's id. */
  async submit(
    user: User,
    slug: string,
    query: SubmitQuery,
    request: FastifyRequest,
  ): Promise<string> {
    const venue = await this.benchmarks.venue(slug, query);
    await this.limiter.count('uploads', user.id, request);
    await requireTerms(this.db.manager, user.id, venue.benchmark);
    const idempotencyKey = parseOrRefuse(submitHeaders, request.headers)['idempotency-key'] ?? null;
    const attempt = { user, venue, idempotencyKey };
    const dryRun = query.dryRun === 'true';
    if (!dryRun) await this.refuseEarly(attempt);

    const { fields, files } = await this.uploads.receive(request);
    const receivedAt = new Date();
    const { name, private: isPrivate, ...declared } = parseOrRefuse(submitFields, fields);
    const isPublic = isPrivate !== 'true';
    const content = { trackId: venue.track.id, name, declared, isPublic, dryRun, files };
    const evaluation = await this.db.transaction((manager) =>
      admit(manager, attempt, content, receivedAt),
    );
    if (evaluation.status === 'queued') await this.queue.deliver('evaluation', evaluation);
    return evaluation.submissionId;
  }

  /** Spares a team that is out of quota the upload. The check that counts comes after it. */
  private async refuseEarly(attempt: Attempt): Promise<void> {
    const { manager } = this.db;
    const { user, venue } = attempt;
    const team = await findTeamOf(manager, user.id, venue.benchmark.id);
    if (!team) return;
    try {
      await checkQuota(manager, team.id, venue, new Date());
    } catch (error) {
      // The quota may have gone to this very submission, sent before.
      if (!(await sentBefore(manager, attempt))) throw error;
    }
  }
}

async function admit(
  manager: EntityManager,
  attempt: Attempt,
  content: Content,
  receivedAt: Date,
): Promise<Evaluation> {
  const { user, venue, idempotencyKey } = attempt;
  // Read again, since a push may have changed it during the upload.
  await findBenchmark(manager, venue.benchmark.slug, 'shared');
  const phase = await manager.findOneByOrFail(Phase, { id: venue.phase.id });
  const { id: teamId } = await teamOf(manager, user.id, venue.benchmark.id);
  await manager.findOne(Team, { where: { id: teamId }, lock: { mode: 'for_no_key_update' } });

  const earlier = await sentBefore(manager, attempt);
  if (earlier) {
    if (!isDeepStrictEqual({ ...earlier }, { ...earlier, ...content })) {
      const detail = 'This Idempotency-Key was used for a different submission. Choose a new one.';
      throw new ApiError(422, 'idempotency-key-reused', detail);
    }
    return manager.findOneByOrFail(Evaluation, { submissionId: earlier.id });
  }

  if (!content.dryRun) await checkQuota(manager, teamId, { ...venue, phase }, receivedAt);
  const testSet = await manager.findOneOrFail(TestSetVersion, {
    select: { id: true },
    where: { phaseId: phase.id, version: phase.liveVersion },
  });
  const owners = { teamId, userId: user.id, phaseId: phase.id };
  const submission = await manager.save(Submission, {
    ...content,
    ...owners,
    memberIds: await memberIdsOf(manager, teamId),
    idempotencyKey,
    receivedAt,
  });
  return manager.save(
    manager.create(Evaluation, { submissionId: submission.id, testSetId: testSet.id }),
  );
}

async function sentBefore(
  manager: EntityManager,
  { user, venue, idempotencyKey }: Attempt,
): Promise<Submission | null> {
  if (idempotencyKey === null) return null;
  return manager.findOneBy(Submission, {
    userId: user.id,
    phaseId: venue.phase.id,
    idempotencyKey,
  });
}
