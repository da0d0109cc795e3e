import { createRedisBackend, Queue } from 'bullmq';
import type { Log } from '../config/log.js';
import { reasonOf, StartError } from '../config/start-error.js';
import {
  connectRedis,
  createRedis,
  DATABASE_LACKING,
  diagnoseRedis,
  lacksDatabase,
  REDIS_PREFIX,
  REDIS_QUEUE,
  redisOptions,
} from './redis-client.js';
import { PacedWorker, type Transport } from './transport.js';

/** The version check needs INFO, which `-@dangerous` forbids. */
const COMMON = { prefix: REDIS_PREFIX, skipVersionCheck: true };

function onFirstDatabase(url: string): string {
  const first = new URL(url);
  first.pathname = '';
  first.searchParams.delete('db');
  return first.href;
}

/** Keeps the queues in Redis. A Redis that is down is waited for, and one that cannot work refused. */
export async function redisTransport(url: string, log: Log): Promise<Transport> {
  const redis = createRedis(url);
  try {
    await connectRedis(redis);
  } catch (error) {
    if (lacksDatabase(error)) {
      log.warn(`${DATABASE_LACKING.detail} ${DATABASE_LACKING.fix}`);
      return redisTransport(onFirstDatabase(url), log);
    }
    if (error instanceof StartError) throw error;
    log.warn(
      `Cannot connect to REDIS_URL: ${reasonOf(error)}. Jobs will wait until it answers. If it ` +
        'is up, check its address, and that the URL has rediss:// just if it uses TLS.',
    );
  }
  const connection = { ...redisOptions(url), url };
  return {
    queueName: REDIS_QUEUE,
    producer: (name) =>
      new Queue(name, { ...COMMON, connection: redis, skipWaitingForReady: true }),
    consumer: (name, handle, options) =>
      new PacedWorker(name, handle, { ...COMMON, ...options, connection }, createRedisBackend),
    diagnose: diagnoseRedis,
    close: () => Promise.resolve(redis.disconnect()),
  };
}
