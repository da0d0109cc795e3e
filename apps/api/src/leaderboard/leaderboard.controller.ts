import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query, type StreamableFile } from '@nestjs/common';
import { Caller } from '../auth/access.js';
import { attachment } from '../http/attachment.js';
import { Route } from '../http/route.js';
import { exportBoard, EXPORTS } from './export-board.js';
import {
  exportQuery,
  leaderboardQuery,
  leaderboardSchema,
  type ExportQuery,
  type Leaderboard,
  type LeaderboardQuery,
} from './leaderboard.schemas.js';
import { EVERY_ENTRY, LeaderboardService } from './leaderboard.service.js';

@Controller('api/v1/benchmarks/:slug/leaderboard')
export class LeaderboardController {
  constructor(private readonly leaderboard: LeaderboardService) {}

  @Get()
  @Route({ summary: 'A page of the leaderboard', access: 'public', returns: leaderboardSchema })
  getLeaderboard(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: leaderboardQuery }) query: LeaderboardQuery,
  ): Promise<Leaderboard> {
    return this.leaderboard.page(caller, slug, query);
  }

  @Get('export')
  @Route({
    summary: 'The whole leaderboard as a file, with intervals and signatures',
    access: 'public',
    returns: Object.values(EXPORTS).map(({ type }) => type),
  })
  async exportLeaderboard(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: exportQuery }) { format, ...view }: ExportQuery,
  ): Promise<StreamableFile> {
    const board = await this.leaderboard.page(caller, slug, { ...view, ...EVERY_ENTRY });
    const { type, extension } = EXPORTS[format];
    return attachment(exportBoard(board, format), `${slug}.${extension}`, type);
  }
}
