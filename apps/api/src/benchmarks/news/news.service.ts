import { isDeepStrictEqual } from 'node:util';
import {
  audit,
  BenchmarkEvent,
  Delivery,
  recordEvent,
  tellEvents,
  type Benchmark,
  type Config,
  type User,
} from '@holdout/backend';
import { NEWS_TYPES, type EventData } from '@holdout/rules';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, In, MoreThan, type EntityManager } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { ApiError, notFound } from '../../platform/http/api-error.js';
import { CONFIG } from '../../platform/http/injection.js';
import { RateLimiter } from '../../platform/http/rate-limiter.js';
import { isUuid, type Notice, type PageQuery } from '../../platform/http/schemas.js';
import {
  newsItemSchema,
  type Announcement,
  type Correction,
  type NewsItem,
  type NewsList,
  type Posted,
} from './news.schemas.js';

/** The same words again within this time are a retry or a double click, and post nothing. */
const REPEAT_MS = 3_600_000;

@Injectable()
export class NewsService {
  constructor(
    private readonly db: DataSource,
    private readonly limiter: RateLimiter,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async list(slug: string, { limit, offset }: PageQuery): Promise<NewsList> {
    const { manager } = this.db;
    const { id: benchmarkId } = await findBenchmark(manager, slug);
    const [events, total] = await manager.findAndCount(BenchmarkEvent, {
      select: { id: true },
      where: { benchmarkId, type: In(NEWS_TYPES) },
      order: { serial: 'DESC' },
      skip: offset,
      take: limit,
    });
    return { total, news: await itemsOf(manager, events) };
  }

  async post(
    organiser: User,
    slug: string,
    { title, text }: Announcement,
    request: FastifyRequest,
  ): Promise<Posted> {
    await this.limiter.count('announcements', organiser.id, request);
    return this.db.transaction(async (manager) => {
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      const data = { title, body: text };
      let id = await findRepeated(manager, benchmark, data);
      if (!id) {
        id = (await recordEvent(manager, benchmark, { type: 'announcement', data })) as string;
        const details = { announcement: id, title };
        await audit(manager, organiser, 'announcement-posted', { benchmark: slug, details });
      }
      const [item] = await itemsOf(manager, [{ id }]);
      const recipients = this.config.mail ? await manager.countBy(Delivery, { eventId: id }) : null;
      return { ...item, recipients };
    });
  }

  correct(organiser: User, slug: string, id: string, change: Correction): Promise<NewsItem> {
    return this.db.transaction(async (manager) => {
      const old = await lockAnnouncement(manager, slug, id);
      const data = { title: change.title ?? old.title, body: change.text ?? old.body };
      if (!isDeepStrictEqual(data, old)) {
        await manager.update(BenchmarkEvent, id, { data, editedAt: new Date() });
        const details = { announcement: id, title: data.title };
        await audit(manager, organiser, 'announcement-corrected', { benchmark: slug, details });
      }
      return (await itemsOf(manager, [{ id }]))[0];
    });
  }

  remove(organiser: User, slug: string, id: string): Promise<Notice> {
    return this.db.transaction(async (manager) => {
      const details = {
        announcement: id,
        title: (await lockAnnouncement(manager, slug, id)).title,
      };
      await manager.delete(BenchmarkEvent, id);
      await audit(manager, organiser, 'announcement-removed', { benchmark: slug, details });
      return { detail: 'The announcement is removed. Mail that has gone out cannot be recalled.' };
    });
  }
}

/** The guard has checked that the caller may see the benchmark. */
async function itemsOf(manager: EntityManager, events: { id: string }[]): Promise<NewsItem[]> {
  const ids = events.map(({ id }) => id);
  const told = await tellEvents(manager, ids, { seesBenchmark: true });
  return told.map((event) => newsItemSchema.parse(event));
}

async function findRepeated(
  manager: EntityManager,
  { id: benchmarkId }: Benchmark,
  data: EventData['announcement'],
): Promise<string | undefined> {
  const at = MoreThan(new Date(Date.now() - REPEAT_MS));
  const recent = await manager.findBy(BenchmarkEvent, { benchmarkId, type: 'announcement', at });
  return recent.find((event) => isDeepStrictEqual(event.data, data))?.id;
}

async function lockAnnouncement(
  manager: EntityManager,
  slug: string,
  id: string,
): Promise<EventData['announcement']> {
  const { id: benchmarkId } = await findBenchmark(manager, slug, 'exclusive');
  const where = { id, benchmarkId, type: In(NEWS_TYPES) };
  const event = isUuid(id) && (await manager.findOneBy(BenchmarkEvent, where));
  if (!event) throw notFound('announcement', id);
  if (event.type === 'announcement') return event.data as EventData['announcement'];
  const detail =
    'This item records what happened, so it stays. Post an announcement to explain it.';
  throw new ApiError(409, 'not-an-announcement', detail);
}
