import type { User } from '@holdout/backend';
import type { Manifest } from '@holdout/benchmark';
import { Controller, Get, Param, Query, type StreamableFile } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  pageQuery,
  phaseQuery,
  type PageQuery,
  type PhaseQuery,
} from '../../platform/http/schemas.js';
import {
  benchmarkListSchema,
  benchmarkSchema,
  manifestSchema,
  pageSchema,
  toolTaskQuery,
  type ToolTaskQuery,
  type BenchmarkList,
  type BenchmarkView,
  type PageView,
} from './benchmarks.schemas.js';
import { BenchmarksService } from './benchmarks.service.js';
import { ToolTasksService } from './tool-tasks.service.js';

@Controller('api/v1/benchmarks')
export class BenchmarksController {
  constructor(
    private readonly benchmarks: BenchmarksService,
    private readonly toolTasks: ToolTasksService,
  ) {}

  @Get()
  @Route({ summary: 'The benchmarks', access: 'public', returns: benchmarkListSchema })
  listBenchmarks(
    @Caller() caller: User | undefined,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<BenchmarkList> {
    return this.benchmarks.list(caller, page);
  }

  @Get(':slug')
  @Route({ summary: "A benchmark's tasks and rules", access: 'public', returns: benchmarkSchema })
  getBenchmark(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
  ): Promise<BenchmarkView> {
    return this.benchmarks.describe(caller, slug);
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

  @Get(':slug/sample')
  @Route({
    summary: 'A generated submission that passes validation',
    access: 'public',
    returns: ['application/zip'],
  })
  getSample(
    @Param('slug') slug: string,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
  ): Promise<StreamableFile> {
    return this.benchmarks.sample(slug, query);
  }

  @Get(':slug/tool-task')
  @Route({
    summary: 'A task that runs the public questions in lm-evaluation-harness or Inspect',
    access: 'public',
    returns: ['application/zip'],
  })
  getToolTask(
    @Param('slug') slug: string,
    @Query({ schema: toolTaskQuery }) query: ToolTaskQuery,
  ): Promise<StreamableFile> {
    return this.toolTasks.get(slug, query.for, query);
  }

  @Get(':slug/pages/:name')
  @Route({ summary: "One of the organiser's pages", access: 'public', returns: pageSchema })
  getPage(@Param('slug') slug: string, @Param('name') name: string): Promise<PageView> {
    return this.benchmarks.page(slug, name);
  }

  @Get(':slug/downloads/:name')
  @Route({
    summary: "One of the organiser's public files",
    access: 'public',
    returns: ['application/octet-stream'],
  })
  getDownload(@Param('slug') slug: string, @Param('name') name: string): Promise<StreamableFile> {
    return this.benchmarks.download(slug, name);
  }
}
