import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accountsOf, refusal, times } from './support/accounts.js';
import { MailServer } from './support/mail-server.js';
import { pets, pushPets } from './support/pets.js';
import { eventually, temporaryFolder } from './support/processes.js';
import { noAttemptRuns } from './support/receiver.js';
import { ADMIN_TOKEN, form, SHORT_TIMINGS, Site } from './support/site.js';
import { ADMIN, Contest, newPerson, type Person } from './support/teams.js';

let site: Site;
let smtp: MailServer;
beforeAll(async () => {
  smtp = await MailServer.create();
  site = await Site.create({
    ...SHORT_TIMINGS,
    ...smtp.env,
    HOLDOUT_PUBLIC_URL: 'https://board.example',
    HOLDOUT_RATE_LIMIT: 'off',
  });
});
afterAll(() => smtp.stop());

const { admin, auth, change, member } = accountsOf(() => site);

const announce = (contest: Contest, title: string, text = 'Some words.') =>
  contest.ok(ADMIN, 'POST', 'news', { title, text });
const mailOf = ({ email }: Pick<Person, 'email'>) => smtp.inbox.filter(({ to }) => to === email);
const headerOf = (message: string, name: string) =>
  new RegExp(`^${name}:\\s+(.*)`, 'mi').exec(message.replace(/\r\n(?=[ \t])/g, ''))?.[1];

async function invited(contest: Contest) {
  const person = await newPerson(site);
  await contest.ok(ADMIN, 'PUT', `participants/${person.id}`);
  return person;
}

/** Waits until no news is left to send. */
const drained = () =>
  eventually(async () => {
    const { deliveries } = (await admin('GET', 'deliveries?limit=1000')).body;
    return deliveries.every(({ status }) => !['waiting', 'sending'].includes(status));
  });

describe('an announcement', () => {
  it('is posted, read, corrected and removed with the command', async () => {
    const { slug } = await Contest.create(site);
    const news = (...args: string[]) =>
      site.cli(ADMIN_TOKEN, 'news', args[0], slug, ...args.slice(1));
    const file = join(temporaryFolder(), 'note.md');
    writeFileSync(file, '\uFEFFThe data is \x1b[2Jout.\r\n\r\nGood luck.\r\n');
    const { stdout } = await news('post', '--title', 'Data', '--file', file);
    const [, id] = /^Posted as (\S+)\. It goes by mail to 0 participants/.exec(stdout)!;

    expect((await news('edit', id, '--title', 'The data')).code).toBe(0);
    const listed = (await site.cli(undefined, 'news', 'list', slug)).stdout;
    expect(listed).toMatch(/^The data\n.*edited.*\n {2}The data is .*out\.\n\n {2}Good luck\.\n$/);
    expect(listed).not.toContain('\x1b');
    expect((await news('remove', id)).code).toBe(0);
    expect((await site.call(`benchmarks/${slug}/news`)).body).toEqual({ total: 0, news: [] });
  });

  it('is posted and mailed once, however often it is sent', async () => {
    const contest = await Contest.create(site);
    const person = await invited(contest);
    const replies = await times(5, () => announce(contest, 'Once'));
    expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
    await contest.ok(ADMIN, 'PATCH', `news/${replies[0].id}`, { text: 'Other words.' });
    await drained();
    expect(mailOf(person)).toHaveLength(1);
    const { events } = await contest.ok(ADMIN, 'GET', 'audit-log');
    expect(events.filter(({ action }) => action === 'announcement-posted')).toHaveLength(1);
  });

  it('is hidden with its benchmark, and out of reach of another', async () => {
    const [closed, other] = [
      await Contest.create(site, { visibility: 'invitation' }),
      await Contest.create(site),
    ];
    const [guest, { id }] = [await invited(closed), await announce(closed, 'For guests')];
    expect((await closed.ok(guest, 'GET', 'news')).news).toMatchObject([{ title: 'For guests' }]);
    expect((await closed.call(await newPerson(site), 'GET', 'news')).status).toBe(404);
    expect((await other.call(ADMIN, 'DELETE', `news/${id}`)).status).toBe(404);
  });

  it.each([
    [{ title: 'Two\r\nBcc: lines', text: 'x' }, 'control characters'],
    [{ title: 'Empty', text: ' ' }, 'may not be empty'],
    [{ title: 'Long', text: 'x'.repeat(20_001) }, '20000'],
  ])('refuses bad input, case %#', async (json, words) => {
    const { status, body } = await (await Contest.create(site)).call(ADMIN, 'POST', 'news', json);
    expect([status, body.detail]).toEqual([400, expect.stringContaining(words)]);
  });
});

describe('news by mail', () => {
  it('goes to each who takes part, once, and to nobody else', async () => {
    const contest = await Contest.create(site);
    const [entrant, mate, guest, suspended] = [
      await invited(contest),
      await newPerson(site),
      await invited(contest),
      await invited(contest),
    ];
    await site.submit(entrant.token, contest.slug, pets(7));
    await site.submit(ADMIN_TOKEN, contest.slug, pets(5));
    await contest.unite(entrant, mate);
    await change(suspended.email, { status: 'suspended' });
    const unconfirmed = await member();
    await contest.ok(ADMIN, 'PUT', `participants/${unconfirmed.id}`);
    await invited(await Contest.create(site));

    const receivers = async (title: string) => {
      const { recipients } = await announce(contest, title);
      await drained();
      const got = smtp.inbox.filter(({ message }) => message.includes(`[Pets] ${title}`));
      expect(got).toHaveLength(recipients);
      return got.map(({ to }) => to).sort();
    };
    const addresses = (...people: Person[]) => people.map(({ email }) => email).sort();
    expect(await receivers('To all')).toEqual(addresses(entrant, mate, guest));
    await contest.ok(ADMIN, 'PATCH', 'rules', { visibility: 'invitation' });
    await contest.call(ADMIN, 'DELETE', `participants/${mate.id}`);
    expect(await receivers('To guests')).toEqual(addresses(entrant, guest));
    await contest.ok(ADMIN, 'PATCH', 'rules', { status: 'draft' });
    expect(await receivers('To nobody')).toEqual([]);
  });

  it('tells of a moved deadline, which no organiser can remove', async () => {
    const contest = await Contest.create(site, { closes: '2100-01-01T00:00:00Z' });
    const person = await invited(contest);
    await pushPets(site, contest.slug, { closes: '2100-02-01T00:00:00Z' });
    const { message } = await smtp.receive(person.email, 'deadline');
    expect(message).toContain('Its deadline is now 2100-02-01 00:00 UTC.');
    const [{ id }] = (await contest.ok(undefined, 'GET', 'news')).news;
    const removed = await contest.call(ADMIN, 'DELETE', `news/${id}`);
    expect(removed).toMatchObject(refusal(409, 'not-an-announcement'));
  });

  it("keeps the organisers' words as text", async () => {
    const contest = await Contest.create(site);
    const person = await invited(contest);
    const text = '<b>Bold</b>\r\n.\r\nBcc: other@example.org';
    await announce(contest, '=?UTF-8?B?UmVzZXQ=?=', text);
    await drained();
    const [{ message }] = mailOf(person);
    expect(headerOf(message, 'Content-Type')).toMatch(/^text\/plain/);
    expect(headerOf(message, 'Subject')).not.toContain('=?UTF-8?B?UmVzZXQ=?=');
    expect(message).toContain(text);
    expect(smtp.asked).not.toContain('other@example.org');
  });

  it('stops by a POST to the link in a mail, and by nothing less', async () => {
    const contest = await Contest.create(site);
    const [person, other] = [await invited(contest), await invited(contest)];
    const setting = async (...args: string[]) =>
      (await site.cli(person.token, 'account', 'news', ...args)).stdout;
    await announce(contest, 'First');
    const { message } = await smtp.receive(person.email, 'First');
    const key = /unsubscribe#(\S+)/.exec(message)![1];
    expect(headerOf(message, 'List-Unsubscribe-Post')).toBe('List-Unsubscribe=One-Click');
    const path = `/api/v1/unsubscribe?key=${key}`;
    expect(headerOf(message, 'List-Unsubscribe')).toBe(`<https://board.example${path}>`);

    const opened = await fetch(site.url + path, { redirect: 'manual' });
    expect(opened.headers.get('location')).toBe(`/unsubscribe#${key}`);
    for (const wrong of [path.slice(0, -1), path.replace(person.id, other.id)])
      expect(await site.call(wrong, { method: 'POST' })).toMatchObject(
        refusal(400, 'invalid-link'),
      );
    expect(await setting()).toBe('News by mail is on.\n');

    // RFC 8058 allows either kind of form.
    const click = { 'List-Unsubscribe': 'One-Click' };
    for (const body of [new URLSearchParams(click), form(click, {})])
      expect((await fetch(site.url + path, { method: 'POST', body })).status).toBe(200);
    expect((await announce(contest, 'Second')).recipients).toBe(1);
    expect(await setting('on')).toBe('News by mail is on.\n');
    expect((await announce(contest, 'Third')).recipients).toBe(2);
    expect(site.output).not.toContain(key);
  });

  it('is judged again when the mail server is back', async () => {
    const contest = await Contest.create(site);
    const [stays, leaves] = [await invited(contest), await invited(contest)];
    await smtp.stop();
    const [slip, kept] = [await announce(contest, 'A slip'), await announce(contest, 'Kept')];
    await contest.ok(ADMIN, 'DELETE', `news/${slip.id}`);
    await contest.ok(ADMIN, 'PATCH', `news/${kept.id}`, { text: 'Corrected words.' });
    await site.call('me', { token: leaves.token, method: 'PATCH', json: { newsByMail: false } });
    await noAttemptRuns(site);
    await smtp.start();
    await drained();
    expect(mailOf(leaves)).toEqual([]);
    expect(mailOf(stays)).toMatchObject([{ message: expect.stringContaining('Corrected words.') }]);
  });

  it.each([
    [{ visibility: 'invitation' }, 1],
    [{ status: 'draft' }, 0],
  ])('goes only to those who still see a benchmark that took %j', async (keys, toGuest) => {
    const contest = await Contest.create(site);
    const [guest, entrant] = [await invited(contest), await newPerson(site)];
    await site.submit(entrant.token, contest.slug, pets(7));
    await smtp.stop();
    expect((await announce(contest, 'Waiting')).recipients).toBe(2);
    await pushPets(site, contest.slug, keys);
    await noAttemptRuns(site);
    await smtp.start();
    await drained();
    expect([mailOf(guest).length, mailOf(entrant).length]).toEqual([toGuest, 0]);
  });

  it('holds up no password reset', async () => {
    const contest = await Contest.create(site);
    const [reader, forgetful] = [await invited(contest), await newPerson(site)];
    const release = smtp.hold(reader.email);
    await announce(contest, 'Slow');
    await eventually(() => smtp.asked.includes(reader.email));
    await auth('reset', { email: forgetful.email });
    await smtp.receive(forgetful.email, 'Reset');
    const { deliveries } = (await admin('GET', 'deliveries?status=sending')).body;
    expect(deliveries).toContainEqual(
      expect.objectContaining({ about: 'announcement', attempts: 1 }),
    );
    release();
    await smtp.receive(reader.email, 'Slow');
  });
});

it('keeps no news for later on a site that sends no mail', async () => {
  await site.reconfigure({ HOLDOUT_SMTP_URL: undefined, HOLDOUT_MAIL_FROM: undefined });
  const contest = await Contest.create(site);
  await invited(contest);
  const { total } = (await admin('GET', 'deliveries')).body;
  expect((await announce(contest, 'Unsent')).recipients).toBeNull();
  expect((await admin('GET', 'deliveries')).body.total).toBe(total);
});
