import {
  Evaluation,
  isFinal,
  loadState,
  Phase,
  scopeOfSender,
  Submission,
  TeamMember,
  UNFINISHED,
  type User,
} from '@holdout/backend';
import { allowanceOf, isListed } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ArrayContains, DataSource, In, Raw, type FindOperator } from 'typeorm';
import { organises } from '../platform/access/roles.js';
import { findBenchmark } from '../platform/access/find-benchmark.js';
import { findPhase, findBoardContext } from '../benchmarks/phases/board-context.js';
import { canSee } from '../platform/access/visibility.js';
import { ApiError, notFound } from '../platform/http/api-error.js';
import type { LongJson } from '../platform/http/long-json.js';
import { isUuid, type BoardQuery } from '../platform/http/schemas.js';
import { Waiter } from '../platform/http/waiter.js';
import { authoriseSealedRead } from '../benchmarks/results/authorise-sealed-read.js';
import { ProgramLogs, type ProgramLogView } from '../benchmarks/results/program-logs.js';
import type { ScoreQuery } from '../benchmarks/results/results.schemas.js';
import { findTeamOf } from '../teams/membership/team-rows.js';
import { inBatches } from './batches.js';
import { listFilter } from './list-filters.js';
import {
  evaluationsOf,
  presentSubmissions,
  RELATIONS,
  type Relationship,
} from './present-submissions.js';
import type {
  QuotaLeft,
  SubmissionListQuery,
  SubmissionQuery,
  SubmissionView,
} from './submissions.schemas.js';

/** A team whose members have all joined others, and which stays for its place in a final ranking. */
const IS_DESERTED = Raw(
  (teamId) => `NOT EXISTS (SELECT FROM team_members m WHERE m.team_id = ${teamId})`,
) as FindOperator<string>;

@Injectable()
export class SubmissionsService {
  constructor(
    private readonly db: DataSource,
    private readonly waiter: Waiter,
    private readonly logs: ProgramLogs,
  ) {}

  /** To a stranger, a submission exists only while it may stand on a board that they can see. */
  async visible(
    id: string,
    caller: User | undefined,
  ): Promise<{ submission: Submission; relationship: Relationship }> {
    const { manager } = this.db;
    const [submission] = isUuid(id)
      ? await manager.find(Submission, { where: { id }, relations: RELATIONS })
      : [];
    if (submission && (await canSee(manager, caller, submission.phase.benchmark.slug))) {
      const relationship = await this.relationshipOf(caller, submission);
      if (relationship !== 'stranger') return { submission, relationship };
      const isScored = await manager.existsBy(Evaluation, { submissionId: id, status: 'scored' });
      if (isScored && isListed(submission)) return { submission, relationship };
    }
    throw notFound('submission', id);
  }

  async get(id: string, caller: User | undefined, query: ScoreQuery = {}): Promise<SubmissionView> {
    const { submission, relationship } = await this.visible(id, caller);
    const { phase } = submission;
    await authoriseSealedRead(
      this.db.manager,
      caller,
      phase.benchmark.slug,
      phase,
      query,
      `submission ${submission.id}`,
    );
    const { manager } = this.db;
    const [view] = await presentSubmissions(manager, [submission], relationship, query);
    if (view.status !== 'rejected' || relationship === 'stranger') return view;
    const [evaluation] = await evaluationsOf(manager, [submission], relationship, query.version);
    const messages = await this.logs.messagesFor(phase, evaluation);
    return { ...view, problems: [...view.problems, ...messages] };
  }

  async getWhenFinal(
    id: string,
    caller: User | undefined,
    query: SubmissionQuery,
    request: FastifyRequest,
  ): Promise<SubmissionView> {
    if (query.wait > 0) {
      const { manager } = this.db;
      const { submission, relationship } = await this.visible(id, caller);
      const [evaluation] = await evaluationsOf(manager, [submission], relationship, query.version);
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

  /** Waits up to `seconds` for them all together. */
  async getAllWhenFinal(
    ids: string[],
    caller: User,
    seconds: number,
    request: FastifyRequest,
  ): Promise<SubmissionView[]> {
    const waiting = { submissionId: In(ids), isBackground: false, status: In(UNFINISHED) };
    const isDone = async (): Promise<boolean> =>
      !(await this.db.manager.existsBy(Evaluation, waiting));
    await this.waiter.until(isDone, seconds, request);
    const views: SubmissionView[] = [];
    for (const id of ids) views.push(await this.get(id, caller));
    return views;
  }

  async programLog(id: string, caller: User, version?: number): Promise<ProgramLogView> {
    const { submission, relationship } = await this.visible(id, caller);
    if (relationship !== 'organiser') {
      const detail = "Only this benchmark's organisers may read what its program printed.";
      throw new ApiError(403, 'forbidden', detail);
    }
    const [evaluation] = await evaluationsOf(this.db.manager, [submission], relationship, version);
    const details = { submission: submission.id, version: evaluation.testSet.version };
    return this.logs.read(caller, submission.phase.benchmark.slug, evaluation, details);
  }

  /** An organiser gets everyone's unless they ask for `own`, and anyone else their team's and those that they sent. Newest first. */
  async list(caller: User, slug: string, query: SubmissionListQuery): Promise<LongJson> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    const relationship = (await organises(manager, caller, slug)) ? 'organiser' : 'member';
    const isOwn = relationship === 'member' || query.own === 'true';
    const team = isOwn ? await findTeamOf(manager, caller.id, benchmark.id) : undefined;
    const leftBehind = { memberIds: ArrayContains([caller.id]), teamId: IS_DESERTED };
    const sent = { userId: caller.id, isBaseline: false };
    const owners = isOwn ? [sent, leftBehind, ...(team ? [{ teamId: team.id }] : [])] : [{}];
    const phase =
      query.phase === undefined ? undefined : await findPhase(manager, benchmark, query.phase);
    if (query.sealed === 'true') {
      const read = phase ? [phase] : await manager.findBy(Phase, { benchmarkId: benchmark.id });
      for (const one of read)
        await authoriseSealedRead(manager, caller, slug, one, query, 'list of submissions');
    }
    const filter = await listFilter(manager, benchmark.id, relationship === 'organiser', query);
    const [submissions, total] = await manager.findAndCount(Submission, {
      where: owners.map((owner) => ({
        ...owner,
        dryRun: false,
        ...filter,
        phase: phase ? { id: phase.id } : { benchmarkId: benchmark.id },
        ...(query.track !== undefined && { track: { name: query.track.replaceAll('\0', ' ') } }),
      })),
      select: { id: true, receivedAt: true },
      order: { receivedAt: 'DESC' },
      skip: query.offset,
      take: query.limit,
    });
    const items = this.presentListed(submissions, caller, relationship, team?.id, query);
    return { head: { total }, key: 'submissions', items };
  }

  private async *presentListed(
    listed: Pick<Submission, 'id'>[],
    caller: User,
    relationship: 'organiser' | 'member',
    teamId: string | undefined,
    query: SubmissionListQuery,
  ): AsyncGenerator<SubmissionView> {
    const { manager } = this.db;
    const withBreakdowns = query.breakdowns !== 'false';
    for await (const batch of inBatches(manager, listed, { withBreakdowns })) {
      // Each is shown as its own route shows it, so one sent for a former team tells no more here.
      const former: Submission[] = [];
      for (const one of relationship === 'member' ? batch : []) {
        if (one.teamId !== teamId && (await this.relationshipOf(caller, one)) === 'sender')
          former.push(one);
      }
      const others = batch.filter((one) => !former.includes(one));
      const views = [
        ...(await presentSubmissions(manager, others, relationship, query)),
        ...(former.length > 0 ? await presentSubmissions(manager, former, 'sender', query) : []),
      ];
      const viewOf = new Map(views.map((view) => [view.id, view]));
      yield* batch.map(({ id }) => viewOf.get(id)!);
    }
  }

  async quota(caller: User, slug: string, query: BoardQuery): Promise<QuotaLeft> {
    const { manager } = this.db;
    const { benchmark, phase, track } = await findBoardContext(manager, slug, query);
    const team = await findTeamOf(manager, caller.id, benchmark.id);
    const state = await loadState(manager, benchmark, scopeOfSender(caller.id, team?.id, null));
    const { closes, periods, ...rest } = allowanceOf(
      state,
      caller.id,
      phase,
      track.name,
      new Date(),
    );
    const left = periods.map(({ allowed, used }) => Math.max(0, allowed - used));
    return {
      ...{ phase: phase.name, track: track.name, ...rest, late: phase.settledAt !== null },
      closes: closes?.toISOString() ?? null,
      left: left.length > 0 ? Math.min(...left) : null,
      periods,
    };
  }

  private async relationshipOf(
    caller: User | undefined,
    { teamId, userId, memberIds, phase }: Submission,
  ): Promise<Relationship> {
    if (!caller) return 'stranger';
    const { manager } = this.db;
    if (await organises(manager, caller, phase.benchmark.slug)) return 'organiser';
    if (await manager.existsBy(TeamMember, { teamId, userId: caller.id })) return 'member';
    const isAuthor = memberIds.includes(caller.id);
    if (isAuthor && !(await manager.existsBy(TeamMember, { teamId }))) return 'member';
    return caller.id === userId ? 'sender' : 'stranger';
  }
}
