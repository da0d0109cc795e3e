import {
  entriesOnSlice,
  place,
  rankingsOf,
  type BoardToRank,
  type Board,
  type Ordering,
  type Ranking,
} from '@holdout/backend';
import { LRUCache } from 'lru-cache';
import type { EntityManager } from 'typeorm';

/** Places in all kept rankings. One takes about 100 bytes. */
const MAX_PLACES = 300_000;
const MAX_ORDERINGS = 1000;

type RevisedBoard = BoardToRank & Pick<Board, 'id' | 'revision'>;

interface Kept {
  revision: number;
  rankings: Promise<Ranking[]>;
}

/**
 * Ranks a board by a slice when a reader asks for it, and keeps that until the board changes.
 * Storing an order for every slice would multiply the work of each rerank.
 */
export class SliceRankings {
  private readonly kept = new LRUCache<string, Kept>({ max: MAX_ORDERINGS, maxSize: MAX_PLACES });

  constructor(private readonly manager: EntityManager) {}

  /** `ordering.task` is the slice's id. The caller has checked that its reader may see the slice. */
  async of(board: RevisedBoard, ordering: Ordering): Promise<Ranking[]> {
    const key = `${board.id} ${ordering.task}`;
    const earlier = this.kept.get(key);
    if (earlier && earlier.revision >= board.revision) return earlier.rankings;

    const latest = { revision: board.revision, rankings: this.rank(board, ordering, earlier) };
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
  private async rank(board: RevisedBoard, ordering: Ordering, earlier?: Kept): Promise<Ranking[]> {
    const before = (await earlier?.rankings)?.find(({ scope }) => scope === 'all') ?? null;
    const entries = await entriesOnSlice(this.manager, board, ordering.task);
    return rankingsOf(this.manager, board, ordering, place(board, entries, ordering), before);
  }
}
