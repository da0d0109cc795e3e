import { isFinal, JobQueue, Reveal } from '@holdout/backend';
import { phaseToReveal, warningsIn } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import type { Requester } from '../../platform/access/access.js';
import { Actions } from '../../platform/access/actions.js';
import { notFound } from '../../platform/http/api-error.js';
import { isUuid } from '../../platform/http/schemas.js';
import { Waiter } from '../../platform/http/waiter.js';
import type { RevealQuery, RevealView } from './reveals.schemas.js';

const present = ({ id, phase, entries, status, problems, warnings }: Reveal): RevealView => ({
  id,
  phase: phase.name,
  entries,
  status,
  problems,
  warnings,
});

@Injectable()
export class RevealsService {
  constructor(
    private readonly db: DataSource,
    private readonly actions: Actions,
    private readonly queue: JobQueue,
    private readonly waiter: Waiter,
  ) {}

  async request(
    requester: Requester,
    slug: string,
    query: RevealQuery,
    requestId: string,
  ): Promise<RevealView> {
    const reveal = this.db.manager.create(Reveal, { requestId, requestedBy: requester.user.id });
    await this.actions.take(requester, slug, (manager) => {
      // Taken under the lock, so that it comes after every submission that is being admitted.
      const now = new Date();
      return {
        action: { type: 'requestReveal', ...query },
        scope: { teams: 'all', entries: ['false'] },
        now,
        finish({ state, consequences }) {
          const phase = phaseToReveal(state.phases, query.phase);
          // That it reveals is no news to whoever asked for a reveal.
          const warnings = warningsIn(consequences).filter(({ code }) => code !== 'reveals');
          const entries = query.entries ?? phase.revealEntries;
          return manager.save(Object.assign(reveal, { phase, entries, warnings, createdAt: now }));
        },
      };
    });
    await this.queue.deliver('reveal', reveal);
    return present(reveal);
  }

  async get(slug: string, id: string, wait: number, request: FastifyRequest): Promise<RevealView> {
    const load = async (): Promise<Reveal> => {
      const where = { id, phase: { benchmark: { slug } } };
      const [reveal] = isUuid(id)
        ? await this.db.manager.find(Reveal, { where, relations: { phase: true } })
        : [];
      if (!reveal) throw notFound('reveal', id);
      return reveal;
    };
    await this.waiter.until(async () => isFinal((await load()).status), wait, request);
    return present(await load());
  }
}
