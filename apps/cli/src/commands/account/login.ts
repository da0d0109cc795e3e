import { hostname } from 'node:os';
import { ApiProblem, dataOf } from '@holdout/client';
import { printable } from '@holdout/formats';
import { connect, savedToken, siteUrl } from '../../remote/connect.js';
import { loginFile, saveLogin } from '../../remote/saved-login.js';
import { askSecret } from '../../terminal/ask.js';
import { CliError, report, reportNotice, type ReportOptions } from '../../terminal/output.js';

export async function login(
  options: ReportOptions & { url?: string; email?: string },
): Promise<void> {
  const { email } = options;
  const url = siteUrl(options.url);
  let token: string;
  if (email === undefined) {
    const fromEnvironment = options.url === undefined && process.env.HOLDOUT_TOKEN;
    token = (fromEnvironment || (await askSecret('API token (or use --email)', options))).trim();
  } else {
    const name = `holdout login on ${hostname()}`.slice(0, 100);
    const body = { email, password: await askSecret('password', options), name };
    ({ token } = await dataOf(connect(url, '').POST('/api/v1/auth/login', { body })));
  }
  const user = await dataOf(connect(url, token).GET('/api/v1/me'));
  saveLogin(url, token);
  const file = loginFile();
  report(
    options,
    { url, user, file },
    () => `You are ${printable(user.name)} at ${url}. The token is in ${file}.`,
  );
}

export async function logout(options: ReportOptions): Promise<void> {
  const url = siteUrl();
  const token = savedToken(url);
  if (!token) throw new CliError('not-logged-in', `No token is kept for ${url}.`);
  await dataOf(connect(url, token).POST('/api/v1/auth/sign-out')).catch((error: unknown) => {
    if (!(error instanceof ApiProblem && error.document.code === 'invalid-token')) throw error;
  });
  saveLogin(url);
  reportNotice(options, { detail: `The token for ${url} is revoked and forgotten.` });
}
