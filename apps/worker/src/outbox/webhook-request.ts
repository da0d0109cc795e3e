import { createHmac } from 'node:crypto';
import { WEBHOOK_SECRET_PREFIX, type Webhook } from '@holdout/backend';

/** What a webhook is told. */
export interface Payload {
  type: string;
  /** When it happened, in ISO 8601. */
  timestamp: string;
  data: object;
  /** The same in a plain sentence, which may hold what users wrote. */
  text: string;
  /** The page that shows it, if the site knows its own address. */
  url: string | null;
}

/** Slack refuses a longer text in a block. An escape takes up to five characters for one. */
const SLACK_CHARACTERS = 3000 / 5 - 1;

/** Slack reads mentions and links in angle brackets, and has these three escapes. */
const escapeForSlack = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/**
 * Slack shows the `plain_text` block, in which nothing is markup, and uses `text` in notifications.
 * Programs that copy its format show `text`, and some take a bare @channel for a mention: the
 * invisible word joiner after each @ prevents that.
 */
function slackMessage({ text, url }: Payload): object {
  const characters = [...text.replaceAll('@', '@\u2060')];
  const end = characters.length > SLACK_CHARACTERS ? '…' : '';
  const sentence = escapeForSlack(characters.slice(0, SLACK_CHARACTERS).join('') + end);
  const link = url === null ? [] : [escapeForSlack(url)];
  return {
    text: [sentence, ...link].join('\n'),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'section', text: { type: 'plain_text', text: sentence, emoji: false } },
      ...link.map((to) => ({ type: 'context', elements: [{ type: 'mrkdwn', text: `<${to}>` }] })),
    ],
  };
}

export const bodyOf = (payload: Payload, format: Webhook['format']): string =>
  JSON.stringify(format === 'slack' ? slackMessage(payload) : payload);

/** The headers of Standard Webhooks 1.0.0. `id` is the same at every attempt, and `now` is not. */
export function signedHeaders(
  id: string,
  body: string,
  secret: string,
  now: Date,
): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const key = Buffer.from(secret.slice(WEBHOOK_SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'content-type': 'application/json',
    'user-agent': 'Holdout',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}
