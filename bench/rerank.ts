// The cost of reranking 1,000 and 10,000 entries of a suite of two tasks: npm run bench:rerank
// It uses the embedded database, in a temporary folder.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Board, createDataSource, Standings } from '@holdout/backend';
import { openEmbeddedDatabase } from '@holdout/embedded';
import { median } from '@holdout/metrics';
import { rerank } from '../apps/worker/src/ranking/rerank.js';
import { addEntries, createBoard } from './generated-board.js';

const folder = mkdtempSync(join(tmpdir(), 'holdout-bench-'));
const embedded = await openEmbeddedDatabase(folder, console.error);
const db = await createDataSource(embedded.connection).initialize();

async function milliseconds(
  id: string,
  { fromScratch }: { fromScratch: boolean },
): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    if (fromScratch) await db.manager.delete(Standings, { boardId: id });
    await db.manager.increment(Board, { id }, 'revision', 1);
    const relations = { testSet: { phase: true }, track: true };
    const board = await db.manager.findOneOrFail(Board, { where: { id }, relations });
    const start = performance.now();
    await rerank(db, board);
    times.push(performance.now() - start);
  }
  return median(times);
}

try {
  await db.runMigrations();
  const board = await createBoard(db, ['A', 'B']);
  const times: number[][] = [];
  for (const [from, to] of [
    [0, 1000],
    [1000, 10_000],
  ]) {
    await addEntries(db, board, from, to);
    times.push([
      await milliseconds(board.id, { fromScratch: true }),
      await milliseconds(board.id, { fromScratch: false }),
    ]);
  }
  ['From scratch', 'Same leaders'].forEach((name, at) => {
    const [small, large] = times.map((row) => row[at]);
    const ratio = (large / small).toFixed(1);
    console.log(`${name}: ${small.toFixed(0)} ms, ${large.toFixed(0)} ms, ${ratio} times`);
  });
} finally {
  await db.destroy();
  await embedded.close();
  rmSync(folder, { recursive: true });
}
