import { dataOf } from '@holdout/client';
import type { BoardOptions } from '../choose.js';
import { report } from '../output.js';
import { connect } from '../remote/connect.js';
import { renderBoard } from '../render/board.js';

interface Options extends BoardOptions {
  entries?: 'best' | 'all';
  limit?: number;
  offset?: number;
}

export async function run(slug: string, { json, ...query }: Options): Promise<void> {
  const params = { path: { slug }, query };
  const board = await dataOf(connect().GET('/api/v1/benchmarks/{slug}/leaderboard', { params }));
  report({ json }, board, renderBoard);
}
