import { Module } from '@nestjs/common';
import { BenchmarksController } from './catalogue/benchmarks.controller.js';
import { BenchmarksService } from './catalogue/benchmarks.service.js';
import { ToolTasksService } from './catalogue/tool-tasks.service.js';
import { DefinitionsController } from './definitions/definitions.controller.js';
import { DefinitionsService } from './definitions/definitions.service.js';
import { FeedController } from './feed/feed.controller.js';
import { FeedService } from './feed/feed.service.js';
import { BundlesController } from './imports/bundles.controller.js';
import { BundlesService } from './imports/bundles.service.js';
import { ImportsController } from './imports/imports.controller.js';
import { ImportsService } from './imports/imports.service.js';
import { ProposalsController } from './imports/proposals.controller.js';
import { ProposalsService } from './imports/proposals.service.js';
import { NewsController } from './news/news.controller.js';
import { NewsService } from './news/news.service.js';
import { ProgramLogs } from './results/program-logs.js';
import { RevealsController } from './reveals/reveals.controller.js';
import { RevealsService } from './reveals/reveals.service.js';
import { RulesController } from './rules/rules.controller.js';
import { RulesService } from './rules/rules.service.js';

/** What organisers define: benchmarks, their pushes, rules and reveals. */
@Module({
  controllers: [
    BenchmarksController,
    BundlesController,
    DefinitionsController,
    FeedController,
    ImportsController,
    NewsController,
    ProposalsController,
    RevealsController,
    RulesController,
  ],
  providers: [
    BenchmarksService,
    BundlesService,
    DefinitionsService,
    FeedService,
    ImportsService,
    NewsService,
    ProgramLogs,
    ProposalsService,
    RevealsService,
    RulesService,
    ToolTasksService,
  ],
})
export class BenchmarksModule {}
