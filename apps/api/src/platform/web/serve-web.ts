import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import staticFiles from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { withPreview, type FindPreview } from './link-preview.js';

/** The web site is built beside the server's entry points. */
const built = (path: string): string => fileURLToPath(new URL(`./web/${path}`, import.meta.url));

/** As in apps/web/src/routes.ts. Any other path is the API's to refuse. */
const PAGES = [
  '/',
  '/benchmarks/:slug',
  '/benchmarks/:slug/*',
  '/entries/:id',
  '/sign-in',
  '/sign-up',
  '/reset',
  '/link',
  '/provider',
  '/unsubscribe',
  '/account',
  '/admin',
  '/admin/*',
];

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
].join('; ');

const NO_FRAMES = "frame-ancestors 'none'";
const PAGE_POLICY = `${POLICY}; form-action 'self'; ${NO_FRAMES}`;
/** The one page that other sites may frame. It shows no account and has nothing to click but links. */
const EMBED_POLICY = `${POLICY}; form-action 'none'`;

export async function serveWeb(server: FastifyInstance, findPreview: FindPreview): Promise<void> {
  server.addHook('onRequest', (_, reply, done) => {
    reply.header('x-content-type-options', 'nosniff');
    done();
  });
  // HTML that sets no policy of its own, such as the API's docs and exports, refuses frames too.
  server.addHook('onSend', (_, reply, _payload, done) => {
    const isHtml = String(reply.getHeader('content-type')).startsWith('text/html');
    if (isHtml && !reply.hasHeader('content-security-policy'))
      reply.header('content-security-policy', NO_FRAMES);
    done();
  });
  // Each file's name holds a hash of its content.
  await server.register(staticFiles, {
    root: built('assets'),
    prefix: '/assets/',
    decorateReply: false,
    preCompressed: true,
    immutable: true,
    maxAge: '1y',
  });

  for (const path of PAGES) {
    server.get<{ Params: Parameters<FindPreview>[0] }>(path, async ({ params, query }, reply) => {
      const page = await readPage('index.html', PAGE_POLICY, reply);
      // The page itself reports what is missing, or a database that is down.
      const preview = await findPreview(params, query).catch(() => undefined);
      return preview ? withPreview(page, preview) : page;
    });
  }
  server.get('/embed/:slug', (_, reply) => readPage('embed.html', EMBED_POLICY, reply));
}

async function readPage(file: string, policy: string, reply: FastifyReply): Promise<string> {
  const page = await readFile(built(file), 'utf8');
  reply.type('text/html; charset=utf-8').headers({
    'cache-control': 'no-cache',
    'content-security-policy': policy,
    'referrer-policy': 'same-origin',
  });
  return page;
}
