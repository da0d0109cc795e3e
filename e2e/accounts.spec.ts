import { createHash } from 'node:crypto';
import {
  accountsOf,
  allRows,
  NEW_PASSWORD,
  newAddress,
  PASSWORD,
  refusal,
  sorted,
  sql,
  times,
} from './support/accounts.js';
import { pets, pushPets } from './support/pets.js';
import { eventually } from './support/processes.js';
import { ADMIN_TOKEN, Site, stack } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_TRUST_PROXY: '127.0.0.1', HOLDOUT_LOG_LEVEL: 'debug' });
  await pushPets(site, 'pets');
});

const {
  admin,
  auth,
  change,
  enter,
  find,
  linkFor,
  login,
  me,
  member,
  redeem,
  signIn,
  signUp,
  statuses,
} = accountsOf(() => site);
const hasRows = stack !== 'embedded';
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

describe('signing up', () => {
  it('waits for approval by default', async () => {
    expect((await site.call('auth')).body).toEqual({
      signUp: 'approval',
      mail: false,
      oidc: false,
    });
    const email = newAddress();
    expect((await signUp(` ${email.toUpperCase()} `)).status).toBe(202);
    expect(await signIn(email)).toMatchObject(refusal(403, 'approval-pending'));
    expect(await login(email)).toMatchObject(refusal(403, 'approval-pending'));
    expect((await admin('GET', 'users?status=pending')).body.users).toMatchObject([{ email }]);
    await change(email, { status: 'active' });
    expect(await signIn(email)).toMatchObject({ status: 200, body: { email, isAdmin: false } });
  });

  it('neither changes an account nor shows that it exists', async () => {
    const { email } = await member();
    expect((await signUp(email, NEW_PASSWORD)).text).toBe((await signUp(newAddress())).text);
    const wrong = await signIn(email, NEW_PASSWORD);
    expect(wrong).toMatchObject(refusal(401, 'wrong-password'));
    expect((await signIn(newAddress())).text).toBe(wrong.text);
    expect((await signIn(email)).status).toBe(200);
  });

  it('refuses a short password, a bad address and a role', async () => {
    expect((await signUp(newAddress(), 'too short')).body.detail).toMatch(/at least 10/);
    expect((await signUp('nobody')).body.detail).toMatch(/must be an e-mail address/);
    const json = { email: newAddress(), name: 'Boss', password: PASSWORD, isAdmin: true };
    expect(await auth('sign-up', json)).toMatchObject(refusal(400, 'invalid-request'));
  });

  it('keeps a password as Argon2id, however its accents were typed', async () => {
    const { email } = await member();
    await redeem(await linkFor(email), 'cafe\u0301 au lait');
    const signedIn = await signIn(email, 'caf\u00e9 au lait');
    expect(signedIn.status).toBe(200);
    expect(signedIn.text + (await admin('GET', 'users')).text).not.toMatch(/argon|au lait/);
    if (hasRows) {
      const [row] = await sql(site, 'SELECT password_hash FROM users WHERE email = $1', email);
      expect(row.password_hash).toMatch(/^\$argon2id\$v=19\$m=19456,t=2,p=1\$/);
      expect(await allRows(site)).not.toContain('au lait');
    }
  });
});

describe('a cookie', () => {
  it('is hidden from scripts, is no token, and ends at sign-out', async () => {
    const { email } = await member();
    const [cookie, ...flags] = (await signIn(email)).headers.getSetCookie()[0].split('; ');
    expect(flags.sort()).toEqual(['HttpOnly', 'Max-Age=2592000', 'Path=/', 'SameSite=Lax']);
    expect((await me({ cookie })).body.email).toBe(email);
    expect((await me(bearer(cookie.split('=')[1]))).status).toBe(401);
    const out = await auth('sign-out', {}, { cookie, origin: site.url });
    expect(out.headers.getSetCookie()[0]).toMatch(/^holdout=;.*1970/);
    expect((await me({ cookie })).status).toBe(401);
  });

  it("works from the site's own pages only, as does signing in", async () => {
    const { email } = await member();
    const { browser } = await enter(email);
    const write = (from: object) =>
      site.call('tokens', { json: { name: 'page' }, headers: { ...browser, ...from } });
    for (const from of [
      { origin: 'https://elsewhere.example' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      expect(await write(from)).toMatchObject(refusal(403, 'cross-site'));
      expect(await signIn(email, PASSWORD, from)).toMatchObject(refusal(403, 'cross-site'));
    }
    expect(await write({})).toMatchObject(refusal(403, 'cross-site'));
    for (const from of [{ origin: site.url }, { 'sec-fetch-site': 'same-origin' }]) {
      expect((await write(from)).status).toBe(201);
      expect((await signIn(email, PASSWORD, from)).status).toBe(200);
    }
  });

  it('is for HTTPS only behind a proxy that serves it', async () => {
    const signedIn = await signIn((await member()).email, PASSWORD, {
      'x-forwarded-proto': 'https',
    });
    expect(signedIn.headers.getSetCookie()[0]).toMatch(/^__Host-holdout=.*; Secure/);
  });

  it('ends in other browsers when the password is changed', async () => {
    const { email } = await member();
    const [here, there] = [await enter(email), await enter(email)];
    const from = { ...here.browser, origin: site.url };
    const to = (currentPassword: string) =>
      auth('password', { currentPassword, password: NEW_PASSWORD }, from);
    expect(await to('a guess')).toMatchObject(refusal(401, 'wrong-password'));
    expect((await to(PASSWORD)).status).toBe(200);
    expect([await statuses(here), await statuses(there)]).toEqual([
      [200, 200],
      [401, 200],
    ]);
    expect((await signIn(email)).status).toBe(401);
    expect((await signIn(email, NEW_PASSWORD)).status).toBe(200);
  });
});

describe('a token', () => {
  it('has a name, is shown once, and is revoked by its owner alone', async () => {
    const owner = await site.user();
    const { id, token } = (await site.call('tokens', { token: owner, json: { name: 'CI' } })).body;
    const listed = await site.call('tokens', { token });
    expect(listed.body.tokens.map(({ name }) => name)).toEqual(['Made by an admin', 'CI']);
    expect(listed.text).not.toContain(token);
    if (hasRows) {
      const rows = await allRows(site);
      expect(rows).toContain(createHash('sha256').update(token).digest('hex'));
      expect(rows).not.toContain(token);
    }
    const revoke = (by: string) => site.call(`tokens/${id}`, { token: by, method: 'DELETE' });
    expect(await revoke(await site.user())).toMatchObject(refusal(404, 'not-found'));
    expect((await revoke(owner)).status).toBe(200);
    expect(await me(bearer(token))).toMatchObject(refusal(401, 'invalid-token'));
    expect((await me(bearer(owner))).status).toBe(200);
  });

  it('expires', async () => {
    const json = { name: 'brief', days: 2 / 86_400 };
    const { token, expiresAt } = (await site.call('tokens', { token: ADMIN_TOKEN, json })).body;
    expect((await me(bearer(token))).status).toBe(200);
    await eventually(async () => (await me(bearer(token))).status === 401, 10);
    expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(expiresAt));
  });
});

describe('a link', () => {
  it('comes from an admin where the site sends no mail, and works once', async () => {
    const email = newAddress();
    const { token } = (await admin('POST', 'users', { email, name: 'Invited' })).body;
    expect(await auth('reset', { email })).toMatchObject(refusal(409, 'no-mail'));
    const { link } = (await admin('POST', `users/${email}/links`, {})).body;
    expect(link).toContain(`${site.url}/link#`);
    if (hasRows) expect(await allRows(site)).not.toContain(link.split('#')[1]);
    expect((await redeem(link, 'too short')).status).toBe(400);
    expect((await redeem(link)).status).toBe(200);
    expect(await redeem(link, NEW_PASSWORD)).toMatchObject(refusal(410, 'invalid-link'));
    expect((await signIn(email)).status).toBe(200);
    expect((await me(bearer(token))).status).toBe(200);
  });

  it('has one winner when raced', async () => {
    const { email } = await member();
    const link = await linkFor(email);
    const passwords = [1, 2, 3, 4, 5, 6].map((racer) => `${PASSWORD} ${racer}`);
    const replies = await Promise.all(passwords.map((password) => redeem(link, password)));
    expect(sorted(replies)).toEqual([200, 410, 410, 410, 410, 410]);
    const winner = passwords[replies.findIndex(({ status }) => status === 200)];
    expect((await signIn(email, winner)).status).toBe(200);
  });

  it('for a reset lasts two hours', async () => {
    const { id, email } = await member();
    const age = (by: string) =>
      sql(
        site,
        'UPDATE links SET expires_at = expires_at - $2::interval WHERE user_id = $1',
        id,
        by,
      );
    if (hasRows) {
      const old = await linkFor(email);
      await age('121 minutes');
      expect(await redeem(old)).toMatchObject(refusal(410, 'invalid-link'));
    }
    const link = await linkFor(email);
    if (hasRows) await age('119 minutes');
    expect((await redeem(link)).status).toBe(200);
  });

  it('for a reset ends tokens, cookies and other links, even if the password stays', async () => {
    const { email } = await member();
    let ways = await enter(email);
    for (let round = 0; round < 2; round++) {
      const [other, link] = [await linkFor(email), await linkFor(email)];
      await redeem(link, NEW_PASSWORD);
      expect(await statuses(ways)).toEqual([401, 401]);
      expect((await redeem(other)).status).toBe(410);
      expect((await signIn(email)).status).toBe(401);
      ways = await enter(email, NEW_PASSWORD);
    }
  });

  it('for a reset also ends what was being issued at that moment', async () => {
    const { email } = await member();
    const { script } = await enter(email);
    const link = await linkFor(email);
    const tokens: string[] = [];
    const untilRefused = async (ask: () => ReturnType<typeof login>) => {
      for (let asked = 0; asked < 200; asked++) {
        const { token } = (await ask()).body;
        if (!token) return;
        tokens.push(token);
      }
    };
    const asking = [
      times(4, () => untilRefused(() => login(email))),
      times(2, () =>
        untilRefused(() => site.call('tokens', { headers: script, json: { name: 'more' } })),
      ),
    ];
    await eventually(() => tokens.length > 0);
    await Promise.all([redeem(link, NEW_PASSWORD), ...asking]);
    const left = await site.call('tokens', { headers: (await enter(email, NEW_PASSWORD)).script });
    expect(left.body.tokens).toHaveLength(1);
  });
});

describe('an admin', () => {
  it('suspends at once, and reinstating brings no token, cookie or link back', async () => {
    const { email } = await member();
    const [ways, link] = [await enter(email), await linkFor(email)];
    expect(await statuses(ways)).toEqual([200, 200]);
    await change(email, { status: 'suspended' });
    expect(await statuses(ways)).toEqual([401, 401]);
    expect(await signIn(email)).toMatchObject(refusal(403, 'suspended'));
    await change(email, { status: 'active' });
    expect(await statuses(ways)).toEqual([401, 401]);
    expect((await redeem(link)).status).toBe(410);
    expect(await statuses(await enter(email))).toEqual([200, 200]);
  });

  it('cannot be removed while the last', async () => {
    const { email: first } = (await me(bearer(ADMIN_TOKEN))).body;
    const last = refusal(409, 'last-admin');
    expect(await change(first, { isAdmin: false })).toMatchObject(last);
    expect(await change(first, { status: 'suspended' })).toMatchObject(last);
    expect(await admin('DELETE', `users/${first}`)).toMatchObject(last);

    const { email } = await member();
    await change(email, { isAdmin: true });
    const { script: headers } = await enter(email);
    const bySecond = (whom: string, isAdmin: boolean) =>
      site.call(`users/${whom}`, { method: 'PATCH', headers, json: { isAdmin } });
    const both = await Promise.all([change(first, { isAdmin: false }), bySecond(email, false)]);
    await bySecond(first, true);
    expect(sorted(both)).toEqual([200, 409]);
  });

  it('erases a user, which frees the address and leaves the board whole', async () => {
    const email = newAddress();
    const { id, token } = (await admin('POST', 'users', { email, name: 'Forget me' })).body;
    await redeem(await linkFor(email));
    const ways = await enter(email);
    await site.submit(token, 'pets', pets(7));
    expect(JSON.stringify(await site.board('pets'))).toContain('Forget me');
    if (hasRows) expect(await allRows(site)).toContain(email);

    expect((await admin('DELETE', `users/${email}`)).status).toBe(200);
    expect(await statuses(ways)).toEqual([401, 401]);
    expect(await signIn(email)).toMatchObject(refusal(401, 'wrong-password'));
    expect((await change(id, { status: 'active' })).status).toBe(404);
    const board = await site.board('pets');
    expect(board.total).toBe(1);
    expect(JSON.stringify(board)).not.toContain('Forget me');
    if (hasRows) expect(await allRows(site)).not.toMatch(new RegExp(`${email}|Forget me`));
    await signUp(email);
    expect((await find(email)).id).not.toBe(id);
  });
});

it('lets anyone in when sign-up is open', async () => {
  await site.reconfigure({ HOLDOUT_SIGN_UP: 'open' });
  const email = newAddress();
  await signUp(email);
  expect(await statuses(await enter(email))).toEqual([200, 200]);
});

it('lets only the invited in when sign-up is closed', async () => {
  await site.reconfigure({
    HOLDOUT_SIGN_UP: 'closed',
    HOLDOUT_PUBLIC_URL: 'https://board.example/',
  });
  const email = newAddress();
  expect(await signUp(email)).toMatchObject(refusal(403, 'sign-up-closed'));
  expect((await admin('POST', 'users', { email, name: 'Invited' })).status).toBe(201);
  const link = await linkFor(email);
  expect(link).toContain('https://board.example/link#');
  await redeem(link);
  const signedIn = await signIn(email, PASSWORD, { origin: 'https://board.example' });
  expect(signedIn.headers.getSetCookie()[0]).toContain('; Secure');
});

it('has logged no address, password or secret, and no failure', () => {
  expect(site.output).not.toMatch(/@example\.org|password in tests|hld_|link_|request failed/);
});
