import { IS_LISTED, tellEvents } from '@holdout/backend';
import { isPublic, NEWS_TYPES } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { ApiError } from '../../platform/http/api-error.js';
import { atomFeed } from './atom.js';

/** Of news, and again of leaders, so that a close race does not push the news out. */
const MOST_ITEMS = 25;

// An entry that took the lead twice is listed once, by the later time.
const LATEST = `
  SELECT id FROM (
    (SELECT id, serial FROM events WHERE benchmark_id = $1 AND type = ANY ($2)
     ORDER BY serial DESC LIMIT ${MOST_ITEMS})
    UNION ALL
    (SELECT * FROM (
       SELECT DISTINCT ON (s.id) e.id, e.serial
       FROM events e JOIN submissions s ON s.id = e.submission_id
       WHERE e.benchmark_id = $1 AND e.type = 'leader.changed' AND ${IS_LISTED}
       ORDER BY s.id, e.serial DESC) leaders
     ORDER BY serial DESC LIMIT ${MOST_ITEMS})
  ) items ORDER BY serial DESC`;

@Injectable()
export class FeedService {
  constructor(private readonly db: DataSource) {}

  /** The same for every reader, organisers included. */
  async feed(slug: string, site: string): Promise<string> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    if (!isPublic(benchmark)) {
      const message = 'Only a public benchmark has a feed. Its news is on its page.';
      throw new ApiError(404, 'not-found', message);
    }
    const rows = await manager.query<{ id: string }[]>(LATEST, [benchmark.id, NEWS_TYPES]);
    const ids = rows.map(({ id }) => id);
    return atomFeed(benchmark, await tellEvents(manager, ids), site);
  }
}
