import type { Dispatcher } from 'undici';
import { CliError } from '../terminal/output.js';

/** Hosts that mean this machine. A proxy would take them to mean itself. */
const THIS_MACHINE = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** What a proxy says when it will not, or cannot, pass a request on. */
const REFUSALS = [403, 407];
const OUTAGES = [502, 503, 504];

/** A firewall may drop a direct call without a word. */
const DIRECT_WAIT_MS = 3000;

/** A request that went to a proxy, and not beyond it. The message has no password. */
export class ProxyFailure extends Error {
  readonly isRefusal: boolean;

  constructor(proxy: Proxy, site: string, reason: number | string) {
    const fix =
      reason === 407
        ? `Give its user and password in ${proxy.variable}, as in http://USER:PASSWORD@${proxy.url.host}.`
        : `Check ${proxy.variable} and the site's address. If the site needs no proxy, add ${new URL(site).hostname} to NO_PROXY.`;
    const cause = typeof reason === 'number' ? `it answered ${reason}` : reason;
    super(`Cannot reach ${site} through the proxy ${proxy.url.host} (${cause}). ${fix}`);
    this.isRefusal = typeof reason === 'number' && REFUSALS.includes(reason);
  }
}

interface Proxy {
  variable: string;
  url: URL;
}

/** The proxy that the environment names for this site's scheme, read as curl reads it. */
function proxyFor({ protocol, hostname }: URL): Proxy | undefined {
  const name = protocol === 'https:' ? 'https_proxy' : 'http_proxy';
  const variable = [name, name.toUpperCase()].find((one) => process.env[one]?.trim());
  if (!variable || THIS_MACHINE.test(hostname)) return undefined;
  const value = process.env[variable]!.trim();
  const address = value.includes('://') ? value : `http://${value}`;
  // A SOCKS proxy is for other programs.
  if (!/^https?:/i.test(address)) return undefined;
  // A slash or # in a password would make its start pass for the host, which messages show.
  if (
    !/^\w+:\/\/[^/?#]+\/?$/.test(address) ||
    /%(?![\da-f]{2})/i.test(address) ||
    !URL.canParse(address)
  ) {
    const form = 'http://USER:PASSWORD@HOST:PORT, with signs in the password percent-encoded';
    throw new CliError('bad-environment', `${variable} must look like ${form}.`);
  }
  return { variable, url: new URL(address) };
}

export type Fetch = (request: Request) => Promise<Response>;

/** Each site's route is chosen once, however many clients a command makes. */
const routes = new Map<string, Promise<Fetch>>();

/** A `fetch` for this site that honours HTTP_PROXY, HTTPS_PROXY and NO_PROXY, which Node's does not. */
export function fetchFor(site: string): Fetch {
  const proxy = proxyFor(new URL(site));
  if (!proxy) return fetch;
  return async (request) => {
    const route = routes.get(site) ?? chooseRoute(proxy, site);
    routes.set(site, route);
    return (await route)(request);
  };
}

/** The proxy, unless only a direct call reaches the site, as it may on an intranet. */
async function chooseRoute(proxy: Proxy, site: string): Promise<Fetch> {
  const proxied = fetchThrough(proxy, site);
  const failureOf = (send: Fetch, signal?: AbortSignal): Promise<unknown> =>
    send(new Request(`${site}/health`, { method: 'HEAD', signal })).then(
      () => undefined,
      (error: unknown) => error,
    );
  if (!((await failureOf(proxied)) instanceof ProxyFailure)) return proxied;
  return (await failureOf(fetch, AbortSignal.timeout(DIRECT_WAIT_MS))) ? proxied : fetch;
}

function fetchThrough(proxy: Proxy, site: string): Fetch {
  let isExempt = false;
  // Loaded only here, since it would slow the start of every command.
  const agent = import('undici').then(({ buildConnector, EnvHttpProxyAgent }) => {
    const connectDirectly = buildConnector({});
    return new EnvHttpProxyAgent({
      httpProxy: proxy.url.href,
      httpsProxy: proxy.url.href,
      // Most proxies open tunnels only to port 443, so plain HTTP is handed to them as it is.
      proxyTunnel: false,
      // The agent calls this only for a host in NO_PROXY, and has no other way to tell us.
      connect(options, done) {
        isExempt = true;
        connectDirectly(options, done);
      },
    });
  });
  return async (request) => {
    const options: { dispatcher: Dispatcher } = { dispatcher: await agent };
    const response = await fetch(request, options as object).catch((error: Error) => {
      throw isExempt ? error : new ProxyFailure(proxy, site, reasonOf(error));
    });
    if (isExempt || site.startsWith('https:') || !isProxysOwn(response)) return response;
    await response.body?.cancel();
    throw new ProxyFailure(proxy, site, response.status);
  };
}

/** Without a tunnel, the proxy's error pages come the same way as Holdout's answers. */
const isProxysOwn = ({ status, headers }: Response): boolean =>
  [...REFUSALS, ...OUTAGES].includes(status) && !headers.get('content-type')?.includes('json');

/** The proxy's status if it gave one, which undici has only in its message, or else that message. */
function reasonOf(error: Error): number | string {
  if (error.cause instanceof Object) return reasonOf(error.cause as Error);
  const status = /^Proxy .*\((\d{3})\)/.exec(error.message);
  return status ? Number(status[1]) : error.message;
}
