import { scopeOfTeams, Submission } from '@holdout/backend';
import { warningsIn, type Action } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import type { Requester } from '../platform/access/access.js';
import { Actions } from '../platform/access/actions.js';
import { anonymityOf, type EntryChange, type SubmissionView } from './submissions.schemas.js';
import { SubmissionsService } from './submissions.service.js';

/** What may change of a submission after it was sent. Its files never do. */
@Injectable()
export class EntriesService {
  constructor(
    private readonly actions: Actions,
    private readonly submissions: SubmissionsService,
  ) {}

  change(requester: Requester, id: string, change: EntryChange): Promise<SubmissionView> {
    const { name, final, private: isPrivate, anonymous, anonymousUntil, ...texts } = change;
    const { description, fields: answers, ...declared } = texts;
    const action = {
      ...({ type: 'changeEntry', name, final, declared, answers } as const),
      others: description === undefined ? [] : ['description'],
      isPublic: isPrivate === undefined ? undefined : !isPrivate,
      anonymousUntil: anonymityOf(anonymous, anonymousUntil),
    };
    return this.take(requester, id, (entryId) => ({ ...action, entryId }), description);
  }

  withdraw(requester: Requester, id: string): Promise<SubmissionView> {
    return this.take(requester, id, (entryId) => ({ type: 'withdraw', entryId }));
  }

  /** A null reason undoes it. */
  disqualify(requester: Requester, id: string, reason: string | null): Promise<SubmissionView> {
    return this.take(requester, id, (entryId) => ({ type: 'disqualify', entryId, reason }));
  }

  private async take(
    requester: Requester,
    id: string,
    actionOn: (entryId: string) => Action,
    description?: string,
  ): Promise<SubmissionView> {
    const { slug } = (await this.submissions.visible(id, requester.user)).submission.phase
      .benchmark;
    const { consequences } = await this.actions.take(requester, slug, async (manager) => {
      // Read again under the lock, since a merge may have moved it.
      const entry = await manager.findOneByOrFail(Submission, { id });
      return {
        action: actionOn(entry.id),
        scope: scopeOfTeams([entry.teamId]),
        async finish() {
          if (description !== undefined) await manager.update(Submission, id, { description });
        },
      };
    });
    const view = await this.submissions.get(id, requester.user);
    return { ...view, warnings: [...view.warnings, ...warningsIn(consequences)] };
  }
}
