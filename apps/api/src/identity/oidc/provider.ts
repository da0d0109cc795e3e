import type { Config } from '@holdout/backend';
import { printable, quote } from '@holdout/formats';
import { Inject, Injectable } from '@nestjs/common';
import * as openid from 'openid-client';
import { ApiError } from '../../platform/http/api-error.js';
import { CONFIG } from '../../platform/http/injection.js';
import type { Flow } from './oidc.schemas.js';

const CALLBACK = '/api/v1/auth/oidc/callback';

export type Claims = Record<string, unknown> & { iss: string; sub: string };

const signInFailed = (cause: string): ApiError =>
  new ApiError(400, 'oidc-failed', `Signing in failed: ${cause}. Start again.`);

/** The provider did not accept who we are, and so has not used up the code. */
const isClientRefused = (error: unknown): boolean =>
  error instanceof openid.WWWAuthenticateChallengeError ||
  (error instanceof openid.ResponseBodyError && error.error === 'invalid_client');

/**
 * The ways to send our secret, in the order to try. The provider's list cannot settle it alone: Google
 * lists both and fails on a Basic header that is encoded as the standard asks, and others list both
 * and hold each client to the one that it was registered with.
 */
function waysToSend(secret: string | undefined, listed: string[] = []): openid.ClientAuth[] {
  if (!secret) return [openid.None()];
  const [basic, post] = [openid.ClientSecretBasic(secret), openid.ClientSecretPost(secret)];
  if (!listed.includes('client_secret_post')) return [basic];
  return listed.includes('client_secret_basic') ? [basic, post] : [post, basic];
}

/** Speaks to the identity provider: OpenID Connect's authorisation code flow, with PKCE. */
@Injectable()
export class Provider {
  /** One for each way to send our secret. The one that worked last is first. */
  private discovered: openid.Configuration[] | undefined;

  constructor(@Inject(CONFIG) private readonly config: Config) {}

  /** Where to send the browser, and what to check its return against. */
  async begin(): Promise<{ url: string; checks: Flow['checks'] }> {
    const [client] = await this.clients();
    const checks = {
      expectedState: openid.randomState(),
      expectedNonce: openid.randomNonce(),
      pkceCodeVerifier: openid.randomPKCECodeVerifier(),
    };
    // ORCID knows no scope but this. Other providers' lists may leave out scopes that work.
    const isBare = client.serverMetadata().scopes_supported?.join() === 'openid';
    const url = openid.buildAuthorizationUrl(client, {
      redirect_uri: this.config.publicUrl + CALLBACK,
      scope: isBare ? 'openid' : 'openid email profile',
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await openid.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, checks };
  }

  /** What the provider says of the person whom it sent back to this path. */
  async claims(path: string, checks: Flow['checks'] | undefined): Promise<Claims> {
    const clients = await this.clients();
    if (!checks) throw signInFailed('it was not begun in this browser, or too long ago');
    try {
      const tokens = await this.redeemCode(clients, new URL(path, this.config.publicUrl), checks);
      const claims = tokens.claims() as openid.IDToken;
      const isComplete = claims.email !== undefined && claims.email_verified !== undefined;
      if (isComplete || !clients[0].serverMetadata().userinfo_endpoint) return claims;
      return {
        ...(await openid.fetchUserInfo(clients[0], tokens.access_token, claims.sub)),
        iss: claims.iss,
      };
    } catch (error) {
      const { error: refusal, message } = error as Error & { error?: string };
      throw signInFailed(refusal ? `the provider answered ${quote(refusal)}` : printable(message));
    }
  }

  private async redeemCode(
    [client, ...others]: openid.Configuration[],
    callback: URL,
    checks: Flow['checks'],
  ): ReturnType<typeof openid.authorizationCodeGrant> {
    try {
      return await openid.authorizationCodeGrant(client, callback, checks);
    } catch (error) {
      if (others.length === 0 || !isClientRefused(error)) throw error;
      const tokens = await this.redeemCode(others, callback, checks);
      this.discovered = [...others, client];
      return tokens;
    }
  }

  /** The provider is discovered at first use, so that a provider that is down does not stop the start. */
  private async clients(): Promise<openid.Configuration[]> {
    const { oidc } = this.config;
    if (!oidc) throw new ApiError(404, 'not-found', 'This site has no OpenID Connect provider.');
    if (this.discovered) return this.discovered;
    const { issuer, clientId, clientSecret } = oidc;
    // The configuration allows plain HTTP on loopback only.
    const execute = issuer.startsWith('http:') ? [openid.allowInsecureRequests] : [];
    // Each is discovered, since one built from the metadata would lose what the library knows of Entra ID's issuers.
    const discover = (way: openid.ClientAuth): Promise<openid.Configuration> =>
      openid.discovery(new URL(issuer), clientId, {}, way, { execute, timeout: 10 });
    try {
      const metadata = (await discover(openid.None())).serverMetadata();
      const ways = waysToSend(clientSecret, metadata.token_endpoint_auth_methods_supported);
      return (this.discovered = await Promise.all(ways.map(discover)));
    } catch (error) {
      const detail = `The identity provider does not answer as one (${(error as Error).message}). Try later.`;
      throw new ApiError(502, 'provider-unavailable', detail);
    }
  }
}
