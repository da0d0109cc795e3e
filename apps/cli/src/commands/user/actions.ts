import { dataOf, type Query } from '@holdout/client';
import { connect } from '../../remote/connect.js';
import { progress, report, reportNotice, type ReportOptions } from '../../terminal/output.js';
import { renderLinks, renderUsers } from './render.js';

export async function create(
  email: string,
  options: ReportOptions & { name: string },
): Promise<void> {
  const body = { email, name: options.name };
  const user = await dataOf(connect().POST('/api/v1/users', { body }));
  progress('The token is shown only this once. Its owner sets HOLDOUT_TOKEN to it.');
  report(options, user, ({ token }) => JSON.stringify({ token }, null, 2));
}

export async function list({ json, ...query }: ReportOptions & Query<'listUsers'>): Promise<void> {
  const page = await dataOf(connect().GET('/api/v1/users', { params: { query } }));
  report({ json }, page, ({ users, total }) => renderUsers(users, total));
}

export async function change(
  user: string,
  body: { status?: 'active' | 'suspended'; isAdmin?: boolean; mayPushPrograms?: boolean },
  options: ReportOptions,
): Promise<void> {
  const changed = await dataOf(
    connect().PATCH('/api/v1/users/{user}', { params: { path: { user } }, body }),
  );
  report(options, changed, () => renderUsers([changed]));
}

export async function link(
  user: string,
  options: ReportOptions & { handOver?: boolean },
): Promise<void> {
  const request = { params: { path: { user } }, body: { handOver: options.handOver } };
  const sent = await dataOf(connect().POST('/api/v1/users/{user}/links', request));
  report(options, sent, () => renderLinks([sent]));
}

export async function erase(user: string, options: ReportOptions): Promise<void> {
  reportNotice(
    options,
    await dataOf(connect().DELETE('/api/v1/users/{user}', { params: { path: { user } } })),
  );
}
