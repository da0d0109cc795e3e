import type { CookieSerializeOptions } from '@fastify/cookie';
import type { Config } from '@holdout/backend';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error.js';

export const SIGN_IN_COOKIE = 'holdout';

/** Where the caller reaches the site. */
export const siteUrl = (config: Config, request: FastifyRequest): string =>
  config.publicUrl ?? `${request.protocol}://${request.host}`;

export function cookieOptions(
  config: Config,
  request: FastifyRequest,
  maxAge: number,
): CookieSerializeOptions {
  const secure = siteUrl(config, request).startsWith('https:');
  return { path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge };
}

/**
 * A browser says which site made it send a request, and a page cannot forge that. SameSite alone
 * would trust every host of a university's domain.
 */
export function refuseCrossSite(config: Config, request: FastifyRequest, byCookie: boolean): void {
  if (['GET', 'HEAD', 'OPTIONS'].includes(request.method)) return;
  const { origin, 'sec-fetch-site': site } = request.headers;
  if (site === undefined && origin === undefined && !byCookie) return;
  if (site === undefined ? origin === siteUrl(config, request) : site === 'same-origin') return;
  const detail = "Only this site's own pages may send this. A script uses an API token instead.";
  throw new ApiError(403, 'cross-site', detail);
}
