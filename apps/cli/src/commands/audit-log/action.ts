import { dataOf, type Query } from '@holdout/client';
import { personLabel, shownDetails } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { listing } from '../../terminal/table.js';

const LONGEST_VALUE = 60;

/** A name stands in for its id, which `--json` gives. */
function renderDetails(details: Record<string, unknown>): string {
  return shownDetails(details)
    .map(([key, value]) => {
      const text = JSON.stringify(value);
      return `${key}: ${text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}`;
    })
    .join(', ');
}

export async function run(
  slug: string | undefined,
  { json, ...query }: ReportOptions & Query<'getAuditLog'>,
): Promise<void> {
  if (slug && query.benchmark !== undefined) {
    throw new CliError('usage', 'Name the benchmark once: as the argument, or with --benchmark.');
  }
  const call = slug
    ? connect().GET('/api/v1/benchmarks/{slug}/audit-log', { params: { path: { slug }, query } })
    : connect().GET('/api/v1/audit-log', { params: { query } });
  report({ json }, await dataOf(call), ({ events, total }) => {
    const rows = events.map(({ at, actor, action, user, benchmark, details }) => [
      at,
      actor ? personLabel(actor) : '(server)',
      action,
      user ? personLabel(user) : '',
      benchmark ?? '',
      renderDetails(details),
    ]);
    return listing(['When', 'Who', 'Did', 'To', 'In', 'Details'], rows, total);
  });
}
