import { setMaxListeners } from 'node:events';
import { Delivery, repeat, type Backend } from '@holdout/backend';
import pLimit from 'p-limit';
import { inSeconds } from '../jobs/lease.js';
import { pauseAfter, type Attempt, type Sender } from './attempt.js';
import { claim } from './claim.js';
import { mailSender } from './send-mail.js';
import { webhookSender } from './send-webhook.js';

/** Sends waiting mail and webhooks until the returned function is called. */
export function startOutbox(backend: Backend): () => Promise<void> {
  const { config, db, log } = backend;
  const [sendMail, sendWebhook] = [mailSender(backend), webhookSender(backend)];
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const busy = new Map<string, Promise<void>>();
  const oneAtATime = pLimit(1);
  const warn = (err: unknown): void => log.warn({ err }, 'the outbox failed');

  const fillLanes = async (): Promise<void> => {
    while (!signal.aborted) {
      const claimed = await claim(db, {
        busyLanes: [...busy.keys()],
        canMail: sendMail !== undefined,
        leaseSeconds: config.leaseSeconds,
      });
      if (!claimed) return;
      const { delivery, lane } = claimed;
      const send = delivery.userId && sendMail ? sendMail : sendWebhook;
      const sending = deliver(backend, delivery, send, signal).catch(warn);
      busy.set(
        lane,
        sending.then(() => {
          busy.delete(lane);
          void look();
        }),
      );
    }
  };
  const look = (): Promise<void> => oneAtATime(fillLanes).catch(warn);

  const stopLooking = repeat(config.pollMs, look);
  return async () => {
    stopping.abort();
    await stopLooking();
    await look();
    await Promise.all(busy.values());
  };
}

/** Makes one attempt under a lease, and writes down what came of it. */
async function deliver(
  { config, db, log }: Backend,
  delivery: Delivery,
  send: Sender,
  signal: AbortSignal,
): Promise<void> {
  const { id, attempts, userId, webhookId, purpose } = delivery;
  const ours = { id, attempts, status: 'sending' } as const;
  const renewal = setInterval(
    () => {
      // If this fails the lease lapses, and at worst the message arrives twice.
      db.manager.update(Delivery, ours, { dueAt: inSeconds(config.leaseSeconds) }).catch(() => {});
    },
    (config.leaseSeconds * 1000) / 4,
  );
  const attempt = await send(delivery, signal)
    .catch((err: unknown): Attempt => {
      log.error({ err, id }, 'a message could not be made');
      return { outcome: 'failed', error: 'internal-error' };
    })
    .finally(() => clearInterval(renewal));

  const finishedAt = inSeconds(0);
  if (attempt.outcome !== 'failed') {
    const responseCode = (attempt.outcome === 'delivered' && attempt.responseCode) || null;
    const result = { status: attempt.outcome, error: null, responseCode, finishedAt };
    await db.manager.update(Delivery, id, result);
  } else if (signal.aborted) {
    // We cut it off ourselves, so it goes again as soon as a worker runs.
    await db.manager.update(Delivery, ours, { status: 'waiting', dueAt: inSeconds(0) });
  } else {
    const { error, responseCode = null } = attempt;
    const pause = pauseAfter(attempt, delivery, new Date(), Math.random());
    log.warn(
      { code: error, responseCode, userId, webhookId, purpose, givenUp: pause === null },
      userId ? 'mail not sent' : 'webhook not sent',
    );
    await db.manager.update(Delivery, ours, {
      error,
      responseCode,
      ...(pause === null
        ? { status: 'failed', finishedAt }
        : { status: 'waiting', dueAt: inSeconds(pause) }),
    });
  }
}
