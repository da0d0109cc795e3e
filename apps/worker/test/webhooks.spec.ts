import { once } from 'node:events';
import { createServer, isIP, type AddressInfo, type Socket } from 'node:net';
import { pauseAfter } from '../src/outbox/attempt.js';
import { guardedLookup, post } from '../src/outbox/post.js';
import { judge } from '../src/outbox/send-webhook.js';
import { bodyOf } from '../src/outbox/webhook-request.js';

describe("a name's addresses, from a made-up resolver", () => {
  const lookUp = (addresses: string[], all: boolean) =>
    new Promise((resolve) => {
      const found = addresses.map((address) => ({ address, family: isIP(address) }));
      const lookup = guardedLookup([], (_name, _options, done) => done(null, found));
      lookup('hooks.example', { all }, (error, given) => resolve(error?.code ?? given));
    });

  it('reach the socket only if they are public', async () => {
    const mixed = ['10.0.0.1', '11.0.0.1', '::1'];
    expect(await lookUp(mixed, true)).toEqual([{ address: '11.0.0.1', family: 4 }]);
    expect(await lookUp(mixed, false)).toBe('11.0.0.1');
    expect(await lookUp(['10.0.0.1', '::ffff:127.0.0.1'], true)).toBe('private-address');
  });
});

describe("a post to the test's own server", () => {
  /** The status of the reply or the code of the error, and how many connections the server saw. */
  async function exchange(
    reply: (socket: Socket) => void,
    host = '127.0.0.1',
    privateRanges = [host],
  ) {
    const closed: Promise<unknown>[] = [];
    const server = createServer((socket) => {
      closed.push(new Promise((resolve) => socket.on('close', resolve)));
      socket.on('error', () => {}).once('data', () => reply(socket));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = new URL(`http://${host}:${(server.address() as AddressInfo).port}/`);
    const limits = { privateRanges, timeoutMs: 1000, signal: new AbortController().signal };
    const outcome = await post(url, { headers: {}, body: '{}' }, limits).then(
      ({ status }) => status,
      ({ code }) => code,
    );
    // The server closes none, so this shows that the client leaves none open.
    await Promise.all(closed);
    server.close();
    return [outcome, closed.length];
  }
  const says = (text: string) => (socket: Socket) => socket.write(text);
  const drips = (start: string) => (socket: Socket) => {
    socket.write(start);
    const timer = setInterval(() => socket.write('x'), 50);
    socket.on('close', () => clearInterval(timer));
  };
  const ok = says('HTTP/1.1 200 OK\r\n\r\n');

  it('does not connect unless loopback is allowed, by address or by name', async () => {
    expect(await exchange(ok, '127.0.0.1', [])).toEqual(['private-address', 0]);
    expect(await exchange(ok, 'localhost', [])).toEqual(['private-address', 0]);
    expect(await exchange(ok, 'localhost', ['127.0.0.1'])).toEqual([200, 1]);
  });

  it.each([
    ['a redirect', says('HTTP/1.1 307 Moved\r\nlocation: /next\r\n\r\n'), 307],
    ['a body without end', drips('HTTP/1.1 200 OK\r\n\r\n'), 200],
    ['a header without end', drips('HTTP/1.1 200 OK\r\nslow: '), 'timeout'],
    [
      'a huge header',
      says(`HTTP/1.1 200 OK\r\nbig: ${'x'.repeat(20_000)}\r\n\r\n`),
      'HPE_HEADER_OVERFLOW',
    ],
    [
      'another protocol',
      says('HTTP/1.1 101 OK\r\nconnection: upgrade\r\nupgrade: a\r\n\r\n'),
      'ECONNRESET',
    ],
    ['silence', () => {}, 'timeout'],
  ])('ends at %s', async (_, reply, outcome) =>
    expect(await exchange(reply)).toEqual([outcome, 1]),
  );
});

describe('retries', () => {
  const now = new Date('2027-01-04T00:00:00Z');
  const pause = (
    status: number,
    attempts: number,
    { hours = 0, retryAfter = undefined, random = 0 } = {},
  ) =>
    pauseAfter(
      judge({ status, retryAfter }, attempts, now),
      { attempts, queuedAt: new Date(now.getTime() - hours * 3_600_000) },
      now,
      random,
    );

  it('double their pause up to a quarter of an hour, for three days', () => {
    expect([1, 2, 9, 10, 2000].map((attempts) => pause(503, attempts))).toEqual([
      2, 4, 512, 900, 900,
    ]);
    expect(pause(503, 10, { random: 1 })).toBe(810);
    expect([71.9, 72].map((hours) => pause(404, 300, { hours }))).toEqual([900, null]);
  });

  it('heed Retry-After, up to an hour', () => {
    const asked = ['30', 'Mon, 04 Jan 2027 00:02:00 GMT', '999999', '0', 'soon'];
    expect(asked.map((retryAfter) => pause(429, 1, { retryAfter }))).toEqual([30, 120, 3600, 2, 2]);
  });

  it('end early for a receiver that is gone, or that objects to the message', () => {
    expect([pause(410, 1), pause(400, 9), pause(400, 10)]).toEqual([null, 512, null]);
  });
});

describe('the form for Slack', () => {
  const message = (text: string, url: string | null = null) =>
    JSON.parse(bodyOf({ type: 'entry.scored', timestamp: '', data: {}, text, url }, 'slack'));

  it("keeps users' text as text, and links only to the site", () => {
    const escaped = '&lt;!channel&gt; &lt;https://a.example|*b*&gt; &amp;lt; @\u2060here';
    expect(
      message('<!channel> <https://a.example|*b*> &lt; @here', 'https://board.example/e'),
    ).toEqual({
      text: `${escaped}\nhttps://board.example/e`,
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
      blocks: [
        { type: 'section', text: { type: 'plain_text', text: escaped, emoji: false } },
        { type: 'context', elements: [{ type: 'mrkdwn', text: '<https://board.example/e>' }] },
      ],
    });
  });

  it("stays within a block's 3,000 characters, and cuts no escape", () => {
    const { text } = message('&'.repeat(5000)).blocks[0].text;
    expect(text.length).toBeLessThanOrEqual(3000);
    expect(text).toMatch(/^(&amp;)+…$/);
  });
});
