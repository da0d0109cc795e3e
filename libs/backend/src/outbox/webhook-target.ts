import { randomBytes } from 'node:crypto';
import { decrypt, deriveKey, encrypt } from '../startup/data-key.js';

export interface WebhookTarget {
  url: string;
  secret: string;
}

/** Standard Webhooks writes a secret as this, and then its bytes in base64. */
export const WEBHOOK_SECRET_PREFIX = 'whsec_';

export const newWebhookSecret = (): string =>
  WEBHOOK_SECRET_PREFIX + randomBytes(32).toString('base64');

const keyOf = (dataKey: Buffer): Buffer => deriveKey(dataKey, 'webhooks');

export const encryptTarget = (target: WebhookTarget, dataKey: Buffer): Buffer =>
  encrypt(Buffer.from(JSON.stringify(target)), keyOf(dataKey));

export const decryptTarget = (encrypted: Buffer, dataKey: Buffer): WebhookTarget =>
  JSON.parse(decrypt(encrypted, keyOf(dataKey)).toString()) as WebhookTarget;
