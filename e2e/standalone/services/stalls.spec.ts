import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pets, pushPets } from '../../support/pets.js';
import { eventually } from '../../support/processes.js';
import { form, Site } from '../../support/site.js';

const STALL_MS = 2000;
const SUBMISSIONS = 'benchmarks/pets/submissions';

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_MAX_STALL_SECONDS: String(STALL_MS / 1000) });
  await pushPets(site, 'pets', { quota: { total: 1 } });
});

/** Sends a request's head. `answer` is all that comes back until the server hangs up. */
async function begin(path: string, headers: Record<string, string | number>) {
  const socket = connect(Number(site.env.PORT), '127.0.0.1');
  await once(socket, 'connect');
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.write(`POST /api/v1/${path} HTTP/1.1\r\nHost: 127.0.0.1\r\n${lines.join('')}\r\n`);
  return { socket, answer: text(socket) };
}

async function beginUpload(token: string, path: string, more: Record<string, string>) {
  const encoded = new Response(form({ name: 'entry' }, pets(7)));
  const body = Buffer.from(await encoded.arrayBuffer());
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': encoded.headers.get('content-type')!,
    'content-length': body.length,
  };
  return { body, ...(await begin(path, { ...headers, ...more })) };
}

const unfinishedFiles = () => readdirSync(join(site.env.HOLDOUT_DATA!, 'blobs/incoming'));
const STALLED = /^HTTP\/1.1 408 .*"code":"request-stalled".*for 2 s/s;

it('frees the socket, the file, the quota and the idempotency key of a stalled upload', async () => {
  const [token, headers] = [await site.user(), { 'idempotency-key': 'once' }];
  const { socket, body, answer } = await beginUpload(token, SUBMISSIONS, headers);
  socket.write(body.subarray(0, -70));
  await eventually(() => unfinishedFiles().length === 1, 10);
  await eventually(() => unfinishedFiles().length === 0, 20);
  expect(await answer).toMatch(STALLED);
  expect(await site.submit(token, 'pets', pets(7), { headers })).toMatchObject({
    status: 'scored',
  });
  expect(site.output).not.toContain('request failed');
});

it('ends any other body that stalls, or never starts', async () => {
  const json = { 'content-type': 'application/json' };
  const half = await begin('auth/sign-in', { ...json, 'transfer-encoding': 'chunked' });
  half.socket.write('2\r\n{"\r\n');
  const none = await begin('auth/sign-in', { ...json, 'content-length': 100 });
  const upload = await beginUpload(await site.user(), SUBMISSIONS, {});
  for (const { answer } of [half, none, upload]) expect(await answer).toMatch(STALLED);
});

it('lets a slow upload take longer than the limit', async () => {
  const { socket, body, answer } = await beginUpload(await site.user(), SUBMISSIONS, {
    connection: 'close',
  });
  const step = Math.ceil(body.length / 20);
  for (let at = 0; at < body.length; at += step) {
    await sleep(STALL_MS / 10);
    socket.write(body.subarray(at, at + step));
  }
  expect(await answer).toMatch(/^HTTP\/1.1 202 /);
});
