import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { CliError } from '../output.js';

export interface SavedLogin {
  url: string;
  token: string;
}

export const loginFile = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'holdout', 'logins.json');

/** One for each site, the latest first. */
export function savedLogins(): SavedLogin[] {
  try {
    return (JSON.parse(readFileSync(loginFile(), 'utf8')) as SavedLogin[]).map(
      ({ url, token }) => ({ url, token }),
    );
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    // Not the error's own words, which could quote a token.
    throw new CliError(
      'bad-login-file',
      `${loginFile()} cannot be read. Delete it, and log in again.`,
    );
  }
}

/** Without a token, forgets the site. */
export function saveLogin(url: string, token?: string): void {
  const others = savedLogins().filter((login) => login.url !== url);
  const logins = token === undefined ? others : [{ url, token }, ...others];
  const unfinished = `${loginFile()}.${process.pid}`;
  mkdirSync(dirname(unfinished), { recursive: true, mode: 0o700 });
  // A new file, since the mode of one that exists would stay as it is.
  rmSync(unfinished, { force: true });
  writeFileSync(unfinished, `${JSON.stringify(logins, null, 2)}\n`, { mode: 0o600, flag: 'wx' });
  renameSync(unfinished, loginFile());
}
