import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { eventually, freePort } from './processes.js';
import { ADMIN_TOKEN, type Site } from './site.js';

/** The setting that lets a site post to a `Receiver`. */
export const ALLOW_LOOPBACK = { HOLDOUT_WEBHOOK_ALLOW_PRIVATE: '127.0.0.1' };

/** An attempt that began before a change has the old words. Wait for its end before a receiver comes back. */
export const noAttemptRuns = (site: Site) =>
  eventually(async () => {
    const { body } = await site.call('deliveries?status=sending', { token: ADMIN_TOKEN });
    return body.deliveries.length === 0;
  });

interface Post {
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  body: any;
  answered: Receiver['answer'];
}

/** A receiver of webhooks on loopback, which keeps every request. */
export class Receiver {
  readonly posts: Post[] = [];
  /** The status of its next replies. */
  answer: number | 'never' = 204;
  headers: Record<string, string> = {};

  private readonly server = createServer((request, response) => {
    const answered = this.answer;
    const keep = (body: string) => {
      const { url: path = '', headers } = request;
      this.posts.push({ path, headers, text: body, body: JSON.parse(body), answered });
      if (answered !== 'never') response.writeHead(answered, this.headers).end('its own words');
    };
    // A request that is cut off has not arrived.
    text(request).then(keep, () => {});
  });

  private constructor(readonly port: number) {}

  static async create(port?: number) {
    const receiver = new Receiver(port ?? (await freePort()));
    await receiver.start();
    return receiver;
  }

  get url() {
    return `http://127.0.0.1:${this.port}/secret-path`;
  }

  /** The requests that it answered with success. */
  get taken() {
    return this.posts.filter(({ answered }) => answered !== 'never' && answered < 300);
  }

  async takes(count: number) {
    await eventually(() => this.taken.length >= count);
    return this.taken;
  }

  async start() {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
  }

  async stop() {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }
}
