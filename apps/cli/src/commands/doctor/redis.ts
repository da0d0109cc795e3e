import {
  connectRedis,
  createRedis,
  DATABASE_LACKING,
  lacksDatabase,
  within,
} from '@holdout/backend';
import { failure, ok, PATIENCE_MS, warning, type Verdict } from './examination.js';

/** Checks Redis as a start does, and then through INFO, because hosted servers forbid CONFIG. */
export async function redis(url: string): Promise<Verdict> {
  const client = createRedis(url);
  // A user may be denied INFO too, and needs none.
  const read = connectRedis(client).then(() => client.info().catch(() => ''));
  let info: string;
  try {
    info = await within(PATIENCE_MS, read);
  } catch (error) {
    if (lacksDatabase(error)) return warning(DATABASE_LACKING.detail, DATABASE_LACKING.fix);
    throw error;
  } finally {
    client.disconnect();
  }
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];

  const policy = field('maxmemory_policy');
  const fix = 'Set `maxmemory-policy noeviction` in its configuration.';
  if (field('role') === 'slave')
    return failure('Redis is a replica.', 'Name the primary in REDIS_URL.');
  if (!policy) return warning('Redis does not tell its eviction policy.', fix);
  return policy === 'noeviction'
    ? ok(`Redis ${field('redis_version')}, with noeviction.`)
    : failure(`Redis may drop jobs: its eviction policy is ${policy}.`, fix);
}
