import { Board, trackIn, type BoardKind, type Sort, type User } from '@holdout/backend';
import { suiteDirection } from '@holdout/benchmark';
import { quoteSome } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource, MoreThanOrEqual } from 'typeorm';
import { organises } from '../auth/roles.js';
import { inputsPublishedOf, isLater } from '../benchmarks/inputs-published.js';
import { findVenue, type Venue } from '../benchmarks/venue.js';
import { ApiError, notFound } from '../http/api-error.js';
import { Waiter } from '../http/waiter.js';
import { permitLook } from '../results/permit-look.js';
import { publicFace } from '../results/public-face.js';
import {
  boardView,
  mapValues,
  releaseResolution,
  releaseScores,
  type View,
} from '../results/release.js';
import type { BoardLook, Entry, Leaderboard, LeaderboardQuery } from './leaderboard.schemas.js';
import { standingsPage, type StandingsRow } from './standings-page.js';

export const RERANK_WAIT_SECONDS = 3;

export const EVERY_ENTRY = { offset: 0, limit: 1e9 };

export interface OpenBoard extends Venue {
  view: View;
  board: Board;
}

@Injectable()
export class LeaderboardService {
  constructor(
    private readonly db: DataSource,
    private readonly waiter: Waiter,
  ) {}

  /** The board that this caller may read under that query. */
  async open(caller: User | undefined, slug: string, query: BoardLook): Promise<OpenBoard> {
    const { manager } = this.db;
    const venue = await findVenue(manager, slug, query);
    const { phase, testSet } = venue;
    if (!testSet.hasBeenLive && !(caller && (await organises(manager, caller, slug)))) {
      throw notFound('version', String(testSet.version));
    }
    await permitLook(manager, caller, slug, phase, query, 'leaderboard');
    const view = boardView(phase, query);
    return { ...venue, view, board: await this.rankedBoard(venue, view.kind) };
  }

  async page(
    caller: User | undefined,
    slug: string,
    query: LeaderboardQuery,
  ): Promise<Leaderboard> {
    return this.pageOf(await this.open(caller, slug, query), query);
  }

  /** Pages are cached by their stamp, so every table that this reads needs the triggers that change it. */
  async pageOf(opened: OpenBoard, query: LeaderboardQuery): Promise<Leaderboard> {
    const { phase, track, testSet, view, board } = opened;
    const { version } = testSet;
    const sort = sortOf(query.sort, trackIn(testSet, track.name)?.tasks ?? []);
    const ordering = {
      boardId: board.id,
      scope: query.frontier ?? query.entries,
      sort,
      part: view.part,
    };
    const { total, rows } = await standingsPage(this.db, ordering, query);
    const inputsPublished = inputsPublishedOf(phase);
    return {
      phase: phase.name,
      track: track.name,
      version,
      basis: view.basis,
      provisional: view.basis === 'public',
      sealed: view.isSealed,
      inputsPublished,
      sort,
      direction: directionOf(opened, sort),
      resolution: releaseResolution(view, board.resolution),
      total,
      entries: rows.flatMap((row) => entryOf(view, version, inputsPublished, row)),
    };
  }

  /** Ranking follows scoring by a moment. Whoever has just seen a score should find it here. */
  async rankedBoard(
    { testSet, track }: Pick<Venue, 'testSet' | 'track'>,
    kind: BoardKind,
  ): Promise<Board> {
    const { manager } = this.db;
    const board = await manager.findOneByOrFail(Board, {
      testSetId: testSet.id,
      trackId: track.id,
      kind,
    });
    if (board.rankedRevision === board.revision) return board;
    const ranked = { id: board.id, rankedRevision: MoreThanOrEqual(board.revision) };
    await this.waiter.until(() => manager.existsBy(Board, ranked), RERANK_WAIT_SECONDS);
    return manager.findOneByOrFail(Board, { id: board.id });
  }
}

export function directionOf(
  { testSet, track: { name } }: Venue,
  sort: Sort,
): Leaderboard['direction'] {
  const tasks = sort.startsWith('task:')
    ? [sort.slice('task:'.length)]
    : trackIn(testSet, name)?.tasks;
  return suiteDirection(testSet.tasks, { name, tasks: tasks ?? [] });
}

function sortOf(name: string, tasks: string[]): Sort {
  if (name === 'median' || name === 'mean') return name;
  const task = [name, name.replace(/^task:/, '')].find((candidate) => tasks.includes(candidate));
  if (task !== undefined) return `task:${task}`;
  const detail = `sort: give median, mean or one of the tasks ${quoteSome(tasks, 20)}.`;
  throw new ApiError(400, 'invalid-request', detail);
}

function entryOf(view: View, version: number, published: string, row: StandingsRow): Entry | [] {
  const { result } = releaseScores(view, version, { result: row.result, findings: [] });
  if (!result) return [];
  const { submissionId, bestRank, worstRank, teamId } = row;
  const { team, declared } = publicFace(submissionId, row, { id: teamId, name: row.teamName });
  return {
    rank: row.rank,
    rankRange: bestRank === null || worstRank === null ? null : [bestRank, worstRank],
    submissionId,
    name: row.name,
    team,
    baseline: row.isBaseline,
    teamSubmissions: team.id === teamId ? row.teamSubmissions : null,
    receivedAt: row.receivedAt.toISOString(),
    declared,
    trainedAfterInputs: isLater(declared.trainingCutoff, published),
    score: result.score,
    tasks: mapValues(result.tasks, (task) => ({ ...task, breakdown: undefined })),
  };
}
