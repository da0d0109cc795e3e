import type { FastifyInstance } from 'fastify';
import type { AccessGuard } from '../platform/access/access.guard.js';

/** 400,000 ids of 36 characters, each flagged for two reasons. */
const SCAN_BYTES = 32 * 1024 * 1024;

/** Nest's guard runs after parsing, so this route is also checked before its large body is read. */
export function allowLargeScans(server: FastifyInstance, guard: AccessGuard): void {
  server.addHook('onRoute', (route) => {
    if (!route.url.endsWith('/leakage/scans')) return;
    route.bodyLimit = SCAN_BYTES;
    route.preParsing = async (request, reply) => guard.admit('organiser', request, reply);
  });
}
