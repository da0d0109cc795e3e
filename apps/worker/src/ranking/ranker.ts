import { Board, SCOPES, Standings, type Log } from '@holdout/backend';
import { suiteDirection } from '@holdout/benchmark';
import { LessThan, Raw, type DataSource } from 'typeorm';
import { rank, type Entry } from './rank.js';

const PUBLIC_ENTRIES = `
  SELECT e.id AS "evaluationId", s.team_id AS "teamId", e.score
  FROM evaluations e JOIN submissions s ON s.id = e.submission_id
  WHERE e.test_set_id = $1 AND s.track_id = $2 AND e.status = 'scored' AND s.is_public
  ORDER BY s.received_at, s.id`;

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

  private async pass(): Promise<void> {
    this.latestHasStarted = true;
    const stale = await this.db.manager.find(Board, {
      where: { revision: Raw((revision) => `${revision} > ranked_revision`) },
      relations: { testSet: true, track: true },
    });
    for (const board of stale) await this.rerank(board);
  }

  /** The entries are read after the revision was, so they are at least as new as it. */
  private async rerank({ id, revision, testSet, track }: Board): Promise<void> {
    const entries = await this.db.query<Entry[]>(PUBLIC_ENTRIES, [testSet.id, track.id]);
    const direction = suiteDirection(testSet.tasks, track);
    const standings = SCOPES.map((scope) => ({
      boardId: id,
      scope,
      ...rank(entries, direction, scope),
    }));
    await this.db.transaction(async (manager) => {
      const older = { id, rankedRevision: LessThan(revision) };
      const { affected } = await manager.update(Board, older, { rankedRevision: revision });
      if (affected) await manager.upsert(Standings, standings, ['boardId', 'scope']);
    });
  }
}
