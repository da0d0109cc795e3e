import { Webhook } from 'standardwebhooks';
import { PASSWORD } from './accounts.js';
import { Clock } from './clock.js';
import { column } from './files.js';
import { Browser } from './identity-provider.js';
import type { MailServer } from './mail-server.js';
import { populate, replay, type RecordedCall, type SiteRecord } from './populated-site.js';
import { eventually, type Env } from './processes.js';
import { accuracy, goldTable, labelling, rightIn, zip } from './programs.js';
import { ALLOW_LOOPBACK, noAttemptRuns, Receiver } from './receiver.js';
import { SharedTask } from './shared-task.js';
import { startSignInServices } from './sign-in-services.js';
import { ADMIN_TOKEN, form, type Site } from './site.js';
import { missingByGenre, slicedGold, slicedTask } from './sliced-task.js';
import { ADMIN, newPerson, type Person } from './teams.js';

// The site of an upgrade fixture: `populate`, and then months in which it uses all else that a site
// can store. Its people and data are synthetic.

/** What was under way when the site was backed up. The fixture of 0.1.0 has none. */
export interface Unfinished {
  /** The site's time then. Tokens, links and periods end, so a test sets the clock back to it. */
  at: string;
  /** Its receiver was down, so the event of this entry waits in the outbox. */
  webhook: { port: number; secret: string; entry: string };
  /** The secret of a link that nobody has opened. */
  invitation: string;
  /** The key at the end of a mail, and the token of the user who got it. */
  unsubscribe: { key: string; token: string };
  /** A request to send again, and the submission that it made. */
  retry: { token: string; slug: string; name: string; skill: number; key: string; id: string };
  /** A schedule's next reveal, and the board that it must give. */
  reveal: { slug: string; due: string; board: string[] };
}

export type FixtureRecord = SiteRecord & { unfinished?: Unfinished };

/** Below the range of `freePort`, so that no other test has it when the fixture is restored. */
const WEBHOOK_PORT = 11_020;

const asVisitor = (slug: string, ...paths: string[]) =>
  paths.map((path) => ({ path: `benchmarks/${slug}/${path}`.replace(/\/$/, '') }));
const by = ({ token }: { token: string }, calls: RecordedCall[]) =>
  calls.map((call) => ({ ...call, token }));
const entryCalls = (entries: { id: string }[]) =>
  entries.map(({ id }) => ({ path: `submissions/${id}`, token: ADMIN_TOKEN }));

/** Runs a site through its history, stops it, and returns its environment and what it last served. */
export async function liveThrough(env: Env) {
  const { smtp, provider, env: services } = await startSignInServices();
  const receiver = await Receiver.create(WEBHOOK_PORT);
  try {
    const clock = await Clock.withSite({ ...env, ...services, ...ALLOW_LOOPBACK });
    const record = await history(clock, smtp, receiver, provider.people);
    await clock.site.stop();
    return { env: clock.site.env, record };
  } finally {
    await Promise.all([smtp.stop(), receiver.stop(), provider.stop()]);
  }
}

async function history(
  clock: Clock,
  smtp: MailServer,
  receiver: Receiver,
  provided: Map<string, object>,
): Promise<FixtureRecord> {
  const { site } = clock;
  const { member, replies, next } = await populate(site);
  const [ada, bo] = [await newPerson(site, 'Ada'), await newPerson(site, 'Bo')];
  // This comes before the clock moves, since the provider's stays behind.
  await signInAtProvider(site, provided, bo);
  const calls: RecordedCall[] = [
    ...replies,
    { path: 'auth/identities', token: bo.token },
    ...(await cleanPets(site)),
    ...(await tracksAndSlices(site, ada, bo)),
    ...(await program(site, ada)),
    ...(await closedTask(clock, ada, bo)),
  ];
  next.push(
    {
      slug: 'tracks',
      query: '?track=deu',
      files: { 'deu.tsv': missingByGenre(0, 0, 0, 0) },
      median: 100,
      fields: { 'field.external-data': 'no' },
    },
    { slug: 'program', files: rightIn(120), median: 60, needsSandbox: true },
  );

  const monthly = await twoMonths(clock, ada, bo);
  const hook = { url: receiver.url, benchmark: monthly.slug, events: ['entry.scored'] };
  const { secret } = await monthly.ok(ADMIN, 'POST', '/webhooks', hook);
  receiver.answer = 503;
  const retry = { token: ada.token, slug: monthly.slug, name: 'ada, month 3', skill: 6, key: 'k1' };
  const { id } = await monthly.submit(ada, retry.name, retry.skill, { key: retry.key });
  await eventually(() => receiver.posts.length > 0);

  await monthly.ok(ADMIN, 'POST', 'news', { title: 'Synthetic mail', text: 'To each team' });
  const { message } = await smtp.receive(ada.email, 'Synthetic mail');
  await smtp.receive(bo.email, 'Synthetic mail');
  await monthly.ok(bo, 'PATCH', '/me', { newsByMail: false });
  const invitation = await invite(site, smtp);
  await noAttemptRuns(site);

  calls.push(
    ...asVisitor(monthly.slug, '', 'news', 'leaderboard', 'leaderboard?reveal=1'),
    ...asVisitor(monthly.slug, 'leaderboard?basis=public', 'leaderboard?entries=all'),
    await proposal(site),
    { path: 'me', token: bo.token },
    ...by(ADMIN, [{ path: 'users' }, { path: 'deliveries?channel=mail&status=delivered&limit=3' }]),
  );
  const unfinished = {
    webhook: { port: receiver.port, secret, entry: retry.name },
    invitation,
    unsubscribe: { key: /unsubscribe#(\S+)/.exec(message)![1], token: ada.token },
    retry: { ...retry, id },
    reveal: {
      slug: monthly.slug,
      due: (await monthly.phase()).reveal.due,
      board: ['ada, month 3 by Ada', 'bo, month 1 by Bo'],
    },
  };
  const served = await replay(site, calls);
  return {
    member,
    replies: served,
    next,
    unfinished: { at: clock.in(0).toISOString(), ...unfinished },
  };
}

/** The restored site takes up all that was under way. `receiver` listens at the webhook's port. */
export async function expectToFinish(clock: Clock, receiver: Receiver, unfinished: Unfinished) {
  const { site } = clock;
  const { webhook, invitation, unsubscribe, retry, reveal } = unfinished;
  const [{ text, headers }] = await receiver.takes(1);
  // `verify` would refuse the time of a clock that was set back.
  const sentAt = new Date(1000 * Number(headers['webhook-timestamp']));
  const signature = new Webhook(webhook.secret).sign(String(headers['webhook-id']), sentAt, text);
  expect(headers['webhook-signature']).toBe(signature);
  expect(JSON.parse(text).data.entry.name).toBe(webhook.entry);

  const task = new SharedTask(site, retry.slug);
  const json = { secret: invitation, password: PASSWORD };
  await task.ok(undefined, 'POST', '/auth/redeem', json);
  expect((await task.ok(unsubscribe, 'GET', '/me')).newsByMail).toBe(true);
  await task.ok(undefined, 'POST', `/unsubscribe?key=${unsubscribe.key}`);
  expect((await task.ok(unsubscribe, 'GET', '/me')).newsByMail).toBe(false);
  expect((await task.submit(retry, retry.name, retry.skill, { key: retry.key })).id).toBe(retry.id);

  const scheduled = new SharedTask(site, reveal.slug);
  expect(await scheduled.board()).not.toEqual(reveal.board);
  await clock.downUntil(new Date(Date.parse(reveal.due) + 60_000));
  await eventually(async () => (await scheduled.phase()).reveal.due !== reveal.due);
  expect(await scheduled.board()).toEqual(reveal.board);
}

async function signInAtProvider(site: Site, provided: Map<string, object>, { email }: Person) {
  provided.set('synthetic-subject', { email, email_verified: true });
  const browser = new Browser();
  const { status } = await browser.open(await browser.callbackFor(site.url, 'synthetic-subject'));
  expect(status).toBe(302);
}

/** A corpus scan, and a version without the flagged examples that is not live. */
async function cleanPets(site: Site) {
  const pets = new SharedTask(site, 'pets');
  const tasks = [{ name: 'pets', contaminated: ['1'] }];
  const scan = { corpus: 'Synthetic crawl', canaryFound: false, tasks };
  await pets.ok(ADMIN, 'PUT', 'versions/1/leakage/scans', scan);
  await pets.ok(ADMIN, 'PUT', 'versions/1/leakage/published', { published: true });
  await pets.ok(ADMIN, 'POST', 'versions/1/leakage/clean', {});
  await eventually(async () => (await pets.read('versions')).versions.length === 2);
  await pets.rescored();
  return by(ADMIN, asVisitor('pets', 'versions/2/preview', 'versions/1/leakage/flags.tsv'));
}

/** Also fields, an organiser, a grant, and entries in each state. */
async function tracksAndSlices(site: Site, ada: Person, bo: Person) {
  const task = new SharedTask(site, 'tracks');
  const definition = {
    slug: task.slug,
    title: 'Synthetic tracks',
    feedback: 'full',
    quota: { total: 5 },
    tracks: 'per-task',
    tasks: [
      { ...slicedTask('{each}'), each: ['deu', 'fra'], gold: '{each}.tsv' },
      { name: 'fra', columns: { slices: [] } },
    ],
    fields: [
      { name: 'external-data', type: 'yes-no', required: true },
      { name: 'contact', onBoard: false },
    ],
  };
  const gold = { 'deu.tsv': slicedGold['gold.tsv'], 'fra.tsv': slicedGold['gold.tsv'] };
  expect(await site.push(definition, gold)).toMatchObject({ status: 'imported' });
  const chair = await newPerson(site, 'Chair');
  await task.ok(ADMIN, 'PUT', `organisers/${chair.id}`);
  await task.ok(ADMIN, 'PATCH', `/users/${chair.id}`, { mayPushPrograms: true });

  const answers = { 'field.external-data': 'yes', 'field.contact': 'Synthetic contact' };
  const both = { 'deu.tsv': missingByGenre(6, 4, 3, 2), 'fra.tsv': missingByGenre(9, 1, 0, 5) };
  const body = form(
    { name: 'both', parameters: '110M', trainingCutoff: '2020-03', ...answers },
    both,
  );
  const sent = await site.call('benchmarks/tracks/submissions/all-tracks?wait=60', {
    ...ada,
    body,
  });
  expect(sent.body.submissions).toMatchObject([{ status: 'scored' }, { status: 'scored' }]);
  await task.ok(ada, 'PATCH', 'team', { alias: 'Heron' });
  await task.grant(ada, { extraQuota: 2 });

  const chosen = { 'deu.tsv': missingByGenre(1, 2, 3, 4).replace('prediction', 'mine') };
  const fields = { ...answers, name: 'anonymous', anonymous: 'true', column: 'mine' };
  const anonymous = await site.submit(bo.token, task.slug, chosen, { query: '?track=deu', fields });
  expect(anonymous.status).toBe('scored');
  return [
    ...asVisitor(task.slug, '', 'overview', 'leaderboard', 'leaderboard?sort=slice:deu:genre=news'),
    { path: `compare?a=${sent.body.submissions[0].id}&b=${anonymous.id}` },
    ...by(chair, asVisitor(task.slug, 'teams', 'organisers', 'definition', 'audit-log')),
    ...by(ada, asVisitor(task.slug, 'quota?track=fra')),
    ...entryCalls([sent.body.submissions[1], anonymous]),
  ];
}

async function program(site: Site, ada: Person) {
  const files = { 'gold.csv': goldTable(), scorer: await zip(accuracy()) };
  const pushed = await site.push(labelling('program', { title: 'Synthetic program' }), files);
  expect(pushed).toMatchObject({ status: 'imported', problems: [] });
  const entry = await site.submit(ada.token, 'program', rightIn(150));
  expect(entry.result.score.median).toBe(75);
  return [
    ...asVisitor('program', 'leaderboard'),
    ...entryCalls([entry]),
    { path: `submissions/${entry.id}/program-log`, token: ADMIN_TOKEN },
  ];
}

/** By invitation and with terms: a rounded phase, and a blind one whose ranking is a record. */
async function closedTask(clock: Clock, ada: Person, bo: Person) {
  const task = new SharedTask(clock.site, 'closed');
  const dev = { name: 'dev', labels: 'B', feedback: 'rounded' };
  const test = { name: 'test', feedback: 'blind', revealAt: clock.in(25) };
  const define = (closes: Date) =>
    task.pushed({
      title: 'Synthetic closed',
      visibility: 'invitation',
      phases: [dev, { ...test, closes }],
    });
  await define(clock.in(24));
  await task.ok(ADMIN, 'PATCH', 'rules', { terms: 'Synthetic terms', maxTeamSize: 3 });
  for (const person of [ada, bo]) {
    await task.ok(ADMIN, 'PUT', `participants/${person.id}`);
    const { terms } = await task.ok(person, 'GET', 'rules');
    await task.ok(person, 'POST', 'acceptances', { version: terms.version });
  }
  const send = (person, name: string, skill: number, query = {}, fields = {}) =>
    task.submit(person, name, skill, { query: { phase: 'test', ...query }, fields });
  const entries = [
    await send(ada, 'rounded', 4, { phase: 'dev' }),
    await send(ADMIN, 'baseline', 1, { baseline: true }),
    await send(ada, 'chosen', 5),
    await send(ada, 'private, withdrawn', 6, {}, { private: 'true' }),
    await send(bo, 'last', 3),
    await send(bo, 'disqualified', 9),
  ];
  await task.ok(ada, 'PATCH', `/submissions/${entries[2].id}`, { final: true });
  await task.ok(ada, 'POST', `/submissions/${entries[3].id}/withdrawal`);
  await task.ok(ADMIN, 'PUT', `/submissions/${entries[5].id}/disqualification`, {
    reason: 'A copy',
  });
  await clock.downUntil(clock.in(26));
  await task.revealedByClock('test');
  await task.ok(ada, 'PATCH', 'team', { name: 'Renamed after the record' });
  await define(clock.in(1));
  expect(await send(bo, 'late', 7)).toMatchObject({ late: true });
  const board = await task.ok(ada, 'GET', 'leaderboard?phase=test');
  expect(board.entries.map(({ name }) => name)).toEqual(['chosen', 'last', 'baseline']);
  const boards = ['leaderboard?phase=dev', 'leaderboard?phase=test'];
  return [
    ...by(ada, asVisitor(task.slug, 'rules', 'news', ...boards)),
    ...by(ADMIN, asVisitor(task.slug, 'submissions', 'acceptances', 'participants')),
  ];
}

/** A monthly schedule after two reveals, ten days into its third period. */
async function twoMonths(clock: Clock, ada: Person, bo: Person) {
  const now = clock.in(0);
  const tenth = (month: number) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + month, 10));
  await clock.downUntil(tenth(1));
  const task = new SharedTask(clock.site, 'monthly');
  const phases = [{ name: 'test', feedback: 'sealed', revealEvery: 'month' }];
  await task.pushed({ title: 'Synthetic monthly', phases });
  await task.submit(bo, 'bo, month 1', 5);
  for (const [month, skill] of [
    [1, 8],
    [2, 3],
  ]) {
    await task.submit(ada, `ada, month ${month}`, skill);
    await clock.downUntil(tenth(month + 1));
    await eventually(async () => (await task.phase()).reveal.count === month);
  }
  expect(await task.board()).toEqual(['bo, month 1 by Bo', 'ada, month 2 by Ada']);
  return task;
}

/** Returns the secret of the link that a roster's new user is mailed. */
async function invite(site: Site, smtp: MailServer) {
  const body = 'email,name\ninvited@example.org,Synthetic student\n';
  const headers = { 'content-type': 'text/csv' };
  expect((await site.call('rosters', { ...ADMIN, headers, body })).status).toBeLessThan(300);
  const { link } = await smtp.receive('invited@example.org', '');
  return new URL(link).hash.slice(1);
}

async function proposal(site: Site) {
  const rows = ['cat', 'dog', 'dog', 'cat'].map((label, row) => `Synthetic text ${row}\t${label}`);
  const body = form({}, { 'pets.tsv': column('text\tlabel', rows) });
  const path = `proposals/${(await site.call('proposals', { ...ADMIN, body })).body.id}`;
  expect((await site.call(`${path}?wait=60`, ADMIN)).body.status).toBe('proposed');
  return { path, token: ADMIN_TOKEN };
}
