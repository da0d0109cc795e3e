import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query, type StreamableFile } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { bomQuery, type BomQuery } from '../../platform/http/byte-order-mark.js';
import { RecordsService } from './records.service.js';

@Controller('api/v1/benchmarks/:slug/records')
export class RecordsController {
  constructor(private readonly records: RecordsService) {}

  @Get('results.csv')
  @Route({
    summary: 'Teams, members, times of receipt and all scores, sealed ones too',
    access: 'organiser',
    returns: ['text/csv'],
  })
  exportResults(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: bomQuery }) query: BomQuery,
  ): Promise<StreamableFile> {
    return this.records.results(caller, slug, query);
  }

  @Get('predictions.zip')
  @Route({ summary: "Every submission's files", access: 'organiser', returns: ['application/zip'] })
  exportPredictions(@Caller() caller: User, @Param('slug') slug: string): Promise<StreamableFile> {
    return this.records.predictions(caller, slug);
  }
}
