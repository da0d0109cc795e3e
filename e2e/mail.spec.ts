import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { accountsOf, NEW_PASSWORD, newAddress, refusal } from './support/accounts.js';
import { MailServer } from './support/mail-server.js';
import { eventually } from './support/processes.js';
import { ADMIN_TOKEN, SHORT_TIMINGS, Site } from './support/site.js';

let site: Site;
let smtp: MailServer;
beforeAll(async () => {
  smtp = await MailServer.create();
  site = await Site.create({
    ...SHORT_TIMINGS,
    HOLDOUT_SMTP_URL: smtp.url,
    HOLDOUT_MAIL_FROM: 'Board <board@board.example>',
    HOLDOUT_PUBLIC_URL: 'https://board.example',
    HOLDOUT_LOG_LEVEL: 'debug',
  });
});
afterAll(() => smtp.stop());

const { admin, auth, change, enter, find, redeem, signIn, signUp, statuses } = accountsOf(
  () => site,
);
const spent = refusal(410, 'invalid-link');

async function logsFailure(email: string, fields: object) {
  const { id } = await find(email);
  const line = await eventually(
    () => site.output.split('\n').find((one) => one.includes(id) && one.includes('mail not sent')),
    25,
  );
  expect(JSON.parse(line)).toMatchObject(fields);
}

it('mails a confirmation and an approval', async () => {
  const email = newAddress();
  await signUp(email);
  const { message, link } = await smtp.receive(email, 'Confirm');
  expect(message).toContain('From: Board <board@board.example>');
  expect(message).not.toContain('Signed up');
  expect(link).toContain('https://board.example/link#');
  expect(message).toContain(`open this link:\r\n\r\n${link}\r\n`);
  expect(message).toContain(`holdout account redeem '${link}'`);
  await change(email, { status: 'active' });
  expect((await smtp.receive(email, 'approved')).message).toContain(
    '\r\nhttps://board.example/sign-in\r\n',
  );
  const ways = await enter(email);
  expect((await redeem(link)).body).toMatchObject({ email, emailConfirmed: true });
  expect(await statuses(ways)).toEqual([200, 200]);
  expect(await redeem(link)).toMatchObject(spent);
});

it("mails a roster's invitations again, unless the admin hands them over", async () => {
  const email = newAddress();
  const headers = { 'content-type': 'text/csv' };
  const send = async (path: string) =>
    (await site.call(path, { token: ADMIN_TOKEN, headers, body: `email,name\n${email},Ada` })).body
      .invitations;
  await send('rosters');
  const first = await smtp.receive(email, '');
  smtp.inbox.length = 0;
  expect(await send('rosters/invitations')).toEqual([{ email, name: 'Ada', link: null }]);
  const second = await smtp.receive(email, '');
  const [{ link }] = await send('rosters/invitations?handOver=true');
  for (const old of [first, second]) expect(await redeem(old.link)).toMatchObject(spent);
  expect((await redeem(link)).status).toBe(200);
});

it('takes no confirmation for an approval', async () => {
  const email = newAddress();
  await signUp(email);
  expect((await redeem((await smtp.receive(email, 'Confirm')).link)).status).toBe(200);
  expect(await signIn(email)).toMatchObject(refusal(403, 'approval-pending'));
});

it('mails an invitation and a reset, and only to an account with a mailbox', async () => {
  const [email, unknown] = [newAddress(), newAddress()];
  await admin('POST', 'users', { email, name: 'Invited' });
  expect((await admin('POST', `users/${email}/links`, {})).body).toEqual({ email, link: null });
  const invitation = await smtp.receive(email, 'invited');
  expect((await redeem(invitation.link)).status).toBe(200);
  expect(await redeem(invitation.link)).toMatchObject(spent);
  const ways = await enter(email);

  const replies = new Set();
  for (const one of [unknown, 'admin@localhost', email])
    replies.add((await auth('reset', { email: one })).text);
  expect(replies.size).toBe(1);
  const { link } = await smtp.receive(email, 'Reset');
  expect(smtp.asked).not.toContain(unknown);
  expect(smtp.asked).not.toContain('admin@localhost');
  expect(await statuses(ways)).toEqual([200, 200]);
  expect((await redeem(link, NEW_PASSWORD)).status).toBe(200);
  expect(await redeem(link)).toMatchObject(spent);
  expect(await statuses(ways)).toEqual([401, 401]);
  expect((await signIn(email, NEW_PASSWORD)).status).toBe(200);
});

it('signs everyone out at a reset, whatever the password was and is', async () => {
  const [unconfirmed, passwordless] = [newAddress(), newAddress()];
  await signUp(unconfirmed);
  await change(unconfirmed, { status: 'active' });
  const { token } = (await admin('POST', 'users', { email: passwordless, name: 'Invited' })).body;
  const ways = { ...(await enter(unconfirmed)), given: { authorization: `Bearer ${token}` } };
  for (const email of [unconfirmed, passwordless]) {
    await auth('reset', { email }, { 'x-forwarded-host': 'elsewhere.invalid' });
    const { link } = await smtp.receive(email, 'Reset');
    expect(link).toContain('https://board.example/link#');
    expect((await redeem(link)).status).toBe(200);
  }
  expect(await statuses(ways)).toEqual([401, 401, 401]);
});

it('does not flood an address with resets', async () => {
  const email = newAddress();
  for (let asked = 0; asked < 5; asked++) expect((await auth('reset', { email })).status).toBe(202);
  expect(await auth('reset', { email })).toMatchObject(refusal(429, 'rate-limited'));
});

it('gives up on a refused recipient, retries a deferred one, and serves the rest', async () => {
  const [refused, deferred, other] = [newAddress(), newAddress(), newAddress()];
  smtp.refusals.set(refused, 550).set(deferred, 450);
  for (const email of [refused, deferred, other]) await signUp(email);
  await smtp.receive(other, 'Confirm');
  await logsFailure(refused, { responseCode: 550, givenUp: true });
  await logsFailure(deferred, { responseCode: 450, givenUp: false });
  smtp.refusals.clear();
  await smtp.receive(deferred, 'Confirm');
  expect(smtp.asked.filter((address) => address === refused)).toHaveLength(1);
});

it('loses no sign-up while the mail server is down', async () => {
  await smtp.stop();
  const email = newAddress();
  expect((await signUp(email)).status).toBe(202);
  await logsFailure(email, { givenUp: false });
  await smtp.start();
  expect((await redeem((await smtp.receive(email, 'Confirm')).link)).status).toBe(200);
});

it('waits for a silent mail server only so long, and not at all at a stop', async () => {
  await smtp.stop();
  const sockets: Socket[] = [];
  const silent = createServer({ allowHalfOpen: true }, (socket) =>
    sockets.push(socket.on('error', () => {})),
  );
  await once(silent.listen(smtp.port, '127.0.0.1'), 'listening');
  const email = newAddress();
  try {
    await signUp(email);
    // The library's own timeout is 30 s, which is longer than this waits.
    await logsFailure(email, { code: 'ETIMEDOUT', givenUp: false });
    await eventually(() => sockets.length === 2);
    expect(new Set(await site.stop())).toEqual(new Set([0]));
    expect(site.output.match(/ETIMEDOUT/g)).toHaveLength(1);
  } finally {
    for (const socket of sockets) socket.destroy();
    await once(silent.close(), 'close');
  }
  await smtp.start();
  await site.start();
  expect((await redeem((await smtp.receive(email, 'Confirm')).link)).status).toBe(200);
});

it('has sent nothing twice, and logged no address, link or password', () => {
  const sent = smtp.inbox.map(({ to, message }) => to + /^Subject: .*/m.exec(message)![0]);
  expect(sent).toEqual([...new Set(sent)]);
  expect(site.output).not.toMatch(/@example\.org|link_|password in tests|of(%20| )the(%20| )mail/);
});
