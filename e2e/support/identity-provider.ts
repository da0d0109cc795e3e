import { once } from 'node:events';
import { jest } from '@jest/globals';

export const CLIENT = { id: 'holdout', secret: 'secret of the client: 100% + more' };

/** How some providers differ. Entra ID needs nothing here: leave `email_verified` out of a person. */
const QUIRKS = {
  none: {},
  // It lists both methods, but does not decode the Basic header.
  google: { refuses: 'basic' },
  // It lists both, and holds a client to the one that it was registered with.
  strict: { refuses: 'post' },
  orcid: {
    refuses: 'basic',
    metadata: {
      scopes_supported: ['openid'],
      token_endpoint_auth_methods_supported: ['client_secret_post'],
    },
  },
};

/** A real OpenID Connect provider on loopback. Its pages take a subject as the user's name. */
export async function startProvider(port: number, redirectUri: string) {
  const people = new Map<string, object>();
  // The provider warns at length that these settings are not for production.
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const { default: Provider } = await import('oidc-provider');
  const provider = new Provider(`http://127.0.0.1:${port}`, {
    clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [redirectUri] }],
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    cookies: { keys: ['key of the provider in tests'] },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people.get(sub) }) }),
  });
  warn.mockRestore();
  let quirks: { refuses?: string; metadata?: { scopes_supported: string[] } } = {};
  /** How the client's secret came, at each request for a token. */
  const methods: string[] = [];
  provider.use(async (context, next) => {
    const refuse = (status: number, error: string) =>
      void Object.assign(context, { status, body: { error } });
    const scopes = quirks.metadata?.scopes_supported;
    if (context.path === '/auth' && scopes && context.query.scope !== scopes.join(' '))
      return refuse(400, 'invalid_scope');
    if (context.path === '/token') {
      methods.push(context.headers.authorization ? 'basic' : 'post');
      if (methods.at(-1) === quirks.refuses) return refuse(401, 'invalid_client');
    }
    await next();
    if (context.path.endsWith('openid-configuration'))
      context.body = { ...(context.body as object), ...quirks.metadata };
  });
  // Its pages would have a browser fetch a font from another host, and ask for an icon.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body !== 'string') return;
    context.body = context.body
      .replace(/@import .*;/, '')
      .replace('<head>', '<head><link rel="icon" href="data:,">');
  });
  const server = provider.listen(port, '127.0.0.1');
  await once(server, 'listening');
  const imitate = (name: keyof typeof QUIRKS) => {
    quirks = QUIRKS[name];
    methods.length = 0;
  };
  return { people, methods, imitate, stop: () => once(server.close(), 'close') };
}

/** Keeps cookies, and fills in the provider's forms. */
export class Browser {
  readonly cookies = new Map<string, string>();

  async open(url: string, form?: Record<string, string>, json?: object) {
    const response = await fetch(url, {
      redirect: 'manual',
      headers: {
        cookie: [...this.cookies].map((pair) => pair.join('=')).join('; '),
        ...(json && { 'content-type': 'application/json', 'sec-fetch-site': 'same-origin' }),
      },
      ...(json && { method: 'POST', body: JSON.stringify(json) }),
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^(.*?)=([^;]*)/.exec(cookie)!;
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    const text = await response.text();
    const location = response.headers.get('location');
    return {
      status: response.status,
      text,
      body: response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined,
      next: location && new URL(location, url).href,
    };
  }

  /** Signs in at the provider, or cancels there, and returns the callback URL without following it. */
  async callbackFor(siteUrl: string, subject: string | null, url = `${siteUrl}/api/v1/auth/oidc`) {
    for (let step = 0; step < 10; step++) {
      let page = await this.open(url);
      const prompt = /name="prompt" value="(\w+)"/.exec(page.text)?.[1];
      if (prompt) {
        page = await (subject
          ? this.open(url, { prompt, login: subject, password: 'any' })
          : this.open(`${url}/abort`));
      }
      if (!page.next) throw new Error(`${url} answered ${page.status}: ${page.text}`);
      url = page.next;
      if (url.startsWith(siteUrl)) return url;
    }
    throw new Error('The provider never sent the browser back.');
  }
}
