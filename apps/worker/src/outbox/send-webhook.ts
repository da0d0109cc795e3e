import { decryptTarget, Delivery, tellEvents, Webhook, type Backend } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import type { Attempt, Sender } from './attempt.js';
import { post, type Reply } from './post.js';
import { bodyOf, signedHeaders, type Payload } from './webhook-request.js';

const TIMEOUT_MS = 15_000;
const MAX_BODY_BYTES = 256 * 1024;
const GONE = 410;
/** The receiver is up and objects to this one message, which must not hold up the rest for days. */
const OBJECTIONS = [400, 413, 422];
const MAX_ATTEMPTS_IF_OBJECTED = 10;

/** Null if a visitor could no longer read it. */
async function payloadOf(
  manager: EntityManager,
  delivery: Delivery,
  siteUrl: string | undefined,
): Promise<Payload | null> {
  if (delivery.purpose === 'test') {
    const text = 'This is a test of a webhook from Holdout.';
    const url = siteUrl ?? null;
    return {
      type: 'webhook.test',
      timestamp: delivery.createdAt.toISOString(),
      data: {},
      text,
      url,
    };
  }
  const event = (await tellEvents(manager, [delivery.eventId!])).at(0);
  if (!event) return null;
  const { id, type, benchmark, phase, entry } = event;
  return {
    type,
    timestamp: event.at,
    data: { id, benchmark, phase, entry, details: event.data },
    text: `${benchmark.title}: ${event.text}`,
    url: siteUrl ? siteUrl + event.path : null,
  };
}

/** What a reply means, on the given attempt. */
export function judge({ status, retryAfter = '' }: Reply, attempts: number, now: Date): Attempt {
  if (status >= 200 && status < 300) return { outcome: 'delivered', responseCode: status };
  const asked = /^\d+$/.test(retryAfter)
    ? Number(retryAfter)
    : (Date.parse(retryAfter) - now.getTime()) / 1000;
  return {
    outcome: 'failed',
    error: status >= 300 && status < 400 ? 'redirect' : 'refused',
    responseCode: status,
    isFinal:
      status === GONE || (OBJECTIONS.includes(status) && attempts >= MAX_ATTEMPTS_IF_OBJECTED),
    retryAfterSeconds: asked || 0,
  };
}

/** Disables a webhook that is gone. One that answers again gets its waiting events without more delay. */
async function noteReply(
  manager: EntityManager,
  { id: webhookId, isDisabled }: Webhook,
  { purpose }: Delivery,
  attempt: Attempt,
): Promise<void> {
  const waiting = { webhookId, status: 'waiting' } as const;
  const now = (): string => 'now()';
  if (attempt.outcome === 'delivered') {
    if (isDisabled) await manager.update(Webhook, webhookId, { isDisabled: false });
    if (purpose === 'test') await manager.update(Delivery, waiting, { dueAt: now });
  } else if (attempt.outcome === 'failed' && attempt.responseCode === GONE) {
    await manager.update(Webhook, webhookId, { isDisabled: true });
    await manager.update(Delivery, waiting, {
      status: 'failed',
      error: 'disabled',
      finishedAt: now,
    });
  }
}

export function webhookSender({ config, dataKey, db: { manager } }: Backend): Sender {
  return async (delivery, signal) => {
    const webhook = await manager.findOneBy(Webhook, { id: delivery.webhookId! });
    const payload = await payloadOf(manager, delivery, config.publicUrl);
    if (!webhook || !payload) return { outcome: 'skipped' };
    const body = bodyOf(payload, webhook.format);
    if (Buffer.byteLength(body) > MAX_BODY_BYTES) {
      return { outcome: 'failed', error: 'too-large', isFinal: true };
    }
    const { url, secret } = decryptTarget(webhook.encryptedTarget, dataKey);
    const attempt = await post(
      new URL(url),
      { headers: signedHeaders(delivery.id, body, secret, new Date()), body },
      { privateRanges: config.privateWebhookRanges, timeoutMs: TIMEOUT_MS, signal },
    ).then(
      (reply) => judge(reply, delivery.attempts, new Date()),
      // The code only, since an error's message may quote the address.
      ({ code = 'unknown' }: { code?: string }): Attempt => ({ outcome: 'failed', error: code }),
    );
    await noteReply(manager, webhook, delivery, attempt);
    // An admin is waiting for a test's result, so it has one attempt.
    const isFailedTest = attempt.outcome === 'failed' && delivery.purpose === 'test';
    return isFailedTest ? { ...attempt, isFinal: true } : attempt;
  };
}
