import { once } from 'node:events';
import { createServer } from 'node:net';
import { claimPort } from '../support/children.js';
import { freePort } from '../support/processes.js';

test('a port that one test was given goes to no other, though nothing listens on it yet', async () => {
  const port = await freePort();
  expect(await claimPort(port)).toBe(false);
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  await once(server.close(), 'close');
  expect(await claimPort(port)).toBe(false);
});
