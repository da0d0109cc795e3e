import { attribution, type Board, type User } from '@holdout/backend';
import { precisionOf, unitsFlag, suiteDirection, tasksOfTrack } from '@holdout/benchmark';
import { counted, overallColumn } from '@holdout/formats';
import { byName, type View } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { releasePoint } from '../../benchmarks/results/release.js';
import { ApiError } from '../../platform/http/api-error.js';
import { EVERY_ENTRY, LeaderboardService } from '../leaderboard/leaderboard.service.js';
import type { Made } from '../leaderboard/page-cache.js';
import { overviewCells, type StoredCell } from './overview-cells.js';
import type { Overview, OverviewQuery, OverviewRow } from './overview.schemas.js';

/** Rows times tracks, in one export. */
const MOST_CELLS = 250_000;

/** Teams against tracks. Each column is the default view of that track's board. */
@Injectable()
export class OverviewService {
  constructor(
    private readonly db: DataSource,
    private readonly leaderboard: LeaderboardService,
  ) {}

  async whole(
    caller: User | undefined,
    slug: string,
    query: Omit<OverviewQuery, 'limit' | 'offset'>,
  ): Promise<Overview> {
    const { page } = await this.page(caller, slug, { ...query, ...EVERY_ENTRY }, MOST_CELLS);
    if (page.total * page.tracks.length <= MOST_CELLS) return page;
    const detail =
      `${counted(page.total, 'row')} of ${counted(page.tracks.length, 'track')} are more than the ` +
      `${counted(MOST_CELLS, 'cell')} that an export holds. Read it in pages, or export each board.`;
    throw new ApiError(422, 'overview-too-large', detail);
  }

  /** Pages are cached, so every table that this reads needs the triggers of `CacheVersion`. */
  async page(
    caller: User | undefined,
    slug: string,
    query: OverviewQuery,
    mostCells = Infinity,
  ): Promise<Made<Overview>> {
    const { phase, testSet, view } = await this.leaderboard.view(caller, slug, query, 'overview');
    const { tracks, tasks, version } = testSet;
    const sort = query.sort === undefined ? null : byName('track', tracks, query.sort).name;
    const boards = await this.leaderboard.rankedBoards(testSet, view.kind);
    const idOf = (name: string | null): string | undefined =>
      boards.find(({ track }) => track.name === name)?.id;
    const { total, cells } = view.isSealed
      ? { total: 0, cells: [] }
      : await overviewCells(this.db, {
          ...query,
          boardIds: tracks.flatMap(({ name }) => idOf(name) ?? []),
          part: view.part,
          sortedBy: idOf(sort),
          mostRows: Math.min(EVERY_ENTRY.limit, Math.floor(mostCells / tracks.length)),
        });
    const page = {
      phase: phase.name,
      version,
      basis: view.basis,
      provisional: view.isProvisional,
      sealed: view.isSealed,
      withheld: view.isSealed && testSet.withheld.includes(view.part),
      unsealed: view.kind === 'sealed',
      ...(view.isUnrounded && { unrounded: true as const }),
      sort,
      tracks: tracks.map((track) => ({
        name: track.name,
        measure: overallColumn(tasksOfTrack(tasks, track), 'median').measure,
        direction: suiteDirection(tasks, track),
        ...unitsFlag(tasksOfTrack(tasks, track)),
        precision: precisionOf(tasksOfTrack(tasks, track), view.rounding),
      })),
      total,
      rows: rowsOf(view, boards, cells),
    };
    return { page, boards };
  }
}

function rowsOf(view: View, boards: Board[], cells: StoredCell[]): OverviewRow[] {
  const trackNames = new Map(boards.map(({ id, track }) => [id, track.name]));
  const rows = new Map<number, OverviewRow>();
  for (const cell of cells) {
    const { line, boardId, id, name, rank, bestRank, worstRank } = cell;
    const score = releasePoint(view, cell.score);
    if (!score) continue;
    const row = rows.get(line) ?? emptyRow(cell);
    rows.set(line, row);
    row.tracks[trackNames.get(boardId) as string] = {
      rank,
      rankRange: bestRank === null || worstRank === null ? null : [bestRank, worstRank],
      submissionId: id,
      name,
      score,
    };
  }
  return [...rows.values()];
}

function emptyRow(cell: StoredCell): OverviewRow {
  const { id, teamId, teamName, isBaseline } = cell;
  const { team } = attribution(id, { ...cell, declared: {} }, { id: teamId, name: teamName });
  const name = team.id === teamId ? team.name : `${team.name}: ${cell.name}`;
  return { name, team, baseline: isBaseline, tracks: {} };
}
