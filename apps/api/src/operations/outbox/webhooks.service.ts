import {
  audit,
  Delivery,
  encryptTarget,
  hasRefusedAddress,
  newWebhookSecret,
  Webhook,
  type Config,
  type User,
} from '@holdout/backend';
import { counted } from '@holdout/formats';
import { WEBHOOK_TYPES } from '@holdout/rules';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { ApiError, notFound } from '../../platform/http/api-error.js';
import { CONFIG, DATA_KEY } from '../../platform/http/injection.js';
import { isUuid, type Notice } from '../../platform/http/schemas.js';
import { requeue } from './deliveries.service.js';
import { PRIVATE_ADDRESS } from './explain-failure.js';
import type { CreatedWebhook, NewWebhook, WebhookList, WebhookView } from './outbox.schemas.js';

type Counts = Pick<WebhookView, 'waiting' | 'failed'>;

const COUNTS = `
  SELECT webhook_id AS id, count(*) FILTER (WHERE finished_at IS NULL)::int AS waiting,
         count(*) FILTER (WHERE status = 'failed')::int AS failed
  FROM deliveries WHERE purpose = 'event' GROUP BY webhook_id`;

function present(webhook: Webhook, counts?: Counts): WebhookView {
  const { id, origin, events, format, isDisabled } = webhook;
  return {
    id,
    createdAt: webhook.createdAt.toISOString(),
    origin,
    benchmark: webhook.benchmark?.slug ?? null,
    events,
    format,
    isDisabled,
    waiting: counts?.waiting ?? 0,
    failed: counts?.failed ?? 0,
  };
}

async function findWebhook(manager: EntityManager, id: string): Promise<Webhook> {
  const found =
    isUuid(id) &&
    (await manager.findOne(Webhook, { where: { id }, relations: { benchmark: true } }));
  if (!found) throw notFound('webhook', id);
  return found;
}

/** Organisers read their benchmark's audit log, so it gets the origin alone. */
const auditWebhook = (
  manager: EntityManager,
  admin: User,
  action: string,
  { id, origin, events, benchmark }: Webhook,
): Promise<void> =>
  audit(manager, admin, action, {
    benchmark: benchmark?.slug,
    details: { webhook: id, origin, events },
  });

@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: DataSource,
    @Inject(CONFIG) private readonly config: Config,
    @Inject(DATA_KEY) private readonly dataKey: Buffer,
  ) {}

  async list(): Promise<WebhookList> {
    const rows = await this.db.manager.find(Webhook, {
      relations: { benchmark: true },
      order: { createdAt: 'ASC' },
    });
    const counts = await this.db.query<(Counts & { id: string })[]>(COUNTS);
    const countsOf = new Map(counts.map((row) => [row.id, row]));
    return { webhooks: rows.map((row) => present(row, countsOf.get(row.id))) };
  }

  /** It resolves no name: the worker judges a name's addresses at each connection. */
  add(admin: User, wanted: NewWebhook): Promise<CreatedWebhook> {
    const url = new URL(wanted.url);
    if (hasRefusedAddress(url, this.config.privateWebhookRanges)) {
      throw new ApiError(422, 'private-address', PRIVATE_ADDRESS);
    }
    const secret = newWebhookSecret();
    const slug = wanted.benchmark ?? null;
    return this.db.transaction(async (manager) => {
      const webhook = manager.create(Webhook, {
        origin: url.origin,
        encryptedTarget: encryptTarget({ url: url.href, secret }, this.dataKey),
        benchmark: slug === null ? null : await findBenchmark(manager, slug),
        events: WEBHOOK_TYPES.filter((type) => wanted.events?.includes(type) ?? true),
        format: wanted.format ?? (url.hostname === 'hooks.slack.com' ? 'slack' : 'json'),
      });
      await manager.insert(Webhook, webhook);
      await auditWebhook(manager, admin, 'webhook-added', webhook);
      return { ...present(webhook), secret };
    });
  }

  remove(admin: User, id: string): Promise<Notice> {
    return this.db.transaction(async (manager) => {
      await auditWebhook(manager, admin, 'webhook-removed', await findWebhook(manager, id));
      await manager.delete(Webhook, id);
      return { detail: 'The webhook is removed, with its deliveries.' };
    });
  }

  /** Queues a test, and returns the delivery's id. */
  test(admin: User, id: string): Promise<string> {
    return this.db.transaction(async (manager) => {
      await auditWebhook(manager, admin, 'webhook-tested', await findWebhook(manager, id));
      const delivery = manager.create(Delivery, { webhookId: id, purpose: 'test' });
      await manager.insert(Delivery, delivery);
      return delivery.id;
    });
  }

  resend(admin: User, id: string): Promise<Notice> {
    return this.db.transaction(async (manager) => {
      await auditWebhook(manager, admin, 'webhook-resent', await findWebhook(manager, id));
      const count = await requeue(manager, { webhookId: id, purpose: 'event' });
      return {
        detail:
          count === 0
            ? 'None of its events was given up.'
            : `${counted(count, 'event')} will be sent again, oldest first.`,
      };
    });
  }
}
