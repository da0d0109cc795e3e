import type { Backend } from '@holdout/backend';
import { Module, type DynamicModule } from '@nestjs/common';
import { BenchmarksModule } from './benchmarks/benchmarks.module.js';
import { BoardsModule } from './boards/boards.module.js';
import { IdentityModule } from './identity/identity.module.js';
import { LeakageModule } from './leakage/leakage.module.js';
import { OperationsModule } from './operations/operations.module.js';
import { PlatformModule } from './platform/platform.module.js';
import { SubmissionsModule } from './submissions/submissions.module.js';
import { TeamsModule } from './teams/teams.module.js';

/** A feature imports only from the platform and from features that come before it here. */
@Module({
  imports: [
    IdentityModule,
    BenchmarksModule,
    TeamsModule,
    SubmissionsModule,
    BoardsModule,
    LeakageModule,
    OperationsModule,
  ],
})
export class AppModule {
  static on(backend: () => Backend): DynamicModule {
    return { module: AppModule, imports: [PlatformModule.on(backend)] };
  }
}
