import { audit, Delivery, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource, IsNull, Not, type EntityManager, type FindOptionsWhere } from 'typeorm';
import { ApiError, notFound } from '../../platform/http/api-error.js';
import { isUuid, person } from '../../platform/http/schemas.js';
import { explainFailure } from './explain-failure.js';
import type { DeliveryLog, DeliveryQuery, DeliveryView } from './outbox.schemas.js';

const RELATIONS = { user: true, webhook: true, event: { benchmark: true } };

function present(delivery: Delivery): DeliveryView {
  const { id, user, webhook, event, purpose, status, attempts, error, responseCode } = delivery;
  return {
    id,
    createdAt: delivery.createdAt.toISOString(),
    channel: user ? 'mail' : 'webhook',
    user: user && person(user),
    webhook: webhook && { id: webhook.id, origin: webhook.origin },
    about: event?.type ?? (purpose === 'test' ? 'webhook.test' : purpose),
    benchmark: event?.benchmark.slug ?? null,
    status,
    attempts,
    nextAttemptAt: status === 'waiting' ? delivery.dueAt.toISOString() : null,
    finishedAt: delivery.finishedAt?.toISOString() ?? null,
    error,
    responseCode,
    detail: explainFailure(delivery),
  };
}

/** Queues again those that were given up, with their ids and in their order. Returns how many. */
export async function requeue(
  manager: EntityManager,
  which: FindOptionsWhere<Delivery>,
): Promise<number> {
  const now = (): string => 'now()';
  const { affected = 0 } = await manager.update(
    Delivery,
    { ...which, status: 'failed' },
    { status: 'waiting', attempts: 0, dueAt: now, queuedAt: now, finishedAt: null },
  );
  return affected;
}

/** The log of the outbox. */
@Injectable()
export class DeliveriesService {
  constructor(private readonly db: DataSource) {}

  /** Newest first. */
  async page({ limit, offset, channel, status, webhook }: DeliveryQuery): Promise<DeliveryLog> {
    const [rows, total] = await this.db.manager.findAndCount(Delivery, {
      where: {
        ...(channel && { userId: channel === 'mail' ? Not(IsNull()) : IsNull() }),
        ...(status && { status }),
        ...(webhook && { webhookId: webhook }),
      },
      relations: RELATIONS,
      order: { position: 'DESC' },
      skip: offset,
      take: limit,
    });
    return { total, deliveries: rows.map(present) };
  }

  async one(id: string, manager = this.db.manager): Promise<DeliveryView> {
    const found =
      isUuid(id) && (await manager.findOne(Delivery, { where: { id }, relations: RELATIONS }));
    if (!found) throw notFound('delivery', id);
    return present(found);
  }

  resend(admin: User, id: string): Promise<DeliveryView> {
    return this.db.transaction(async (manager) => {
      const { status, user } = await this.one(id, manager);
      if ((await requeue(manager, { id })) === 0) {
        const detail = `Only a delivery that was given up can be sent again. This one is ${status}.`;
        throw new ApiError(409, 'not-given-up', detail);
      }
      await audit(manager, admin, 'delivery-resent', {
        userId: user?.id,
        details: { delivery: id },
      });
      return this.one(id, manager);
    });
  }
}
