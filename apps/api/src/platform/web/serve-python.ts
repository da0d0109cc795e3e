import { fileURLToPath } from 'node:url';
import staticFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** The package index with this release's Python client, as scripts/wheel.js builds it. */
export async function servePython(server: FastifyInstance): Promise<void> {
  await server.register(staticFiles, {
    root: fileURLToPath(new URL('./python', import.meta.url)),
    prefix: '/python/simple',
    decorateReply: false,
    redirect: true,
  });
}
