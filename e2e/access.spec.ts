import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { PASSWORD, ROLES, type World } from './support/access-rows.js';
import { linkSecret, TABLE } from './support/access-table.js';
import { pets, PETS_GOLD, petsDefinition } from './support/pets.js';
import { ADMIN_TOKEN, form, Site, stack } from './support/site.js';
import { ADMIN, Contest, newPerson } from './support/teams.js';

/** A token, cookie, link, team code or webhook's secret: a prefix and 256 bits. */
const SECRET = /[a-z]+_[\w-]{43}|whsec_/;
/** Argon2, or the SHA-256 of a secret. */
const HASH = /\$argon2|\b[0-9a-f]{64}\b/;
const ADDRESS = /[\w.-]+@(example\.org|localhost)/g;

let site: Site;
let world: World;
let elsewhere: Contest;

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  const people = {} as World['people'];
  for (const role of ROLES.filter((role) => role !== 'public')) {
    people[role] = await newPerson(site, `The ${role}`);
    const json = { secret: await linkSecret(site, people[role].id), password: PASSWORD };
    expect((await site.call('auth/redeem', { json })).status).toBe(200);
  }
  const { owner, teammate, organiser, rival, admin, suspended } = people;
  const contest = await Contest.create(site);
  elsewhere = await Contest.create(site);
  await contest.unite(owner, teammate, suspended);
  for (const { id } of [organiser, suspended]) await contest.ok(ADMIN, 'PUT', `organisers/${id}`);
  await elsewhere.ok(ADMIN, 'PUT', `organisers/${rival.id}`);
  await site.call(`users/${admin.id}`, { ...ADMIN, method: 'PATCH', json: { isAdmin: true } });
  await site.call(`users/${suspended.id}`, {
    ...ADMIN,
    method: 'PATCH',
    json: { status: 'suspended' },
  });
  const submit = async (files, fields = {}) =>
    (await site.submit(owner.token, contest.slug, files, { fields })).id;
  const ids = {
    listed: await submit(pets(8)),
    private: await submit(pets(6), { private: 'true' }),
    rejected: await submit({ 'pets.tsv': '' }),
    import: (await site.push(petsDefinition(contest.slug), PETS_GOLD, organiser.token)).id,
  };
  world = { site, contest, people, ids };
});

const auditLog = async () => (await site.call('audit-log?limit=1', ADMIN)).body;

/** No list may give an organiser an address that the export of results does not. */
const exportedAddresses = async () =>
  (await world.contest.call(ADMIN, 'GET', 'records/results.csv')).text.match(ADDRESS);

/** Those that a visitor may call, but that are about signing in or an account. */
const ACCOUNT_ROUTE = /^GET \/(auth|viewer|unsubscribe)\b/;

const isPublicRead = (route: string) =>
  route.startsWith('GET') &&
  !ACCOUNT_ROUTE.test(route) &&
  TABLE.some((row) => row.route === route && row.statuses[ROLES.indexOf('public')] !== 401);

function send(route: string, { query = '', ...request }) {
  const [method, path] = route.split(' ');
  const values = { slug: world.contest.slug, ...request };
  const filled = `${path}?${query}`.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const isRoot = ['/health', '/ready', '/metrics'].includes(path);
  return site.call(isRoot ? filled : filled.slice(1), { method, ...request });
}

describe('the table of routes and roles', () => {
  it('has every route that is served, and no other', async () => {
    const { paths } = (await site.call('/api/openapi.json')).body;
    const served = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map(
        (method) => `${method.toUpperCase()} ${path.replace('/api/v1', '')}`,
      ),
    );
    expect([...new Set(TABLE.map(({ route }) => route))].sort()).toEqual(served.sort());
  });

  it('expects an audit event of every change that a researcher may not make', () => {
    const privileged = TABLE.filter(
      ({ route, statuses }) => !route.startsWith('GET') && statuses[ROLES.indexOf('owner')] === 403,
    );
    expect(privileged.filter(({ audits }) => !audits)).toEqual([]);
  });

  it.each(TABLE.map((row) => [[row.route, row.variant ?? []].flat().join(', '), row] as const))(
    '%s',
    async (_, { route, statuses, prepare, audits, creates, hasAddresses, isHidden }) => {
      for (const [at, role] of ROLES.entries()) {
        const caller = role === 'public' ? undefined : world.people[role];
        const request = { token: caller?.token, ...(await prepare?.(world, caller)) };
        const [before, startedAt] = [audits && (await auditLog()), Date.now()];
        const { status, text, body, headers } = await send(route, request);
        expect({ role, status, body }).toEqual({ role, status: statuses[at], body });
        const isOk = status < 300;

        // A suspended user's token is refused, and a refusal of nobody's is as public as its route.
        const isVisitor = role === 'public' || role === 'suspended';
        const cors = [...headers].filter(([name]) => name.startsWith('access-control-'));
        expect({ role, cors }).toEqual({
          role,
          cors: isVisitor && isPublicRead(route) ? [['access-control-allow-origin', '*']] : [],
        });

        if (isHidden && status === 404) {
          const id = randomUUID();
          const absent = await send(route, { ...request, id });
          expect(absent.text.replace(id, request.id)).toBe(text);
        }

        if (audits) {
          // The worker logs what came of a push or a reveal.
          const job = status === 202 && /imports|reveals/.exec(route)?.[0];
          const under = job === 'reveals' ? `benchmarks/${request.slug}/` : '';
          if (job) await site.call(`${under}${job}/${body.id}?wait=60`, ADMIN);
          const { total, events } = await auditLog();
          expect(total > before.total).toBe(isOk);
          if (isOk) {
            expect(events[0]).toMatchObject({ action: audits, actor: { id: caller.id } });
            expect(Math.abs(Date.parse(events[0].at) - startedAt)).toBeLessThan(60_000);
          }
        }

        expect(SECRET.test(text)).toBe(Boolean(creates && isOk));
        expect(text).not.toMatch(HASH);
        expect(text).not.toContain(PASSWORD);
        const own = request.proves ?? caller?.email;
        const isUserAdmin = role === 'admin' && /^\w+ \/(users|rosters)/.test(route);
        const listsPeople = hasAddresses && isOk;
        if (isUserAdmin || (listsPeople && role === 'admin')) continue;
        const known = [own, ...(listsPeople ? await exportedAddresses() : [])];
        const strangers = (text.match(ADDRESS) ?? []).filter((one) => !known.includes(one));
        expect({ role, strangers }).toEqual({ role, strangers: [] });
      }
    },
  );

  it("leaves no secret or address in the server's output or the audit log", async () => {
    const log = await site.call('audit-log?limit=1000', ADMIN);
    expect(log.body.events).toHaveLength(log.body.total);
    for (const text of [site.output, log.text]) {
      for (const kept of [SECRET, HASH, ADDRESS, PASSWORD, ADMIN_TOKEN])
        expect(text).not.toMatch(kept);
    }
    expect(site.output).not.toContain('request failed');
  });
});

describe("another benchmark's organiser", () => {
  it('cannot reach a team or a definition by way of their own', async () => {
    const { rival, owner } = world.people;
    const [theirs, own] = [await world.contest.unite(owner), await elsewhere.unite(rival)];
    const definition = JSON.stringify(petsDefinition(world.contest.slug));
    const replies = await Promise.all([
      elsewhere.call(rival, 'POST', `teams/${theirs.id}/merge`, { into: own.id }),
      elsewhere.call(rival, 'POST', `teams/${own.id}/merge`, { into: theirs.id }),
      elsewhere.call(rival, 'DELETE', `teams/${theirs.id}/members/${owner.id}`),
      site.call(`benchmarks/${elsewhere.slug}/imports`, {
        token: rival.token,
        body: form({ definition }, PETS_GOLD),
      }),
      site.call('benchmarks/new/imports', {
        token: rival.token,
        body: form({ definition }, PETS_GOLD),
      }),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 422, 403]);
  });

  it('reads only their own events', async () => {
    const { events } = await elsewhere.ok(world.people.rival, 'GET', 'audit-log');
    expect(events.map(({ action, benchmark }) => [action, benchmark])).toEqual([
      ['push-refused', elsewhere.slug],
      ['organiser-added', elsewhere.slug],
      ['benchmark-pushed', elsewhere.slug],
    ]);
  });
});

if (stack !== 'embedded')
  describe('the audit log in PostgreSQL', () => {
    it.each([
      "UPDATE audit_events SET action = 'none'",
      'DELETE FROM audit_events',
      'TRUNCATE audit_events',
    ])('refuses %s', async (statement) => {
      const before = await auditLog();
      const client = new pg.Client(site.env.DATABASE_URL);
      await client.connect();
      await expect(client.query(statement).finally(() => client.end())).rejects.toThrow(
        'append-only',
      );
      expect(await auditLog()).toEqual(before);
    });
  });
