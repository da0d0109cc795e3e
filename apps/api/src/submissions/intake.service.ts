import { randomUUID } from 'node:crypto';
import {
  allowed,
  carryOut,
  Evaluation,
  JobQueue,
  nextTurn,
  scopeOfSender,
  Team,
  uploadOf,
  type Config,
  type Submission,
  type User,
} from '@holdout/backend';
import {
  liveVersionOf,
  phaseOf,
  type Action,
  type Admission,
  type Allowed,
  type EntryState,
  type State,
} from '@holdout/rules';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, type EntityManager } from 'typeorm';
import { requireTerms } from '../benchmarks/rules/terms.js';
import { actorOf, lockActor } from '../platform/access/actions.js';
import { findBenchmark } from '../platform/access/find-benchmark.js';
import { ApiError, parseOrRefuse } from '../platform/http/api-error.js';
import { CONFIG } from '../platform/http/injection.js';
import { RateLimiter } from '../platform/http/rate-limiter.js';
import { Uploads, type Upload } from '../platform/http/uploads.js';
import { findTeamOf } from '../teams/membership/team-rows.js';
import { tracksInPhases, UploadLister, type TracksInPhase } from './intake-tracks.js';
import { readingOf, splitTaskColumns } from './reading.js';
import { limitScorerRefusals } from './scorer-refusals.js';
import {
  anonymityOf,
  submitFields,
  submitHeaders,
  type SubmitQuery,
  type TrackSubmissions,
} from './submissions.schemas.js';
import { splitAnswers } from './answers.js';

type Submit = Extract<Action, { type: 'submit' }>;

/** Takes an upload in. Once `submit` returns, the submission will reach a final status. */
@Injectable()
export class IntakeService {
  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
    private readonly uploads: Uploads,
    private readonly limiter: RateLimiter,
    private readonly lister: UploadLister,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  /** Returns the submission's id. */
  async submit(
    user: User,
    slug: string,
    query: SubmitQuery,
    request: FastifyRequest,
  ): Promise<string> {
    const { entryId } = await this.admit(user, slug, query, request, { allTracks: false });
    return entryId as string;
  }

  /** Makes a submission for each track whose tasks the files name. They share the stored upload. */
  async submitToAllTracks(
    user: User,
    slug: string,
    query: SubmitQuery,
    request: FastifyRequest,
  ): Promise<Omit<TrackSubmissions, 'submissions'> & { entryIds: string[] }> {
    const { admission, found } = await this.admit(user, slug, query, request, { allTracks: true });
    const { phaseId, entryIds, refused } = admission as Admission;
    const { ignored, ifNone } = found.find((one) => one.phaseId === phaseId) as TracksInPhase;
    if (entryIds.length === 0) throw new ApiError(422, ifNone.code, ifNone.message);
    const reasons = refused.map(({ track, refusal: { code, message, extras } }) => ({
      ...{ track, code, detail: message, resetsAt: extras.resetsAt },
    }));
    return { entryIds, refused: reasons, ignored };
  }

  private async admit(
    user: User,
    slug: string,
    query: SubmitQuery,
    request: FastifyRequest,
    { allTracks }: Pick<Submission, 'allTracks'>,
  ): Promise<Allowed & { found: TracksInPhase[] }> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    await this.limiter.count('uploads', user.id, request);
    const idempotencyKey = parseOrRefuse(submitHeaders, request.headers)['idempotency-key'] ?? null;
    const action: Submit = {
      ...{ type: 'submit', phase: query.phase, track: query.track, idempotencyKey },
      ...{ dryRun: query.dryRun === 'true', isBaseline: query.baseline === 'true' },
      ...{ newEntryId: randomUUID(), newTeamId: randomUUID(), startedAt: new Date() },
      ...(allTracks && { tracks: [] }),
    };
    if (!action.isBaseline) await requireTerms(manager, user.id, benchmark);
    // Asking now spares the sender the upload. The answer that counts comes after it.
    const team = await findTeamOf(manager, user.id, benchmark.id);
    const early = { scope: scopeOfSender(user.id, team?.id, idempotencyKey), dryRun: true };
    allowed(await carryOut(manager, benchmark, await actorOf(manager, user, slug), action, early));

    const upload = await this.uploads.receive(request);
    const now = new Date();
    const { content, columns } = contentOf(upload, allTracks);
    const bundles = allTracks ? await this.lister.list(upload.files) : undefined;
    const { evaluations, ...admitted } = await this.db.transaction(async (manager) => {
      await this.uploads.hold(manager, upload.files);
      // A first submission makes a team, whose name must not be taken meanwhile.
      const locked = await findBenchmark(manager, slug, team ? 'shared' : 'exclusive');
      const actor = await lockActor(manager, user, slug);
      const teamId = (await findTeamOf(manager, user.id, locked.id))?.id;
      // A team's submissions take turns, so that each counts the ones before it.
      if (teamId)
        await manager.findOne(Team, { where: { id: teamId }, lock: { mode: 'for_no_key_update' } });
      const scope = scopeOfSender(user.id, teamId, idempotencyKey);
      const found = bundles ? await tracksInPhases(manager, locked.id, bundles) : [];
      const tracks = bundles && found.flatMap((phase) => phase.tracks);
      const newIds = (tracks ?? [action]).map(({ newEntryId }) => newEntryId);
      const newColumns = Object.fromEntries(newIds.map((id) => [id, { ...columns }]));
      const options = { scope, now, newColumns };
      const decision = allowed(
        await carryOut(manager, locked, actor, { ...action, tracks, content }, options),
      );
      const { state } = decision;
      const added = state.entries.filter(({ id }) => newIds.includes(id));
      if (added.length > 0 && this.config.rateLimits) {
        await limitScorerRefusals(manager, phaseOf(state, added[0]), added[0]);
      }
      const evaluations: Evaluation[] = [];
      for (const entry of added) {
        evaluations.push(await queueEvaluation(manager, state, entry, request.id));
      }
      return { ...decision, found, evaluations };
    });
    for (const evaluation of evaluations) await this.queue.deliver('evaluation', evaluation);
    return admitted;
  }
}

/** What the rules are told of an upload, and the submission's other columns. */
function contentOf(
  { fields, files }: Upload,
  allTracks: boolean,
): {
  content: Submit['content'];
  columns: Pick<Submission, 'description' | 'files' | 'allTracks' | 'reading'>;
} {
  const [answers, unasked] = splitAnswers(fields);
  const [taskColumns, others] = splitTaskColumns(unasked);
  const {
    name,
    description = '',
    private: isPrivate,
    anonymous,
    anonymousUntil: until,
    column,
    ...declared
  } = parseOrRefuse(submitFields, others);
  const reading = readingOf(column, taskColumns);
  const anonymousUntil = anonymityOf(anonymous === 'true' || undefined, until) ?? null;
  return {
    content: {
      name,
      isPublic: isPrivate !== 'true',
      anonymousUntil,
      upload: uploadOf({ files, allTracks, reading }),
      declared,
      answers,
    },
    columns: { description, files, allTracks, reading },
  };
}

async function queueEvaluation(
  manager: EntityManager,
  state: State,
  entry: EntryState,
  requestId: string,
): Promise<Evaluation> {
  const { id: submissionId, teamId } = entry;
  const { id: testSetId } = liveVersionOf(state, phaseOf(state, entry));
  const turn = await nextTurn(manager, teamId);
  return manager.save(manager.create(Evaluation, { submissionId, turn, requestId, testSetId }));
}
