import {
  Board,
  BUDGETS,
  Evaluation,
  Standings,
  SUITE,
  type Declared,
  type Resolution,
  type Scope,
  type Sort,
} from '@holdout/backend';
import { suiteDirection, tasksOfTrack } from '@holdout/benchmark';
import { rankRanges, resolution } from '@holdout/metrics';
import { LessThan, type DataSource, type EntityManager } from 'typeorm';
import { estimatesOf, halfWidths, type Contender } from './half-widths.js';
import { bestOfEachTeam, comparable, frontier, ranksOf, sorted, type Direction } from './rank.js';

const PUBLIC_ENTRIES = `
  SELECT e.id AS "evaluationId", e.spreads, s.team_id AS "teamId", s.declared
  FROM evaluations e JOIN submissions s ON s.id = e.submission_id
  WHERE e.test_set_id = $1 AND s.track_id = $2 AND e.status = 'scored' AND s.is_public
  ORDER BY s.received_at, s.id`;

interface Entry extends Pick<Evaluation, 'spreads'> {
  evaluationId: string;
  teamId: string;
  declared: Declared;
}

interface Ordering {
  sort: Sort;
  task: string;
  statistic: 'median' | 'mean';
  direction: Direction;
}

type Placed = Contender & Omit<Entry, 'spreads'>;

/**
 * Derives a board's standings from the scores, and stores them unless newer ones are there. The
 * entries are read after `board.revision` was, so they are at least as new as it.
 */
export async function rerank(db: DataSource, board: Board): Promise<void> {
  const { id, revision, testSetId, trackId } = board;
  const entries = await db.query<Entry[]>(PUBLIC_ENTRIES, [testSetId, trackId]);
  const standings: Omit<Standings, 'board'>[] = [];
  let resolved: Resolution | null = null;
  for (const ordering of orderingsOf(board)) {
    const placed = place(entries, ordering);
    standings.push(...(await standingsOf(db.manager, board, ordering, placed)));
    if (ordering.sort === 'median') resolved = await resolve(db.manager, board, ordering, placed);
  }
  await db.transaction(async (manager) => {
    const older = { id, rankedRevision: LessThan(revision) };
    const ranked = { rankedRevision: revision, resolution: resolved };
    if (!(await manager.update(Board, older, ranked)).affected) return;
    await manager.delete(Standings, { boardId: id });
    await manager.insert(Standings, standings);
  });
}

function orderingsOf({ testSet, track }: Board): Ordering[] {
  const direction = suiteDirection(testSet.tasks, track);
  return [
    { sort: 'median', task: SUITE, statistic: 'median', direction },
    { sort: 'mean', task: SUITE, statistic: 'mean', direction },
    ...tasksOfTrack(testSet.tasks, track).map(({ name }): Ordering => ({
      sort: `task:${name}`,
      task: name,
      statistic: 'median',
      direction: suiteDirection(testSet.tasks, { name, tasks: [name] }),
    })),
  ];
}

/** Best first. An entry that left out an optional task has no place in that task's order. */
function place(entries: Entry[], { task, statistic, direction }: Ordering): Placed[] {
  const placed = entries.flatMap(({ evaluationId, teamId, declared, spreads }) => {
    const spread = spreads.find((one) => (one.task ?? SUITE) === task);
    if (!spread) return [];
    const { blocks, runs } = spread;
    const [value, seedVariance] = [comparable(spread[statistic]), spread.seedVariance[statistic]];
    return { evaluationId, teamId, declared, value, seedVariance, blocks, runs };
  });
  return sorted(placed, direction);
}

async function standingsOf(
  manager: EntityManager,
  { id: boardId, testSet }: Board,
  { sort, task, direction }: Ordering,
  placed: Placed[],
): Promise<Omit<Standings, 'board'>[]> {
  const before = await manager.findOne(Standings, {
    select: { evaluationIds: true, halfWidths: true },
    where: { boardId, scope: 'all', sort },
  });
  const widths = await halfWidths(manager, task, placed, before);
  const all = placed.map((entry, at) => ({ ...entry, halfWidth: widths[at] }));
  const scopes: [Scope, typeof all][] = [
    ['all', all],
    ['best', bestOfEachTeam(all)],
    ...BUDGETS.map((budget): [Scope, typeof all] => [budget, frontier(all, budget)]),
  ];
  return scopes
    .filter(([, listed]) => listed.length > 0)
    .map(([scope, listed]) => {
      // One run shows nothing of the luck of the seeds, which the other ranges include.
      const ranges = rankRanges(listed, direction).map((range, at) =>
        listed[at].runs === 1 && testSet.seeds > 1 ? [null, null] : range,
      );
      return {
        boardId,
        scope,
        sort,
        evaluationIds: listed.map(({ evaluationId }) => evaluationId),
        ranks: ranksOf(listed),
        bestRanks: ranges.map(([best]) => best),
        worstRanks: ranges.map(([, worst]) => worst),
        halfWidths: scope === 'all' ? widths : [],
      };
    });
}

async function resolve(
  manager: EntityManager,
  { testSet }: Board,
  { direction }: Ordering,
  placed: Placed[],
): Promise<Resolution | null> {
  const leaders = bestOfEachTeam(placed).slice(0, 5);
  const first = leaders.at(0);
  const { result } = first
    ? await manager.findOneByOrFail(Evaluation, { id: first.evaluationId })
    : {};
  if (!result) return null;
  const rules = {
    direction,
    ceiling: testSet.phase.ceiling,
    leaderInterval: result.score.interval,
  };
  return resolution(await estimatesOf(manager, SUITE, leaders), rules);
}
