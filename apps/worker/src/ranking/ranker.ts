import { Board, type Log } from '@holdout/backend';
import { Raw, type DataSource } from 'typeorm';
import { rerank } from './rerank.js';

/** Keeps the stored standings in step with the scores. */
export class Ranker {
  private latest: Promise<void> = Promise.resolve();
  private latestHasStarted = true;

  constructor(
    private readonly db: DataSource,
    private readonly log: Log,
  ) {}

  /** Callers that arrive during a pass share the next one. A failed pass is left to a later one. */
  rankStaleBoards(): Promise<void> {
    if (this.latestHasStarted) {
      this.latestHasStarted = false;
      this.latest = this.latest
        .then(() => this.pass())
        .catch((err: unknown) => this.log.error({ err }, 'ranking failed'));
    }
    return this.latest;
  }

  /** Returns when the passes that have been asked for are over. */
  finished(): Promise<void> {
    return this.latest;
  }

  private async pass(): Promise<void> {
    this.latestHasStarted = true;
    const stale = await this.db.manager.find(Board, {
      where: { revision: Raw((revision) => `${revision} > ranked_revision`) },
      relations: { testSet: { phase: true }, track: true },
    });
    for (const board of stale) {
      await rerank(this.db, board).catch(async (error: unknown) => {
        // A purge may have taken the board, with the scores that were being read.
        if (await this.db.manager.existsBy(Board, { id: board.id })) throw error;
      });
    }
  }
}
