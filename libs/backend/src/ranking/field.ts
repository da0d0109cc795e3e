import { competitorOf, shown } from '@holdout/rules';
import { BUDGETS, type Budget, type Replicates, type Spread } from '../entities/index.js';
import type { Estimate } from '@holdout/metrics';
import type { BoardEntry, BoardToRank } from './board-entries.js';
import { comparable, sorted, type Direction } from './rank.js';

/** Selects one row of an entry's replicates. */
export type Column = Pick<Replicates, 'part' | 'task'>;

export interface Ordering extends Column {
  statistic: 'median' | 'mean';
  direction: Direction;
}

/** An entry's score in one ordering. */
export interface Placed {
  /** In the field. */
  position: number;
  value: number;
  hasRange: boolean;
}

export type Contender = Omit<Estimate, 'replicates'> & { evaluationId: string };

const NO_ROW = -1;

/**
 * The entries of a board in order of receipt, with what all orderings need of them in lists by that
 * position. To follow 10,000 entries' pointers in each order of rank takes several times as long.
 */
export class Field {
  readonly evaluationIds: string[];
  /** For each budget that anyone has declared, each entry's cost. It is infinite if not declared. */
  readonly costs: [Budget, number[]][];
  /** The position of the first entry that competes for the same row of the default view. */
  private readonly competitors: number[];

  constructor(
    private readonly board: BoardToRank,
    readonly entries: BoardEntry[],
  ) {
    this.evaluationIds = entries.map(({ evaluationId }) => evaluationId);
    this.costs = BUDGETS.map((budget): [Budget, number[]] => [
      budget,
      entries.map(({ declared }) => declared[budget] ?? Infinity),
    ]).filter(([, costs]) => costs.some(Number.isFinite));
    const firsts = new Map<string | null, number>([[null, NO_ROW]]);
    this.competitors = entries.map((entry, position) => {
      const competitor = competitorOf(board.kind, entry);
      const first = firsts.get(competitor);
      if (first === undefined) firsts.set(competitor, position);
      return first ?? position;
    });
  }

  /** Best first. An entry without that score, as after leaving out an optional task, has no place. */
  place({ part, task, statistic, direction }: Ordering): Placed[] {
    const { testSet } = this.board;
    const placed: Placed[] = [];
    this.entries.forEach(({ spreads }, position) => {
      const spread = spreads.get(task);
      if (!spread) return;
      const value = comparable(shown(testSet.phase, testSet, part, spread[statistic]));
      placed.push({ position, value, hasRange: hasRange(spread, testSet.seeds) });
    });
    return sorted(placed, direction);
  }

  /** The places of the default view: each competitor's best. */
  best<Place extends Placed>(placed: Place[]): Place[] {
    const isTaken = new Uint8Array(this.entries.length);
    return placed.filter(({ position }) => {
      const competitor = this.competitors[position];
      if (competitor === NO_ROW || isTaken[competitor]) return false;
      isTaken[competitor] = 1;
      return true;
    });
  }

  /** What `estimatesOf` needs of these places. */
  contenders({ task, statistic }: Ordering, placed: Placed[]): Contender[] {
    return placed.map(({ position, value }) => {
      const { evaluationId, spreads } = this.entries[position];
      const { blocks, runs, seedVariance } = spreads.get(task) as Spread;
      return { evaluationId, value, blocks, runs, seedVariance: seedVariance[statistic] };
    });
  }
}

/**
 * An entry without an interval has no range. It could have any rank, so it still widens the others'.
 * A single run has no seed variance, so its range would not be comparable with the others.
 */
const hasRange = ({ blocks, runs }: Spread, seeds: number): boolean =>
  blocks > 1 && (runs > 1 || seeds === 1);
