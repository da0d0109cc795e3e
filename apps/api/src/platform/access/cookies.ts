import type { Config } from '@holdout/backend';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error.js';

export const SIGN_IN_COOKIE = 'holdout';

/** Where the caller reaches the site. */
export const siteUrl = (config: Config, request: FastifyRequest): string =>
  config.publicUrl ?? `${request.protocol}://${request.host}`;

const isSecure = (config: Config, request: FastifyRequest): boolean =>
  siteUrl(config, request).startsWith('https:');

/** With this prefix, a browser takes the cookie from this very host and not from a sibling. */
const fullName = (config: Config, request: FastifyRequest, name: string): string =>
  isSecure(config, request) ? `__Host-${name}` : name;

export const readCookie = (
  config: Config,
  request: FastifyRequest,
  name: string,
): string | undefined => request.cookies[fullName(config, request, name)];

/** Sets a cookie, or clears it if no content is given. */
export function writeCookie(
  config: Config,
  reply: FastifyReply,
  name: string,
  content?: { value: string; seconds: number },
): void {
  const { request } = reply;
  const options = {
    path: '/',
    httpOnly: true,
    sameSite: 'lax',
    secure: isSecure(config, request),
  } as const;
  const full = fullName(config, request, name);
  if (content) reply.setCookie(full, content.value, { ...options, maxAge: content.seconds });
  else reply.clearCookie(full, options);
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
