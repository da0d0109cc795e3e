import { isDeepStrictEqual } from 'node:util';
import {
  audit,
  Evaluation,
  JobQueue,
  nextTurn,
  Submission,
  Team,
  type User,
} from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, type EntityManager } from 'typeorm';
import { organises } from '../auth/roles.js';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { findVenue, type Venue } from '../benchmarks/venue.js';
import { ApiError, parseOrRefuse } from '../http/api-error.js';
import { RateLimiter } from '../http/rate-limiter.js';
import { Uploads, type Upload } from '../http/uploads.js';
import { requireTerms } from '../rules/terms.js';
import { findTeamOf, memberIdsOf, teamOf } from '../teams/team-rows.js';
import { checkAdmission } from './admission.js';
import {
  anonymityOf,
  submitFields,
  submitHeaders,
  type SubmitQuery,
} from './submissions.schemas.js';

interface Attempt extends Pick<Submission, 'idempotencyKey' | 'dryRun' | 'isBaseline'> {
  user: User;
  venue: Venue;
}

type Content = Pick<
  Submission,
  'name' | 'description' | 'declared' | 'isPublic' | 'anonymousUntil' | 'files'
>;

/** Takes an upload in. Once `submit` returns, the submission will reach a final status. */
@Injectable()
export class IntakeService {
  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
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
    const venue = await findVenue(this.db.manager, slug, query, user);
    await this.limiter.count('uploads', user.id, request);
    const idempotencyKey = parseOrRefuse(submitHeaders, request.headers)['idempotency-key'] ?? null;
    const attempt = {
      user,
      venue,
      idempotencyKey,
      dryRun: query.dryRun === 'true',
      isBaseline: query.baseline === 'true',
    };
    await this.refuseEarly(attempt);

    const upload = await this.uploads.receive(request);
    const receivedAt = new Date();
    const content = contentOf(upload);
    const evaluation = await this.db.transaction(async (manager) => {
      await this.uploads.hold(manager, upload.files);
      // Found again, since a push or a switch may have changed it during the upload.
      await findBenchmark(manager, slug, 'shared');
      const names = { phase: venue.phase.name, track: venue.track.name };
      return admit(
        manager,
        { ...attempt, venue: await findVenue(manager, slug, names, user) },
        content,
        { receivedAt, requestId: request.id },
      );
    });
    if (evaluation.status === 'queued') await this.queue.deliver('evaluation', evaluation);
    return evaluation.submissionId;
  }

  /** Spares the sender the upload. For deadline and quota, the check that counts comes after it. */
  private async refuseEarly(attempt: Attempt): Promise<void> {
    const { manager } = this.db;
    const { user, venue, dryRun, isBaseline } = attempt;
    if (isBaseline) {
      if (await organises(manager, user, venue.benchmark.slug)) return;
      throw new ApiError(403, 'forbidden', "Only this benchmark's organisers may add a baseline.");
    }
    await requireTerms(manager, user.id, venue.benchmark);
    if (dryRun) return;
    try {
      await checkAdmission(
        manager,
        (await findTeamOf(manager, user.id, venue.benchmark.id))?.id,
        venue,
        new Date(),
      );
    } catch (error) {
      // This very submission may have been sent before, in time and with quota.
      if (!(await sentBefore(manager, attempt))) throw error;
    }
  }
}

function contentOf({ fields, files }: Upload): Content {
  const form = parseOrRefuse(submitFields, fields);
  const {
    name,
    description = '',
    private: isPrivate,
    anonymous,
    anonymousUntil: until,
    ...declared
  } = form;
  const anonymousUntil = anonymityOf(anonymous === 'true' || undefined, until) ?? null;
  return { name, description, declared, isPublic: isPrivate !== 'true', anonymousUntil, files };
}

async function admit(
  manager: EntityManager,
  attempt: Attempt,
  content: Content,
  { receivedAt, requestId }: { receivedAt: Date; requestId: string },
): Promise<Evaluation> {
  const { user, venue, ...flags } = attempt;
  const { benchmark, phase, track, testSet } = venue;
  const { id: teamId } = await teamOf(manager, user.id, benchmark.id);
  await manager.findOne(Team, { where: { id: teamId }, lock: { mode: 'for_no_key_update' } });

  const earlier = await sentBefore(manager, attempt);
  if (earlier) {
    const same = {
      ...earlier,
      ...flags,
      trackId: track.id,
      name: content.name,
      files: content.files,
    };
    if (!isDeepStrictEqual({ ...earlier }, same)) {
      const detail = 'This Idempotency-Key was used for a different submission. Choose a new one.';
      throw new ApiError(422, 'idempotency-key-reused', detail);
    }
    return manager.findOneByOrFail(Evaluation, { submissionId: earlier.id });
  }

  if (!flags.dryRun && !flags.isBaseline) await checkAdmission(manager, teamId, venue, receivedAt);
  const { id: submissionId } = await manager.save(Submission, {
    ...content,
    ...flags,
    ...{ teamId, userId: user.id, phaseId: phase.id, trackId: track.id },
    ...(flags.isBaseline &&
      phase.reveals > 0 && { revealedIn: phase.reveals, revealedAsFinal: true }),
    memberIds: await memberIdsOf(manager, teamId),
    receivedAt,
  });
  if (flags.isBaseline) {
    await audit(manager, user, 'baseline-added', {
      benchmark: benchmark.slug,
      details: { submission: submissionId },
    });
  }
  const turn = await nextTurn(manager, teamId);
  return manager.save(
    manager.create(Evaluation, { submissionId, turn, requestId, testSetId: testSet.id }),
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
