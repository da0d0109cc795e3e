import {
  isRecipient,
  tellEvents,
  unsubscribeKey,
  type Backend,
  type Delivery,
} from '@holdout/backend';
import type { Message } from './messages.js';

/** A mail program would decode what follows `=?`, and show other words than the site does. */
const asSubject = (text: string): string => text.replaceAll('=?', '=\u2060?');

/** Words a piece of news as plain text. Null if this user is no longer to get it. */
export async function newsMessage(
  { db: { manager }, dataKey }: Backend,
  { id, eventId, userId }: Delivery,
  siteUrl: string,
): Promise<Message | null> {
  if (!eventId || !userId || !(await isRecipient(manager, eventId, userId))) return null;
  const event = (await tellEvents(manager, [eventId], { seesBenchmark: true })).at(0);
  if (!event) return null;
  const { title } = event.benchmark;
  const key = unsubscribeKey(userId, dataKey);
  const paragraphs = [
    // The site's own mail has links to follow, so a reader must know whose words these are.
    ...(event.type === 'announcement' ? [`The organisers of ${title} write:`, event.title] : []),
    event.text,
    siteUrl + event.path,
    `-- \nYou get this because you take part in ${title}. To stop news by mail:\n${siteUrl}/unsubscribe#${key}`,
  ];
  return {
    subject: asSubject(`[${title}] ${event.title}`),
    text: `${paragraphs.join('\n\n')}\n`,
    headers: {
      // The same at each attempt, so that a mailbox can drop a copy.
      'Message-ID': `<${id}@${new URL(siteUrl).hostname}>`,
      'Auto-Submitted': 'auto-generated',
      'List-Unsubscribe': `<${siteUrl}/api/v1/unsubscribe?key=${key}>`,
      'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
    },
  };
}
