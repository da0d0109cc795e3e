import { lookup as systemLookup, type LookupAddress, type LookupAllOptions } from 'node:dns';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { LookupFunction } from 'node:net';
import { hasRefusedAddress, mayConnectTo } from '@holdout/backend';

const MAX_HEADER_BYTES = 16 * 1024;

export interface Reply {
  status: number;
  retryAfter: string | undefined;
}

type Resolver = (
  name: string,
  options: LookupAllOptions,
  done: (error: NodeJS.ErrnoException | null, found: LookupAddress[]) => void,
) => void;

const failure = (code: string): Error => Object.assign(new Error(code), { code });

/**
 * Gives a socket only those addresses of a name that it may connect to. The socket does no lookup
 * of its own, so a name cannot pass the check with one address and be connected at another.
 */
export function guardedLookup(privateRanges: string[], resolve: Resolver): LookupFunction {
  return (name, options, done) =>
    resolve(name, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const allowed = found.filter(({ address }) => mayConnectTo(address, privateRanges));
      if (allowed.length === 0) return done(failure('private-address'), []);
      if (options.all) done(null, allowed);
      else done(null, allowed[0].address, allowed[0].family);
    });
}

/** Posts once. It follows no redirect and reads no body, and `timeoutMs` bounds the whole exchange. */
export function post(
  url: URL,
  { headers, body }: { headers: Record<string, string>; body: string },
  limits: { privateRanges: string[]; timeoutMs: number; signal: AbortSignal },
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    // A socket calls `lookup` for names only.
    if (hasRefusedAddress(url, limits.privateRanges)) throw failure('private-address');
    const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
      method: 'POST',
      headers,
      // A connection of its own, which no pool keeps and no proxy setting diverts.
      agent: false,
      lookup: guardedLookup(limits.privateRanges, systemLookup),
      maxHeaderSize: MAX_HEADER_BYTES,
      signal: limits.signal,
    });
    const timer = setTimeout(() => request.destroy(failure('timeout')), limits.timeoutMs);
    request.on('response', (response) => {
      resolve({ status: response.statusCode!, retryAfter: response.headers['retry-after'] });
      response.destroy();
    });
    request.on('error', reject);
    request.on('close', () => {
      clearTimeout(timer);
      // A reply that switches protocols ends the request with neither a response nor an error.
      reject(failure('ECONNRESET'));
    });
    request.end(body);
  });
}
