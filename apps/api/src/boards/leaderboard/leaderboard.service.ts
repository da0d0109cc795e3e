import {
  attribution,
  Board,
  publicAnswers,
  sliceId,
  SUITE,
  trackIn,
  type Ordering,
  type Scope,
  type Sort,
  type User,
} from '@holdout/backend';
import { unitsFlag, suiteDirection, type TaskSummary } from '@holdout/benchmark';
import { boardColumns } from '@holdout/formats';
import type { BoardKind, View, Field } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource, LessThan } from 'typeorm';
import { organises } from '../../platform/access/roles.js';
import { inputsPublishedOf, isLater } from '../../benchmarks/phases/inputs-published.js';
import { findBoardContext, type BoardContext } from '../../benchmarks/phases/board-context.js';
import { notFound } from '../../platform/http/api-error.js';
import { Waiter } from '../../platform/http/waiter.js';
import { authoriseSealedRead } from '../../benchmarks/results/authorise-sealed-read.js';
import {
  boardView,
  releaseResolution,
  releaseScores,
  precisionFor,
} from '../../benchmarks/results/release.js';
import type {
  BoardScoreQuery,
  BoardSlice,
  Entry,
  Leaderboard,
  LeaderboardQuery,
} from './leaderboard.schemas.js';
import { describeFilter, wantedAnswers } from './board-filter.js';
import { describeReveals, wantedReveal } from './board-reveals.js';
import { resolutionOf } from './detectable-gap.js';
import { OnDemandRankings } from './on-demand-rankings.js';
import { slicesOn, sliceSort, storedSort } from './sorts.js';
import { standingsPage, type Order, type StandingsRow } from './standings-page.js';

export const RERANK_WAIT_SECONDS = 3;

export const EVERY_ENTRY = { offset: 0, limit: 1e9 };

export interface OpenBoard extends BoardContext {
  view: View;
  board: Board;
}

@Injectable()
export class LeaderboardService {
  private readonly rankings: OnDemandRankings;

  constructor(
    private readonly db: DataSource,
    private readonly waiter: Waiter,
  ) {
    this.rankings = new OnDemandRankings(db.manager);
  }

  /** The board that this caller may read under that query. */
  async open(caller: User | undefined, slug: string, query: BoardScoreQuery): Promise<OpenBoard> {
    const context = await this.view(caller, slug, query, 'leaderboard');
    return { ...context, board: await this.rankedBoard(context, context.view.kind) };
  }

  /** Which scores this caller may read under that query. `at` says in the audit log where. */
  async view(
    caller: User | undefined,
    slug: string,
    query: BoardScoreQuery,
    at: string,
  ): Promise<Omit<OpenBoard, 'board'>> {
    const { manager } = this.db;
    const context = await findBoardContext(manager, slug, query);
    const { phase, testSet } = context;
    const isOrganiser = caller !== undefined && (await organises(manager, caller, slug));
    if (!testSet.hasBeenLive && !isOrganiser) throw notFound('version', String(testSet.version));
    await authoriseSealedRead(manager, caller, slug, phase, query, at);
    return { ...context, view: boardView(phase, testSet, query, isOrganiser) };
  }

  async page(
    caller: User | undefined,
    slug: string,
    query: LeaderboardQuery,
  ): Promise<Leaderboard> {
    return this.pageOf(await this.open(caller, slug, query), query);
  }

  /** Pages are cached, so every table that this reads needs the triggers of `CacheVersion`. */
  async pageOf(opened: OpenBoard, query: LeaderboardQuery): Promise<Leaderboard> {
    const { phase, track, testSet, view, board } = opened;
    const { version } = testSet;
    const tasks = trackIn(testSet, track.name)?.tasks ?? [];
    const scope = query.frontier ?? query.entries;
    const stored = storedSort(query.sort, tasks);
    const asOf = wantedReveal(opened, query);
    const { order, ...sorting } = stored
      ? {
          order: asOf
            ? await this.asOf(opened, asOf.number, stored, scope)
            : { boardId: board.id, scope, sort: stored },
          sort: stored,
          direction: directionOf(opened, stored),
        }
      : await this.bySlice(opened, sliceSort(query.sort, tasks, await this.slices(opened)), scope);
    const fields = opened.benchmark.fields.filter(({ onBoard }) => onBoard);
    const answers = wantedAnswers(fields, query.field);
    // Even the length of a frontier follows from the scores.
    const { total, rows } = view.isSealed
      ? { total: 0, rows: [] }
      : await standingsPage(this.db, order, view.part, { ...query, answers }, asOf);
    const reveals = await describeReveals(this.db.manager, opened, asOf);
    // Past boards and slices have no stored standings, and another order's gap would understate their luck.
    const resolution =
      stored && !asOf && !view.isSealed
        ? await resolutionOf(this.db.manager, board, stored, orderingOf(opened, stored))
        : null;
    const inputsPublished = inputsPublishedOf(phase);
    const precision = precisionFor(view, testSet, track.name);
    return {
      phase: phase.name,
      track: track.name,
      version,
      basis: view.basis,
      ...unitsFlag(tasksOn(opened)),
      precision,
      provisional: view.isProvisional,
      sealed: view.isSealed,
      withheld: view.isSealed && testSet.withheld.includes(view.part),
      ...(view.kind === 'sealed' && { unsealed: true }),
      ...(view.isUnrounded && { unrounded: true }),
      ...(reveals && { reveals }),
      inputsPublished,
      ...sorting,
      columns: boardColumns(tasksOn(opened), stored === 'mean' ? 'mean' : 'median'),
      filter: describeFilter(query, view.kind),
      resolution: releaseResolution(view, resolution),
      ...(fields.length > 0 && { fields }),
      total,
      entries: rows.flatMap((row) =>
        entryOf(view, { version, precision }, inputsPublished, fields, row),
      ),
    };
  }

  /** The slices that the board's reader may rank it by. */
  slices({ testSet, track, board, view }: OpenBoard): Promise<BoardSlice[]> {
    return slicesOn(this.db, board.id, view, trackIn(testSet, track.name)?.tasks ?? []);
  }

  private async asOf(opened: OpenBoard, reveal: number, sort: Sort, scope: Scope): Promise<Order> {
    const { phase, testSet, board } = opened;
    const rankings = await this.rankings.asOf(
      { ...board, testSet: { ...testSet, phase } },
      orderingOf(opened, sort),
      reveal,
    );
    return { sliceId: null, ranking: rankings.find((one) => one.scope === scope) };
  }

  private async bySlice(
    opened: OpenBoard,
    slice: BoardSlice,
    scope: Scope,
  ): Promise<Pick<Leaderboard, 'sort' | 'slice' | 'direction'> & { order: Order }> {
    const { phase, testSet, board, view } = opened;
    const [id, direction] = [sliceId(slice), directionOf(opened, `task:${slice.task}`)];
    const rankings = await this.rankings.bySlice(
      { ...board, testSet: { ...testSet, phase } },
      { part: view.part, task: id, statistic: 'median', direction },
    );
    const ranking = rankings.find((one) => one.scope === scope);
    return { order: { sliceId: id, ranking }, sort: slice.sort, slice, direction };
  }

  async rankedBoard(
    { testSet, track }: Pick<BoardContext, 'testSet' | 'track'>,
    kind: BoardKind,
  ): Promise<Board> {
    const where = { testSetId: testSet.id, trackId: track.id, kind };
    const [board] = await this.onceRanked(async () => [
      await this.db.manager.findOneByOrFail(Board, where),
    ]);
    return board;
  }

  /** The boards of all tracks, each with its track. */
  rankedBoards({ id }: BoardContext['testSet'], kind: BoardKind): Promise<Board[]> {
    const options = { where: { testSetId: id, kind }, relations: { track: true } };
    return this.onceRanked(() => this.db.manager.find(Board, options));
  }

  /** Ranking follows scoring by a moment. Whoever has just seen a score should find it here. */
  private async onceRanked(find: () => Promise<Board[]>): Promise<Board[]> {
    const boards = await find();
    const behind = boards
      .filter(({ rankedRevision, revision }) => rankedRevision < revision)
      .map(({ id, revision }) => ({ id, rankedRevision: LessThan(revision) }));
    if (behind.length === 0) return boards;
    const isRanked = async (): Promise<boolean> => !(await this.db.manager.existsBy(Board, behind));
    await this.waiter.until(isRanked, RERANK_WAIT_SECONDS);
    return find();
  }
}

export function tasksOn({ testSet, track }: BoardContext): TaskSummary[] {
  const names = trackIn(testSet, track.name)?.tasks ?? [];
  return testSet.tasks.filter(({ name }) => names.includes(name));
}

export function directionOf(
  { testSet, track: { name } }: BoardContext,
  sort: Sort,
): Leaderboard['direction'] {
  const tasks = sort.startsWith('task:')
    ? [sort.slice('task:'.length)]
    : trackIn(testSet, name)?.tasks;
  return suiteDirection(testSet.tasks, { name, tasks: tasks ?? [] });
}

const orderingOf = (opened: OpenBoard, sort: Sort): Ordering => ({
  part: opened.view.part,
  task: sort.startsWith('task:') ? sort.slice('task:'.length) : SUITE,
  statistic: sort === 'mean' ? 'mean' : 'median',
  direction: directionOf(opened, sort),
});

function entryOf(
  view: View,
  release: Pick<Leaderboard, 'version' | 'precision'>,
  published: string,
  fields: Field[],
  row: StandingsRow,
): Entry | [] {
  const { result } = releaseScores(view, release, { result: row.result, findings: [] });
  if (!result) return [];
  const { submissionId, bestRank, worstRank, teamId } = row;
  const { team, declared } = attribution(submissionId, row, { id: teamId, name: row.teamName });
  return {
    rank: row.rank,
    rankRange: bestRank === null || worstRank === null ? null : [bestRank, worstRank],
    submissionId,
    name: row.name,
    team,
    baseline: row.isBaseline,
    teamSubmissions: team.id === teamId ? row.teamSubmissions : null,
    teamReveals: team.id === teamId ? row.teamReveals : null,
    receivedAt: row.receivedAt.toISOString(),
    declared,
    fields: publicAnswers(fields, row),
    trainedAfterInputs: isLater(declared.trainingCutoff, published),
    score: result.score,
    ...(row.sliceScore && { sliceScore: row.sliceScore }),
    tasks: result.tasks,
  };
}
