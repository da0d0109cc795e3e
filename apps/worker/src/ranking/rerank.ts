import {
  Board,
  estimatesOf,
  Field,
  findHalfWidths,
  HalfWidths,
  knownFrom,
  leadersOf,
  lockBenchmark,
  rankingsOf,
  standingOn,
  Standings,
  SUITE,
  trackIn,
  type Contender,
  type KnownWidths,
  type Ordering,
  type Placed,
  type Resolution,
  type Sort,
} from '@holdout/backend';
import { suiteDirection, tasksOfTrack, type TrackDefinition } from '@holdout/benchmark';
import { resolution, RESOLUTION_LEADERS } from '@holdout/metrics';
import { partOf } from '@holdout/rules';
import { Any, LessThan, type DataSource, type EntityManager } from 'typeorm';
import { uuidArrays } from './binary-arrays.js';
import { followLeader } from './follow-leader.js';
import { givingWay } from './give-way.js';
import type { KeptBoards } from './kept-boards.js';
import { readEntries } from './read-entries.js';
import { NewStandings } from './store-standings.js';

type StoredOrdering = Ordering & { sort: Sort };

/** A few milliseconds of sorting, and of reading stored half-widths. */
const PLACES_A_GROUP = 2000;

const SUITE_INTERVAL = `
  SELECT result -> 'score' -> 'interval' AS interval FROM scores
  WHERE evaluation_id = $1 AND part = $2`;

export interface RerankOptions {
  kept: KeptBoards;
  /** The embedded database has one worker, and serves nobody else during a transaction. */
  isEmbedded: boolean;
  /** Whether a rerank that began later is under way. */
  isOvertaken?: () => boolean;
}

/**
 * Derives a board's standings from the scores, and stores them unless newer ones are there. The
 * entries are read after `board.revision` was, so they are at least as new as it.
 */
export async function rerank(
  db: DataSource,
  board: Board,
  { kept, isEmbedded, isOvertaken }: RerankOptions,
): Promise<void> {
  const { id, revision } = board;
  const pause = givingWay(isOvertaken);
  // Taken out, so that a rerank that fails leaves nothing half changed.
  const last = kept.get(id);
  kept.delete(id);
  const listing = await readEntries(db.manager, board, last, pause);
  const field = new Field(board, standingOn(board, listing.entries));
  const keptWidths = listing.hasOnlyGrown ? last?.widths : undefined;

  /** If the leaders have changed, another worker may have stored the half-widths for the new ones. */
  const ownWidths = (sort: Sort, placed: Placed[]): KnownWidths | undefined => {
    const own = keptWidths?.get(sort);
    const isLatest = last?.revision === board.rankedRevision;
    return own && (isLatest || own.leaders === leadersOf(field, placed)) ? own : undefined;
  };

  const orderings = orderingsOf(board);
  const found: HalfWidths[] = [];
  for (const group of inGroups(orderings, field.entries.length)) {
    await pause();
    const places = group.map((ordering) => field.place(ordering));
    const own = group.map(({ sort }, at) => ownWidths(sort, places[at]));
    const lacking = group.filter((_, at) => !own[at]).map(({ sort }) => sort);
    const stored = await storedWidths(db.manager, id, lacking);
    group.forEach((ordering, at) =>
      found.push(new HalfWidths(field, ordering, places[at], own[at] ?? stored.get(ordering.sort))),
    );
  }
  await findHalfWidths(db.manager, field, found, pause);

  const widths = new Map<Sort, KnownWidths>();
  const standings = new NewStandings(id, uuidArrays(field.evaluationIds));
  let resolved: Resolution | null = null;
  let bestByMedian: Placed[] = [];
  for (const [at, { ordering, placed, known, values }] of found.entries()) {
    await pause();
    const { sort } = orderings[at];
    widths.set(sort, known);
    standings.add(sort, rankingsOf(field, ordering, placed, values));
    if (sort !== 'median') continue;
    bestByMedian = field.best(placed);
    const leaders = field.contenders(ordering, bestByMedian.slice(0, RESOLUTION_LEADERS));
    resolved = await resolve(db.manager, board, ordering, leaders);
  }
  kept.set(id, { ...listing, revision, widths });

  if (isEmbedded) await standings.storeAhead(db, pause);
  await db.transaction(async (manager) => {
    const benchmark = await lockBenchmark(manager, board.track.benchmarkId, 'shared');
    const older = { id, rankedRevision: LessThan(revision) };
    const ranked = { rankedRevision: revision, resolution: resolved };
    if (!benchmark || !(await manager.update(Board, older, ranked)).affected) return;
    await standings.store(manager);
    await followLeader(manager, benchmark, board, field, bestByMedian);
  });
}

/** The orderings of a group share the query for stored half-widths. A board without entries has none. */
function inGroups(orderings: StoredOrdering[], entries: number): StoredOrdering[][] {
  if (entries === 0) return [];
  const size = Math.ceil(PLACES_A_GROUP / entries);
  return Array.from({ length: Math.ceil(orderings.length / size) }, (_, at) =>
    orderings.slice(at * size, (at + 1) * size),
  );
}

async function storedWidths(
  manager: EntityManager,
  boardId: string,
  sorts: Sort[],
): Promise<Map<Sort, KnownWidths>> {
  if (sorts.length === 0) return new Map();
  const stored = await manager.find(Standings, {
    select: { sort: true, evaluationIds: true, halfWidths: true },
    where: { boardId, scope: 'all', sort: Any(sorts) },
  });
  return new Map(stored.map((standings) => [standings.sort, knownFrom(standings)]));
}

/**
 * The suite's median is first, so it is stored with the board's resolution and leader. Slices have no
 * stored order. The API ranks by one when a reader asks.
 */
function orderingsOf({ testSet, track: { name }, kind }: Board): StoredOrdering[] {
  const track = trackIn(testSet, name) as TrackDefinition;
  const part = partOf(kind);
  const direction = suiteDirection(testSet.tasks, track);
  return [
    { sort: 'median', part, task: SUITE, statistic: 'median', direction },
    { sort: 'mean', part, task: SUITE, statistic: 'mean', direction },
    ...tasksOfTrack(testSet.tasks, track).map((task): StoredOrdering => ({
      sort: `task:${task.name}`,
      part,
      task: task.name,
      statistic: 'median',
      direction: suiteDirection([task], { name, tasks: [task.name] }),
    })),
  ];
}

async function resolve(
  manager: EntityManager,
  board: Board,
  ordering: Ordering,
  leaders: Contender[],
): Promise<Resolution | null> {
  if (leaders.length === 0) return null;
  const { part, direction } = ordering;
  const estimates = await estimatesOf(manager, ordering, leaders);
  const [{ interval }] = await manager.query<{ interval: [number, number] }[]>(SUITE_INTERVAL, [
    leaders[0].evaluationId,
    part,
  ]);
  const rules = { direction, ceiling: board.testSet.phase.ceiling, leaderInterval: interval };
  return resolution(estimates, rules);
}
