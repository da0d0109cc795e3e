import {
  estimatesOf,
  Scores,
  Standings,
  SUITE,
  type Board,
  type Ordering,
  type Resolution,
  type Sort,
} from '@holdout/backend';
import { detectableGap, RESOLUTION_LEADERS } from '@holdout/metrics';
import { In, type EntityManager } from 'typeorm';

/**
 * The stored resolution is that of the overall median. Any other order has its own leaders and its
 * own luck. Its gap comes from paired tests that anyone may run on them. Saturation is the suite's alone.
 */
export async function resolutionOf(
  manager: EntityManager,
  board: Board,
  sort: Sort,
  ordering: Ordering,
): Promise<Resolution | null> {
  if (sort === 'median') return board.resolution;
  const { part, task, statistic } = ordering;
  const standings = await manager.findOne(Standings, {
    select: { evaluationIds: true },
    where: { boardId: board.id, scope: 'best', sort },
  });
  if (!standings) return null;
  const scores = await manager.find(Scores, {
    select: { evaluationId: true, spreads: true },
    where: { evaluationId: In(standings.evaluationIds.slice(0, RESOLUTION_LEADERS)), part },
  });
  const leaders = scores.flatMap(({ evaluationId, spreads }) =>
    spreads
      .filter((spread) => (spread.task ?? SUITE) === task)
      .map(({ blocks, runs, seedVariance, [statistic]: value }) => ({
        ...{ evaluationId, value, blocks, runs },
        seedVariance: seedVariance[statistic],
      })),
  );
  const gap = detectableGap(await estimatesOf(manager, ordering, leaders));
  return { topUnresolved: null, nearCeiling: null, saturated: null, detectableGap: gap };
}
