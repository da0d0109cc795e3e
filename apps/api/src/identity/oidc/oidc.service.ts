import type { Config } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { readCookie, writeCookie } from '../../platform/access/cookies.js';
import { requireActive } from '../../platform/access/roles.js';
import { ApiError } from '../../platform/http/api-error.js';
import { CONFIG } from '../../platform/http/injection.js';
import { RateLimiter } from '../../platform/http/rate-limiter.js';
import { SignInService } from '../auth/sign-in.service.js';
import { identityIn, matchAccount } from './match-account.js';
import { flowSchema, type Flow, type Intent, type Redirection } from './oidc.schemas.js';
import { Provider } from './provider.js';

/** Ties the provider's answer to the browser that asked. */
const FLOW_COOKIE = 'holdout_oidc';
const FLOW_SECONDS = 600;

/** Sends a browser to the provider, and signs it in when it is back. */
@Injectable()
export class OidcService {
  constructor(
    private readonly db: DataSource,
    private readonly provider: Provider,
    private readonly signIns: SignInService,
    private readonly limiter: RateLimiter,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async begin(intent: Intent, reply: FastifyReply): Promise<Redirection> {
    const { url, checks } = await this.provider.begin();
    const value = Buffer.from(JSON.stringify({ ...intent, checks })).toString('base64url');
    writeCookie(this.config, reply, FLOW_COOKIE, { value, seconds: FLOW_SECONDS });
    return { url };
  }

  /** Returns the path that the browser was on its way to, if any. */
  async finish(reply: FastifyReply): Promise<string | undefined> {
    const { request } = reply;
    const { checks, ...intent }: Partial<Flow> = this.flowOf(request) ?? {};
    writeCookie(this.config, reply, FLOW_COOKIE);
    const claims = await this.provider.claims(request.url, checks);
    if (intent.applicant) {
      // Neither may one address be flooded with mail, nor one person claim many addresses.
      for (const key of [intent.applicant.email, `${claims.iss} ${claims.sub}`])
        await this.limiter.count('sign-ups and resets', key, request);
    }
    const user = await this.db.transaction((manager) =>
      matchAccount(manager, this.config, claims, intent),
    );
    if (!user) {
      const detail =
        "Confirm your address with the link that was mailed to it, or ask the site's admin.";
      throw new ApiError(403, 'unconfirmed-address', detail);
    }
    requireActive(user);
    await this.signIns.setCookie({ user, identity: identityIn(claims) }, reply);
    return intent.next;
  }

  private flowOf(request: FastifyRequest): Flow | undefined {
    const value = readCookie(this.config, request, FLOW_COOKIE) ?? '';
    try {
      return flowSchema.parse(JSON.parse(Buffer.from(value, 'base64url').toString()));
    } catch {
      return undefined;
    }
  }
}
