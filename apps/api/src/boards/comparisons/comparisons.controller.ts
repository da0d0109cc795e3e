import type { User } from '@holdout/backend';
import { Controller, Get, Query } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  comparisonQuery,
  comparisonViewSchema,
  type ComparisonQuery,
  type ComparisonView,
} from './comparisons.schemas.js';
import { ComparisonsService } from './comparisons.service.js';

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
}
