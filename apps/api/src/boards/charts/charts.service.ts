import { attribution, type User } from '@holdout/backend';
import type { View } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { BoardScoreQuery } from '../leaderboard/leaderboard.schemas.js';
import { directionOf, LeaderboardService } from '../leaderboard/leaderboard.service.js';
import { releasePoint } from '../../benchmarks/results/release.js';
import { costRows, recordRows, type ChartRow } from './chart-rows.js';
import type { ChartPoint, Costs, CostsQuery, History } from './charts.schemas.js';

@Injectable()
export class ChartsService {
  constructor(
    private readonly db: DataSource,
    private readonly leaderboard: LeaderboardService,
  ) {}

  async history(caller: User | undefined, slug: string, query: BoardScoreQuery): Promise<History> {
    const opened = await this.leaderboard.open(caller, slug, query);
    const records = (await recordRows(this.db, opened)).flatMap((row) => {
      const point = pointOf(opened.view, row);
      return point ? { ...point, receivedAt: row.receivedAt.toISOString() } : [];
    });
    return { direction: directionOf(opened, 'median'), records };
  }

  async costs(caller: User | undefined, slug: string, query: CostsQuery): Promise<Costs> {
    const opened = await this.leaderboard.open(caller, slug, query);
    const rows = await costRows(this.db, opened, query.budget);
    const points = rows.flatMap((row) => {
      const point = pointOf(opened.view, row);
      return point ? { ...point, cost: row.cost, onFrontier: row.onFrontier } : [];
    });
    return { direction: directionOf(opened, 'median'), total: rows.at(0)?.total ?? 0, points };
  }
}

function pointOf(view: View, row: ChartRow): ChartPoint | null {
  const score = releasePoint(view, row.score);
  const { team } = attribution(row.id, row, { id: row.teamId, name: row.teamName });
  return score && { submissionId: row.id, name: row.name, team, ...score };
}
