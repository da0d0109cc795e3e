import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { ADMIN_TOKEN, type Site } from './site.js';

export const PASSWORD = 'a password in tests';
export const NEW_PASSWORD = 'another password in tests';

export const newAddress = () => `${randomUUID()}@example.org`;

export const refusal = (status: number, code: string) => ({ status, body: { code } });

export const times = <T>(count: number, act: () => Promise<T>) =>
  Promise.all(Array.from({ length: count }, act));
export const sorted = (replies: { status: number }[]) => replies.map(({ status }) => status).sort();

/** The routes of accounts, as a person or an admin calls them. */
export function accountsOf(site: () => Site) {
  const auth = (path: string, json: object, headers = {}) =>
    site().call(`auth/${path}`, { json, headers });
  const admin = (method: string, path: string, json?: object) =>
    site().call(path, { token: ADMIN_TOKEN, method, json });
  const signIn = (email: string, password = PASSWORD, headers = {}) =>
    auth('sign-in', { email, password }, headers);
  const login = (email: string, password = PASSWORD) =>
    auth('login', { email, password, name: 'laptop' });
  const me = (headers: Record<string, string>) => site().call('me', { headers });

  return {
    auth,
    admin,
    signIn,
    login,
    me,
    signUp: (email: string, password = PASSWORD) =>
      auth('sign-up', { email, name: 'Signed up', password }),
    redeem: (link: string, password = PASSWORD) =>
      auth('redeem', { secret: new URL(link).hash.slice(1), password }),
    /** Someone who has signed up and been approved. */
    member: async () => {
      const email = newAddress();
      await auth('sign-up', { email, name: 'Signed up', password: PASSWORD });
      const { id } = (await admin('PATCH', `users/${email}`, { status: 'active' })).body;
      return { id, email };
    },
    change: (email: string, json: object) => admin('PATCH', `users/${email}`, json),
    linkFor: async (email: string): Promise<string> =>
      (await admin('POST', `users/${email}/links`, { handOver: true })).body.link,
    find: async (email: string) =>
      (await admin('GET', 'users?limit=1000')).body.users.find((user) => user.email === email),
    /** The headers of a browser and of a script that have signed in. */
    enter: async (email: string, password = PASSWORD) => {
      const [signedIn, loggedIn] = [await signIn(email, password), await login(email, password)];
      expect([signedIn.status, loggedIn.status]).toEqual([200, 201]);
      return {
        browser: { cookie: signedIn.headers.getSetCookie()[0].split(';')[0] },
        script: { authorization: `Bearer ${loggedIn.body.token}` },
      };
    },
    /** What each of these sets of headers gets from a route that needs a user. */
    statuses: (ways: Record<string, Record<string, string>>) =>
      Promise.all(Object.values(ways).map(async (headers) => (await me(headers)).status)),
  };
}

/** Runs a query on the site's PostgreSQL. The embedded database is open only to its server. */
export async function sql(site: Site, query: string, ...values: unknown[]) {
  const client = new pg.Client(site.env.DATABASE_URL);
  await client.connect();
  try {
    return (await client.query(query, values)).rows;
  } finally {
    await client.end();
  }
}

/** Every row of every table, as text. */
export async function allRows(site: Site) {
  const tables = await sql(site, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const selects = tables.map(({ tablename }) => `SELECT t::text AS text FROM "${tablename}" t`);
  return (await sql(site, selects.join(' UNION ALL '))).map(({ text }) => text).join('\n');
}
