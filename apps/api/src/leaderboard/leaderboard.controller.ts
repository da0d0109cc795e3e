import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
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
import { LeaderboardService } from './leaderboard.service.js';

const EVERY_ENTRY = { offset: 0, limit: 1e9 };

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

  @Get('export')
  @Route({
    summary: 'The whole leaderboard as a file, with intervals and signatures',
    access: 'public',
    returns: Object.values(EXPORTS).map(({ type }) => type),
  })
  async exportLeaderboard(
    @Param('slug') slug: string,
    @Query({ schema: exportQuery }) { format, ...view }: ExportQuery,
  ): Promise<StreamableFile> {
    const board = await this.leaderboard.page(slug, { ...view, ...EVERY_ENTRY });
    const { type, extension } = EXPORTS[format];
    return new StreamableFile(Buffer.from(exportBoard(board, format)), {
      type: `${type}; charset=utf-8`,
      // The slug is that of a benchmark, so it has only letters, digits and plain punctuation.
      disposition: `attachment; filename="${slug}.${extension}"`,
    });
  }
}
