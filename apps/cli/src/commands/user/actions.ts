import { ApiProblem, dataOf, type Query, type Schemas } from '@holdout/client';
import { counted, fileSource, InputError } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { progress, report, reportNotice, type ReportOptions } from '../../terminal/output.js';
import { listing } from '../../terminal/table.js';
import { renderUsers } from './render.js';

const HAND_OVER = "Hand each link to its owner, who runs: holdout account redeem 'LINK'";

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

export async function importRoster(
  file: string,
  options: ReportOptions & { benchmark?: string },
): Promise<void> {
  const bytes = await fileSource(file).read();
  const call = connect().POST('/api/v1/rosters', {
    params: { query: { benchmark: options.benchmark } },
    headers: { 'content-type': 'text/csv' },
    body: '',
    bodySerializer: () => bytes,
  });
  const result = await dataOf(call).catch((error: unknown) => {
    const problems = error instanceof ApiProblem && error.document.problems;
    throw problems ? new InputError(problems.map((problem) => ({ ...problem, file }))) : error;
  });
  report(options, result, ({ rows, usersCreated, teamsCreated, membersMoved, invitations }) => {
    const counts = `${counted(usersCreated, 'new user')}, ${counted(teamsCreated, 'new team')}, ${counted(membersMoved)} put in a team`;
    return `${counted(rows, 'row')}: ${counts}.\n${renderLinks(invitations)}`.trimEnd();
  });
}

function renderLinks(sent: Schemas['SentLink'][]): string {
  const rows = sent.flatMap(({ email, link }) => (link ? [[email, link]] : []));
  if (rows.length > 0) return `${listing(['Address', 'Link'], rows)}\n${HAND_OVER}`;
  return sent.length > 0 ? `${counted(sent.length, 'link')} will go by mail.` : '';
}
