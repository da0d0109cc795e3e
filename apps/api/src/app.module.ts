import { BlobStore, JobQueue, type Backend } from '@holdout/backend';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { DataSource } from 'typeorm';
import { AccessGuard } from './auth/access.guard.js';
import { BenchmarksController } from './benchmarks/benchmarks.controller.js';
import { BenchmarksService } from './benchmarks/benchmarks.service.js';
import { ComparisonsController } from './comparisons/comparisons.controller.js';
import { ComparisonsService } from './comparisons/comparisons.service.js';
import { HealthController } from './health/health.controller.js';
import { Uploads } from './http/uploads.js';
import { Waiter } from './http/waiter.js';
import { ImportsController } from './imports/imports.controller.js';
import { ImportsService } from './imports/imports.service.js';
import { CONFIG } from './injection.js';
import { LeaderboardController } from './leaderboard/leaderboard.controller.js';
import { LeaderboardService } from './leaderboard/leaderboard.service.js';
import { IntakeService } from './submissions/intake.service.js';
import { SubmissionsController } from './submissions/submissions.controller.js';
import { SubmissionsService } from './submissions/submissions.service.js';
import { UsersController } from './users/users.controller.js';
import { UsersService } from './users/users.service.js';

@Module({
  controllers: [
    HealthController,
    BenchmarksController,
    LeaderboardController,
    SubmissionsController,
    ComparisonsController,
    ImportsController,
    UsersController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    BenchmarksService,
    ComparisonsService,
    ImportsService,
    IntakeService,
    LeaderboardService,
    SubmissionsService,
    Uploads,
    UsersService,
    Waiter,
  ],
})
export class AppModule {
  /** `backend` is a function because a preview, which only lists the routes, has none. */
  static on(backend: () => Backend): DynamicModule {
    return {
      module: AppModule,
      providers: [
        { provide: CONFIG, useFactory: () => backend().config },
        { provide: DataSource, useFactory: () => backend().db },
        { provide: BlobStore, useFactory: () => backend().blobs },
        { provide: JobQueue, useFactory: () => backend().queue },
      ],
    };
  }
}
