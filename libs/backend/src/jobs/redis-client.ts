import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import { withoutCredentials } from '../config/log.js';
import { reasonOf, StartError } from '../config/start-error.js';

const COMMAND_TIMEOUT_MS = 2000;

/**
 * Every key starts `bull:holdout:{jobs}`. A cluster puts keys with the same part in braces in one
 * slot, as BullMQ's scripts need. The start is that of 0.1.0's keys, so an ACL for those still fits.
 */
export const REDIS_PREFIX = 'bull:holdout';
export const REDIS_QUEUE = '{jobs}';

/** What BullMQ and its scripts call for our jobs, which have no parent, delay or rate limit. */
const COMMANDS = (
  'eval evalsha bzpopmin del exists get hexists hget hgetall hincrby hmget hmset hset incr lindex ' +
  'llen lpush lrange lrem rpoplpush rpush sadd scard set smembers srem xadd xtrim zadd zcard ' +
  'zpopmin zrange zrangebyscore zrem zscore'
).split(' ');

/**
 * Returns those of the commands that the user may not run, on Redis 7 and later. Some versions
 * want the right number of arguments, so it tries fewer until one is accepted.
 */
const FIND_DENIED = `
  local denied, key = {}, KEYS[1]
  if not redis.acl_check_cmd then return denied end
  for _, command in ipairs(ARGV) do
    for count = 5, 1, -1 do
      local isValid, isAllowed = pcall(redis.acl_check_cmd, command, unpack({key, key, key, key, key}, 1, count))
      if isValid then
        if not isAllowed then table.insert(denied, command) end
        break
      end
    end
  end
  return denied`;

const ACL_REMEDY = 'Give its user the rules `~bull:holdout:* +@all -@dangerous`.';
const CLUSTER_REMEDY =
  'Holdout does not follow redirections between shards. Use a Redis with one shard or one ' +
  'endpoint for all, or unset REDIS_URL to keep the queue in PostgreSQL.';

/** Errors that waiting does not mend, each with its remedy. The first match counts. */
const REMEDIES: [RegExp, string][] = [
  [/^(WRONGPASS|NOAUTH)|invalid password/, 'Correct the user and password in REDIS_URL.'],
  [/^NOPERM|ACL failure|user executing the script/, ACL_REMEDY],
  [/READONLY/, 'It is a replica. Name the primary in REDIS_URL.'],
  [/^(MOVED|CROSSSLOT)/, CLUSTER_REMEDY],
  [/SELECT is not allowed|DB index/, "Take the database's number off the end of REDIS_URL."],
  [/does not match certificate/, 'Use the host name that its certificate has.'],
  [/certificate has expired/, "Renew the server's certificate."],
  [/alert certificate required/, 'Holdout has no client certificate. Set `tls-auth-clients no`.'],
  [/certificate/, "If its CA is a private one, name the CA's PEM file in NODE_EXTRA_CA_CERTS."],
  [/unknown command|^DENIED/, 'Holdout needs a Redis that admits it and runs Lua scripts.'],
];

/** What an error says is wrong with the setup, with the remedy. Undefined for a mere outage. */
export function diagnoseRedis(error: unknown): string | undefined {
  const reason = reasonOf(error).replace(/\.?( script: \w+, on @.*)?\s*$/, '');
  const remedy = REMEDIES.find(([pattern]) => pattern.test(reason))?.[1];
  return remedy && `Cannot use REDIS_URL: ${withoutCredentials(reason)}. ${remedy}`;
}

/** 0.1.0 ran on database 0 if Redis lacked the one in the URL, so such a site must still start. */
export const lacksDatabase = (error: unknown): boolean => /DB index/.test(reasonOf(error));
export const DATABASE_LACKING = {
  detail: 'Redis lacks the database in REDIS_URL, so Holdout uses database 0.',
  fix: "Take the database's number off the end of REDIS_URL, and let no other site use this Redis.",
};

/** The options that every connection to Redis needs. */
export function redisOptions(url: string): Pick<
  RedisOptions,
  'reconnectOnError' | 'enableReadyCheck' | 'tls'
> & {
  retryStrategy: () => number;
} {
  const { protocol, hostname } = new URL(url);
  const isName = !isIP(hostname.replace(/^\[|\]$/g, ''));
  return {
    // BullMQ's own pause between connections grows to 20 seconds.
    retryStrategy: () => 1000,
    // After a failover the old primary keeps its connections, while its name leads to the new one.
    reconnectOnError: ({ message }) => /READONLY|^MOVED/.test(message),
    // The check needs INFO, which `-@dangerous` forbids.
    enableReadyCheck: false,
    // Node sends no server name by itself, and a shared endpoint picks the database by it.
    ...(protocol === 'rediss:' && isName && { tls: { servername: hostname } }),
  };
}

/** A client whose commands fail, and do not wait, while Redis is down. `connectRedis` connects it. */
export const createRedis = (url: string): Redis =>
  new Redis(url, {
    ...redisOptions(url),
    lazyConnect: true,
    enableOfflineQueue: false,
    commandTimeout: COMMAND_TIMEOUT_MS,
  });

/** Rejects with a StartError if the setup cannot work. After any other error the client tries on. */
export async function connectRedis(redis: Redis): Promise<void> {
  // The promise only says that the connection closed, and a failed SELECT does not reject it.
  let failure: Error | undefined;
  redis.on('error', (error) => (failure ??= error));
  try {
    await redis.connect();
    if (failure) throw failure;
    const key = `${REDIS_PREFIX}:${REDIS_QUEUE}:meta`;
    const denied = (await redis.eval(FIND_DENIED, 1, key, ...COMMANDS)) as string[];
    if (denied.length > 0) throw new Error(`NOPERM its user may not run ${denied.join(', ')}`);
  } catch (error) {
    const fault = diagnoseRedis(failure ?? error);
    if (!fault) throw failure ?? error;
    redis.disconnect();
    throw new StartError(fault);
  }
}
