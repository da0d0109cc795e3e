import { Webhook } from 'standardwebhooks';
import { MailServer } from './support/mail-server.js';
import { pets } from './support/pets.js';
import { eventually, holdout } from './support/processes.js';
import { ALLOW_LOOPBACK, noAttemptRuns, Receiver } from './support/receiver.js';
import { ADMIN_TOKEN, SHORT_TIMINGS, Site } from './support/site.js';
import { ADMIN, Contest, newPerson, type Person } from './support/teams.js';

let site: Site;
let smtp: MailServer;
let ada: Person;
const receivers: Receiver[] = [];

beforeAll(async () => {
  smtp = await MailServer.create();
  site = await Site.create({
    ...SHORT_TIMINGS,
    ...ALLOW_LOOPBACK,
    ...smtp.env,
    HOLDOUT_PUBLIC_URL: 'https://board.example',
    HOLDOUT_LOG_LEVEL: 'debug',
    HOLDOUT_RATE_LIMIT: 'off',
  });
  ada = await newPerson(site, 'Ada');
});
afterAll(() => Promise.all([smtp, ...receivers].map((server) => server.stop())));

async function newReceiver() {
  receivers.push(await Receiver.create());
  return receivers.at(-1)!;
}

async function listen({ slug }: Contest, keys = {}) {
  const receiver = await newReceiver();
  const json = { url: receiver.url, benchmark: slug, events: ['entry.scored'], ...keys };
  const added = await site.call('webhooks', { ...ADMIN, json });
  expect(added.status).toBe(201);
  return Object.assign(receiver, { id: added.body.id, secret: added.body.secret });
}

async function submit({ slug }: Contest, name: string, fields = {}) {
  const entry = await site.submit(ada.token, slug, pets(7), { fields: { name, ...fields } });
  expect(entry.status).toBe('scored');
  return entry;
}

const cli = (...args: string[]) => site.cli(ADMIN_TOKEN, ...args);
const act = (path: string) => site.call(path, { ...ADMIN, method: 'POST' });
const logOf = async ({ id }) =>
  (await site.call(`deliveries?webhook=${id}`, ADMIN)).body.deliveries.reverse();
const settles = (webhook, ...statuses: string[]) =>
  eventually(async () => {
    const log = await logOf(webhook);
    return log.map(({ status }) => status).join() === statuses.join() && log;
  });
const names = (posts: Receiver['posts']) => posts.map(({ body }) => body.data.entry.name);

it('posts the chosen events of the chosen benchmark, signed', async () => {
  const [contest, other] = [await Contest.create(site), await Contest.create(site)];
  const receiver = await listen(contest);
  const leaders = await listen(contest, { events: ['leader.changed'], format: 'slack' });
  await submit(other, 'elsewhere');
  await submit(contest, 'hidden', { private: 'true' });
  const { id } = await submit(contest, '<!channel> Zoë');

  const [{ text, headers, path }] = await receiver.takes(1);
  expect(path).toBe('/secret-path');
  expect(new Webhook(receiver.secret).verify(text, headers)).toMatchObject({
    type: 'entry.scored',
    data: {
      benchmark: { slug: contest.slug },
      entry: { id, name: '<!channel> Zoë', team: 'Ada', score: { value: 70 } },
    },
    url: `https://board.example/entries/${id}`,
  });
  expect(() => new Webhook(leaders.secret).verify(text, headers)).toThrow('signature');
  expect(await settles(receiver, 'delivered')).toMatchObject([
    {
      id: headers['webhook-id'],
      about: 'entry.scored',
      benchmark: contest.slug,
      responseCode: 204,
    },
  ]);
  expect((await leaders.takes(1))[0].body.text).toMatch(
    /^Pets: "&lt;!channel&gt; Zoë" .* took the lead/,
  );
});

it('gives a receiver that was down every event in order, and holds up nothing meanwhile', async () => {
  const contest = await Contest.create(site);
  const [hanging, off, failing, sound] = [
    await listen(contest),
    await listen(contest),
    await listen(contest),
    await listen(contest),
  ];
  [hanging.answer, failing.answer] = ['never', 503];
  await off.stop();
  const sent = ['first', 'second', 'third'];
  await submit(contest, 'first');
  await eventually(() => hanging.posts.length > 0);
  await site.call('auth/reset', { json: { email: ada.email } });
  await submit(contest, 'second');
  await Promise.all([smtp.receive(ada.email, 'Reset'), sound.takes(2)]);
  // All of that happened within the first attempt at the receiver that hangs.
  expect(await logOf(hanging)).toMatchObject([
    { status: 'sending', attempts: 1 },
    { status: 'waiting', attempts: 0 },
  ]);
  await submit(contest, 'third');
  await settles(sound, 'delivered', 'delivered', 'delivered');
  expect((await logOf(off))[0]).toMatchObject({ error: 'ECONNREFUSED' });
  expect((await site.call('/metrics', ADMIN)).text).toContain(
    'holdout_deliveries_waiting{channel="webhook"} 9',
  );

  await site.stop('SIGKILL');
  hanging.answer = failing.answer = 200;
  await off.start();
  await site.start();
  for (const receiver of [hanging, off, failing]) {
    expect(names(await receiver.takes(3))).toEqual(sent);
    const ids = (await settles(receiver, 'delivered', 'delivered', 'delivered')).map(
      ({ id }) => id,
    );
    expect([...new Set(receiver.posts.map(({ headers }) => headers['webhook-id']))]).toEqual(ids);
  }
  expect(names(sound.posts)).toEqual(sent);
});

it('does not tell of an entry that was withdrawn or purged while its event waited', async () => {
  const contest = await Contest.create(site);
  const receiver = await listen(contest);
  await receiver.stop();
  const [withdrawn, purged] = [await submit(contest, 'withdrawn'), await submit(contest, 'purged')];
  await submit(contest, 'kept');
  const withdrawal = { token: ada.token, method: 'POST' };
  expect((await site.call(`submissions/${withdrawn.id}/withdrawal`, withdrawal)).status).toBe(200);
  await site.call(`submissions/${purged.id}?confirm=${purged.id}`, { ...ADMIN, method: 'DELETE' });
  await noAttemptRuns(site);
  await receiver.start();
  await settles(receiver, 'skipped', 'delivered');
  expect(names(receiver.posts)).toEqual(['kept']);

  await site.call(`benchmarks/${contest.slug}?confirm=${contest.slug}`, {
    ...ADMIN,
    method: 'DELETE',
  });
  expect((await site.call('webhooks', ADMIN)).text).not.toContain(receiver.id);
});

it('stops at 410 Gone, until an admin sends the events again', async () => {
  const contest = await Contest.create(site);
  const receiver = await listen(contest);
  receiver.answer = 410;
  await submit(contest, 'first');
  await settles(receiver, 'failed');
  await submit(contest, 'second');
  const [, second] = await settles(receiver, 'failed', 'failed');
  expect(receiver.posts).toHaveLength(1);
  expect((await cli('webhook', 'list')).stdout).toMatch(
    new RegExp(`disabled.* 0 +2 +${receiver.id}`),
  );

  receiver.answer = 200;
  expect((await cli('webhook', 'resend', receiver.id)).stdout).toContain('2 events');
  await settles(receiver, 'delivered', 'delivered');
  await submit(contest, 'third');
  expect(names(await receiver.takes(3))).toEqual(['first', 'second', 'third']);
  expect((await act(`deliveries/${second.id}/resend`)).body.code).toBe('not-given-up');
});

it('adds, tests and removes a webhook from the command line', async () => {
  const [receiver, elsewhere] = [await newReceiver(), await newReceiver()];
  const env = { HOLDOUT_URL: site.url, HOLDOUT_TOKEN: ADMIN_TOKEN };
  const args = ['webhook', 'add', '--events', 'phase.closed', '--json'];
  const { id, secret } = (await holdout(args, env, undefined, `${receiver.url}\n`)).json;
  [receiver.answer, receiver.headers] = [307, { location: elsewhere.url }];
  expect(await cli('webhook', 'test', id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('redirects'),
  });
  expect(elsewhere.posts).toEqual([]);

  receiver.answer = 200;
  const [failed] = await logOf({ id });
  expect((await cli('delivery', 'list', '--status', 'failed')).stdout).toContain(failed.id);
  expect((await cli('delivery', 'resend', failed.id)).code).toBe(0);
  const [{ text, headers }] = await receiver.takes(1);
  expect(new Webhook(secret).verify(text, headers)).toMatchObject({ type: 'webhook.test' });
  expect((await cli('webhook', 'remove', id)).code).toBe(0);
  expect(await logOf({ id })).toEqual([]);
});

it.each([
  [{ url: 'ftp://127.0.0.1/' }, 400, 'must look like https://'],
  [{ events: ['announcement'] }, 400, 'must be one of entry.scored'],
  [{ events: [] }, 400, 'must name an event'],
  [{ benchmark: 'none' }, 404, 'no benchmark'],
])('refuses to add %j', async (keys, status, words) => {
  const reply = await site.call('webhooks', { ...ADMIN, json: { url: site.url, ...keys } });
  expect(reply).toMatchObject({ status, body: { detail: expect.stringContaining(words) } });
});

it("logs mail too, until its user is erased, and nowhere a secret or a receiver's words", async () => {
  const mail = async () => (await site.call('deliveries?channel=mail', ADMIN)).body.deliveries;
  expect(await mail()).toMatchObject([
    { about: 'reset', status: 'delivered', user: { name: 'Ada' } },
  ]);
  const shown = [site.output];
  for (const path of ['webhooks', 'deliveries', 'audit-log'])
    shown.push((await site.call(path, ADMIN)).text);
  expect(shown.join()).not.toMatch(/secret-path|whsec_|its own words|link_|@example\.org/);
  expect((await site.call(`users/${ada.id}`, { ...ADMIN, method: 'DELETE' })).status).toBe(200);
  expect(await mail()).toEqual([]);
});
