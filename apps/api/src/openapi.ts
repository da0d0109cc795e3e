import type { INestApplication } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { AppModule } from './app.module.js';

function describe(app: INestApplication): OpenAPIObject {
  const document = new DocumentBuilder()
    .setTitle('Holdout')
    .setDescription('A leaderboard for NLP benchmarks with hidden labels.')
    .setVersion('1')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API token' })
    .build();
  return SwaggerModule.createDocument(app, document, {
    operationIdFactory: (_controller, method) => method,
  });
}

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('api/docs', app, () => describe(app), {
    customSiteTitle: 'Holdout API',
    jsonDocumentUrl: 'api/openapi.json',
    raw: ['json'],
    swaggerOptions: { validatorUrl: null },
  });
}

/** The document without a server, for generating the client. */
export async function previewOpenApi(): Promise<OpenAPIObject> {
  const routesOnly = AppModule.on(() => {
    throw new Error('A preview creates no providers');
  });
  const options = { preview: true, logger: false as const, abortOnError: false };
  return describe(await NestFactory.create(routesOnly, new FastifyAdapter(), options));
}
