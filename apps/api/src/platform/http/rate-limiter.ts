import { hashSecret, RateWindow, type Config } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { DataSource, MoreThan } from 'typeorm';
import { CONFIG } from './injection.js';
import { ApiError } from './api-error.js';

/** An address gets far more than an account, since a whole campus may share one. */
const LIMITS = {
  'failed sign-ins': { minutes: 15, account: 10, address: 300 },
  'sign-ups and resets': { minutes: 60, account: 5, address: 600 },
  announcements: { minutes: 60, account: 20, address: 600 },
  uploads: { minutes: 10, account: 100, address: 2000 },
};

type Limit = keyof typeof LIMITS;

const COUNT = `
  INSERT INTO rate_windows AS w (key, attempts, expires_at)
  VALUES ($1, 1, now() + make_interval(mins => $2))
  ON CONFLICT (key) DO UPDATE SET
    attempts = CASE WHEN w.expires_at <= now() THEN 1 ELSE w.attempts + 1 END,
    expires_at = CASE WHEN w.expires_at <= now() THEN excluded.expires_at ELSE w.expires_at END
  RETURNING attempts, expires_at AS "expiresAt"`;

/** Counts in the database, so that the limits hold across processes and restarts. */
@Injectable()
export class RateLimiter {
  constructor(
    private readonly db: DataSource,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  /** Counts an attempt, or throws if it is one too many. A refused one counts against no one. */
  async count(limit: Limit, account: string, request: FastifyRequest): Promise<void> {
    if (!this.config.rateLimits) return;
    const keys = keysOf(limit, account, request);
    // The account first, so that one runaway script does not use up its neighbours' allowance.
    for (const by of ['account', 'address'] as const) {
      const [window] = await this.db.query<RateWindow[]>(COUNT, [keys[by], LIMITS[limit].minutes]);
      if (window.attempts <= LIMITS[limit][by]) continue;
      await this.takeBack(by === 'account' ? [keys.account] : Object.values(keys));
      const resetsAt = window.expiresAt.toISOString();
      const whose = by === 'account' ? 'for this account' : 'from this network address';
      const detail = `Too many ${limit} ${whose}. Try again after ${resetsAt}.`;
      throw new ApiError(429, 'rate-limited', detail, { resetsAt });
    }
  }

  /** Takes back an attempt that turned out not to count. Counting first leaves no race to win. */
  async forgive(limit: Limit, account: string, request: FastifyRequest): Promise<void> {
    if (!this.config.rateLimits) return;
    await this.takeBack(Object.values(keysOf(limit, account, request)));
  }

  /** Lets an account start afresh. */
  async lift(limit: Limit, account: string): Promise<void> {
    await this.db.manager.delete(RateWindow, { key: accountKey(limit, account) });
  }

  private async takeBack(keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.db.manager.decrement(RateWindow, { key, attempts: MoreThan(0) }, 'attempts', 1);
    }
  }
}

const accountKey = (limit: Limit, account: string): string =>
  hashSecret(`${limit} account ${account}`);

function keysOf(
  limit: Limit,
  account: string,
  { ip }: FastifyRequest,
): Record<'account' | 'address', string> {
  const parsed = ipaddr.isValid(ip) ? ipaddr.process(ip) : ip;
  // One IPv6 subscriber has a whole /64.
  const address = parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join() : String(parsed);
  return {
    account: accountKey(limit, account),
    address: hashSecret(`${limit} address ${address}`),
  };
}
