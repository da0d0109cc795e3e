import { dataOf } from '@holdout/client';
import { progress, report, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';

export async function run(email: string, options: ReportOptions & { name: string }): Promise<void> {
  const body = { email, name: options.name };
  const user = await dataOf(connect().POST('/api/v1/users', { body }));
  progress('The token is shown only this once. Its owner sets HOLDOUT_TOKEN to it.');
  report(options, user, ({ token }) => JSON.stringify({ token }, null, 2));
}
