import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fastify from 'fastify';
import pino from 'pino';
import { ProblemFilter } from '../src/platform/http/problem.filter.js';
import { endIfStalled } from '../src/platform/http/stalled-body.js';

it("does not count the server's own silence, before it reads a body or after", async () => {
  const server = fastify({ forceCloseConnections: true });
  const problems = new ProblemFilter(pino({ level: 'silent' }));
  server.addHook('onRequest', async (request, reply) =>
    endIfStalled(request, reply, 0.5, problems),
  );
  server.addContentTypeParser('*', (_, __, done) => done(null));
  server.all('/', async ({ raw }) => {
    await sleep(1200);
    const { length } = await text(raw);
    await sleep(1200);
    return length;
  });
  const url = await server.listen({ port: 0, host: '127.0.0.1' });
  const large = { method: 'POST', body: new Uint8Array(4_000_000) };
  const answers = [fetch(url), fetch(url, large)].map(async (answer) => (await answer).json());
  await expect(Promise.all(answers).finally(() => server.close())).resolves.toEqual([0, 4_000_000]);
});
