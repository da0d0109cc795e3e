import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { DataSource } from 'typeorm';
import type { BenchmarkState } from '../benchmarks/benchmark-states.js';
import { PreparedJson } from '../http/prepared-json.js';
import type { LeaderboardQuery } from './leaderboard.schemas.js';
import { LeaderboardService } from './leaderboard.service.js';

const MAX_BYTES = 64 * 2 ** 20;
const MAX_PAGES = 1000;

/** When a page may next change without a write: a phase opens, or an anonymity ends. */
const NEXT_CHANGE = `
  SELECT min(least(
    CASE WHEN p.opens > $2 THEN p.opens END,
    (SELECT min(anonymous_until) FROM submissions WHERE phase_id = p.id AND anonymous_until > $2)
  )) AS at
  FROM phases p WHERE p.benchmark_id = $1`;

interface Page {
  json: PreparedJson;
  /** It was read before anything else, so the page is at least as new. */
  stamp: string;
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

  constructor(
    private readonly db: DataSource,
    private readonly leaderboard: LeaderboardService,
  ) {}

  /** `state` must have been read after the request arrived. */
  async get(slug: string, state: BenchmarkState, query: LeaderboardQuery): Promise<PreparedJson> {
    const key = JSON.stringify([slug, query]);
    // A page goes by this process's clock, and its filters by the database's.
    const now = Math.max(Date.now(), state.readAt.getTime());
    const kept = this.kept.get(key);
    if (kept?.stamp === state.stamp && now < kept.expiresAt) return kept.json;

    const job = state.stamp + key;
    const begun = this.making.get(job);
    const shared = begun && (await begun);
    if (shared && now < shared.expiresAt) return shared.json;
    const making = this.make(key, slug, state, query).finally(() => this.making.delete(job));
    this.making.set(job, making);
    return (await making).json;
  }

  private async make(
    key: string,
    slug: string,
    { id, stamp, readAt }: BenchmarkState,
    query: LeaderboardQuery,
  ): Promise<Page> {
    const since = new Date(Math.min(Date.now(), readAt.getTime()));
    const [{ at }] = await this.db.query<{ at: Date | null }[]>(NEXT_CHANGE, [id, since]);
    const opened = await this.leaderboard.open(undefined, slug, query);
    const json = new PreparedJson(await this.leaderboard.pageOf(opened, query));
    const page = { json, stamp, expiresAt: at?.getTime() ?? Infinity };
    // While the standings are behind, a later reader should wait for them as this one did.
    if (opened.board.rankedRevision === opened.board.revision) this.kept.set(key, page);
    return page;
  }
}
