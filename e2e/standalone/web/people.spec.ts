import type { Page } from 'playwright-core';
import { accountsOf, NEW_PASSWORD, newAddress, PASSWORD } from '../../support/accounts.js';
import {
  expectAccessible,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import type { startProvider } from '../../support/identity-provider.js';
import type { MailServer } from '../../support/mail-server.js';
import { petsFile } from '../../support/pets.js';
import { startSignInServices } from '../../support/sign-in-services.js';
import { SHORT_TIMINGS, Site } from '../../support/site.js';
import { Contest, newPerson } from '../../support/teams.js';

inBrowser('people in the browser', () => {
  let site: Site;
  let smtp: MailServer;
  let provider: Awaited<ReturnType<typeof startProvider>>;
  let issuer: string;
  let page: Page;
  const { admin, enter, find, linkFor, redeem, signUp, statuses } = accountsOf(() => site);

  const press = (name: string) =>
    page.locator('main').getByRole('button', { name, exact: true }).click();
  const follow = (name: string) => page.getByRole('link', { name, exact: true }).click();
  const fill = (label: string, text: string) => page.getByLabel(label, { exact: true }).fill(text);
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const heading = (name: string) => page.getByRole('heading', { name, exact: true }).waitFor();

  async function newTab() {
    await page?.context().close();
    page = await openTab(site, { timezoneId: 'UTC' }, [issuer]);
  }
  async function signedIn(name: string) {
    const person = await newPerson(site, name);
    await redeem(await linkFor(person.email));
    await page.request.post('/api/v1/auth/sign-in', {
      data: { email: person.email, password: PASSWORD },
    });
    return person;
  }
  async function atProvider(subject: string) {
    await page.locator('[name=login]').fill(subject);
    await page.locator('[name=password]').fill('any');
    await page.getByRole('button', { name: 'Sign-in' }).click();
    await page.getByRole('button', { name: 'Continue' }).click();
  }

  beforeAll(async () => {
    const services = await startSignInServices();
    ({ smtp, provider } = services);
    issuer = services.env.HOLDOUT_OIDC_ISSUER;
    site = await Site.create({
      ...SHORT_TIMINGS,
      ...services.env,
      HOLDOUT_SIGN_UP: 'open',
      HOLDOUT_LOG_LEVEL: 'debug',
    });
  });
  beforeEach(newTab);
  afterAll(async () => {
    await page.context().close();
    await site.stop();
    await Promise.all([smtp.stop(), provider.stop()]);
  });

  it('opens a mailed link, which works until it is used and then offers a new one', async () => {
    const email = newAddress();
    await signUp(email);
    const ways = await enter(email);
    const { link } = await smtp.receive(email, 'Confirm');
    const sent: string[] = [];
    page.on('request', (request) => sent.push(request.url(), request.headers().referer));

    // The first to open it may be a scanner that runs scripts.
    await page.goto(link);
    await heading('Confirm your address');
    expect((await find(email)).emailConfirmed).toBe(false);
    await page.reload();
    await sees(email);
    await expectAccessible(page);
    await fill('Password', PASSWORD);
    await press('Confirm the address');
    await heading('Account');
    expect((await find(email)).emailConfirmed).toBe(true);
    expect(await statuses(ways)).toEqual([200, 200]);
    expect(sent.join() + site.output).not.toContain(new URL(link).hash.slice(1));

    await newTab();
    await page.goto(link);
    await heading('This link no longer works');
    expectRefusal(410);
    await expectAccessible(page);
    expect(await page.getByLabel('Password').count()).toBe(0);
    await fill('Email address', email);
    await press('Send a new link');
    await sees('a link is on its way');
    await page.goto((await smtp.receive(email, 'Reset')).link);
    await fill('Password', NEW_PASSWORD);
    await press('Set the password');
    await heading('Account');
    expect(await statuses(ways)).toEqual([401, 401]);
  });

  it('signs in by OpenID Connect, after one refusal, and comes back to the page', async () => {
    const email = newAddress();
    provider.people.set('verified', { email, email_verified: true, name: 'Provided' });
    await page.goto('/sign-in');
    await expectAccessible(page);
    await follow('Sign in with OpenID Connect');
    await follow('[ Cancel ]');
    await sees('The provider declined');
    await expectAccessible(page);
    expect(site.output).toContain('access_denied');

    await page.goto('/sign-in?next=/account');
    await follow('Sign in with OpenID Connect');
    await atProvider('verified');
    await sees(email);
    await sees('It is your only way to sign in.');
    await expectAccessible(page);
  });

  it('confirms an address that the provider does not give, and later unlinks', async () => {
    const email = newAddress();
    await page.goto('/sign-in');
    await follow('Sign in with OpenID Connect');
    await atProvider('0000-0000-0000-0000');
    await fill('Name', 'Di');
    await fill('Email address', email);
    await expectAccessible(page);
    await press('Use this address');
    await sees('Send it again');
    await expectAccessible(page);
    await page.goto((await smtp.receive(email, 'Confirm')).link);
    await sees('Go on with OpenID Connect');
    await expectAccessible(page);
    await press('Go on with OpenID Connect');
    await heading('Account');
    await sees('0000-0000-0000-0000');

    await page.goto(await linkFor(email));
    await fill('Password', PASSWORD);
    await expectAccessible(page);
    await press('Set the password');
    await press('Unlink…');
    await fill('Password', PASSWORD);
    await expectAccessible(page);
    await press('Unlink');
    await sees('No provider is linked.');
  });

  it('keeps what was sent for a former team, and says why an entry is disqualified', async () => {
    const contest = await Contest.create(site);
    const [ada, bo] = [await newPerson(site, 'Ada'), await signedIn('Bo')];
    await contest.unite(ada, bo);
    const send = ({ token }, name: string) =>
      site.submit(token, contest.slug, { 'pets.tsv': petsFile(7) }, { fields: { name } });
    await send(ada, 'Hers');
    const { id } = await send(bo, 'His');
    await admin('PUT', `submissions/${id}/disqualification`, {
      reason: 'Trained on the test set.',
    });
    await contest.ok(bo, 'POST', 'team/leave');
    await send(bo, 'Alone');

    await page.goto(`/benchmarks/${contest.slug}/entries`);
    const rows = await rowsOf(page, 'Your team’s entries');
    expect(rows.map(([name]) => name)).toEqual(['Alone', 'His']);
    expect(rows[1][2]).toContain('Reason: Trained on the test set.');
    expect(rows[1][4]).toContain('a team that you have left');
    expect(await page.getByRole('row', { name: 'His' }).getByRole('button').count()).toBe(0);
    await expectAccessible(page);
  });

  it('says beside Submit when quota returns, by the longest period that is used up', async () => {
    const { token } = await signedIn('Cy');
    const now = new Date();
    const nextMonth = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1, 1));
    const hint = page.locator('#submit-hint');
    async function spend(quota: object) {
      const { slug } = await Contest.create(site, { quota });
      await site.submit(token, slug, { 'pets.tsv': petsFile(7) });
      await page.goto(`/benchmarks/${slug}/submit`);
      await hint.getByText('no submissions left').waitFor();
    }
    await spend({ perDay: 1, perMonth: 1, total: 2 });
    expect(await hint.locator('time').getAttribute('datetime')).toBe(nextMonth.toISOString());
    await spend({ perDay: 1, total: 1 });
    expect(await hint.innerText()).toContain('does not reset');
    await expectAccessible(page);
    await follow('Team');
    await sees('Invite someone');
    await expectAccessible(page);
  });
});
