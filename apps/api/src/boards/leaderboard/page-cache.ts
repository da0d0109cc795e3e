import type { Board, User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { DataSource } from 'typeorm';
import type { ScoreQuery } from '../../benchmarks/results/results.schemas.js';
import type { AuthenticatedRequest } from '../../platform/access/access.js';
import type { BenchmarkState } from '../../platform/access/benchmark-states.js';
import { PreparedJson } from '../../platform/http/prepared-json.js';

const MAX_BYTES = 64 * 2 ** 20;
const MAX_PAGES = 1000;

/** When a page may next change without a write: a phase opens, or an anonymity ends. */
const NEXT_CHANGE = `
  SELECT min(least(
    CASE WHEN p.opens > $2 THEN p.opens END,
    (SELECT min(anonymous_until) FROM submissions WHERE phase_id = p.id AND anonymous_until > $2)
  )) AS at
  FROM phases p WHERE p.benchmark_id = $1`;

/** A page, and the boards whose standings it shows. */
export interface Made<Body> {
  page: Body;
  boards: Board[];
}

export type Make<Body> = (caller: User | undefined) => Promise<Made<Body>>;

interface Page {
  json: PreparedJson;
  /** Read before the page's own data, so the page is at least this new. */
  cacheVersion: string;
  expiresAt: number;
}

/** Pages as a visitor without an account gets them. The guard decides who may see the benchmark. */
@Injectable()
export class PageCache {
  private readonly kept = new LRUCache<string, Page>({
    max: MAX_PAGES,
    maxSize: MAX_BYTES,
    sizeCalculation: ({ json }) => json.bytes,
  });
  private readonly making = new Map<string, Promise<Page>>();

  constructor(private readonly db: DataSource) {}

  /** Answers from the cache where it may. `name` and `query` must say all that `make` makes. */
  async answer<Body extends object>(
    reply: FastifyReply,
    name: string,
    query: ScoreQuery,
    make: Make<Body>,
    dependsOnCaller = false,
  ): Promise<Body | Buffer> {
    const { credential, benchmarkState } = reply.request as AuthenticatedRequest;
    const caller = credential?.user;
    // These queries may show an organiser more and may have to be logged, so they skip the cache.
    const isPersonal =
      query.sealed === 'true' || (caller && (query.version !== undefined || dependsOnCaller));
    if (isPersonal || !benchmarkState) return (await make(caller)).page;
    return (await this.get(JSON.stringify([name, query]), benchmarkState, make)).bodyFor(reply);
  }

  /** `state` must have been read after the request arrived. */
  private async get(key: string, state: BenchmarkState, make: Make<object>): Promise<PreparedJson> {
    // Rows are presented by this process's clock and filtered by the database's, so take the later.
    const now = Math.max(Date.now(), state.readAt.getTime());
    const kept = this.kept.get(key);
    if (kept?.cacheVersion === state.cacheVersion && now < kept.expiresAt) return kept.json;

    const job = state.cacheVersion + key;
    const begun = this.making.get(job);
    const shared = begun && (await begun);
    if (shared && now < shared.expiresAt) return shared.json;
    const making = this.make(key, state, make).finally(() => this.making.delete(job));
    this.making.set(job, making);
    return (await making).json;
  }

  private async make(
    key: string,
    { id, cacheVersion, readAt }: BenchmarkState,
    make: Make<object>,
  ): Promise<Page> {
    const since = new Date(Math.min(Date.now(), readAt.getTime()));
    const [{ at }] = await this.db.query<{ at: Date | null }[]>(NEXT_CHANGE, [id, since]);
    const { page: body, boards } = await make(undefined);
    const json = new PreparedJson(body);
    const page = { json, cacheVersion, expiresAt: at?.getTime() ?? Infinity };
    // While the standings are behind, a later reader should wait for them as this one did.
    if (boards.every((board) => board.rankedRevision === board.revision)) this.kept.set(key, page);
    return page;
  }
}
