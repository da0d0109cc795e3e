import { randomUUID } from 'node:crypto';
import { accountsOf, NEW_PASSWORD, newAddress, PASSWORD, refusal } from './support/accounts.js';
import { Browser, type startProvider } from './support/identity-provider.js';
import type { MailServer } from './support/mail-server.js';
import { holdout } from './support/processes.js';
import { startSignInServices } from './support/sign-in-services.js';
import { SHORT_TIMINGS, Site } from './support/site.js';
import { ADMIN } from './support/teams.js';

let site: Site;
let smtp: MailServer;
let provider: Awaited<ReturnType<typeof startProvider>>;
beforeAll(async () => {
  const services = await startSignInServices();
  ({ smtp, provider } = services);
  site = await Site.create({
    ...SHORT_TIMINGS,
    ...services.env,
    HOLDOUT_SIGN_UP: 'open',
    HOLDOUT_LOG_LEVEL: 'debug',
  });
});
afterAll(() => Promise.all([provider.stop(), smtp.stop()]));

const { admin, auth, change, enter, find, linkFor, redeem, signIn, signUp, statuses } = accountsOf(
  () => site,
);

function person(claims: object) {
  const subject = randomUUID();
  provider.people.set(subject, { name: 'Provided', ...claims });
  return subject;
}
const verified = (email = newAddress()) => person({ email, email_verified: true });
/** As Entra ID sends one: an address that its owner may have chosen freely. */
const unverified = (email = newAddress()) => person({ email });

/** Goes round by the provider in a new browser, from a plain sign-in or from one of the POST routes. */
async function arrive(subject: string, route?: string, json?: object) {
  const browser = new Browser();
  const api = `${site.url}/api/v1`;
  const begun = route
    ? await browser.open(`${api}/auth/oidc/${route}`, undefined, json)
    : undefined;
  const reply = await browser.open(await browser.callbackFor(site.url, subject, begun?.body.url));
  const me = await browser.open(`${api}/me`);
  const headers = { cookie: `holdout=${browser.cookies.get('holdout')}`, origin: site.url };
  return { ...reply, headers, user: me.status === 200 ? me.body : null };
}
const apply = (subject: string, email: string) =>
  arrive(subject, 'sign-up', { email, name: 'Applicant' });
const redeemAs = (subject: string, link: string) =>
  arrive(subject, 'redeem', { secret: new URL(link).hash.slice(1) });
const mailed = async (email: string) => (await smtp.receive(email, 'Confirm')).link;

const turnedAway = (status: number, code: string) => ({ ...refusal(status, code), user: null });
const unknown = turnedAway(403, 'unverified-address');
const waiting = turnedAway(403, 'unconfirmed-address');

async function member() {
  const { id, email } = (await admin('POST', 'users', { email: newAddress(), name: 'Member' }))
    .body;
  await redeem(await linkFor(email));
  return { id, email, ways: await enter(email) };
}

describe("the client's secret", () => {
  afterAll(() => provider.imitate('none'));

  it('goes in the Basic header to a provider that takes only that', async () => {
    provider.imitate('strict');
    expect((await arrive(verified())).status).toBe(302);
    expect(provider.methods).toEqual(['basic']);
  });

  it('goes in the body to Google, from the second sign-in at once', async () => {
    provider.imitate('google');
    for (const subject of [verified(), verified()])
      expect((await arrive(subject)).status).toBe(302);
    expect(provider.methods).toEqual(['basic', 'post', 'post']);
  });
});

describe('someone without a verified address', () => {
  it('waits until they confirm one, with the link and the same identity', async () => {
    const [subject, email] = [unverified(), newAddress()];
    expect(await arrive(subject)).toMatchObject(unknown);
    expect(await apply(subject, email)).toMatchObject(waiting);
    expect(await arrive(subject)).toMatchObject(waiting);
    const link = await mailed(email);
    const user = { email, name: 'Applicant', emailConfirmed: true, status: 'active' };
    expect((await redeemAs(subject, link)).user).toMatchObject(user);
    expect((await arrive(subject)).user).toMatchObject(user);
    expect(await redeemAs(unverified(), link)).toMatchObject(turnedAway(410, 'invalid-link'));
  });

  it('or until an admin approves them, and may mend a mistyped address meanwhile', async () => {
    const [subject, mistyped, email] = [unverified(), newAddress(), newAddress()];
    await apply(subject, mistyped);
    await apply(subject, email);
    await change(mistyped, { status: 'active' });
    expect(await arrive(subject)).toMatchObject(waiting);
    await change(email, { status: 'active' });
    expect((await arrive(subject)).user).toMatchObject({ email, emailConfirmed: false });
    expect((await apply(subject, newAddress())).user).toMatchObject({ email });
  });

  it('joins an account only with its link, and the answer does not say that there is one', async () => {
    const { id, email, ways } = await member();
    const [stranger, owner] = [unverified(email), unverified(email)];
    const [taken, free] = [await apply(stranger, email), await apply(unverified(), newAddress())];
    expect([taken.text, taken.user]).toEqual([free.text, null]);
    // The mail that the stranger caused links whoever opens it, and not the stranger.
    expect((await redeemAs(owner, await mailed(email))).user).toMatchObject({ id, name: 'Member' });
    expect(await arrive(stranger)).toMatchObject(unknown);
    expect(await statuses(ways)).toEqual([200, 200]);
    expect((await signIn(email)).status).toBe(200);
  });

  it.each<[string, (email: string) => Promise<{ status: number }>]>([
    ['sets a password at the mailed link', async (email) => redeem(await mailed(email))],
    [
      'takes that link to the provider',
      async (email) => redeemAs(unverified(), await mailed(email)),
    ],
    ['comes with the address verified', (email) => arrive(verified(email))],
    [
      'resets the password',
      async (email) => {
        await auth('reset', { email });
        return redeem((await smtp.receive(email, 'Reset')).link);
      },
    ],
  ])('is locked out, though approved, when the owner of the address %s', async (_, turnUp) => {
    const [squatter, email] = [unverified(), newAddress()];
    await apply(squatter, email);
    await change(email, { status: 'active' });
    const { headers } = await arrive(squatter);
    expect(await statuses({ headers })).toEqual([200]);
    expect((await turnUp(email)).status).toBeLessThan(400);
    expect(await statuses({ headers })).toEqual([401]);
    expect(await arrive(squatter)).toMatchObject(unknown);
  });

  it('is locked out by a roster that names the address', async () => {
    const [squatter, email] = [unverified(), newAddress()];
    await apply(squatter, email);
    const roster = {
      headers: { 'content-type': 'text/csv' },
      body: `email,name\n${email},Student`,
    };
    await site.call('rosters', { ...ADMIN, ...roster });
    expect(await find(email)).toMatchObject({ status: 'active' });
    expect(await arrive(squatter)).toMatchObject(unknown);
  });

  it('locks out whoever signed up first with their address and a password', async () => {
    const email = newAddress();
    await signUp(email);
    const ways = await enter(email);
    const { user } = await redeemAs(unverified(), await mailed(email));
    expect(user).toMatchObject({ email, name: 'Provided' });
    expect(await statuses(ways)).toEqual([401, 401]);
    expect((await signIn(email)).status).toBe(401);
  });

  it('cannot claim address after address', async () => {
    const subject = unverified();
    for (let count = 0; count < 5; count++) await apply(subject, newAddress());
    const email = newAddress();
    expect(await apply(subject, email)).toMatchObject(turnedAway(429, 'rate-limited'));
    expect(await find(email)).toBeUndefined();
  });
});

describe('a link that is taken to the provider', () => {
  it('moves no identity from its account, and is not used up by trying', async () => {
    const subject = verified();
    const { user } = await arrive(subject);
    const link = await linkFor((await member()).email);
    expect(await redeemAs(subject, link)).toMatchObject(turnedAway(409, 'identity-taken'));
    expect((await arrive(subject)).user).toEqual(user);
    expect((await redeem(link)).status).toBe(200);
  });

  it('ends the password if it is a reset, since someone else may know that', async () => {
    const { id, email, ways } = await member();
    expect((await redeemAs(unverified(), await linkFor(email))).user).toMatchObject({ id });
    expect(await statuses(ways)).toEqual([401, 401]);
    expect((await signIn(email)).status).toBe(401);
  });

  it("replaces the account's identity, and signs the former one out", async () => {
    const [former, next, email] = [unverified(), unverified(), newAddress()];
    await admin('POST', 'users', { email, name: 'Invited' });
    const { headers, user } = await redeemAs(former, await linkFor(email));
    expect((await redeemAs(next, await linkFor(email))).user).toMatchObject({ id: user.id });
    expect(await statuses({ headers })).toEqual([401]);
    expect(await arrive(former)).toMatchObject(unknown);
  });
});

it('unlinks only for someone who shows that they can sign in without the provider', async () => {
  const [subject, email] = [unverified(), newAddress()];
  const { token } = (await admin('POST', 'users', { email, name: 'Invited' })).body;
  const { headers } = await redeemAs(subject, await linkFor(email));
  expect((await site.cli(token, 'account', 'identities')).stdout).toContain(subject);
  expect((await site.cli(token, 'account', 'unlink')).stderr).toContain('no way to sign in');

  await redeem(await linkFor(email));
  const wrong = await auth('unlink', { password: NEW_PASSWORD }, headers);
  expect(wrong).toMatchObject(refusal(401, 'wrong-password'));
  expect((await arrive(subject)).user).toMatchObject({ email });
  const env = { HOLDOUT_URL: site.url, HOLDOUT_TOKEN: token };
  expect((await holdout(['account', 'unlink'], env, undefined, `${PASSWORD}\n`)).stdout).toContain(
    'unlinked',
  );
  expect(await statuses({ headers })).toEqual([401]);
  expect(await arrive(subject)).toMatchObject(unknown);
  expect((await signIn(email)).status).toBe(200);
});

it('signs in through ORCID, where a confirmed address is no approval', async () => {
  provider.imitate('orcid');
  await site.reconfigure({ HOLDOUT_SIGN_UP: 'approval' });
  const [subject, email] = [person({}), newAddress()];
  expect(await apply(subject, email)).toMatchObject(waiting);
  const confirmed = await redeemAs(subject, await mailed(email));
  expect(confirmed).toMatchObject(turnedAway(403, 'approval-pending'));
  await change(email, { status: 'active' });
  expect((await arrive(subject)).user).toMatchObject({ email, emailConfirmed: true });
  expect(provider.methods).toEqual(['post', 'post', 'post']);
});

it('makes no account where sign-up is closed, and lets the invited in', async () => {
  await site.reconfigure({ HOLDOUT_SIGN_UP: 'closed' });
  const [subject, uninvited, { id, email }] = [person({}), newAddress(), await member()];
  for (const one of [uninvited, email]) expect(await apply(subject, one)).toMatchObject(waiting);
  expect(await find(uninvited)).toBeUndefined();
  expect((await redeemAs(subject, await mailed(email))).user).toMatchObject({ id });
  expect(smtp.asked).not.toContain(uninvited);
});

it('has logged no address or secret, and no failure', () => {
  expect(site.output).not.toMatch(/@example\.org|secret of the client|code=|link_|request failed/);
});
