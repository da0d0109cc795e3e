import { createApi, type Api } from '@holdout/client';
import { CliError } from '../output.js';

const DEFAULT_URL = 'http://127.0.0.1:3000';

export const UNREACHABLE = 'server-unreachable';

/** A client for the server at HOLDOUT_URL. */
export function connect(
  url = process.env.HOLDOUT_URL || DEFAULT_URL,
  token = process.env.HOLDOUT_TOKEN?.trim(),
): Api {
  if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
    throw new CliError('bad-environment', `HOLDOUT_URL must look like ${DEFAULT_URL}.`);
  }
  if (token && !/^[!-~]+$/.test(token)) {
    throw new CliError('bad-environment', 'HOLDOUT_TOKEN holds characters that no token has.');
  }
  const api = createApi(url, token);
  api.use({
    onError({ error }) {
      const { message } = ((error as Error).cause ?? error) as Error;
      const fix = 'Check that the server is running, and HOLDOUT_URL.';
      return new CliError(UNREACHABLE, `Cannot reach ${url} (${message}). ${fix}`);
    },
  });
  return api;
}
