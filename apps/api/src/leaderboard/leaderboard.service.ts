import { Board, type Sort, type Track } from '@holdout/backend';
import { quoteSome } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource, MoreThanOrEqual } from 'typeorm';
import { BenchmarksService, type Venue } from '../benchmarks/benchmarks.service.js';
import { ApiError } from '../http/api-error.js';
import { Waiter } from '../http/waiter.js';
import { release } from '../results/release.js';
import type { Entry, Leaderboard, LeaderboardQuery } from './leaderboard.schemas.js';
import { standingsPage, type StandingsRow } from './standings-page.js';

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
    const sort = sortOf(query.sort, track);
    const ordering = { boardId: board.id, scope: query.frontier ?? query.entries, sort };
    const { total, rows } = await standingsPage(this.db, ordering, query);
    return {
      phase: phase.name,
      track: track.name,
      version: phase.liveVersion,
      basis: 'all',
      sort,
      resolution: release(phase, board.resolution),
      total,
      entries: release(phase, rows).flatMap(entryOf),
    };
  }

  /** Ranking follows scoring by a moment. Whoever has just seen a score should find it here. */
  private async rankedBoard({ phase, track }: Venue): Promise<Board> {
    const { manager } = this.db;
    const [board] = await manager.findBy(Board, {
      trackId: track.id,
      testSet: { phaseId: phase.id, version: phase.liveVersion },
    });
    if (board.rankedRevision === board.revision) return board;
    const ranked = { id: board.id, rankedRevision: MoreThanOrEqual(board.revision) };
    await this.waiter.until(() => manager.existsBy(Board, ranked), RERANK_WAIT_SECONDS);
    return manager.findOneByOrFail(Board, { id: board.id });
  }
}

function sortOf(name: string, { tasks }: Track): Sort {
  if (name === 'median' || name === 'mean') return name;
  const task = [name, name.replace(/^task:/, '')].find((candidate) => tasks.includes(candidate));
  if (task !== undefined) return `task:${task}`;
  const detail = `sort: give median, mean or one of the tasks ${quoteSome(tasks, 20)}.`;
  throw new ApiError(400, 'invalid-request', detail);
}

function entryOf({ result, bestRank, worstRank, ...row }: StandingsRow): Entry | [] {
  if (!result) return [];
  const tasks = Object.entries(result.tasks).map(
    ([name, task]) => [name, { ...task, breakdown: undefined }] as const,
  );
  return {
    rank: row.rank,
    rankRange: bestRank === null || worstRank === null ? null : [bestRank, worstRank],
    submissionId: row.submissionId,
    name: row.name,
    team: { id: row.teamId, name: row.teamName },
    teamSubmissions: row.teamSubmissions,
    receivedAt: row.receivedAt.toISOString(),
    declared: row.declared,
    score: result.score,
    tasks: Object.fromEntries(tasks),
  };
}
