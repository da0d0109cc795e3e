import { rankRanges } from '@holdout/metrics';
import { defaultRows, partOf, shown, standsOn, type RankedEntry } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { IS_LISTED } from '../benchmarks/entries.js';
import {
  BUDGETS,
  SUITE,
  type Board,
  type Declared,
  type Scope,
  type Spread,
  type Standings,
} from '../entities/index.js';
import { halfWidths, type Column, type Contender } from './half-widths.js';
import { comparable, frontier, ranksOf, sorted, type Direction } from './rank.js';

/** A board, whose `testSet` comes with its `phase`. */
export type BoardToRank = Pick<Board, 'testSet' | 'trackId' | 'kind'>;

export interface Ordering extends Column {
  statistic: 'median' | 'mean';
  direction: Direction;
}

export interface BoardEntry extends RankedEntry {
  evaluationId: string;
  declared: Declared;
  finalIn: number[];
}

export type Placed = Contender & BoardEntry;

/** One scope of one ordering. */
export type Ranking = Omit<Standings, 'board' | 'boardId' | 'sort'>;

/** The last condition only spares a revealed board the reading of scores that it would drop. */
const entries = (table: string, column: string, condition: string): string => `
  SELECT e.id AS "evaluationId", sc.${column}, s.declared, s.id, s.team_id AS "teamId",
         s.is_baseline AS "isBaseline", s.received_at AS "receivedAt", s.ranks_apart AS "ranksApart",
         s.revealed_in AS "revealedIn", s.revealed_as_final AS "revealedAsFinal",
         s.final_in AS "finalIn"
  FROM evaluations e
  JOIN submissions s ON s.id = e.submission_id
  JOIN ${table} sc ON sc.evaluation_id = e.id AND sc.part = $3 AND ${condition}
  WHERE e.test_set_id = $1 AND s.track_id = $2 AND ${IS_LISTED}
    AND ($4 <> 'revealed' OR s.revealed_in IS NOT NULL)
  ORDER BY s.received_at, s.id`;

async function read<Scored>(
  manager: EntityManager,
  { testSet, trackId, kind }: BoardToRank,
  query: string,
  ...more: string[]
): Promise<(BoardEntry & Scored)[]> {
  const parameters = [testSet.id, trackId, partOf(kind), kind, ...more];
  const listed = await manager.query<(BoardEntry & Scored)[]>(query, parameters);
  return listed.filter((entry) => standsOn(kind, testSet.phase, entry));
}

/** The board's entries in order of receipt, with the spreads of the suite and the tasks. */
export const entriesOf = (
  manager: EntityManager,
  board: BoardToRank,
): Promise<(BoardEntry & { spreads: Spread[] })[]> =>
  read(manager, board, entries('scores', 'spreads', 'true'));

/** Each of `entriesOf` with the spread of one task, or of the suite. */
export const onTask = (
  entries: (BoardEntry & { spreads: Spread[] })[],
  task: string,
): (BoardEntry & { spread?: Spread })[] =>
  entries.map(({ spreads, ...entry }) => ({
    ...entry,
    spread: spreads.find((one) => (one.task ?? SUITE) === task),
  }));

/** The board's entries in order of receipt, with the spread of one slice. */
export const entriesOnSlice = (
  manager: EntityManager,
  board: BoardToRank,
  sliceId: string,
): Promise<(BoardEntry & { spread: Spread | null })[]> =>
  read(manager, board, entries('slice_scores', 'spread', 'sc.slice_id = $5'), sliceId);

/** Best first. An entry without that score, as after leaving out an optional task, has no place. */
export function place(
  { testSet }: BoardToRank,
  scored: (BoardEntry & { spread?: Spread | null })[],
  { part, statistic, direction }: Ordering,
): Placed[] {
  const placed = scored.flatMap(({ spread, ...entry }) => {
    if (!spread) return [];
    const { blocks, runs } = spread;
    const value = comparable(shown(testSet.phase, testSet, part, spread[statistic]));
    return { ...entry, value, seedVariance: spread.seedVariance[statistic], blocks, runs };
  });
  return sorted(placed, direction);
}

/** Each scope that has an entry. `before` is an earlier ranking of the scope `all`, to save work. */
export async function rankingsOf(
  manager: EntityManager,
  { testSet, kind }: BoardToRank,
  ordering: Ordering,
  placed: Placed[],
  before: Pick<Ranking, 'evaluationIds' | 'halfWidths'> | null,
): Promise<Ranking[]> {
  const widths = await halfWidths(manager, ordering, placed, before);
  const all = placed.map((entry, at) => ({ ...entry, halfWidth: widths[at] }));
  const scopes: [Scope, typeof all][] = [
    ['all', all],
    ['best', defaultRows(kind, all)],
    ...BUDGETS.map((budget): [Scope, typeof all] => [budget, frontier(all, budget)]),
  ];
  return scopes
    .filter(([, listed]) => listed.length > 0)
    .map(([scope, listed]) => {
      const ranges = rankRanges(listed, ordering.direction).map((range, at) =>
        hasRange(listed[at], testSet.seeds) ? range : [null, null],
      );
      return {
        scope,
        evaluationIds: listed.map(({ evaluationId }) => evaluationId),
        ranks: ranksOf(listed),
        bestRanks: ranges.map(([best]) => best),
        worstRanks: ranges.map(([, worst]) => worst),
        halfWidths: scope === 'all' ? widths : [],
      };
    });
}

/**
 * An entry without an interval has no range. It could have any rank, so it still widens the others'.
 * A single run has no seed variance, so its range would not be comparable with the others.
 */
const hasRange = ({ blocks, runs }: Placed, seeds: number): boolean =>
  blocks > 1 && (runs > 1 || seeds === 1);
