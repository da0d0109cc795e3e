import cookie from '@fastify/cookie';
import etag from '@fastify/etag';
import multipart from '@fastify/multipart';
import type { Backend } from '@holdout/backend';
import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { AppModule } from './app.module.js';
import { PreviewsService } from './boards/previews/previews.service.js';
import { AccessGuard } from './platform/access/access.guard.js';
import { invalidRequest } from './platform/http/api-error.js';
import { ROSTER_BYTES } from './platform/http/body-limits.js';
import { ProblemFilter } from './platform/http/problem.filter.js';
import { endIfStalled } from './platform/http/stalled-body.js';
import { logRequest, requestIdOf } from './operations/metrics/request-log.js';
import { allowLargeScans } from './leakage/allow-large-scans.js';
import { MetricsService } from './operations/metrics/metrics.service.js';
import { serveOpenApi } from './openapi.js';
import { servePython } from './platform/web/serve-python.js';
import { serveWeb } from './platform/web/serve-web.js';

export async function createApp(backend: Backend): Promise<NestFastifyApplication> {
  const problems = new ProblemFilter(backend.log);
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.on(() => backend),
    new FastifyAdapter({
      forceCloseConnections: 'idle',
      trustProxy: backend.config.trustedProxies,
      // A path may hold a percent-encoded e-mail address of this length.
      routerOptions: { maxParamLength: 800 },
      genReqId: requestIdOf,
      // Fastify runs no hook for these errors, so the request is logged here.
      frameworkErrors(error: Error, request: FastifyRequest, reply: FastifyReply) {
        logRequest(backend.log, metrics, request, reply);
        problems.send(error, request, reply);
      },
    }),
    { logger: false, abortOnError: false },
  );
  const metrics: MetricsService = app.get(MetricsService);
  const server = app.getHttpAdapter().getInstance();
  server.addHook('onRequest', (request, reply, done) => {
    logRequest(backend.log, metrics, request, reply);
    endIfStalled(request, reply, backend.config.stallSeconds, problems);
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
  allowLargeScans(server, app.get(AccessGuard));
  app.useGlobalPipes(new StandardSchemaValidationPipe({ exceptionFactory: invalidRequest }));
  app.useGlobalFilters(problems);
  serveOpenApi(app);
  await serveWeb(server, app.get(PreviewsService).find);
  await servePython(server);
  return app;
}
