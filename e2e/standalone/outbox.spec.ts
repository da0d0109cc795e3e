import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createDataSource, hashSecret } from '@holdout/backend';
import { MIGRATIONS } from '@holdout/migrations';
import { Webhook } from 'standardwebhooks';
import { accountsOf, PASSWORD } from '../support/accounts.js';
import { Clock } from '../support/clock.js';
import { MailServer } from '../support/mail-server.js';
import { itWithServers } from '../support/needs-servers.js';
import { pets } from '../support/pets.js';
import { eventually, freePort, holdout, temporaryFolder } from '../support/processes.js';
import { ALLOW_LOOPBACK, Receiver } from '../support/receiver.js';
import { copyEmptyDatabase, startPostgres } from '../support/services.js';
import { Site } from '../support/site.js';
import { ADMIN, Contest } from '../support/teams.js';

const logOf = async (site: Site) => (await site.call('deliveries', ADMIN)).body.deliveries;
const newestIs = (site: Site, status: string) =>
  eventually(async () => (await logOf(site))[0]?.status === status, 30);

let receiver: Receiver;
let smtp: MailServer;
beforeAll(async () => {
  [receiver, smtp] = [await Receiver.create(), new MailServer(await freePort())];
  await smtp.start();
});
afterAll(() => Promise.all([receiver.stop(), smtp.stop()]));

it('gives up after three days, keeps that in a backup, and forgets it after thirty', async () => {
  const secret = { HOLDOUT_SECRET: 'secret-of-the-site-in-tests' };
  const clock = await Clock.withSite({ ...ALLOW_LOOPBACK, ...secret });
  const { site } = clock;
  const contest = await Contest.create(site);
  const json = { url: receiver.url, events: ['entry.scored'] };
  const webhook = (await site.call('webhooks', { ...ADMIN, json })).body;
  receiver.answer = 503;
  await site.submit(await site.user(), contest.slug, pets(7));
  await eventually(async () => (await logOf(site))[0].error);
  await clock.pass(72);
  await newestIs(site, 'failed');
  await site.stop();

  const file = join(temporaryFolder(), 'site.tar');
  const env = { HOLDOUT_DATA: temporaryFolder(), ...secret };
  copyEmptyDatabase(env.HOLDOUT_DATA);
  expect(
    (await holdout(['backup', file], { HOLDOUT_DATA: site.env.HOLDOUT_DATA, ...secret })).code,
  ).toBe(0);
  expect((await holdout(['restore', file], env)).code).toBe(0);

  const members = execFileSync('tar', ['-tf', file], { encoding: 'utf8' });
  const member = /^tables\/webhooks\/.*/m.exec(members)![0];
  const stored = gunzipSync(execFileSync('tar', ['-xOf', file, member])).toString();
  expect(stored).toContain(webhook.id);
  for (const kept of ['secret-path', webhook.secret]) {
    expect(stored).not.toContain(kept);
    expect(stored).not.toContain(Buffer.from(kept).toString('hex'));
  }

  const later = await Clock.withSite({ ...env, ...ALLOW_LOOPBACK });
  receiver.answer = 200;
  await later.site.call(`webhooks/${webhook.id}/resend`, { ...ADMIN, method: 'POST' });
  const [{ text, headers }] = await receiver.takes(1);
  expect(new Webhook(webhook.secret).verify(text, headers)).toEqual(receiver.posts[0].body);
  expect(headers['webhook-id']).toBe(receiver.posts[0].headers['webhook-id']);
  await newestIs(later.site, 'delivered');
  await later.pass(30 * 24 + 1);
  await eventually(async () => (await logOf(later.site)).length === 0);
});

itWithServers('keeps the mail and links that waited in the database of 0.1.0', async () => {
  const DATABASE_URL = await startPostgres();
  const migrations = MIGRATIONS.slice(0, MIGRATIONS.findIndex(({ name }) => name === 'Stamps') + 1);
  const db = createDataSource({ connectionString: DATABASE_URL }).setOptions({ migrations });
  await (await db.initialize()).runMigrations();
  await db.query(`
    WITH invited AS (
      INSERT INTO users (email, name, status, email_confirmed, is_admin)
      VALUES ('ada@example.org', 'Ada', 'active', false, true) RETURNING id)
    INSERT INTO mails (user_id, purpose, attempts, created_at)
    SELECT id, 'invitation', 0, now() - interval '1 year' FROM invited`);
  // That release stored no purpose. Each link is near its end, so only its whole span tells.
  const spans = { invitation: '14 days', confirmation: '2 days', reset: '2 hours' };
  for (const [purpose, span] of Object.entries(spans)) {
    await db.query(
      `WITH owner AS (
         INSERT INTO users (email, name, status, email_confirmed, is_admin)
         VALUES ($1, 'Bo', 'active', false, false) RETURNING id)
       INSERT INTO links (user_id, hash, created_at, expires_at)
       SELECT id, $2, now() + interval '1 hour' - $3::interval, now() + interval '1 hour' FROM owner`,
      [`${purpose}@example.org`, hashSecret(`link_${purpose}`), span],
    );
  }
  await db.destroy();

  // The first attempt fails, and a year in the table must not count as three days of trying.
  smtp.refusals.set('ada@example.org', 450);
  const site = await Site.create({
    DATABASE_URL,
    HOLDOUT_SECRET: 'secret-of-the-site-in-tests',
    ...smtp.env,
    HOLDOUT_PUBLIC_URL: 'https://board.example',
  });
  await site.worker.prints(/"givenUp":false/);
  smtp.refusals.clear();
  await smtp.receive('ada@example.org', 'invited');

  const { auth, signIn } = accountsOf(() => site);
  for (const purpose of Object.keys(spans)) {
    const [secret, email] = [`link_${purpose}`, `${purpose}@example.org`];
    expect((await auth('link', { secret })).body).toMatchObject({ purpose, email });
    await auth('redeem', { secret, password: PASSWORD });
    expect((await signIn(email)).status).toBe(200);
  }
});
