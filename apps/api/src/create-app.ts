import cookie from '@fastify/cookie';
import etag from '@fastify/etag';
import multipart from '@fastify/multipart';
import type { Backend } from '@holdout/backend';
import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory, Reflector } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { AppModule } from './app.module.js';
import { AccessGuard } from './auth/access.guard.js';
import { BenchmarkStates } from './benchmarks/benchmark-states.js';
import { invalidRequest } from './http/api-error.js';
import { ROSTER_BYTES } from './http/body-limits.js';
import { ProblemFilter } from './http/problem.filter.js';
import { follow, requestIdOf } from './http/request-log.js';
import { allowLargeScans } from './leakage/allow-large-scans.js';
import { MetricsService } from './metrics/metrics.service.js';
import { serveOpenApi } from './openapi.js';
import { serveWeb } from './web/serve-web.js';

export async function createApp(backend: Backend): Promise<NestFastifyApplication> {
  const problems = new ProblemFilter(backend.log);
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.on(() => backend),
    new FastifyAdapter({
      forceCloseConnections: 'idle',
      trustProxy: backend.config.trustedProxies,
      // An address in a path may be this long.
      routerOptions: { maxParamLength: 800 },
      genReqId: requestIdOf,
      // No hook runs for these.
      frameworkErrors(error: Error, request: FastifyRequest, reply: FastifyReply) {
        follow(backend.log, metrics, request, reply);
        problems.send(error, request, reply);
      },
    }),
    { logger: false, abortOnError: false },
  );
  const metrics: MetricsService = app.get(MetricsService);
  const server = app.getHttpAdapter().getInstance();
  server.addHook('onRequest', (request, reply, done) => {
    follow(backend.log, metrics, request, reply);
    done();
  });
  await app.register(multipart);
  await app.register(etag);
  await app.register(cookie);
  server.addContentTypeParser(
    'text/csv',
    { parseAs: 'buffer', bodyLimit: ROSTER_BYTES },
    (_, bytes, done) => done(null, bytes),
  );
  const guard = new AccessGuard(
    new Reflector(),
    backend.db,
    app.get(BenchmarkStates),
    backend.config,
  );
  allowLargeScans(server, guard);
  app.useGlobalPipes(new StandardSchemaValidationPipe({ exceptionFactory: invalidRequest }));
  app.useGlobalFilters(problems);
  serveOpenApi(app);
  await serveWeb(server, backend.db);
  return app;
}
