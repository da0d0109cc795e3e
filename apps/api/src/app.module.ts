import { BlobStore, JobQueue, type Backend } from '@holdout/backend';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { DataSource } from 'typeorm';
import { AuditLogController } from './audit-log/audit-log.controller.js';
import { AuditLogService } from './audit-log/audit-log.service.js';
import { AccessGuard } from './auth/access.guard.js';
import { AccountsService } from './auth/accounts.service.js';
import { AuthController } from './auth/auth.controller.js';
import { OidcController } from './auth/oidc.controller.js';
import { OidcService } from './auth/oidc.service.js';
import { SignInService } from './auth/sign-in.service.js';
import { BenchmarkStates } from './benchmarks/benchmark-states.js';
import { BenchmarksController } from './benchmarks/benchmarks.controller.js';
import { BenchmarksService } from './benchmarks/benchmarks.service.js';
import { ChartsController } from './charts/charts.controller.js';
import { ChartsService } from './charts/charts.service.js';
import { ComparisonsController } from './comparisons/comparisons.controller.js';
import { ComparisonsService } from './comparisons/comparisons.service.js';
import { DefinitionsController } from './definitions/definitions.controller.js';
import { DefinitionsService } from './definitions/definitions.service.js';
import { HealthController } from './health/health.controller.js';
import { HealthService } from './health/health.service.js';
import { RateLimiter } from './http/rate-limiter.js';
import { Uploads } from './http/uploads.js';
import { Waiter } from './http/waiter.js';
import { ImportsController } from './imports/imports.controller.js';
import { ImportsService } from './imports/imports.service.js';
import { CONFIG, LOG } from './injection.js';
import { LeaderboardController } from './leaderboard/leaderboard.controller.js';
import { LeaderboardService } from './leaderboard/leaderboard.service.js';
import { PageCache } from './leaderboard/page-cache.js';
import { LeakageActionsService } from './leakage/leakage-actions.service.js';
import { LeakageController } from './leakage/leakage.controller.js';
import { LeakageService } from './leakage/leakage.service.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { MetricsService } from './metrics/metrics.service.js';
import { PlacesController } from './places/places.controller.js';
import { PlacesService } from './places/places.service.js';
import { PurgeController } from './purge/purge.controller.js';
import { PurgeService } from './purge/purge.service.js';
import { RecordsController } from './records/records.controller.js';
import { RecordsService } from './records/records.service.js';
import { RevealsController } from './reveals/reveals.controller.js';
import { RevealsService } from './reveals/reveals.service.js';
import { RolesController } from './roles/roles.controller.js';
import { RolesService } from './roles/roles.service.js';
import { RosterController } from './roster/roster.controller.js';
import { RosterService } from './roster/roster.service.js';
import { RulesController } from './rules/rules.controller.js';
import { RulesService } from './rules/rules.service.js';
import { EntriesController } from './submissions/entries.controller.js';
import { EntriesService } from './submissions/entries.service.js';
import { IntakeService } from './submissions/intake.service.js';
import { SubmissionsController } from './submissions/submissions.controller.js';
import { SubmissionsService } from './submissions/submissions.service.js';
import { SystemController } from './system/system.controller.js';
import { SystemService } from './system/system.service.js';
import { OwnTeamController } from './teams/own-team.controller.js';
import { OwnTeamService } from './teams/own-team.service.js';
import { TeamsController } from './teams/teams.controller.js';
import { TeamsService } from './teams/teams.service.js';
import { TokensController } from './tokens/tokens.controller.js';
import { TokensService } from './tokens/tokens.service.js';
import { UsersController } from './users/users.controller.js';
import { UsersService } from './users/users.service.js';
import { VersionsController } from './versions/versions.controller.js';
import { VersionsService } from './versions/versions.service.js';
import { ViewerController } from './viewer/viewer.controller.js';
import { ViewerService } from './viewer/viewer.service.js';

@Module({
  controllers: [
    AuditLogController,
    AuthController,
    BenchmarksController,
    ChartsController,
    ComparisonsController,
    DefinitionsController,
    EntriesController,
    HealthController,
    ImportsController,
    LeaderboardController,
    LeakageController,
    MetricsController,
    OidcController,
    OwnTeamController,
    PlacesController,
    PurgeController,
    RecordsController,
    RevealsController,
    RolesController,
    RosterController,
    RulesController,
    SubmissionsController,
    SystemController,
    TeamsController,
    TokensController,
    UsersController,
    VersionsController,
    ViewerController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    AccountsService,
    AuditLogService,
    BenchmarksService,
    BenchmarkStates,
    ChartsService,
    ComparisonsService,
    DefinitionsService,
    EntriesService,
    HealthService,
    ImportsService,
    IntakeService,
    LeaderboardService,
    LeakageActionsService,
    LeakageService,
    MetricsService,
    OidcService,
    OwnTeamService,
    PageCache,
    PlacesService,
    PurgeService,
    RateLimiter,
    RecordsService,
    RevealsService,
    RolesService,
    RosterService,
    RulesService,
    SignInService,
    SubmissionsService,
    SystemService,
    TeamsService,
    TokensService,
    Uploads,
    UsersService,
    VersionsService,
    ViewerService,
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
        { provide: LOG, useFactory: () => backend().log },
        { provide: DataSource, useFactory: () => backend().db },
        { provide: BlobStore, useFactory: () => backend().blobs },
        { provide: JobQueue, useFactory: () => backend().queue },
      ],
    };
  }
}
