import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { CliError } from '../terminal/output.js';

export interface SavedLogin {
  url: string;
  token: string;
}

export const loginFile = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'holdout', 'logins.json');

/** The saved logins, one for each site, the latest first. */
export function savedLogins(): SavedLogin[] {
  try {
    return (JSON.parse(readFileSync(loginFile(), 'utf8')) as SavedLogin[]).map(
      ({ url, token }) => ({ url, token }),
    );
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    // Leave out the original error's message, which could quote a token.
    throw new CliError(
      'bad-login-file',
      `${loginFile()} cannot be read. Delete it, and log in again.`,
    );
  }
}

/** Saves the site's token, or forgets the site if no token is given. */
export function saveLogin(url: string, token?: string): void {
  const others = savedLogins().filter((login) => login.url !== url);
  const logins = token === undefined ? others : [{ url, token }, ...others];
  const unfinished = `${loginFile()}.${process.pid}`;
  mkdirSync(dirname(unfinished), { recursive: true, mode: 0o700 });
  // Always create a new file, since an existing one would keep its permissions.
  rmSync(unfinished, { force: true });
  writeFileSync(unfinished, `${JSON.stringify(logins, null, 2)}\n`, { mode: 0o600, flag: 'wx' });
  renameSync(unfinished, loginFile());
}
