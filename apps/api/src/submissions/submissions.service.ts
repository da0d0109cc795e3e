import {
  Evaluation,
  isFinal,
  TeamMember,
  UNFINISHED,
  type Submission,
  type User,
} from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, In } from 'typeorm';
import { organises } from '../auth/roles.js';
import { notFound } from '../http/api-error.js';
import { isUuid } from '../http/schemas.js';
import { Waiter } from '../http/waiter.js';
import { releaseEvaluation } from '../results/release.js';
import type { SubmissionView } from './submissions.schemas.js';

@Injectable()
export class SubmissionsService {
  constructor(
    private readonly db: DataSource,
    private readonly waiter: Waiter,
  ) {}

  /**
   * To anyone but its team, organisers and admins, a submission exists only once it is on the board.
   * Its sender keeps sight of it after leaving the team.
   */
  async visible(
    id: string,
    caller: User | undefined,
  ): Promise<{ evaluation: Evaluation; isInsider: boolean }> {
    const evaluation = isUuid(id) && (await this.load(id));
    if (!evaluation) throw notFound('submission', id);
    const { isPublic, userId } = evaluation.submission;
    const isInsider = await this.isInsider(caller, evaluation.submission);
    const isOnBoard = isPublic && evaluation.status === 'scored';
    if (isOnBoard || isInsider || caller?.id === userId) return { evaluation, isInsider };
    throw notFound('submission', id);
  }

  async get(id: string, caller: User | undefined): Promise<SubmissionView> {
    const { evaluation, isInsider } = await this.visible(id, caller);
    const { submission, status, problems, files, ignored, testSet } = evaluation;
    const { team, phase, track, isPublic } = submission;
    return {
      id: submission.id,
      name: submission.name,
      status,
      benchmark: phase.benchmark.slug,
      phase: phase.name,
      track: track.name,
      team: { id: team.id, name: isInsider ? team.name : (team.alias ?? team.name) },
      private: !isPublic,
      declared: submission.declared,
      receivedAt: submission.receivedAt.toISOString(),
      problems,
      ...((isInsider || caller?.id === submission.userId) && { files, ignored }),
      ...releaseEvaluation(phase, testSet.version, evaluation),
    };
  }

  async getWhenFinal(
    id: string,
    caller: User | undefined,
    seconds: number,
    request: FastifyRequest,
  ): Promise<SubmissionView> {
    const now = await this.get(id, caller);
    if (isFinal(now.status) || seconds === 0) return now;
    const unfinished = { submissionId: id, status: In(UNFINISHED) };
    const isDone = async (): Promise<boolean> =>
      !(await this.db.manager.existsBy(Evaluation, unfinished));
    await this.waiter.until(isDone, seconds, request);
    return this.get(id, caller);
  }

  private load(submissionId: string): Promise<Evaluation | null> {
    return this.db
      .createQueryBuilder(Evaluation, 'evaluation')
      .setFindOptions({
        where: { submissionId },
        relations: {
          testSet: true,
          submission: { team: true, track: true, phase: { benchmark: true } },
        },
      })
      .getOne();
  }

  private async isInsider(
    caller: User | undefined,
    { teamId, phase }: Submission,
  ): Promise<boolean> {
    if (!caller) return false;
    const { manager } = this.db;
    const isMember = await manager.existsBy(TeamMember, { teamId, userId: caller.id });
    return isMember || organises(manager, caller, phase.benchmark.slug);
  }
}
