import { audit, isFinal, JobQueue, Reveal, type Phase, type User } from '@holdout/backend';
import { quote } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { findPhase } from '../benchmarks/venue.js';
import { ApiError, notFound } from '../http/api-error.js';
import { isUuid } from '../http/schemas.js';
import { Waiter } from '../http/waiter.js';
import type { RevealQuery, RevealView } from './reveals.schemas.js';

const present = ({ id, phase, entries, status, problems, warnings }: Reveal): RevealView => ({
  id,
  phase: phase.name,
  entries,
  status,
  problems,
  warnings,
});

const seals = ({ feedback }: Phase): boolean => feedback !== 'full';

@Injectable()
export class RevealsService {
  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
    private readonly waiter: Waiter,
  ) {}

  async request(
    organiser: User,
    slug: string,
    query: RevealQuery,
    requestId: string,
  ): Promise<RevealView> {
    const reveal = await this.db.transaction(async (manager) => {
      // Exclusively, so that it comes after every submission that is being admitted.
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      const phase = await findPhase(manager, benchmark, query.phase, (all) => all.filter(seals));
      if (!seals(phase)) {
        throw new ApiError(
          409,
          'nothing-sealed',
          `The phase ${quote(phase.name)} shows every score already.`,
        );
      }
      const entries = query.entries ?? phase.revealEntries;
      await audit(manager, organiser, 'revealed', {
        benchmark: slug,
        details: { phase: phase.name, entries },
      });
      // By the clock that stamps submissions.
      return manager.save(
        manager.create(Reveal, { phase, entries, requestId, createdAt: new Date() }),
      );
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
