import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query, Res, type StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { attachment } from '../../platform/http/attachment.js';
import { withBom } from '../../platform/http/byte-order-mark.js';
import { Route } from '../../platform/access/route.js';
import { exportBoard, EXPORTS } from './export-board.js';
import {
  boardScoreQuery,
  exportQuery,
  leaderboardQuery,
  leaderboardSchema,
  sliceListSchema,
  type BoardScoreQuery,
  type ExportQuery,
  type Leaderboard,
  type LeaderboardQuery,
  type SliceList,
} from './leaderboard.schemas.js';
import { EVERY_ENTRY, LeaderboardService, tasksOn } from './leaderboard.service.js';
import { PageCache, type Make } from './page-cache.js';
import { mayNameSlice } from './sorts.js';

@Controller('api/v1/benchmarks/:slug/leaderboard')
export class LeaderboardController {
  constructor(
    private readonly leaderboard: LeaderboardService,
    private readonly pages: PageCache,
  ) {}

  @Get()
  @Route({ summary: 'A page of the leaderboard', access: 'public', returns: leaderboardSchema })
  getLeaderboard(
    @Param('slug') slug: string,
    @Query({ schema: leaderboardQuery }) query: LeaderboardQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Leaderboard | Buffer> {
    const make: Make<Leaderboard> = async (caller) => {
      const opened = await this.leaderboard.open(caller, slug, query);
      return { page: await this.leaderboard.pageOf(opened, query), boards: [opened.board] };
    };
    return this.pages.answer(reply, slug, query, make, mayNameSlice(query.sort));
  }

  @Get('slices')
  @Route({
    summary: 'The slices that the leaderboard can be ranked by',
    access: 'public',
    returns: sliceListSchema,
  })
  async listSlices(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: boardScoreQuery }) query: BoardScoreQuery,
  ): Promise<SliceList> {
    const opened = await this.leaderboard.open(caller, slug, query);
    return { slices: await this.leaderboard.slices(opened) };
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
    @Query({ schema: exportQuery }) { format, bom, ...view }: ExportQuery,
  ): Promise<StreamableFile> {
    const opened = await this.leaderboard.open(caller, slug, view);
    const board = await this.leaderboard.pageOf(opened, { ...view, ...EVERY_ENTRY });
    const text = exportBoard(board, format, {
      title: opened.benchmark.title,
      seeds: opened.testSet.seeds,
      tasks: tasksOn(opened),
    });
    const { type, extension } = EXPORTS[format];
    return attachment(withBom(text, { bom, format }), `${slug}.${extension}`, type);
  }
}
