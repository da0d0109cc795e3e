import { dataOf } from '@holdout/client';
import { report, type PageOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { listing } from '../render/table.js';

const LONGEST_DETAILS = 100;

export async function run(
  slug: string | undefined,
  { json, ...query }: PageOptions,
): Promise<void> {
  const call = slug
    ? connect().GET('/api/v1/benchmarks/{slug}/audit-log', { params: { path: { slug }, query } })
    : connect().GET('/api/v1/audit-log', { params: { query } });
  report({ json }, await dataOf(call), ({ events, total }) => {
    const rows = events.map(({ at, actor, action, user, benchmark, details }) => [
      at,
      actor?.name ?? '(server)',
      action,
      user?.name ?? '',
      benchmark ?? '',
      JSON.stringify(details).slice(1, -1).slice(0, LONGEST_DETAILS),
    ]);
    return listing(['When', 'Who', 'Did', 'To', 'In', 'Details'], rows, total);
  });
}
