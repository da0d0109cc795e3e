import { BlobStore, JobQueue, type Backend } from '@holdout/backend';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { DataSource } from 'typeorm';
import { AccessGuard } from './access/access.guard.js';
import { Actions } from './access/actions.js';
import { BenchmarkStates } from './access/benchmark-states.js';
import { CONFIG, DATA_KEY, LOG } from './http/injection.js';
import { RateLimiter } from './http/rate-limiter.js';
import { Uploads } from './http/uploads.js';
import { Waiter } from './http/waiter.js';

/** What every feature stands on. It is global, so that no feature module has to import it. */
@Module({})
export class PlatformModule {
  /** `backend` is a function because a preview, which only lists the routes, has none. */
  static on(backend: () => Backend): DynamicModule {
    const connections = [
      { provide: CONFIG, useFactory: () => backend().config },
      { provide: DATA_KEY, useFactory: () => backend().dataKey },
      { provide: LOG, useFactory: () => backend().log },
      { provide: DataSource, useFactory: () => backend().db },
      { provide: BlobStore, useFactory: () => backend().blobs },
      { provide: JobQueue, useFactory: () => backend().queue },
    ];
    const exports = [...connections, Actions, RateLimiter, Uploads, Waiter];
    const guard = { provide: APP_GUARD, useExisting: AccessGuard };
    const providers = [...exports, AccessGuard, BenchmarkStates, guard];
    return { module: PlatformModule, global: true, providers, exports };
  }
}
