import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query, Res, type StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { attachment } from '../../platform/http/attachment.js';
import { withBom } from '../../platform/http/byte-order-mark.js';
import { EXPORTS } from '../leaderboard/export-board.js';
import { PageCache } from '../leaderboard/page-cache.js';
import { exportOverview } from './export-overview.js';
import {
  overviewExportQuery,
  overviewQuery,
  overviewSchema,
  type Overview,
  type OverviewExportQuery,
  type OverviewQuery,
} from './overview.schemas.js';
import { OverviewService } from './overview.service.js';

@Controller('api/v1/benchmarks/:slug/overview')
export class OverviewController {
  constructor(
    private readonly overview: OverviewService,
    private readonly pages: PageCache,
  ) {}

  @Get()
  @Route({ summary: 'A page of teams against tracks', access: 'public', returns: overviewSchema })
  getOverview(
    @Param('slug') slug: string,
    @Query({ schema: overviewQuery }) query: OverviewQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Overview | Buffer> {
    return this.pages.answer(reply, `${slug}/overview`, query, (caller) =>
      this.overview.page(caller, slug, query),
    );
  }

  @Get('export')
  @Route({
    summary: 'All teams against tracks, as a file',
    access: 'public',
    returns: Object.values(EXPORTS).map(({ type }) => type),
  })
  async exportOverview(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: overviewExportQuery }) { format, bom, ...view }: OverviewExportQuery,
  ): Promise<StreamableFile> {
    const overview = await this.overview.whole(caller, slug, view);
    const { type, extension } = EXPORTS[format];
    const text = withBom(exportOverview(overview, format), { bom, format });
    return attachment(text, `${slug}-overview.${extension}`, type);
  }
}
