import { within } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { IS_PUBLIC } from './visibility.js';

/** How long a query waits for the one before it, whose connection may be dead. */
const PATIENCE_MS = 100;

export interface BenchmarkState {
  id: string;
  isPublic: boolean;
  /** Differs after any change to what its boards are made from: see `CacheVersion`. */
  cacheVersion: string;
  /** By the database's clock. */
  readAt: Date;
}

const STATE = `
  SELECT b.id, ${IS_PUBLIC} AS "isPublic", now() AS "readAt",
         b.id::text || ARRAY(SELECT id FROM stamps WHERE benchmark_id = b.id ORDER BY id)::text AS "cacheVersion"
  FROM benchmarks b WHERE b.slug = $1`;

type Answer = Promise<BenchmarkState | undefined>;

/** The one query that every request about a benchmark needs, shared among those that come together. */
@Injectable()
export class BenchmarkStates {
  private readonly latest = new Map<string, { answer: Answer; hasStarted: boolean }>();

  constructor(private readonly db: DataSource) {}

  /** The answer comes from a query that starts after this call, so it shows every change made before. */
  of(slug: string): Answer {
    const before = this.latest.get(slug);
    if (before && !before.hasStarted) return before.answer;
    const ask = async (): Answer => {
      await (before && within(PATIENCE_MS, before.answer).catch(() => undefined));
      round.hasStarted = true;
      return this.read(slug).finally(() => {
        if (this.latest.get(slug) === round) this.latest.delete(slug);
      });
    };
    const round = { answer: ask(), hasStarted: false };
    this.latest.set(slug, round);
    return round.answer;
  }

  private async read(slug: string): Answer {
    // PostgreSQL refuses a NUL even in a comparison.
    if (slug.includes('\0')) return undefined;
    return (await this.db.query<BenchmarkState[]>(STATE, [slug])).at(0);
  }
}
