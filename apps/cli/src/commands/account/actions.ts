import { dataOf, type Api } from '@holdout/client';
import { connect, siteUrl } from '../../remote/connect.js';
import { askNewPassword, askSecret } from '../../terminal/ask.js';
import { CliError, report, reportNotice, type ReportOptions } from '../../terminal/output.js';
import { listing } from '../../terminal/table.js';
import { renderUsers } from '../user/render.js';

/** A client that sends no token, since the saved one may be what has stopped working. */
const anonymously = (): Api => connect(siteUrl(), '');

export async function show(options: ReportOptions): Promise<void> {
  report(options, await dataOf(connect().GET('/api/v1/me')), (user) => renderUsers([user]));
}

export async function newsByMail(
  setting: 'on' | 'off' | undefined,
  options: ReportOptions,
): Promise<void> {
  const call = setting
    ? connect().PATCH('/api/v1/me', { body: { newsByMail: setting === 'on' } })
    : connect().GET('/api/v1/me');
  report(
    options,
    await dataOf(call),
    (user) => `News by mail is ${user.newsByMail ? 'on' : 'off'}.`,
  );
}

export async function signUp(
  email: string,
  options: ReportOptions & { name: string },
): Promise<void> {
  const body = { email, name: options.name, password: await askNewPassword(options) };
  reportNotice(options, await dataOf(anonymously().POST('/api/v1/auth/sign-up', { body })));
}

export async function reset(email: string, options: ReportOptions): Promise<void> {
  reportNotice(
    options,
    await dataOf(anonymously().POST('/api/v1/auth/reset', { body: { email } })),
  );
}

export async function redeem(link: string, options: ReportOptions): Promise<void> {
  const [, url, secret] = /^(https?:\S+)\/link#(\S+)$/.exec(link.trim()) ?? [];
  if (!secret) throw new CliError('bad-link', 'Give the whole link, in quotes: it has a # in it.');
  const api = connect(siteUrl(url), '');
  // A link that no longer works is refused before anything is typed.
  await dataOf(api.POST('/api/v1/auth/link', { body: { secret } }));
  const body = { secret, password: await askNewPassword(options) };
  const user = await dataOf(api.POST('/api/v1/auth/redeem', { body }));
  const when = user.status === 'pending' ? 'Once an admin has approved you' : 'Now';
  report(
    options,
    user,
    () => `The password is set. ${when}, run: holdout login --url ${url} --email ADDRESS`,
  );
}

export async function changePassword(options: ReportOptions): Promise<void> {
  const currentPassword = await askSecret('current password', options);
  const body = { currentPassword, password: await askNewPassword(options) };
  reportNotice(options, await dataOf(connect().POST('/api/v1/auth/password', { body })));
}

export async function identities(options: ReportOptions): Promise<void> {
  report(options, await dataOf(connect().GET('/api/v1/auth/identities')), (list) =>
    listing(
      ['Provider', 'Subject', 'Linked'],
      list.identities.map(({ issuer, subject, createdAt }) => [issuer, subject, createdAt]),
    ),
  );
}

export async function unlink(options: ReportOptions): Promise<void> {
  const { hasPassword } = await dataOf(connect().GET('/api/v1/auth/identities'));
  // Without one there is nothing to ask for, and the server says what to do.
  const body = { password: hasPassword ? await askSecret('password', options) : '' };
  reportNotice(options, await dataOf(connect().POST('/api/v1/auth/unlink', { body })));
}
