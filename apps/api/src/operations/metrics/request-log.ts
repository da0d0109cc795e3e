import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Log } from '@holdout/backend';
import type { FastifyReply } from 'fastify';
import type { AuthenticatedRequest } from '../../platform/access/access.js';
import type { MetricsService } from './metrics.service.js';

const HEADER = 'x-request-id';
const ROUTINE = /^\/(health$|ready$|metrics$|assets\/|api\/docs\/)/;
/** What nginx logs for a caller who left before the answer. */
const CALLER_LEFT = 499;

export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers[HEADER];
  return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
}

/** Logs and times a request when it ends. It has the route's pattern, since a URL may hold a secret. */
export function logRequest(
  log: Log,
  metrics: MetricsService,
  request: AuthenticatedRequest,
  reply: FastifyReply,
): void {
  const started = performance.now();
  reply.header(HEADER, request.id);
  reply.raw.once('close', () => {
    const elapsed = performance.now() - started;
    const { id: requestId, method, credential } = request;
    const route = request.routeOptions.url ?? 'unmatched';
    const status = reply.raw.headersSent ? reply.statusCode : CALLER_LEFT;
    metrics.countRequest({ method, route, status }, elapsed / 1000);
    const ms = Math.round(elapsed * 10) / 10;
    const line = { requestId, method, route, status, ms, userId: credential?.userId };
    log[ROUTINE.test(route) ? 'debug' : 'info'](line, 'request');
  });
}
