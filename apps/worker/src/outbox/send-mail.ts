import { issueLink, Link, Mail, User, type Backend } from '@holdout/backend';
import { createTransport } from 'nodemailer';
import { repeat } from '../jobs/repeat.js';
import { compose } from './messages.js';

const TIMEOUT_MS = 10_000;
const LONGEST_PAUSE_SECONDS = 900;
/** About three days of trying. */
const MAX_ATTEMPTS = 300;

/** Pushing `due_at` ahead keeps other workers off it, and brings it back if this one dies. */
const CLAIM = `
  UPDATE mails SET attempts = attempts + 1, due_at = now() + interval '2 minutes'
  WHERE id = (SELECT id FROM mails WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING id, user_id AS "userId", purpose, attempts`;

/** Sends waiting mail until the returned function is called. */
export function startOutbox({ config, db, log }: Backend): () => Promise<void> {
  const { mail: settings, publicUrl } = config;
  if (!settings || !publicUrl) return () => Promise.resolve();
  const timeouts = {
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  };
  const transport = createTransport({ url: settings.smtpUrl, ...timeouts });
  const { manager } = db;
  const stopping = new AbortController();
  const { signal } = stopping;

  const send = async ({ id, userId, purpose, attempts }: Mail): Promise<void> => {
    const { email } = await manager.findOneByOrFail(User, { id: userId });
    const link =
      purpose === 'approval' ? undefined : await issueLink(manager, userId, purpose, publicUrl);
    try {
      const to = { name: '', address: email };
      await transport.sendMail({
        from: settings.from,
        to,
        signal,
        ...compose(purpose, publicUrl, link),
      });
    } catch (error) {
      // Codes only: a mail server's own words often quote the address.
      const {
        code,
        command,
        responseCode = 0,
      } = error as { code?: string; command?: string; responseCode?: number };
      const givenUp = (command === 'RCPT TO' && responseCode >= 500) || attempts >= MAX_ATTEMPTS;
      log.warn({ code, responseCode, userId, purpose, givenUp }, 'mail not sent');
      if (link) await manager.delete(Link, link.id);
      const pause = Math.min(2 ** attempts, LONGEST_PAUSE_SECONDS);
      if (!givenUp) {
        await manager.update(Mail, id, { dueAt: () => `now() + interval '${pause} seconds'` });
        return;
      }
    }
    await manager.delete(Mail, id);
  };

  const stop = repeat(config.pollMs, async () => {
    try {
      while (!signal.aborted) {
        const [claimed] = await db.query<[Mail[], number]>(CLAIM);
        if (claimed.length === 0) return;
        await send(claimed[0]);
      }
    } catch (err) {
      log.warn({ err }, 'sending mail failed');
    }
  });
  return () => {
    // A message that is cut off stays in the table, and is sent after the next start.
    stopping.abort();
    return stop();
  };
}
