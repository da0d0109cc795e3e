import type { AddressInfo } from 'node:net';
import { reasonOf, Site, StartError, type Backend, type RunningApp } from '@holdout/backend';
import { createApp } from './create-app.js';
import { UsersService } from './identity/users/users.service.js';

export { previewOpenApi } from './openapi.js';

/** How long requests in progress may take at a stop. */
const DRAIN_MS = 3000;

export async function start(backend: Backend): Promise<RunningApp> {
  const { host, port } = backend.config;
  const app = await createApp(backend);
  await app.get(UsersService).createFirstAdmin();
  await backend.db.manager.update(Site, 1, { sendsMail: backend.config.mail !== undefined });
  await app.listen(port, host).catch((error: unknown) => {
    throw new StartError(`Cannot listen (${reasonOf(error)}). Choose another HOST or PORT.`);
  });
  const server = app.getHttpServer();
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  const name = reachable.includes(':') ? `[${reachable}]` : reachable;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    async stop() {
      const impatience = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await app.close();
      clearTimeout(impatience);
    },
  };
}
