import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { escapeMarkup } from '@holdout/formats';
import staticFiles from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { DataSource } from 'typeorm';
import { visibleBenchmarks } from '../access/visibility.js';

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
  '/account',
  '/admin',
  '/admin/*',
];

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

export async function serveWeb(server: FastifyInstance, db: DataSource): Promise<void> {
  server.addHook('onRequest', (_, reply, done) => {
    reply.header('x-content-type-options', 'nosniff');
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

  const sendPage = async (request: FastifyRequest, reply: FastifyReply): Promise<string> => {
    const page = await readFile(built('index.html'), 'utf8');
    const title = await publicTitle(db, (request.params as { slug?: string }).slug);
    reply.type('text/html; charset=utf-8').headers({
      'cache-control': 'no-cache',
      'content-security-policy': POLICY,
      'referrer-policy': 'same-origin',
    });
    return title ? page.replace(/<title>.*<\/title>/, () => preview(title)) : page;
  };
  for (const path of PAGES) server.get(path, sendPage);
}

/** The page itself reports a database that is down. */
async function publicTitle(db: DataSource, slug = ''): Promise<string | undefined> {
  if (!/^[\w.-]+$/.test(slug)) return undefined;
  const visible = visibleBenchmarks(db.manager, undefined).select('b.title', 'title');
  const found = visible.andWhere({ slug }).getRawOne<{ title: string }>();
  return (await found.catch(() => undefined))?.title;
}

/** What a chat or a search engine shows for a link. */
function preview(title: string): string {
  const text = escapeMarkup(title);
  return (
    `<title>${text} · Holdout</title><meta property="og:title" content="${text}" />` +
    '<meta name="description" property="og:description" content="A leaderboard scored against hidden labels, with an interval for every score." />'
  );
}
