import type { Manifest } from '@holdout/benchmark';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { Route } from '../http/route.js';
import { pageQuery, phaseQuery, type PageQuery, type PhaseQuery } from '../http/schemas.js';
import {
  benchmarkListSchema,
  benchmarkSchema,
  manifestSchema,
  type BenchmarkList,
  type BenchmarkView,
} from './benchmarks.schemas.js';
import { BenchmarksService } from './benchmarks.service.js';

@Controller('api/v1/benchmarks')
export class BenchmarksController {
  constructor(private readonly benchmarks: BenchmarksService) {}

  @Get()
  @Route({ summary: 'The benchmarks', access: 'public', returns: benchmarkListSchema })
  listBenchmarks(@Query({ schema: pageQuery }) page: PageQuery): Promise<BenchmarkList> {
    return this.benchmarks.list(page);
  }

  @Get(':slug')
  @Route({ summary: "A benchmark's tasks and rules", access: 'public', returns: benchmarkSchema })
  getBenchmark(@Param('slug') slug: string): Promise<BenchmarkView> {
    return this.benchmarks.describe(slug);
  }

  @Get(':slug/manifest')
  @Route({
    summary: 'What a submission is checked against: ids, sizes and declared labels',
    access: 'public',
    returns: manifestSchema,
  })
  getManifest(
    @Param('slug') slug: string,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
  ): Promise<Manifest> {
    return this.benchmarks.manifest(slug, query);
  }
}
