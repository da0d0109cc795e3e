import { dataOf } from '@holdout/client';
import { connect } from '../../remote/connect.js';
import { progress, report, reportNotice, type ReportOptions } from '../../terminal/output.js';
import { listing } from '../../terminal/table.js';

export async function list(options: ReportOptions): Promise<void> {
  report(options, await dataOf(connect().GET('/api/v1/tokens')), ({ tokens }) =>
    listing(
      ['Name', 'Expires', 'Id'],
      tokens.map(({ id, name, expiresAt }) => [name, expiresAt ?? 'never', id]),
    ),
  );
}

export async function create(
  name: string,
  options: ReportOptions & { days?: number },
): Promise<void> {
  const created = await dataOf(
    connect().POST('/api/v1/tokens', { body: { name, days: options.days } }),
  );
  progress(`The token is shown only this once. It expires at ${created.expiresAt}.`);
  report(options, created, ({ token }) => token);
}

export async function revoke(id: string, options: ReportOptions): Promise<void> {
  const params = { path: { id } };
  reportNotice(options, await dataOf(connect().DELETE('/api/v1/tokens/{id}', { params })));
}
