import { randomUUID } from 'node:crypto';
import { accountsOf, newAddress, refusal } from './support/accounts.js';
import { Browser, CLIENT, startProvider } from './support/identity-provider.js';
import { freePort } from './support/processes.js';
import { Site } from './support/site.js';

let site: Site;
let provider: Awaited<ReturnType<typeof startProvider>>;
let whileDown: Awaited<ReturnType<Site['call']>>;
beforeAll(async () => {
  const [port, providerPort] = await Promise.all([freePort(), freePort()]);
  site = await Site.create({
    PORT: String(port),
    HOLDOUT_PUBLIC_URL: `http://127.0.0.1:${port}`,
    HOLDOUT_OIDC_ISSUER: `http://127.0.0.1:${providerPort}`,
    HOLDOUT_OIDC_CLIENT_ID: CLIENT.id,
    HOLDOUT_OIDC_CLIENT_SECRET: CLIENT.secret,
    HOLDOUT_SIGN_UP: 'open',
    HOLDOUT_LOG_LEVEL: 'debug',
  });
  whileDown = await site.call('auth/oidc');
  provider = await startProvider(providerPort, `${site.url}/api/v1/auth/oidc/callback`);
});
afterAll(() => provider.stop());

const { admin, change, enter, find, linkFor, redeem, signIn, signUp, statuses } = accountsOf(
  () => site,
);
const failed = refusal(400, 'oidc-failed');

/** Makes or changes someone at the provider. */
function person(email: string | undefined, claims = {}, subject: string = randomUUID()) {
  provider.people.set(subject, { email, email_verified: true, name: 'Provided', ...claims });
  return subject;
}

const userIn = async (browser: Browser) => {
  const { status, body } = await browser.open(`${site.url}/api/v1/me`);
  return status === 200 ? body : null;
};

async function arrive(subject: string | null) {
  const browser = new Browser();
  const reply = await browser.open(await browser.callbackFor(site.url, subject));
  return { ...reply, user: await userIn(browser) };
}

const turnedAway = (status: number, code: string) => ({ ...refusal(status, code), user: null });

async function invited() {
  return (await admin('POST', 'users', { email: newAddress(), name: 'Invited' })).body;
}

it('starts while the provider is down, and says so to whoever needs it', async () => {
  expect(whileDown).toMatchObject(refusal(502, 'provider-unavailable'));
  expect((await site.call('auth')).body.oidc).toBe(true);
});

it('makes an account at the first sign-in, and then knows it by its subject', async () => {
  const email = newAddress();
  const subject = person(email.toUpperCase());
  const first = await arrive(subject);
  expect(first).toMatchObject({
    status: 302,
    next: `${site.url}/`,
    user: { email, name: 'Provided', emailConfirmed: true, isAdmin: false },
  });
  person((await invited()).email, {}, subject);
  expect((await arrive(subject)).user).toEqual(first.user);
});

it("keeps an account from the provider's next holder of its address", async () => {
  const email = newAddress();
  expect((await arrive(person(email))).status).toBe(302);
  expect(await arrive(person(email))).toMatchObject(turnedAway(409, 'email-taken'));
});

it.each([true, 'true'])('joins the account of an address verified as %j', async (verified) => {
  const { id, email } = await invited();
  await redeem(await linkFor(email));
  const ways = await enter(email);
  expect((await arrive(person(email, { email_verified: verified }))).user).toMatchObject({
    id,
    name: 'Invited',
  });
  expect(await statuses(ways)).toEqual([200, 200]);
  expect((await signIn(email)).status).toBe(200);
});

it.each([false, 'false', undefined])(
  'neither takes nor makes an account with an address verified as %j',
  async (verified) => {
    const unknown = newAddress();
    for (const email of [(await invited()).email, unknown]) {
      expect(await arrive(person(email, { email_verified: verified }))).toMatchObject(
        turnedAway(403, 'unverified-address'),
      );
    }
    expect(await find(unknown)).toBeUndefined();
  },
);

it("takes no missing address, no look-alike, and not the first admin's placeholder", async () => {
  await admin('POST', 'users', { email: 'k@example.org', name: 'Invited' });
  for (const email of [undefined, '\u212a@example.org', 'admin@localhost']) {
    expect(await arrive(person(email))).toMatchObject(turnedAway(403, 'unverified-address'));
  }
});

it("locks out whoever signed up first with the owner's address", async () => {
  const email = newAddress();
  await signUp(email);
  const ways = await enter(email);
  expect((await arrive(person(email))).user).toMatchObject({
    email,
    name: 'Provided',
    emailConfirmed: true,
  });
  expect(await statuses(ways)).toEqual([401, 401]);
  expect(await signIn(email)).toMatchObject(refusal(401, 'wrong-password'));
});

it('refuses a callback with a wrong state, or in another browser', async () => {
  const email = newAddress();
  const [browser, fresh, begun] = [new Browser(), new Browser(), new Browser()];
  const callback = new URL(await browser.callbackFor(site.url, person(email)));
  await begun.open(`${site.url}/api/v1/auth/oidc`);
  for (const other of [fresh, begun]) expect(await other.open(callback.href)).toMatchObject(failed);
  callback.searchParams.set('state', 'wrong');
  expect(await browser.open(callback.href)).toMatchObject(failed);
  expect(await find(email)).toBeUndefined();
});

it('takes a callback once, even with the cookie that began it', async () => {
  const [browser, copy] = [new Browser(), new Browser()];
  const callback = await browser.callbackFor(site.url, person(newAddress()));
  for (const [name, value] of browser.cookies) copy.cookies.set(name, value);
  expect((await browser.open(callback)).status).toBe(302);
  expect(browser.cookies.has('holdout_oidc')).toBe(false);
  for (const again of [browser, copy]) expect(await again.open(callback)).toMatchObject(failed);
  expect(await userIn(copy)).toBeNull();
});

it('says why when the provider declines', async () => {
  const reply = await arrive(null);
  expect(reply).toMatchObject(turnedAway(400, 'oidc-failed'));
  expect(reply.body.detail).toContain('access_denied');
});

it('keeps a suspended user out, and takes an erased one for a newcomer', async () => {
  const { id, email } = await invited();
  const subject = person(email);
  await change(email, { status: 'suspended' });
  // The first attempt finds the account by its address, and the second by its subject.
  expect(await arrive(subject)).toMatchObject(turnedAway(403, 'suspended'));
  expect(await arrive(subject)).toMatchObject(turnedAway(403, 'suspended'));
  await admin('DELETE', `users/${email}`);
  expect((await arrive(subject)).user.id).not.toBe(id);
});

it('has a newcomer wait where sign-up is by approval', async () => {
  await site.reconfigure({ HOLDOUT_SIGN_UP: undefined });
  const email = newAddress();
  const subject = person(email);
  expect(await arrive(subject)).toMatchObject(turnedAway(403, 'approval-pending'));
  await change(email, { status: 'active' });
  expect((await arrive(subject)).user).toMatchObject({ email });
});

it('lets only the invited in where sign-up is closed', async () => {
  await site.reconfigure({ HOLDOUT_SIGN_UP: 'closed' });
  const unknown = newAddress();
  expect(await arrive(person(unknown))).toMatchObject(turnedAway(403, 'sign-up-closed'));
  expect(await find(unknown)).toBeUndefined();
  const { id, email } = await invited();
  expect((await arrive(person(email))).user).toMatchObject({ id });
});

it('has logged no address or secret, and no failure', () => {
  expect(site.output).not.toMatch(/@example\.org|secret of the client|code=|hld_|request failed/);
});
