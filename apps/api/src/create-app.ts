import cookie from '@fastify/cookie';
import etag from '@fastify/etag';
import multipart from '@fastify/multipart';
import type { Backend } from '@holdout/backend';
import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory, Reflector } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module.js';
import { AccessGuard } from './auth/access.guard.js';
import { invalidRequest } from './http/api-error.js';
import { ProblemFilter } from './http/problem.filter.js';
import { allowLargeScans } from './leakage/allow-large-scans.js';
import { serveOpenApi } from './openapi.js';
import { serveWeb } from './web/serve-web.js';

const ROSTER_BYTES = 4 * 1024 * 1024;

export async function createApp(backend: Backend): Promise<NestFastifyApplication> {
  const problems = new ProblemFilter(backend.log);
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.on(() => backend),
    new FastifyAdapter({
      forceCloseConnections: 'idle',
      trustProxy: backend.config.trustedProxies,
      // An address in a path may be this long.
      routerOptions: { maxParamLength: 800 },
      frameworkErrors: problems.send.bind(problems),
    }),
    { logger: false, abortOnError: false },
  );
  await app.register(multipart);
  await app.register(etag);
  await app.register(cookie);
  app
    .getHttpAdapter()
    .getInstance()
    .addContentTypeParser(
      'text/csv',
      { parseAs: 'buffer', bodyLimit: ROSTER_BYTES },
      (_, bytes, done) => done(null, bytes),
    );
  const guard = new AccessGuard(new Reflector(), backend.db, backend.config);
  allowLargeScans(app.getHttpAdapter().getInstance(), guard);
  app.useGlobalPipes(new StandardSchemaValidationPipe({ exceptionFactory: invalidRequest }));
  app.useGlobalFilters(problems);
  serveOpenApi(app);
  await serveWeb(app.getHttpAdapter().getInstance(), backend.db);
  return app;
}
