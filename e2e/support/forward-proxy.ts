import { once } from 'node:events';
import { createServer, request, type IncomingMessage } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { makeCertificates } from './certificates.js';
import { freePort, temporaryFolder } from './processes.js';
import type { Site } from './site.js';

const PROXY_PASSWORD = 'p@ss/of-the-proxy';

/**
 * A proxy such as a cluster has, which wants a password. It alone knows board.test, which is the
 * site with and without TLS, and down.test, where nothing listens. It refuses any other host.
 * Like Squid, it opens tunnels only to port 443.
 */
export async function startForwardProxy(site: Site) {
  const tls = makeCertificates(temporaryFolder(), 'DNS:board.test');
  const [port, tlsPort] = [Number(site.env.PORT), await freePort()];
  const front = createTlsServer(tls, (socket) =>
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => {}),
  );
  await once(front.listen(tlsPort, '127.0.0.1').unref(), 'listening');
  const ports = { 'board.test': port, 'board.test:443': tlsPort, 'down.test': await freePort() };
  const seen: string[] = [];
  const login = `Basic ${btoa(`ada:${PROXY_PASSWORD}`)}`;
  const refusalOf = ({ method, url, headers }: IncomingMessage, host: string) => {
    seen.push(`${method} ${url}`);
    if (headers['proxy-authorization'] !== login) return 407;
    return ports[host] ? undefined : 403;
  };
  const server = createServer((asked, answer) => {
    const { host, pathname, search } = new URL(asked.url!);
    const refusal = refusalOf(asked, host);
    if (refusal) return void answer.writeHead(refusal).end('<h1>Access denied</h1>');
    const { method, headers } = asked;
    const to = { host: '127.0.0.1', port: ports[host], path: pathname + search, agent: false };
    const passed = request({ ...to, method, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode!, reply.headers)),
    );
    asked.pipe(passed).on('error', () => answer.headersSent || answer.writeHead(503).end());
  });
  server.on('connect', (asked, socket) => {
    const refusal = refusalOf(asked, asked.url!.endsWith(':443') ? asked.url! : '');
    socket.on('error', () => {});
    if (refusal) return void socket.end(`HTTP/1.1 ${refusal} No\r\nContent-Length: 0\r\n\r\n`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(ports[asked.url!], '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `http://ada:${encodeURIComponent(PROXY_PASSWORD)}@${host}`;
  const close = () => [front, server].forEach((one) => one.close());
  return { seen, host, url, caFile: tls.caFile, close };
}
