import {
  entriesOf,
  entriesOnSlice,
  Field,
  findHalfWidths,
  HalfWidths,
  knownFrom,
  rankingsOf,
  type BoardEntry,
  type BoardToRank,
  type Board,
  type Ordering,
  type Ranking,
} from '@holdout/backend';
import { asOfReveal } from '@holdout/rules';
import { LRUCache } from 'lru-cache';
import type { EntityManager } from 'typeorm';

/** Places in all kept rankings. One takes about 100 bytes. */
const MAX_PLACES = 300_000;
const MAX_ORDERINGS = 1000;

type RevisedBoard = BoardToRank & Pick<Board, 'id' | 'revision'>;

type Read = () => Promise<BoardEntry[]>;

interface Kept {
  revision: number;
  rankings: Promise<Ranking[]>;
}

/**
 * Ranks a board by a slice, or as of a past reveal, when a reader asks for it, and keeps that until
 * the board changes. Storing an order for each would multiply the work of each rerank.
 */
export class OnDemandRankings {
  private readonly kept = new LRUCache<string, Kept>({ max: MAX_ORDERINGS, maxSize: MAX_PLACES });

  constructor(private readonly manager: EntityManager) {}

  /** `ordering.task` is the slice's id. The caller has checked that its reader may see the slice. */
  bySlice(board: RevisedBoard, ordering: Ordering): Promise<Ranking[]> {
    return this.of(`slice ${ordering.task}`, board, ordering, () =>
      entriesOnSlice(this.manager, board, ordering.task),
    );
  }

  /** `board` is a revealed one. */
  asOf(board: RevisedBoard, ordering: Ordering, reveal: number): Promise<Ranking[]> {
    const { task, statistic } = ordering;
    return this.of(`reveal ${reveal} ${statistic} ${task}`, board, ordering, async () =>
      asOfReveal(reveal, await entriesOf(this.manager, board)),
    );
  }

  private async of(
    name: string,
    board: RevisedBoard,
    ordering: Ordering,
    read: Read,
  ): Promise<Ranking[]> {
    const key = `${board.id} ${name}`;
    const earlier = this.kept.get(key);
    if (earlier && earlier.revision >= board.revision) return earlier.rankings;

    const latest = {
      revision: board.revision,
      rankings: this.rank(board, ordering, read, earlier),
    };
    this.kept.set(key, latest, { size: 1 });
    try {
      const rankings = await latest.rankings;
      const size = rankings.reduce((sum, { ranks }) => sum + ranks.length, 1);
      // The cache takes a new size only with a new value.
      if (this.kept.peek(key) === latest) this.kept.set(key, { ...latest }, { size });
      return rankings;
    } catch (error) {
      this.kept.delete(key);
      throw error;
    }
  }

  /** The entries are read after `board.revision` was, so they are at least as new as it. */
  private async rank(
    board: RevisedBoard,
    ordering: Ordering,
    read: Read,
    earlier?: Kept,
  ): Promise<Ranking[]> {
    const before = (await earlier?.rankings)?.find(({ scope }) => scope === 'all');
    const field = new Field(board, await read());
    const placed = field.place(ordering);
    const widths = new HalfWidths(field, ordering, placed, before && knownFrom(before));
    await findHalfWidths(this.manager, field, [widths]);
    return rankingsOf(field, ordering, placed, widths.values);
  }
}
