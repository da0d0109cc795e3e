import { Board } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource, MoreThanOrEqual } from 'typeorm';
import { BenchmarksService, type Venue } from '../benchmarks/benchmarks.service.js';
import { Waiter } from '../http/waiter.js';
import { release } from '../results/release.js';
import type { Leaderboard, LeaderboardQuery } from './leaderboard.schemas.js';
import { standingsPage } from './standings-page.js';

const RERANK_WAIT_SECONDS = 2;

@Injectable()
export class LeaderboardService {
  constructor(
    private readonly db: DataSource,
    private readonly benchmarks: BenchmarksService,
    private readonly waiter: Waiter,
  ) {}

  async page(slug: string, query: LeaderboardQuery): Promise<Leaderboard> {
    const venue = await this.benchmarks.venue(slug, query);
    const { phase, track } = venue;
    const board = await this.rankedBoard(venue);
    const { total, rows } = await standingsPage(this.db, board.id, query.entries, query);
    const entries = rows.flatMap((row) => {
      const { result } = release(phase, phase.liveVersion, row);
      if (!result) return [];
      return {
        rank: row.rank,
        submissionId: row.submissionId,
        name: row.name,
        team: { id: row.teamId, name: row.teamName },
        receivedAt: row.receivedAt.toISOString(),
        score: result.score,
        tasks: Object.fromEntries(
          Object.entries(result.tasks).map(([name, task]) => [
            name,
            { ...task, breakdown: undefined },
          ]),
        ),
      };
    });
    const version = phase.liveVersion;
    return { phase: phase.name, track: track.name, version, basis: 'all', total, entries };
  }

  /** Ranking follows scoring by a moment. Whoever has just seen a score should find it here. */
  private async rankedBoard({ phase, track }: Venue): Promise<Board> {
    const { manager } = this.db;
    const [board] = await manager.findBy(Board, {
      trackId: track.id,
      testSet: { phaseId: phase.id, version: phase.liveVersion },
    });
    if (board.rankedRevision < board.revision) {
      const ranked = { id: board.id, rankedRevision: MoreThanOrEqual(board.revision) };
      await this.waiter.until(() => manager.existsBy(Board, ranked), RERANK_WAIT_SECONDS);
    }
    return board;
  }
}
