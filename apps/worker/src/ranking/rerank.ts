import {
  Board,
  BUDGETS,
  IS_LISTED,
  partOf,
  Scores,
  shown,
  Standings,
  SUITE,
  trackIn,
  type Declared,
  type Resolution,
  type Scope,
  type Sort,
} from '@holdout/backend';
import { suiteDirection, tasksOfTrack, type TrackDefinition } from '@holdout/benchmark';
import { rankRanges, resolution } from '@holdout/metrics';
import { LessThan, type DataSource, type EntityManager } from 'typeorm';
import { estimatesOf, halfWidths, type Column, type Contender } from './half-widths.js';
import { bestOfEachTeam, comparable, frontier, ranksOf, sorted, type Direction } from './rank.js';

/** A baseline stands for itself, as a team does. */
const ENTRIES = `
  SELECT e.id AS "evaluationId", sc.spreads, s.declared, s.revealed_as_final AS "isFinal",
         CASE WHEN s.is_baseline THEN s.id ELSE s.team_id END AS "teamId"
  FROM evaluations e
  JOIN submissions s ON s.id = e.submission_id
  JOIN scores sc ON sc.evaluation_id = e.id AND sc.part = $3
  WHERE e.test_set_id = $1 AND s.track_id = $2 AND ${IS_LISTED}
    AND ($4::int IS NULL OR s.revealed_in = $4)
  ORDER BY s.received_at, s.id`;

interface Entry extends Pick<Scores, 'spreads'> {
  evaluationId: string;
  teamId: string;
  isFinal: boolean;
  declared: Declared;
}

interface Ordering extends Column {
  sort: Sort;
  statistic: 'median' | 'mean';
  direction: Direction;
}

type Placed = Contender & Omit<Entry, 'spreads'>;

/**
 * Derives a board's standings from the scores, and stores them unless newer ones are there. The
 * entries are read after `board.revision` was, so they are at least as new as it.
 */
export async function rerank(db: DataSource, board: Board): Promise<void> {
  const { id, revision, testSet, trackId, kind } = board;
  const reveal = kind === 'revealed' ? testSet.phase.reveals : null;
  const entries = await db.query<Entry[]>(ENTRIES, [testSet.id, trackId, partOf(kind), reveal]);
  const standings: Omit<Standings, 'board'>[] = [];
  let resolved: Resolution | null = null;
  for (const ordering of entries.length > 0 ? orderingsOf(board) : []) {
    const placed = place(board, entries, ordering);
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

function orderingsOf({ testSet, track: { name }, kind }: Board): Ordering[] {
  const track = trackIn(testSet, name) as TrackDefinition;
  const part = partOf(kind);
  const direction = suiteDirection(testSet.tasks, track);
  return [
    { sort: 'median', part, task: SUITE, statistic: 'median', direction },
    { sort: 'mean', part, task: SUITE, statistic: 'mean', direction },
    ...tasksOfTrack(testSet.tasks, track).map(({ name }): Ordering => ({
      sort: `task:${name}`,
      part,
      task: name,
      statistic: 'median',
      direction: suiteDirection(testSet.tasks, { name, tasks: [name] }),
    })),
  ];
}

/** Best first. An entry that left out an optional task has no place in that task's order. */
function place(
  { testSet }: Board,
  entries: Entry[],
  { part, task, statistic, direction }: Ordering,
): Placed[] {
  const placed = entries.flatMap(({ spreads, ...entry }) => {
    const spread = spreads.find((one) => (one.task ?? SUITE) === task);
    if (!spread) return [];
    const { blocks, runs } = spread;
    const value = comparable(shown(testSet.phase.feedback, part, spread[statistic]));
    return { ...entry, value, seedVariance: spread.seedVariance[statistic], blocks, runs };
  });
  return sorted(placed, direction);
}

async function standingsOf(
  manager: EntityManager,
  board: Board,
  ordering: Ordering,
  placed: Placed[],
): Promise<Omit<Standings, 'board'>[]> {
  const [{ id: boardId, testSet }, { sort, direction }] = [board, ordering];
  const before = await manager.findOne(Standings, {
    select: { evaluationIds: true, halfWidths: true },
    where: { boardId, scope: 'all', sort },
  });
  const widths = await halfWidths(manager, ordering, placed, before);
  const all = placed.map((entry, at) => ({ ...entry, halfWidth: widths[at] }));
  const scopes: [Scope, typeof all][] = [
    ['all', all],
    ['best', oneOfEachTeam(board, all)],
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

/** After a reveal a team stands by its final entry. Picking its best then would be picking by luck. */
const oneOfEachTeam = <One extends Placed>({ kind }: Board, placed: One[]): One[] =>
  bestOfEachTeam(kind === 'revealed' ? placed.filter(({ isFinal }) => isFinal) : placed);

async function resolve(
  manager: EntityManager,
  board: Board,
  ordering: Ordering,
  placed: Placed[],
): Promise<Resolution | null> {
  const leaders = oneOfEachTeam(board, placed).slice(0, 5);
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
