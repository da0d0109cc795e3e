import type { User } from '@holdout/backend';
import { Body, Controller, Delete, Get, Param, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  noticeSchema,
  waitQuery,
  type Notice,
  type WaitQuery,
} from '../../platform/http/schemas.js';
import { Waiter } from '../../platform/http/waiter.js';
import { DeliveriesService } from './deliveries.service.js';
import {
  createdWebhookSchema,
  deliveryLogSchema,
  deliveryQuery,
  deliverySchema,
  newWebhookSchema,
  webhookListSchema,
  type CreatedWebhook,
  type DeliveryLog,
  type DeliveryQuery,
  type DeliveryView,
  type NewWebhook,
  type WebhookList,
} from './outbox.schemas.js';
import { WebhooksService } from './webhooks.service.js';

@Controller('api/v1')
export class OutboxController {
  constructor(
    private readonly webhooks: WebhooksService,
    private readonly deliveries: DeliveriesService,
    private readonly waiter: Waiter,
  ) {}

  @Get('webhooks')
  @Route({ summary: 'The webhooks', access: 'admin', returns: webhookListSchema })
  listWebhooks(): Promise<WebhookList> {
    return this.webhooks.list();
  }

  @Post('webhooks')
  @Route({ summary: 'Add a webhook', access: 'admin', status: 201, returns: createdWebhookSchema })
  addWebhook(
    @Caller() caller: User,
    @Body({ schema: newWebhookSchema }) body: NewWebhook,
  ): Promise<CreatedWebhook> {
    return this.webhooks.add(caller, body);
  }

  @Delete('webhooks/:id')
  @Route({ summary: 'Remove a webhook and its deliveries', access: 'admin', returns: noticeSchema })
  removeWebhook(@Caller() caller: User, @Param('id') id: string): Promise<Notice> {
    return this.webhooks.remove(caller, id);
  }

  @Post('webhooks/:id/test')
  @Route({
    summary: 'Send a webhook a test, once',
    access: 'admin',
    status: 202,
    returns: deliverySchema,
  })
  async testWebhook(
    @Caller() caller: User,
    @Param('id') id: string,
    @Query({ schema: waitQuery }) { wait }: WaitQuery,
    @Req() request: FastifyRequest,
  ): Promise<DeliveryView> {
    const deliveryId = await this.webhooks.test(caller, id);
    const read = (): Promise<DeliveryView> => this.deliveries.one(deliveryId);
    await this.waiter.until(async () => (await read()).finishedAt !== null, wait, request);
    return read();
  }

  @Post('webhooks/:id/resend')
  @Route({
    summary: "Send again all of a webhook's events that were given up",
    access: 'admin',
    returns: noticeSchema,
  })
  resendToWebhook(@Caller() caller: User, @Param('id') id: string): Promise<Notice> {
    return this.webhooks.resend(caller, id);
  }

  @Get('deliveries')
  @Route({
    summary: 'The log of mail and webhooks, newest first',
    access: 'admin',
    returns: deliveryLogSchema,
  })
  listDeliveries(@Query({ schema: deliveryQuery }) query: DeliveryQuery): Promise<DeliveryLog> {
    return this.deliveries.page(query);
  }

  @Post('deliveries/:id/resend')
  @Route({
    summary: 'Send again a delivery that was given up',
    access: 'admin',
    returns: deliverySchema,
  })
  resendDelivery(@Caller() caller: User, @Param('id') id: string): Promise<DeliveryView> {
    return this.deliveries.resend(caller, id);
  }
}
