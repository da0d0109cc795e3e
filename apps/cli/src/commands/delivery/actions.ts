import { dataOf, type Schemas } from '@holdout/client';
import { personLabel } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { report, type PageOptions, type ReportOptions } from '../../terminal/output.js';
import { listing } from '../../terminal/table.js';

type Filter = Partial<Pick<Schemas['Delivery'], 'channel' | 'status'>> & { webhook?: string };

export async function list({ json, ...query }: PageOptions & Filter): Promise<void> {
  const log = await dataOf(connect().GET('/api/v1/deliveries', { params: { query } }));
  report({ json }, log, ({ deliveries, total }) => {
    const rows = deliveries.map((one) => [
      one.createdAt,
      one.webhook?.origin ?? `mail to ${one.user && personLabel(one.user)}`,
      one.about,
      one.benchmark ?? '',
      one.status,
      String(one.attempts),
      one.id,
      one.detail ?? '',
    ]);
    return listing(
      ['When', 'To', 'About', 'In', 'Status', 'Attempts', 'Id', 'Failure'],
      rows,
      total,
    );
  });
}

export async function resend(id: string, options: ReportOptions): Promise<void> {
  const params = { path: { id } };
  const queued = await dataOf(connect().POST('/api/v1/deliveries/{id}/resend', { params }));
  report(options, queued, () => 'It will be sent again.');
}
