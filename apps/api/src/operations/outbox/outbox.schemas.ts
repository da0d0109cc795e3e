import { DELIVERY_STATUSES, WEBHOOK_FORMATS } from '@holdout/backend';
import { WEBHOOK_TYPES } from '@holdout/rules';
import { z } from 'zod';
import { pageQuery, personSchema } from '../../platform/http/schemas.js';

const eventType = z.enum(WEBHOOK_TYPES, `must be one of ${WEBHOOK_TYPES.join(', ')}`);
const format = z
  .enum(WEBHOOK_FORMATS, 'must be json or slack')
  .describe("`slack` is a sentence of plain text, in the form of Slack's incoming webhooks.");
const origin = z.string().describe('The address without its path, which may be a secret.');

export const newWebhookSchema = z
  .strictObject({
    url: z
      .string('is required')
      .trim()
      .max(2000, 'may have at most 2000 characters')
      .refine(
        (text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text),
        'must look like https://example.org/hooks/holdout',
      ),
    benchmark: z.string().nullish().describe('A slug. By default every public benchmark.'),
    events: z.array(eventType).min(1, 'must name an event').optional().describe('By default all.'),
    format: format.optional(),
  })
  .meta({ id: 'NewWebhook' });
export type NewWebhook = z.infer<typeof newWebhookSchema>;

const webhookSchema = z
  .object({
    id: z.uuid(),
    createdAt: z.iso.datetime(),
    origin,
    benchmark: z.string().nullable().describe('Null for every public benchmark.'),
    events: z.array(eventType),
    format,
    isDisabled: z
      .boolean()
      .describe('Its receiver answered 410 Gone, and has taken nothing since.'),
    waiting: z.int().describe('Its events that are still to be delivered.'),
    failed: z.int().describe('Its events in the log that were given up.'),
  })
  .meta({ id: 'Webhook' });
export type WebhookView = z.infer<typeof webhookSchema>;

export const createdWebhookSchema = webhookSchema
  .extend({ secret: z.string().describe('Signs its deliveries. It is shown only this once.') })
  .meta({ id: 'CreatedWebhook' });
export type CreatedWebhook = z.infer<typeof createdWebhookSchema>;

export const webhookListSchema = z
  .object({ webhooks: z.array(webhookSchema) })
  .meta({ id: 'WebhookList' });
export type WebhookList = z.infer<typeof webhookListSchema>;

const channel = z.enum(['mail', 'webhook'], 'must be mail or webhook');
const status = z.enum(DELIVERY_STATUSES, `must be one of ${DELIVERY_STATUSES.join(', ')}`);

export const deliverySchema = z
  .object({
    id: z.uuid().describe('A receiver sees it as `webhook-id`.'),
    createdAt: z.iso.datetime(),
    channel,
    user: personSchema.nullable().describe('To whom a mail goes.'),
    webhook: z.object({ id: z.uuid(), origin }).nullable(),
    about: z
      .string()
      .describe("The event's type, `webhook.test`, or the purpose of an account's mail."),
    benchmark: z.string().nullable(),
    status: status.describe(
      '`failed` is given up. `skipped` was no longer to be told when its turn came.',
    ),
    attempts: z.int(),
    nextAttemptAt: z.iso
      .datetime()
      .nullable()
      .describe("At the earliest: a webhook's events also wait for those before them."),
    finishedAt: z.iso.datetime().nullable(),
    error: z.string().nullable().describe('A code for why the last attempt failed.'),
    responseCode: z.int().nullable().describe('The HTTP status or SMTP code of the last reply.'),
    detail: z.string().nullable().describe('The failure in words.'),
  })
  .meta({ id: 'Delivery' });
export type DeliveryView = z.infer<typeof deliverySchema>;

export const deliveryLogSchema = z
  .object({ total: z.int(), deliveries: z.array(deliverySchema) })
  .meta({ id: 'DeliveryLog' });
export type DeliveryLog = z.infer<typeof deliveryLogSchema>;

export const deliveryQuery = pageQuery.extend({
  channel: channel.optional(),
  status: status.optional(),
  webhook: z.guid("must be a webhook's id").optional(),
});
export type DeliveryQuery = z.infer<typeof deliveryQuery>;
