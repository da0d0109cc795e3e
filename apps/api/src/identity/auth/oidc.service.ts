import { Identity, PLACEHOLDER_ADDRESS, User, type Config } from '@holdout/backend';
import { printable, quote } from '@holdout/formats';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import * as openid from 'openid-client';
import { DataSource, Not, type EntityManager } from 'typeorm';
import { requireActive } from '../../platform/access/roles.js';
import { ApiError } from '../../platform/http/api-error.js';
import { displayName, emailAddress } from '../../platform/http/schemas.js';
import { CONFIG } from '../../platform/http/injection.js';
import { handToOwner, insertUser } from '../users/user-rows.js';
import { statusOfNewcomer } from './accounts.service.js';
import { readCookie, writeCookie } from '../../platform/access/cookies.js';
import { SignInService } from './sign-in.service.js';

/** Ties the provider's answer to the browser that asked. */
const FLOW_COOKIE = 'holdout_oidc';
const FLOW_SECONDS = 600;
const CALLBACK = '/api/v1/auth/oidc/callback';

type Claims = Record<string, unknown> & { iss: string; sub: string };

function verifiedAddress({ email, email_verified: verified }: Claims): string | undefined {
  // Some providers send the flag as text.
  if (verified !== true && verified !== 'true') return undefined;
  // In lower case, the Kelvin sign is a k, and the address is someone else's.
  if (/\P{ASCII}/u.test(String(email))) return undefined;
  const { data: address } = emailAddress.safeParse(email);
  return address === PLACEHOLDER_ADDRESS ? undefined : address;
}

/** OpenID Connect's authorisation code flow, with PKCE. */
@Injectable()
export class OidcService {
  private discovered: openid.Configuration | undefined;

  constructor(
    private readonly db: DataSource,
    private readonly signIns: SignInService,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  /** Returns where to send the browser. */
  async begin(reply: FastifyReply): Promise<string> {
    const provider = await this.provider();
    const [state, nonce, verifier] = [
      openid.randomState(),
      openid.randomNonce(),
      openid.randomPKCECodeVerifier(),
    ];
    const value = [state, nonce, verifier].join('.');
    writeCookie(this.config, reply, FLOW_COOKIE, { value, seconds: FLOW_SECONDS });
    return openid.buildAuthorizationUrl(provider, {
      redirect_uri: this.config.publicUrl + CALLBACK,
      scope: 'openid email profile',
      state,
      nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    }).href;
  }

  async finish(reply: FastifyReply): Promise<void> {
    const claims = await this.claims(reply);
    const user = await this.db.transaction((manager) => this.userOf(manager, claims));
    requireActive(user);
    await this.signIns.setCookie(user, reply);
  }

  private async claims(reply: FastifyReply): Promise<Claims> {
    const provider = await this.provider();
    const { url } = reply.request;
    const flow = readCookie(this.config, reply.request, FLOW_COOKIE) ?? '';
    const [expectedState, expectedNonce, pkceCodeVerifier] = flow.split('.');
    writeCookie(this.config, reply, FLOW_COOKIE);
    try {
      if (!pkceCodeVerifier) throw new Error('it was not begun in this browser, or too long ago');
      const checks = { expectedState, expectedNonce, pkceCodeVerifier };
      const tokens = await openid.authorizationCodeGrant(
        provider,
        new URL(url, this.config.publicUrl),
        checks,
      );
      const claims = tokens.claims() as openid.IDToken;
      const isComplete = claims.email !== undefined && claims.email_verified !== undefined;
      if (isComplete || !provider.serverMetadata().userinfo_endpoint) return claims;
      return {
        ...(await openid.fetchUserInfo(provider, tokens.access_token, claims.sub)),
        iss: claims.iss,
      };
    } catch (error) {
      const { error: refusal, message } = error as Error & { error?: string };
      const cause = refusal ? `the provider answered ${quote(refusal)}` : printable(message);
      const detail = `Signing in failed: ${cause}. Start again.`;
      throw new ApiError(400, 'oidc-failed', detail);
    }
  }

  /** The address counts only the first time, and only if the provider has verified it. */
  private async userOf(manager: EntityManager, claims: Claims): Promise<User> {
    const identity = { issuer: claims.iss, subject: claims.sub };
    const [known] = await manager.find(Identity, { where: identity, relations: { user: true } });
    if (known) return known.user;

    const email = verifiedAddress(claims);
    if (!email) {
      const detail =
        'The provider has not verified your address. Verify it there, or use a password.';
      throw new ApiError(403, 'unverified-address', detail);
    }
    const name = displayName.safeParse(claims.name).data ?? 'Unnamed';
    if (!(await manager.existsBy(User, { email }))) {
      const status = statusOfNewcomer(this.config);
      await insertUser(manager, { email, name, status, emailConfirmed: true });
    }
    const { id: userId, emailConfirmed } = await manager.findOneByOrFail(User, { email });
    // Institutions give a former member's address to a new one.
    if (
      await manager.existsBy(Identity, { userId, issuer: claims.iss, subject: Not(claims.sub) })
    ) {
      const detail =
        "Someone else at the provider has an account with your address. Ask the site's admin.";
      throw new ApiError(409, 'email-taken', detail);
    }
    if (!emailConfirmed) {
      await handToOwner(manager, userId);
      await manager.update(User, userId, { name });
    }
    await manager.upsert(Identity, { ...identity, userId }, ['issuer', 'subject']);
    return manager.findOneByOrFail(User, { id: userId });
  }

  /** The provider is discovered at first use, so that a provider that is down does not stop the start. */
  private async provider(): Promise<openid.Configuration> {
    const { oidc } = this.config;
    if (!oidc) throw new ApiError(404, 'not-found', 'This site has no OpenID Connect provider.');
    const { issuer, clientId, clientSecret } = oidc;
    const authentication = clientSecret ? openid.ClientSecretBasic(clientSecret) : openid.None();
    // The configuration allows plain HTTP on loopback only.
    const execute = issuer.startsWith('http:') ? [openid.allowInsecureRequests] : [];
    try {
      this.discovered ??= await openid.discovery(new URL(issuer), clientId, {}, authentication, {
        execute,
        timeout: 10,
      });
      return this.discovered;
    } catch (error) {
      const detail = `The identity provider does not answer as one (${(error as Error).message}). Try later.`;
      throw new ApiError(502, 'provider-unavailable', detail);
    }
  }
}
