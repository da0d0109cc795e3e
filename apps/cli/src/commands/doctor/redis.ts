import { within } from '@holdout/backend';
import { Redis } from 'ioredis';
import { failure, ok, PATIENCE_MS, warning, type Verdict } from './examination.js';

/** Checks Redis through INFO, because hosted servers forbid CONFIG. */
export async function redis(url: string): Promise<Verdict> {
  const client = new Redis(url, { lazyConnect: true, retryStrategy: () => null });
  let cause: unknown;
  client.on('error', (error) => (cause ??= error));
  const read = client.connect().then(() => client.info());
  const info = await within(PATIENCE_MS, read)
    .catch((error: unknown) => {
      throw cause ?? error;
    })
    .finally(() => client.disconnect());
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
