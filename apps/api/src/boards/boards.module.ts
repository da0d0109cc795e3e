import { Module } from '@nestjs/common';
import { SubmissionsModule } from '../submissions/submissions.module.js';
import { ChartsController } from './charts/charts.controller.js';
import { ChartsService } from './charts/charts.service.js';
import { ComparisonsController } from './comparisons/comparisons.controller.js';
import { ComparisonsService } from './comparisons/comparisons.service.js';
import { SideBySideService } from './comparisons/side-by-side.service.js';
import { TablesController } from './comparisons/tables.controller.js';
import { TablesService } from './comparisons/tables.service.js';
import { LeaderboardController } from './leaderboard/leaderboard.controller.js';
import { LeaderboardService } from './leaderboard/leaderboard.service.js';
import { PageCache } from './leaderboard/page-cache.js';
import { OverviewController } from './overview/overview.controller.js';
import { OverviewService } from './overview/overview.service.js';
import { PlacesController } from './places/places.controller.js';
import { PlacesService } from './places/places.service.js';
import { PreviewsService } from './previews/previews.service.js';
import { RecordsController } from './records/records.controller.js';
import { RecordsService } from './records/records.service.js';
import { VersionsController } from './versions/versions.controller.js';
import { VersionsService } from './versions/versions.service.js';

/** All that is read from scores: leaderboards, charts, comparisons, exports and versions. */
@Module({
  imports: [SubmissionsModule],
  controllers: [
    ChartsController,
    ComparisonsController,
    LeaderboardController,
    OverviewController,
    PlacesController,
    RecordsController,
    TablesController,
    VersionsController,
  ],
  providers: [
    ChartsService,
    ComparisonsService,
    LeaderboardService,
    OverviewService,
    PageCache,
    PlacesService,
    PreviewsService,
    RecordsService,
    SideBySideService,
    TablesService,
    VersionsService,
  ],
})
export class BoardsModule {}
