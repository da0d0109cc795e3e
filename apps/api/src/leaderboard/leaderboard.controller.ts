import { Controller, Get, Param, Query } from '@nestjs/common';
import { Route } from '../http/route.js';
import {
  leaderboardQuery,
  leaderboardSchema,
  type Leaderboard,
  type LeaderboardQuery,
} from './leaderboard.schemas.js';
import { LeaderboardService } from './leaderboard.service.js';

@Controller('api/v1/benchmarks/:slug/leaderboard')
export class LeaderboardController {
  constructor(private readonly leaderboard: LeaderboardService) {}

  @Get()
  @Route({ summary: 'A page of the leaderboard', access: 'public', returns: leaderboardSchema })
  getLeaderboard(
    @Param('slug') slug: string,
    @Query({ schema: leaderboardQuery }) query: LeaderboardQuery,
  ): Promise<Leaderboard> {
    return this.leaderboard.page(slug, query);
  }
}
