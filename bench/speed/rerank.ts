// A suite of two tasks in all its orders, on the embedded database.
import { deepStrictEqual } from 'node:assert';
import { Board, markStale, sliceId, Standings } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import { OnDemandRankings } from '../../apps/api/src/boards/leaderboard/on-demand-rankings.js';
import { keptBoards } from '../../apps/worker/src/ranking/kept-boards.js';
import { rerank } from '../../apps/worker/src/ranking/rerank.js';
import { addEntries, addSlices, createBoard, withEmbedded } from '../generated-board.js';
import { inTurn, secondsOf, type Comparison, type Figure } from './measure.js';

const [SMALL, LARGE] = [1000, 10_000];
const SLICES = 57;

export const compare: Comparison = (folder) =>
  withEmbedded(folder, async (db) => {
    const small = await generate(db, 'small', SMALL);
    const [smallAnew] = await inTurn(3, () => fromScratch(db, small));
    const bySlice = await withSlices(db, small, smallAnew);
    const smallOneMore = await afterOneMore(db, small, SMALL);

    const large = await generate(db, 'large', LARGE);
    const oneMore = await afterOneMore(db, large, LARGE);
    const standings = await standingsOf(db, large);
    const largeAnew = await fromScratch(db, large);
    deepStrictEqual(await standingsOf(db, large), standings);
    return [
      figure('A rerank of 10,000 entries after one more', oneMore, 'the limit', 200, 1),
      figure('The same', oneMore, '1,000 entries', smallOneMore, 12),
      figure('The same from scratch', largeAnew, '1,000 entries', smallAnew, 12),
      ...bySlice,
    ];
  });

function figure(
  work: string,
  ours: number,
  beside: string,
  theirs: number,
  atMost: number,
): Figure {
  return { work, ours, beside, theirs, unit: 'ms', goal: { atMost } };
}

async function generate(db: DataSource, slug: string, size: number): Promise<Board> {
  const board = await createBoard(db, ['A', 'B'], slug);
  await addEntries(db, board, 0, size);
  return board;
}

const standingsOf = (db: DataSource, { id }: Board): Promise<Standings[]> =>
  db.manager.find(Standings, { where: { boardId: id }, order: { sort: 'ASC', scope: 'ASC' } });

async function timeRerank(
  db: DataSource,
  { id, testSet }: Board,
  kept = keptBoards(),
): Promise<number> {
  await markStale(db.manager, { testSetId: testSet.id });
  const board = await db.manager.findOneOrFail(Board, {
    where: { id },
    relations: { testSet: { phase: true }, track: true },
  });
  return 1000 * (await secondsOf(() => rerank(db, board, { kept, isEmbedded: true })));
}

/** By a worker that has ranked the board before. */
async function afterOneMore(db: DataSource, board: Board, size: number): Promise<number> {
  const kept = keptBoards();
  await timeRerank(db, board, kept);
  const [milliseconds] = await inTurn(7, async () => {
    await addEntries(db, board, size, ++size);
    return timeRerank(db, board, kept);
  });
  const standings = await standingsOf(db, board);
  deepStrictEqual(new Set(standings.map(({ ranks }) => ranks.length)), new Set([size]));
  return milliseconds;
}

async function fromScratch(db: DataSource, board: Board): Promise<number> {
  await db.manager.delete(Standings, { boardId: board.id });
  return timeRerank(db, board);
}

/** A rerank reads no slice, and ranking by one is the work of one more order. */
async function withSlices(db: DataSource, board: Board, without: number): Promise<Figure[]> {
  const slices = await addSlices(db, board, SLICES);
  const rankings = new OnDemandRankings(db.manager);
  const ofTask = { boardId: board.id, sort: 'task:A', scope: 'all' } as const;
  const expected = await db.manager.findOneByOrFail(Standings, ofTask);
  let next = 0;
  const rankBy = async (slice: number, revision: number): Promise<void> => {
    const task = sliceId(slices[slice]);
    const ordering = { part: 'open', task, statistic: 'median', direction: 'higher' } as const;
    const [all] = await rankings.bySlice({ ...board, revision }, ordering);
    deepStrictEqual(
      [all.evaluationIds, all.bestRanks],
      [expected.evaluationIds, expected.bestRanks],
    );
  };
  const [sliced, first, again] = await inTurn(
    3,
    () => fromScratch(db, board),
    async () => 1000 * (await secondsOf(() => rankBy(next, 1))),
    async () => 1000 * (await secondsOf(() => rankBy(next++, 2))),
  );
  return [
    figure(`1,000 entries with ${SLICES} slices, from scratch`, sliced, 'no slices', without, 1.5),
    figure('Ranking them by one slice, when first asked', first, 'that rerank', sliced, 1),
    figure('The same after a change, with the same leaders', again, 'at first', first, 1),
  ];
}
