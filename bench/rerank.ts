// The cost of reranking 1,000 and 10,000 entries of a suite of two tasks: npm run bench:rerank
// Then the same for 1,000 entries with 57 slices, and the cost of ranking them by one slice.
// It uses the embedded database, in a temporary folder.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Board, createDataSource, sliceId, Standings } from '@holdout/backend';
import { openEmbeddedDatabase } from '@holdout/embedded';
import { median } from '@holdout/metrics';
import { OnDemandRankings } from '../apps/api/src/boards/leaderboard/on-demand-rankings.js';
import { rerank } from '../apps/worker/src/ranking/rerank.js';
import { addEntries, addSlices, createBoard } from './generated-board.js';

const folder = mkdtempSync(join(tmpdir(), 'holdout-bench-'));
const embedded = await openEmbeddedDatabase(folder, console.error);
const db = await createDataSource(embedded.connection).initialize();

const boardOf = (id: string): Promise<Board> =>
  db.manager.findOneOrFail(Board, {
    where: { id },
    relations: { testSet: { phase: true }, track: true },
  });

async function milliseconds(
  id: string,
  { fromScratch }: { fromScratch: boolean },
): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    if (fromScratch) await db.manager.delete(Standings, { boardId: id });
    await db.manager.increment(Board, { id }, 'revision', 1);
    const board = await boardOf(id);
    const start = performance.now();
    await rerank(db, board);
    times.push(performance.now() - start);
  }
  return median(times);
}

async function measureSlices(): Promise<void> {
  const board = await boardOf((await createBoard(db, ['A', 'B'], 'sliced')).id);
  await addEntries(db, board, 0, 1000);
  const without = await milliseconds(board.id, { fromScratch: true });
  const slices = await addSlices(db, board, 57);
  const sliced = await milliseconds(board.id, { fromScratch: true });
  console.log(`From scratch: ${without.toFixed(0)} ms, with 57 slices ${sliced.toFixed(0)} ms`);

  const rankings = new OnDemandRankings(db.manager);
  for (const [revision, name] of ['at first', 'with the same leaders'].entries()) {
    const times: number[] = [];
    for (const slice of slices.slice(0, 5)) {
      const start = performance.now();
      await rankings.bySlice(
        { ...board, revision },
        { part: 'open', task: sliceId(slice), statistic: 'median', direction: 'higher' },
      );
      times.push(performance.now() - start);
    }
    console.log(`By one slice, ${name}: ${median(times).toFixed(0)} ms`);
  }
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
  await measureSlices();
} finally {
  await db.destroy();
  await embedded.close();
  rmSync(folder, { recursive: true });
}
