import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const BUCKET = '/holdout/';

interface Habits {
  /** How long the answer to a request takes. */
  delayMs: (method: string) => number;
  /** As Cloudflare R2, it answers 429 to a second write to a key within a second. */
  limitsWrites: boolean;
  /** Which requests get 429, and which 403. */
  throttles: (request: IncomingMessage) => boolean;
  refuses: (request: IncomingMessage) => boolean;
}

/** One bucket in memory, with the habits of rented stores. It checks no signature. */
export async function imitateS3(tls?: { key: string | Buffer; cert: string | Buffer }) {
  const objects = new Map<string, { body: Buffer; at: Date }>();
  const habits: Habits = {
    delayMs: () => 0,
    limitsWrites: false,
    throttles: () => false,
    refuses: () => false,
  };

  /** For each method, the requests that wait for an answer now, and the most that ever did. */
  const waiting: Record<string, number> = {};
  const mostAtOnce: Record<string, number> = {};

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { method = '' } = request;
    const { pathname, searchParams } = new URL(request.url!, 'http://s3');
    const key = pathname.slice(BUCKET.length);
    const body = await buffer(request);
    waiting[method] = (waiting[method] ?? 0) + 1;
    mostAtOnce[method] = Math.max(mostAtOnce[method] ?? 0, waiting[method]);
    await sleep(habits.delayMs(method));
    waiting[method]--;
    const fail = (status: number, code: string) =>
      response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
    const found = objects.get(key);
    if (habits.refuses(request)) return fail(403, 'AccessDenied');
    if (habits.throttles(request)) return fail(429, 'TooManyRequests');
    if (!key) return response.end(listing(searchParams.get('prefix') ?? ''));
    if (method === 'PUT') {
      if (habits.limitsWrites && found && Date.now() - found.at.getTime() < 1000)
        return fail(429, 'TooManyRequests');
      objects.set(key, { body, at: new Date() });
      return response.end();
    }
    if (method === 'DELETE') {
      objects.delete(key);
      return response.writeHead(204).end();
    }
    if (!found) return fail(404, 'NoSuchKey');
    const headers = {
      'content-length': found.body.length,
      'last-modified': found.at.toUTCString(),
    };
    return response.writeHead(200, headers).end(found.body);
  }

  function listing(prefix: string) {
    const rows = [...objects]
      .filter(([key]) => key.startsWith(prefix))
      .map(
        ([key, { body, at }]) =>
          `<Contents><Key>${key}</Key><Size>${body.length}</Size><LastModified>${at.toISOString()}</LastModified></Contents>`,
      );
    return `<ListBucketResult>${rows.join('')}</ListBucketResult>`;
  }

  const server = tls ? createTlsServer(tls) : createServer();
  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    answer(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const env = {
    HOLDOUT_S3_BUCKET: 'holdout',
    HOLDOUT_S3_ENDPOINT: `http${tls ? 's' : ''}://127.0.0.1:${port}`,
    HOLDOUT_S3_ACCESS_KEY_ID: 's3-key-id-in-tests',
    HOLDOUT_S3_SECRET_ACCESS_KEY: 's3-secret-key-in-tests',
  };
  const close = () => server.close().closeAllConnections();
  return { env, objects, habits, mostAtOnce, close };
}
