import { createCipheriv, createDecipheriv, createHmac, randomBytes, scryptSync } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DataSource } from 'typeorm';
import { audit } from '../accounts/index.js';
import type { Config } from '../config/config.js';
import { Site } from '../entities/index.js';
import { StartError } from '../config/start-error.js';

/** The site's random data key, made at the first start and stored wrapped by the secret. */
export async function loadDataKey(db: DataSource, config: Config): Promise<Buffer> {
  const isNew = !(await db.manager.exists(Site));
  const secret = config.secret ?? (await secretInDataFolder(config.dataFolder, isNew));
  if (isNew) {
    const site = { id: 1, wrappedKey: wrap(randomBytes(32), secret) };
    await db.createQueryBuilder().insert().into(Site).values(site).orIgnore().execute();
  }
  const { wrappedKey } = await db.manager.findOneByOrFail(Site, { id: 1 });
  const key = unwrapDataKey(wrappedKey, secret);
  if (key) return key;

  const former = config.previousSecret && unwrapDataKey(wrappedKey, config.previousSecret);
  if (!former) {
    throw new StartError(
      'HOLDOUT_SECRET is not the secret of this site, so its labels cannot be opened. Set it to ' +
        'the right value. To change it, give the old one as HOLDOUT_PREVIOUS_SECRET.',
    );
  }
  await db.transaction(async (manager) => {
    await manager.update(Site, 1, { wrappedKey: wrap(former, secret) });
    await audit(manager, null, 'secret-changed', {});
  });
  return former;
}

/** The data key, or undefined if the secret is wrong. It makes and changes nothing. */
export async function peekDataKey(db: DataSource, config: Config): Promise<Buffer | undefined> {
  const secret = config.secret ?? (await secretInDataFolder(config.dataFolder, false));
  return unwrapDataKey((await db.manager.findOneByOrFail(Site, { id: 1 })).wrappedKey, secret);
}

/** Derives a separate key for each purpose. */
export const deriveKey = (dataKey: Buffer, purpose: string): Buffer =>
  createHmac('sha256', dataKey).update(purpose).digest();

async function secretInDataFolder(dataFolder: string, create: boolean): Promise<string> {
  const path = join(dataFolder, 'secret');
  if (!existsSync(path)) {
    if (!create) {
      throw new StartError(
        `HOLDOUT_SECRET is not set and ${path} is missing. Set the one or restore the other.`,
      );
    }
    const text = `${randomBytes(32).toString('hex')}\n`;
    await writeFile(`${path}.new`, text, { mode: 0o600, flush: true });
    await rename(`${path}.new`, path);
  }
  return (await readFile(path, 'utf8')).trim();
}

/** Returns 12 bytes of nonce, the bytes under AES-256-GCM, and 16 of tag. */
export function encrypt(plain: Buffer, key: Buffer): Buffer {
  const nonce = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Throws if the key is wrong or a byte was changed. */
export function decrypt(encrypted: Buffer, key: Buffer): Buffer {
  const decipher = createDecipheriv('aes-256-gcm', key, encrypted.subarray(0, 12));
  decipher.setAuthTag(encrypted.subarray(-16));
  return Buffer.concat([decipher.update(encrypted.subarray(12, -16)), decipher.final()]);
}

/** A wrapped key is 16 bytes of salt for scrypt, and then the encrypted key. */
function wrap(key: Buffer, secret: string): Buffer {
  const salt = randomBytes(16);
  return Buffer.concat([salt, encrypt(key, scryptSync(secret, salt, 32))]);
}

/** Undefined if the secret is wrong. */
export function unwrapDataKey(wrapped: Buffer, secret: string): Buffer | undefined {
  const key = scryptSync(secret, wrapped.subarray(0, 16), 32);
  try {
    return decrypt(wrapped.subarray(16), key);
  } catch {
    return undefined;
  }
}
