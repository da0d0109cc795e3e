import { randomUUID } from 'node:crypto';
import {
  admins,
  anyone,
  B,
  insiders,
  organisers,
  PASSWORD,
  someone,
  users,
  type Row,
  type World,
} from './access-rows.js';
import { ORGANISING } from './access-table-organising.js';
import { OUTBOX } from './access-table-outbox.js';
import { pets, PETS_GOLD, petsDefinition } from './pets.js';
import { form, type Site } from './site.js';
import { ADMIN, newPerson, type Person } from './teams.js';

const address = () => `${randomUUID()}@example.org`;
const credentials = ({ people }: World, caller = people.stranger) => ({
  email: caller.email,
  password: PASSWORD,
});

export async function linkSecret(site: Site, userId: string): Promise<string> {
  return (await site.call(`users/${userId}/links`, { ...ADMIN, json: {} })).body.link.split('#')[1];
}

const newToken = async ({ site }: World, { token }: Person) =>
  (await site.call('tokens', { token, json: { name: 'spare' } })).body;

async function newOrganiser(world: World) {
  const { user } = await someone(world);
  await world.contest.ok(ADMIN, 'PUT', `organisers/${user}`);
  return { user };
}

const LABELLED_FILE = { 'pets.csv': 'text,label\nit purrs,cat\nit barks,dog\nit hisses,cat\n' };

async function proposalOf(site: Site, { token }: Person): Promise<string> {
  const body = form({ choices: '{"feedback": "full"}' }, LABELLED_FILE);
  const { id } = (await site.call('proposals', { token, body })).body;
  await site.call(`proposals/${id}?wait=60`, { token });
  return id;
}

const entryQuery = (...ids: string[]) => [...new Set(ids)].map((id) => `entry=${id}`).join('&');

/** The rows run in order. Those that change who is in the owner's team come last. */
export const TABLE: Row[] = [
  { route: 'GET /health', statuses: anyone() },
  { route: 'GET /ready', statuses: anyone() },
  { route: 'GET /metrics', statuses: admins() },

  { route: 'GET /auth', statuses: anyone() },
  // This site has no identity provider and no mail server.
  { route: 'GET /auth/oidc', statuses: anyone(404) },
  { route: 'GET /auth/oidc/callback', statuses: anyone(404) },
  {
    route: 'POST /auth/oidc/sign-up',
    statuses: anyone(404),
    prepare: () => ({ json: { email: address(), name: 'Applicant' } }),
  },
  {
    route: 'POST /auth/oidc/redeem',
    statuses: anyone(404),
    prepare: () => ({ json: { secret: 'any' } }),
  },
  { route: 'GET /auth/identities', statuses: users() },
  {
    route: 'POST /auth/unlink',
    statuses: users(),
    prepare: () => ({ json: { password: PASSWORD } }),
  },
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
    route: 'POST /auth/link',
    statuses: anyone(),
    prepare: async ({ site }) => {
      const { id, email } = await newPerson(site);
      return { proves: email, json: { secret: await linkSecret(site, id) } };
    },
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
  { route: 'PATCH /me', statuses: users(), prepare: () => ({ json: { newsByMail: true } }) },
  // The key is in a mail, which this site cannot send. The GET leads on to a page.
  { route: 'GET /unsubscribe', statuses: anyone(), prepare: () => ({ query: 'key=wrong' }) },
  { route: 'POST /unsubscribe', statuses: anyone(400), prepare: () => ({ query: 'key=wrong' }) },
  { route: 'GET /viewer', statuses: anyone() },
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
  {
    route: 'POST /rosters/invitations',
    statuses: admins(),
    audits: 'invitations-reissued',
    prepare: () => ({
      headers: { 'content-type': 'text/csv' },
      body: `email,name\n${address()},New`,
    }),
  },
  { route: 'GET /audit-log', statuses: admins() },
  { route: 'GET /system', statuses: admins() },
  ...OUTBOX,

  { route: 'GET /presets', statuses: anyone() },
  {
    route: 'POST /definitions/check',
    statuses: users(),
    prepare: ({ contest }) => ({
      json: { definition: JSON.stringify(petsDefinition(contest.slug)) },
    }),
  },
  { route: `GET ${B}/definition`, statuses: organisers() },

  { route: 'GET /benchmarks', statuses: anyone() },
  { route: `GET ${B}`, statuses: anyone() },
  { route: `GET ${B}/manifest`, statuses: anyone() },
  { route: `GET ${B}/feed.atom`, statuses: anyone() },
  { route: `GET ${B}/leaderboard`, statuses: anyone() },
  { route: `GET ${B}/overview`, statuses: anyone() },
  {
    route: `GET ${B}/overview/export`,
    statuses: anyone(),
    prepare: () => ({ query: 'format=csv' }),
  },
  { route: `GET ${B}/leaderboard/slices`, statuses: anyone() },
  { route: `GET ${B}/leaderboard/history`, statuses: anyone() },
  {
    route: `GET ${B}/leaderboard/costs`,
    statuses: anyone(),
    prepare: () => ({ query: 'budget=steps' }),
  },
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
    route: 'POST /imports/{id}/confirmation',
    statuses: [401, 404, 404, 404, 202, 404, 202, 401],
    isHidden: true,
    audits: 'benchmark-pushed',
    prepare: async ({ site, contest }) => {
      const body = form({ definition: JSON.stringify(petsDefinition(contest.slug)) }, PETS_GOLD);
      const path = `benchmarks/${contest.slug}/imports?dryRun=true`;
      const { id } = (await site.call(path, { ...ADMIN, body })).body;
      await site.call(`imports/${id}?wait=60`, ADMIN);
      return { id };
    },
  },
  {
    route: 'POST /bundles',
    audits: 'bundle-sent',
    statuses: admins(202),
    prepare: () => ({ body: form({}, { 'bundle.zip': 'not a zip' }) }),
  },
  {
    route: 'GET /bundles/{id}',
    statuses: [401, 404, 404, 404, 404, 404, 200, 401],
    prepare: async ({ site, people }) => {
      const call = { token: people.admin.token, body: form({}, { 'bundle.zip': 'not a zip' }) };
      return { id: (await site.call('bundles', call)).body.id };
    },
    isHidden: true,
  },
  {
    route: 'POST /proposals',
    audits: 'proposal-asked',
    statuses: admins(202),
    prepare: () => ({ body: form({}, LABELLED_FILE) }),
  },
  {
    route: 'GET /proposals/{id}',
    statuses: admins(200),
    prepare: async ({ site, people }) => ({ id: await proposalOf(site, people.admin) }),
  },
  {
    route: 'POST /proposals/{id}/corrections',
    audits: 'proposal-asked',
    statuses: admins(202),
    prepare: async ({ site, people }) => ({ id: await proposalOf(site, people.admin), json: {} }),
  },
  {
    route: 'GET /proposals/{id}/file',
    statuses: admins(200),
    prepare: async ({ site, people }) => ({
      id: await proposalOf(site, people.admin),
      query: 'path=sample-submission.zip',
    }),
  },
  {
    route: 'GET /imports/{id}',
    statuses: [401, 404, 404, 404, 200, 404, 200, 401],
    isHidden: true,
    prepare: ({ ids }) => ({ id: ids.import }),
  },
  {
    route: 'GET /imports/{id}/program-log',
    statuses: [401, 404, 404, 404, 200, 404, 200, 401],
    isHidden: true,
    audits: 'program-log-read',
    prepare: ({ ids }) => ({ id: ids.import }),
  },
  { route: `GET ${B}/audit-log`, statuses: organisers() },
  {
    route: `GET ${B}/organisers`,
    hasAddresses: true,
    statuses: organisers(),
    // This one takes no part, so only an admin may see their address.
    prepare: newOrganiser,
  },
  {
    route: `PUT ${B}/organisers/{user}`,
    hasAddresses: true,
    statuses: admins(),
    audits: 'organiser-added',
    prepare: someone,
  },
  {
    route: `DELETE ${B}/organisers/{user}`,
    hasAddresses: true,
    statuses: admins(),
    audits: 'organiser-removed',
    prepare: newOrganiser,
  },

  {
    route: `POST ${B}/submissions`,
    statuses: users(202),
    prepare: () => ({ body: form({ name: 'entry' }, pets(5)) }),
  },
  {
    route: `POST ${B}/submissions/all-tracks`,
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
  { route: `GET ${B}/quota`, statuses: users() },
  ...['place', 'badge.svg'].map((part) => ({
    route: `GET /submissions/{id}/${part}`,
    variant: 'on the board',
    statuses: anyone(),
    prepare: ({ ids }: World) => ({ id: ids.listed }),
  })),
  ...Object.entries({ place: insiders(), 'badge.svg': anyone(404) }).map(([part, statuses]) => ({
    route: `GET /submissions/{id}/${part}`,
    variant: 'private',
    statuses,
    isHidden: true,
    prepare: ({ ids }: World) => ({ id: ids.private }),
  })),
  ...Object.entries({
    '/compare': (a: string, b: string) => `a=${a}&b=${b}`,
    '/compare/export': (a: string, b: string) => `a=${a}&b=${b}&format=latex`,
    '/benchmarks/{slug}/table': (a: string, b: string) => entryQuery(a, b),
    '/benchmarks/{slug}/table/export': (a: string, b: string) => `${entryQuery(a, b)}&format=csv`,
  }).flatMap(([path, queryOf]) => [
    {
      route: `GET ${path}`,
      variant: 'on the board',
      statuses: anyone(),
      prepare: ({ ids }: World) => ({ query: queryOf(ids.listed, ids.listed) }),
    },
    {
      route: `GET ${path}`,
      variant: 'private',
      statuses: insiders(),
      isHidden: true,
      prepare: ({ ids }: World) => ({ id: ids.private, query: queryOf(ids.listed, '{id}') }),
    },
    {
      route: `GET ${path}`,
      variant: 'rejected',
      statuses: insiders(409),
      isHidden: true,
      prepare: ({ ids }: World) => ({ id: ids.rejected, query: queryOf('{id}', ids.listed) }),
    },
  ]),

  ...ORGANISING,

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
  { route: `GET ${B}/acceptances`, hasAddresses: true, statuses: organisers() },

  { route: `GET ${B}/teams`, hasAddresses: true, statuses: organisers() },
  {
    route: `POST ${B}/teams/{team}/merge`,
    hasAddresses: true,
    statuses: organisers(),
    audits: 'teams-merged',
    prepare: async ({ site, contest, people }) => ({
      team: (await contest.unite(await newPerson(site))).id,
      json: { into: (await contest.teamOf(people.owner)).id },
    }),
  },
  {
    route: `DELETE ${B}/teams/{team}/members/{user}`,
    hasAddresses: true,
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
