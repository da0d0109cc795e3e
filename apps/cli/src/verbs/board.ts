import { dataOf, type Query } from '@holdout/client';
import type { TableFormat } from '@holdout/formats';
import { report, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { renderBoard } from '../render/board.js';

type Options = ReportOptions & Query<'getLeaderboard'> & { format?: TableFormat | 'json' };

export async function run(slug: string, { json, format, ...query }: Options): Promise<void> {
  const api = connect();
  const path = { slug };
  if (format) {
    const file = api.GET('/api/v1/benchmarks/{slug}/leaderboard/export', {
      params: { path, query: { ...query, format } },
      parseAs: 'text',
    });
    process.stdout.write(await dataOf(file));
  } else {
    const params = { path, query };
    const board = await dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard', { params }));
    report({ json }, board, () => renderBoard(board, query.frontier));
  }
}
