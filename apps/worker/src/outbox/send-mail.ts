import {
  issueLink,
  Link,
  mailFaultOf,
  User,
  type AccountMail,
  type Backend,
  type Delivery,
} from '@holdout/backend';
import { createTransport } from 'nodemailer';
import type { Failure, Sender } from './attempt.js';
import { compose, type Message } from './messages.js';
import { newsMessage } from './news-message.js';

const TIMEOUT_MS = 10_000;

/** Words a mail as it is sent. Null if it is no longer to be sent. */
async function messageFor(
  backend: Backend,
  delivery: Delivery,
  user: User,
  siteUrl: string,
): Promise<Message | null> {
  if (delivery.purpose === 'news') return newsMessage(backend, delivery, siteUrl);
  const { manager } = backend.db;
  const about = delivery.purpose as AccountMail;
  const link = about === 'approval' ? undefined : await issueLink(manager, user.id, about, siteUrl);
  return { ...compose(about, siteUrl, link), linkId: link?.id };
}

/** Codes only: a mail server's own words often quote the address. */
function failureOf(error: unknown): Failure {
  const { command, responseCode } = error as {
    command?: string;
    responseCode?: number;
  };
  const isFinal = command === 'RCPT TO' && (responseCode ?? 0) >= 500;
  return { outcome: 'failed', error: mailFaultOf(error), responseCode, isFinal };
}

/** Undefined if the site has no mail server. */
export function mailSender(backend: Backend): Sender | undefined {
  const { manager } = backend.db;
  const { mail: settings, publicUrl } = backend.config;
  if (!settings || !publicUrl) return undefined;
  const transport = createTransport({
    url: settings.smtpUrl,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  return async (delivery, signal) => {
    const user = await manager.findOneByOrFail(User, { id: delivery.userId! });
    const message = await messageFor(backend, delivery, user, publicUrl);
    if (!message) return { outcome: 'skipped' };
    const { linkId, ...content } = message;
    const to = { name: '', address: user.email };
    try {
      await transport.sendMail({ from: settings.from, to, signal, ...content });
      return { outcome: 'delivered' };
    } catch (error) {
      if (linkId) await manager.delete(Link, linkId);
      return failureOf(error);
    }
  };
}
