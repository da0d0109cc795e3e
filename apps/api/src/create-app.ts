import etag from '@fastify/etag';
import multipart from '@fastify/multipart';
import type { Backend } from '@holdout/backend';
import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module.js';
import { invalidRequest } from './http/api-error.js';
import { ProblemFilter } from './http/problem.filter.js';
import { serveOpenApi } from './openapi.js';

export async function createApp(backend: Backend): Promise<NestFastifyApplication> {
  const problems = new ProblemFilter(backend.log);
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.on(() => backend),
    new FastifyAdapter({
      forceCloseConnections: 'idle',
      frameworkErrors: problems.send.bind(problems),
    }),
    { logger: false, abortOnError: false },
  );
  await app.register(multipart);
  await app.register(etag);
  app.useGlobalPipes(new StandardSchemaValidationPipe({ exceptionFactory: invalidRequest }));
  app.useGlobalFilters(problems);
  serveOpenApi(app);
  return app;
}
