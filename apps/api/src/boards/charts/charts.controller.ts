import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { boardScoreQuery, type BoardScoreQuery } from '../leaderboard/leaderboard.schemas.js';
import {
  costsQuery,
  costsSchema,
  historySchema,
  type Costs,
  type CostsQuery,
  type History,
} from './charts.schemas.js';
import { ChartsService } from './charts.service.js';

@Controller('api/v1/benchmarks/:slug/leaderboard')
export class ChartsController {
  constructor(private readonly charts: ChartsService) {}

  @Get('history')
  @Route({ summary: 'The best score over time', access: 'public', returns: historySchema })
  getHistory(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: boardScoreQuery }) query: BoardScoreQuery,
  ): Promise<History> {
    return this.charts.history(caller, slug, query);
  }

  @Get('costs')
  @Route({ summary: 'Scores against a declared budget', access: 'public', returns: costsSchema })
  getCosts(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: costsQuery }) query: CostsQuery,
  ): Promise<Costs> {
    return this.charts.costs(caller, slug, query);
  }
}
