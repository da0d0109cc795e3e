import type { User } from '@holdout/backend';
import { Controller, Get, Query, type StreamableFile } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  comparisonExportQuery,
  comparisonQuery,
  comparisonViewSchema,
  type ComparisonExportQuery,
  type ComparisonQuery,
  type ComparisonView,
} from './comparisons.schemas.js';
import { ComparisonsService } from './comparisons.service.js';
import { TABLE_TYPES, tableFile } from './table-file.js';

@Controller('api/v1/compare')
export class ComparisonsController {
  constructor(private readonly comparisons: ComparisonsService) {}

  @Get()
  @Route({
    summary: 'A paired test of two submissions, as A minus B',
    access: 'public',
    returns: comparisonViewSchema,
  })
  compare(
    @Caller() caller: User | undefined,
    @Query({ schema: comparisonQuery }) query: ComparisonQuery,
  ): Promise<ComparisonView> {
    return this.comparisons.compare(query, caller);
  }

  @Get('export')
  @Route({ summary: 'A paired test as a table in a file', access: 'public', returns: TABLE_TYPES })
  async exportComparison(
    @Caller() caller: User | undefined,
    @Query({ schema: comparisonExportQuery }) query: ComparisonExportQuery,
  ): Promise<StreamableFile> {
    return tableFile(await this.comparisons.write(query, caller), 'comparison', query);
  }
}
