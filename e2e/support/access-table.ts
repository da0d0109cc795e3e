import { randomUUID } from 'node:crypto';
import { pets, PETS_GOLD, petsDefinition } from './pets.js';
import { form, type Site } from './site.js';
import { ADMIN, newPerson, type Contest, type Person } from './teams.js';

/** `rival` organises another benchmark. `suspended` is a teammate and an organiser. */
export const ROLES = [
  'public',
  'stranger',
  'owner',
  'teammate',
  'organiser',
  'rival',
  'admin',
  'suspended',
] as const;
export type Role = (typeof ROLES)[number];

export const PASSWORD = 'the password of everyone here';

export interface World {
  site: Site;
  contest: Contest;
  people: Record<Exclude<Role, 'public'>, Person>;
  /** The owner's submissions, and the organiser's import. */
  ids: Record<'listed' | 'private' | 'rejected' | 'import', string>;
}

type Call = NonNullable<Parameters<Site['call']>[1]>;
/** What is not an option of the call fills the route's parameter of that name. */
type Request = Call & {
  query?: string;
  id?: string;
  user?: string;
  team?: string;
  /** An address that the call proves to be the caller's. */
  proves?: string;
};

export interface Row {
  /** As in the OpenAPI document, without /api/v1. */
  route: string;
  variant?: string;
  /** In the order of `ROLES`. */
  statuses: number[];
  /** Runs before each role's call, and makes whatever the call uses up. */
  prepare?: (world: World, caller?: Person) => Request | Promise<Request>;
  /** The event that each success leaves in the audit log. */
  audits?: string;
  /** Its success is the one response that may hold a new secret. */
  creates?: boolean;
  /** Its 404 is word for word that of an id that does not exist. */
  isHidden?: boolean;
}

const anyone = (ok = 200) => [ok, ok, ok, ok, ok, ok, ok, 401];
const users = (ok = 200) => [401, ok, ok, ok, ok, ok, ok, 401];
const organisers = (ok = 200) => [401, 403, 403, 403, ok, 403, ok, 401];
const admins = (ok = 200) => [401, 403, 403, 403, 403, 403, ok, 401];
const insiders = (ok = 200) => [404, 404, ok, ok, ok, 404, ok, 401];

const address = () => `${randomUUID()}@example.org`;
const someone = async ({ site }: World) => ({ user: (await newPerson(site)).id });
const credentials = ({ people }: World, caller = people.stranger) => ({
  email: caller.email,
  password: PASSWORD,
});

export async function linkSecret(site: Site, userId: string): Promise<string> {
  return (await site.call(`users/${userId}/links`, { ...ADMIN, json: {} })).body.link.split('#')[1];
}

const newToken = async ({ site }: World, { token }: Person) =>
  (await site.call('tokens', { token, json: { name: 'spare' } })).body;

const B = '/benchmarks/{slug}';

/** The rows run in order. Those that change who is in the owner's team come last. */
export const TABLE: Row[] = [
  { route: 'GET /health', statuses: anyone() },
  { route: 'GET /ready', statuses: anyone() },

  { route: 'GET /auth', statuses: anyone() },
  // This site has no identity provider and no mail server.
  { route: 'GET /auth/oidc', statuses: anyone(404) },
  { route: 'GET /auth/oidc/callback', statuses: anyone(404) },
  {
    route: 'POST /auth/reset',
    statuses: anyone(409),
    prepare: () => ({ json: { email: address() } }),
  },
  {
    route: 'POST /auth/sign-up',
    statuses: anyone(202),
    prepare: () => ({ json: { email: address(), name: 'New', password: PASSWORD } }),
  },
  {
    route: 'POST /auth/sign-in',
    statuses: anyone(),
    prepare: (world, caller) => {
      const json = credentials(world, caller);
      return { proves: json.email, json };
    },
  },
  {
    route: 'POST /auth/login',
    statuses: anyone(201),
    creates: true,
    prepare: (world, caller) => ({ json: { ...credentials(world, caller), name: 'laptop' } }),
  },
  {
    route: 'POST /auth/redeem',
    statuses: anyone(),
    prepare: async ({ site }) => {
      const { id, email } = await newPerson(site);
      return { proves: email, json: { secret: await linkSecret(site, id), password: PASSWORD } };
    },
  },
  {
    route: 'POST /auth/password',
    statuses: users(),
    prepare: () => ({ json: { currentPassword: PASSWORD, password: PASSWORD } }),
  },
  {
    route: 'POST /auth/sign-out',
    statuses: users(),
    prepare: async (world, caller) =>
      caller ? { token: (await newToken(world, caller)).token ?? caller.token } : {},
  },

  { route: 'GET /me', statuses: users() },
  { route: 'GET /tokens', statuses: users() },
  {
    route: 'POST /tokens',
    statuses: users(201),
    creates: true,
    prepare: () => ({ json: { name: 'ci' } }),
  },
  {
    route: 'DELETE /tokens/{id}',
    statuses: [401, 404, 200, 404, 404, 404, 404, 401],
    isHidden: true,
    prepare: async (world) => ({ id: (await newToken(world, world.people.owner)).id }),
  },

  { route: 'GET /users', statuses: admins() },
  {
    route: 'POST /users',
    statuses: admins(201),
    audits: 'user-created',
    creates: true,
    prepare: () => ({ json: { email: address(), name: 'New' } }),
  },
  {
    route: 'PATCH /users/{user}',
    statuses: admins(),
    audits: 'user-suspended',
    prepare: async (world) => ({ ...(await someone(world)), json: { status: 'suspended' } }),
  },
  {
    route: 'PATCH /users/{user}',
    variant: 'promoting',
    statuses: admins(),
    audits: 'admin-added',
    prepare: ({ people }, caller) => ({
      user: caller === people.admin ? people.suspended.id : (caller ?? people.owner).id,
      json: { isAdmin: true },
    }),
  },
  { route: 'DELETE /users/{user}', statuses: admins(), audits: 'user-erased', prepare: someone },
  {
    route: 'POST /users/{user}/links',
    statuses: admins(201),
    audits: 'link-issued',
    creates: true,
    prepare: async (world) => ({ ...(await someone(world)), json: {} }),
  },
  {
    route: 'POST /rosters',
    statuses: admins(),
    audits: 'roster-imported',
    creates: true,
    prepare: ({ contest }) => ({
      query: `benchmark=${contest.slug}`,
      headers: { 'content-type': 'text/csv' },
      body: `email,name,team\n${address()},New,Red`,
    }),
  },
  { route: 'GET /audit-log', statuses: admins() },

  { route: 'GET /benchmarks', statuses: anyone() },
  { route: `GET ${B}`, statuses: anyone() },
  { route: `GET ${B}/manifest`, statuses: anyone() },
  { route: `GET ${B}/leaderboard`, statuses: anyone() },
  ...['csv', 'markdown', 'latex', 'json'].map((format) => ({
    route: `GET ${B}/leaderboard/export`,
    variant: format,
    statuses: anyone(),
    prepare: () => ({ query: `format=${format}` }),
  })),
  {
    route: `POST ${B}/imports`,
    statuses: organisers(202),
    audits: 'benchmark-pushed',
    prepare: ({ contest }) => ({
      body: form({ definition: JSON.stringify(petsDefinition(contest.slug)) }, PETS_GOLD),
    }),
  },
  {
    route: 'GET /imports/{id}',
    statuses: [401, 404, 404, 404, 200, 404, 200, 401],
    isHidden: true,
    prepare: ({ ids }) => ({ id: ids.import }),
  },
  { route: `GET ${B}/audit-log`, statuses: organisers() },
  { route: `GET ${B}/organisers`, statuses: organisers() },
  {
    route: `PUT ${B}/organisers/{user}`,
    statuses: admins(),
    audits: 'organiser-added',
    prepare: someone,
  },
  {
    route: `DELETE ${B}/organisers/{user}`,
    statuses: admins(),
    audits: 'organiser-removed',
    prepare: async (world) => {
      const { user } = await someone(world);
      await world.contest.ok(ADMIN, 'PUT', `organisers/${user}`);
      return { user };
    },
  },

  {
    route: `POST ${B}/submissions`,
    statuses: users(202),
    prepare: () => ({ body: form({ name: 'entry' }, pets(5)) }),
  },
  {
    route: 'GET /submissions/{id}',
    variant: 'on the board',
    statuses: anyone(),
    prepare: ({ ids }) => ({ id: ids.listed }),
  },
  ...(['private', 'rejected'] as const).map((variant) => ({
    route: 'GET /submissions/{id}',
    variant,
    statuses: insiders(),
    isHidden: true,
    prepare: ({ ids }: World) => ({ id: ids[variant] }),
  })),
  {
    route: 'GET /compare',
    variant: 'on the board',
    statuses: anyone(),
    prepare: ({ ids }) => ({ query: `a=${ids.listed}&b=${ids.listed}` }),
  },
  {
    route: 'GET /compare',
    variant: 'private',
    statuses: insiders(),
    isHidden: true,
    prepare: ({ ids }) => ({ id: ids.private, query: `a=${ids.listed}&b={id}` }),
  },
  {
    route: 'GET /compare',
    variant: 'rejected',
    statuses: insiders(409),
    isHidden: true,
    prepare: ({ ids }) => ({ id: ids.rejected, query: `a={id}&b=${ids.listed}` }),
  },

  { route: `GET ${B}/rules`, statuses: anyone() },
  {
    route: `PATCH ${B}/rules`,
    statuses: organisers(),
    audits: 'rules-changed',
    prepare: () => ({ json: { terms: 'Be fair.' } }),
  },
  {
    route: `POST ${B}/acceptances`,
    statuses: users(),
    prepare: async ({ contest }) => {
      const { terms } = await contest.ok(ADMIN, 'PATCH', 'rules', { terms: 'Be fair.' });
      return { json: { version: terms.version } };
    },
  },
  { route: `GET ${B}/acceptances`, statuses: organisers() },

  { route: `GET ${B}/teams`, statuses: organisers() },
  {
    route: `POST ${B}/teams/{team}/merge`,
    statuses: organisers(),
    audits: 'teams-merged',
    prepare: async ({ site, contest, people }) => ({
      team: (await contest.unite(await newPerson(site))).id,
      json: { into: (await contest.teamOf(people.owner)).id },
    }),
  },
  {
    route: `DELETE ${B}/teams/{team}/members/{user}`,
    statuses: organisers(),
    audits: 'member-removed',
    prepare: async ({ site, contest, people }) => {
      const member = await newPerson(site);
      return { team: (await contest.unite(people.owner, member)).id, user: member.id };
    },
  },
  { route: `GET ${B}/team`, statuses: users() },
  {
    route: `PATCH ${B}/team`,
    statuses: users(),
    prepare: () => ({ json: { alias: randomUUID() } }),
  },
  { route: `POST ${B}/team/code`, statuses: users(201), creates: true },
  { route: `POST ${B}/team/leave`, statuses: [401, 409, 200, 200, 409, 409, 409, 401] },
  {
    route: `POST ${B}/team/join`,
    statuses: users(),
    prepare: async ({ contest, people }) => ({
      json: { code: await contest.codeOf(people.owner) },
    }),
  },
];
