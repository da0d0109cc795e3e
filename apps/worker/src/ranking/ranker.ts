import { Board, type Log } from '@holdout/backend';
import pLimit from 'p-limit';
import { Raw, type DataSource } from 'typeorm';
import { keptBoards, type KeptBoards } from './kept-boards.js';
import { rerank, type RerankOptions } from './rerank.js';

/** Each holds a board in memory, and at times one of the pool's ten connections. */
const BENCHMARKS_AT_ONCE = 6;

const STALE_BOARDS = `
  SELECT b.id, t.benchmark_id AS "benchmarkId"
  FROM boards b JOIN tracks t ON t.id = b.track_id WHERE b.revision > b.ranked_revision`;

/**
 * Keeps the stored standings in step with the scores. Each benchmark has a lane, in which its boards
 * are ranked one at a time. Lanes run side by side, so a large benchmark holds up no other.
 */
export class Ranker {
  private readonly slots = pLimit(BENCHMARKS_AT_ONCE);
  /** By benchmark, the last rerank in its lane. */
  private readonly lanes = new Map<string, Promise<void>>();
  /** The boards that are in a lane and have not been read yet. */
  private readonly waiting = new Set<string>();
  /** The boards that are being ranked, in the order in which they began. */
  private readonly running = new Set<string>();
  private readonly lookups = new Set<Promise<void>>();
  private readonly options: RerankOptions;

  constructor(
    private readonly db: DataSource,
    private readonly log: Log,
    { isEmbedded, kept = keptBoards() }: { isEmbedded: boolean; kept?: KeptBoards },
  ) {
    this.options = { isEmbedded, kept };
  }

  /** Returns once the reranks are in their lanes. One that fails is left to a later call. */
  async rankStaleBoards(): Promise<void> {
    const lookup = this.enqueueStale().catch(this.logFailure);
    this.lookups.add(lookup);
    await lookup;
    this.lookups.delete(lookup);
  }

  /** Returns when the reranks that have been asked for are over. */
  async finished(): Promise<void> {
    await Promise.all(this.lookups);
    await Promise.all(this.lanes.values());
  }

  private async enqueueStale(): Promise<void> {
    const stale = await this.db.query<{ id: string; benchmarkId: string }[]>(STALE_BOARDS);
    for (const { id, benchmarkId } of stale.filter((board) => !this.waiting.has(board.id))) {
      this.waiting.add(id);
      const last = (this.lanes.get(benchmarkId) ?? Promise.resolve())
        .then(() => this.slots(() => this.rankIfStale(id).finally(() => this.running.delete(id))))
        .catch(this.logFailure)
        .then(() => {
          if (this.lanes.get(benchmarkId) === last) this.lanes.delete(benchmarkId);
        });
      this.lanes.set(benchmarkId, last);
    }
  }

  private async rankIfStale(id: string): Promise<void> {
    this.waiting.delete(id);
    this.running.add(id);
    const [board] = await this.db.manager.find(Board, {
      where: { id, revision: Raw((revision) => `${revision} > ranked_revision`) },
      relations: { testSet: { phase: true }, track: true },
    });
    if (!board) return;
    const isOvertaken = (): boolean => [...this.running].at(-1) !== id;
    await rerank(this.db, board, { ...this.options, isOvertaken }).catch(async (error: unknown) => {
      // A purge may have taken the board, with the scores that were being read.
      if (await this.db.manager.existsBy(Board, { id })) throw error;
    });
  }

  private readonly logFailure = (err: unknown): void => this.log.error({ err }, 'ranking failed');
}
