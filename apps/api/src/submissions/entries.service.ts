import {
  audit,
  Evaluation,
  isListed,
  lockBenchmark,
  markStale,
  Submission,
  Team,
  TeamMember,
  UNFINISHED,
  type User,
} from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource, In, type EntityManager } from 'typeorm';
import { ApiError } from '../http/api-error.js';
import { anonymityOf, type EntryChange, type SubmissionView } from './submissions.schemas.js';
import { SubmissionsService } from './submissions.service.js';

/** What may change of a submission after it was sent. Its files never do. */
@Injectable()
export class EntriesService {
  constructor(
    private readonly db: DataSource,
    private readonly submissions: SubmissionsService,
  ) {}

  change(caller: User, id: string, change: EntryChange): Promise<SubmissionView> {
    return this.update(caller, id, 'team', async (manager, submission) => {
      const { name, description, final } = change;
      const isPublic = change.private === undefined ? submission.isPublic : !change.private;
      const anonymousUntil = anonymityOf(change.anonymous, change.anonymousUntil);
      await manager.update(Submission, id, { name, description, isPublic, anonymousUntil });
      if (final) await choose(manager, { ...submission, isPublic });
      else if (final === false) await manager.update(Submission, id, { chosenAt: null });
    });
  }

  /** It leaves the board for good. One that was still waiting is cancelled, and spends no quota. */
  withdraw(caller: User, id: string): Promise<SubmissionView> {
    return this.update(caller, id, 'team', async (manager, { withdrawnAt }) => {
      await manager.update(Submission, id, {
        withdrawnAt: withdrawnAt ?? new Date(),
        chosenAt: null,
      });
      if (await manager.existsBy(Evaluation, { submissionId: id, status: 'scored' })) return;
      const waiting = { submissionId: id, status: In(UNFINISHED) };
      await manager.update(Evaluation, waiting, { status: 'cancelled', finishedAt: new Date() });
    });
  }

  /** A null reason undoes it. */
  disqualify(caller: User, id: string, reason: string | null): Promise<SubmissionView> {
    return this.update(caller, id, 'organisers', async (manager, { phase }) => {
      await manager.update(Submission, id, { disqualifiedFor: reason });
      const about = { benchmark: phase.benchmark.slug, details: { submission: id, reason } };
      await audit(
        manager,
        caller,
        reason === null ? 'entry-reinstated' : 'entry-disqualified',
        about,
      );
    });
  }

  private async update(
    caller: User,
    id: string,
    who: 'team' | 'organisers',
    apply: (manager: EntityManager, submission: Submission) => Promise<void>,
  ): Promise<SubmissionView> {
    const { submission, standing } = await this.submissions.visible(id, caller);
    const { teamId, phase, trackId, isBaseline } = submission;
    const byOrganisers = who === 'organisers' || isBaseline;
    const isAllowed = byOrganisers
      ? standing === 'organiser'
      : await this.db.manager.existsBy(TeamMember, { teamId, userId: caller.id });
    if (!isAllowed) {
      throw new ApiError(
        403,
        'forbidden',
        `Only its ${byOrganisers ? 'organisers' : 'team'} may do this.`,
      );
    }
    await this.db.transaction(async (manager) => {
      await lockBenchmark(manager, phase.benchmarkId, 'shared');
      await manager.findOne(Team, { where: { id: teamId }, lock: { mode: 'for_no_key_update' } });
      await apply(manager, submission);
      if (who === 'team' && isBaseline) {
        await audit(manager, caller, 'baseline-changed', {
          benchmark: phase.benchmark.slug,
          details: { submission: id },
        });
      }
      await markStale(manager, { phaseId: phase.id, trackId });
    });
    return this.submissions.get(id, caller);
  }
}

async function choose(manager: EntityManager, submission: Submission): Promise<void> {
  const { id, teamId, phaseId, trackId, isBaseline } = submission;
  const isScored = await manager.existsBy(Evaluation, { submissionId: id, status: 'scored' });
  if (!isScored || !isListed(submission) || isBaseline) {
    const detail = 'A final entry must be scored and public, and not withdrawn or disqualified.';
    throw new ApiError(409, 'not-eligible', detail);
  }
  if (submission.revealedIn !== null && !submission.revealedAsFinal) {
    const detail =
      'Its sealed scores have been revealed, so choosing it now would be choosing by them.';
    throw new ApiError(409, 'not-eligible', detail);
  }
  await manager.update(Submission, { teamId, phaseId, trackId }, { chosenAt: null });
  await manager.update(Submission, id, { chosenAt: new Date() });
}
