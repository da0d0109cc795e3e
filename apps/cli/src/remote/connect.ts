import { createApi, type Api } from '@holdout/client';
import { CliError } from '../terminal/output.js';
import { fetchFor, ProxyFailure } from './proxy.js';
import { savedLogins } from './saved-login.js';

const DEFAULT_URL = 'http://127.0.0.1:3000';

export const UNREACHABLE = 'server-unreachable';

/** The site's address. If HOLDOUT_TOKEN is set, saved logins are ignored, so it cannot leak to them. */
export function siteUrl(given?: string): string {
  const { HOLDOUT_URL, HOLDOUT_TOKEN } = process.env;
  const url = given || HOLDOUT_URL || (!HOLDOUT_TOKEN && savedLogins().at(0)?.url) || DEFAULT_URL;
  if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
    throw new CliError('bad-environment', `The site's address must look like ${DEFAULT_URL}.`);
  }
  return url.replace(/\/+$/, '');
}

export const savedToken = (url: string): string | undefined =>
  savedLogins().find((login) => login.url === url)?.token;

/** A client that sends this token, none if it is empty, or by default the user's own. */
export function connect(
  url = siteUrl(),
  token = process.env.HOLDOUT_TOKEN?.trim() || savedToken(url),
  send = fetchFor(url),
): Api {
  if (token && !/^[!-~]+$/.test(token)) {
    throw new CliError('bad-environment', 'The token holds characters that no token has.');
  }
  const api = createApi(url, token, send);
  api.use({
    onError({ error }) {
      if (error instanceof ProxyFailure) {
        return new CliError(error.isRefusal ? 'proxy-refused' : UNREACHABLE, error.message);
      }
      const { message } = ((error as Error).cause ?? error) as Error;
      const fix = 'Check that the server is running, and HOLDOUT_URL.';
      return new CliError(UNREACHABLE, `Cannot reach ${url} (${message}). ${fix}`);
    },
  });
  return api;
}
