import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query, Res, type StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Caller, type AuthenticatedRequest } from '../auth/access.js';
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
import { PageCache } from './page-cache.js';

@Controller('api/v1/benchmarks/:slug/leaderboard')
export class LeaderboardController {
  constructor(
    private readonly leaderboard: LeaderboardService,
    private readonly pages: PageCache,
  ) {}

  @Get()
  @Route({ summary: 'A page of the leaderboard', access: 'public', returns: leaderboardSchema })
  async getLeaderboard(
    @Param('slug') slug: string,
    @Query({ schema: leaderboardQuery }) query: LeaderboardQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Leaderboard | Buffer> {
    const { credential, benchmarkState } = reply.request as AuthenticatedRequest;
    const caller = credential?.user;
    // An organiser may be shown more under these, and it may have to be logged.
    const isPersonal = query.sealed === 'true' || (caller && query.version !== undefined);
    if (isPersonal || !benchmarkState) return this.leaderboard.page(caller, slug, query);
    return (await this.pages.get(slug, benchmarkState, query)).bodyFor(reply);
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
