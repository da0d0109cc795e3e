import {
  Board,
  entriesOf,
  estimatesOf,
  lockBenchmark,
  onTask,
  place,
  rankingsOf,
  Scores,
  Standings,
  SUITE,
  trackIn,
  type Ordering,
  type Placed,
  type Resolution,
  type Sort,
} from '@holdout/backend';
import { suiteDirection, tasksOfTrack, type TrackDefinition } from '@holdout/benchmark';
import { resolution } from '@holdout/metrics';
import { defaultRows, partOf } from '@holdout/rules';
import { LessThan, type DataSource, type EntityManager } from 'typeorm';
import { followLeader } from './follow-leader.js';

type StoredOrdering = Ordering & { sort: Sort };

/**
 * Derives a board's standings from the scores, and stores them unless newer ones are there. The
 * entries are read after `board.revision` was, so they are at least as new as it.
 */
export async function rerank(db: DataSource, board: Board): Promise<void> {
  const { id, revision } = board;
  const entries = await entriesOf(db.manager, board);
  const standings: Omit<Standings, 'board'>[] = [];
  let resolved: Resolution | null = null;
  let byMedian: Placed[] = [];
  for (const ordering of entries.length > 0 ? orderingsOf(board) : []) {
    const { sort, task } = ordering;
    const placed = place(board, onTask(entries, task), ordering);
    const before = await db.manager.findOne(Standings, {
      select: { evaluationIds: true, halfWidths: true },
      where: { boardId: id, scope: 'all', sort },
    });
    const rankings = await rankingsOf(db.manager, board, ordering, placed, before);
    standings.push(...rankings.map((ranking) => ({ boardId: id, sort, ...ranking })));
    if (sort !== 'median') continue;
    resolved = await resolve(db.manager, board, ordering, placed);
    byMedian = placed;
  }
  await db.transaction(async (manager) => {
    const benchmark = await lockBenchmark(manager, board.track.benchmarkId, 'shared');
    const older = { id, rankedRevision: LessThan(revision) };
    const ranked = { rankedRevision: revision, resolution: resolved };
    if (!benchmark || !(await manager.update(Board, older, ranked)).affected) return;
    await manager.delete(Standings, { boardId: id });
    await manager.insert(Standings, standings);
    await followLeader(manager, benchmark, board, byMedian);
  });
}

/** Slices have no stored order. The API ranks by one when a reader asks. */
function orderingsOf({ testSet, track: { name }, kind }: Board): StoredOrdering[] {
  const track = trackIn(testSet, name) as TrackDefinition;
  const part = partOf(kind);
  const direction = suiteDirection(testSet.tasks, track);
  return [
    { sort: 'median', part, task: SUITE, statistic: 'median', direction },
    { sort: 'mean', part, task: SUITE, statistic: 'mean', direction },
    ...tasksOfTrack(testSet.tasks, track).map(({ name }): StoredOrdering => ({
      sort: `task:${name}`,
      part,
      task: name,
      statistic: 'median',
      direction: suiteDirection(testSet.tasks, { name, tasks: [name] }),
    })),
  ];
}

async function resolve(
  manager: EntityManager,
  board: Board,
  ordering: Ordering,
  placed: Placed[],
): Promise<Resolution | null> {
  const leaders = defaultRows(board.kind, placed).slice(0, 5);
  if (leaders.length === 0) return null;
  const { part, direction } = ordering;
  const { result } = await manager.findOneByOrFail(Scores, {
    evaluationId: leaders[0].evaluationId,
    part,
  });
  const rules = {
    direction,
    ceiling: board.testSet.phase.ceiling,
    leaderInterval: result.score.interval,
  };
  return resolution(await estimatesOf(manager, ordering, leaders), rules);
}
