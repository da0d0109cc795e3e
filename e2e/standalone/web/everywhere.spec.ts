import { randomUUID } from 'node:crypto';
import type { Locator, Page } from 'playwright-core';
import { accountsOf, PASSWORD } from '../../support/accounts.js';
import {
  expectAccessible,
  expectConsoleError,
  expectRefusal,
  inBrowser,
  openTab,
} from '../../support/browser.js';
import { hasServers, itWithServers } from '../../support/needs-servers.js';
import { button, follow, sees, signIn } from '../../support/pages.js';
import { pets, petsFile, pushPets } from '../../support/pets.js';
import { postgresServer } from '../../support/services.js';
import { Site } from '../../support/site.js';
import { newPerson, type Person } from '../../support/teams.js';

inBrowser('every page', () => {
  let postgres: Awaited<ReturnType<typeof postgresServer>>;
  let site: Site;
  let page: Page;
  let ada: Person;
  let changes: string[];
  const { admin, change, linkFor, redeem } = accountsOf(() => site);

  const field = (label: string) => page.getByLabel(label, { exact: true });
  const choose = (content: string) =>
    page
      .getByLabel('Choose files')
      .setInputFiles({ name: 'pets.tsv', mimeType: 'text/plain', buffer: Buffer.from(content) });

  /** The second half of a double click, once the button can be pressed again. */
  async function clickAgain(target: Locator) {
    await target.click({ trial: true });
    await target.hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }

  /** The requests that changed something, once any that a press has started is out. */
  async function changesSoFar() {
    await page.evaluate(
      'fetch("/api/v1/viewer").then(() => fetch("/api/v1/viewer")).then(() => 0)',
    );
    return changes;
  }

  beforeAll(async () => {
    if (hasServers) postgres = await postgresServer();
    site = await Site.create(
      hasServers ? { DATABASE_URL: postgres.url, HOLDOUT_SECRET: 'x'.repeat(32) } : {},
    );
    await pushPets(site, 'pets');
    await pushPets(site, 'secret', { visibility: 'invitation' });
    ada = await newPerson(site, 'Ada');
    await redeem(await linkFor(ada.email));
    await change(ada.email, { isAdmin: true });
    page = await openTab(site, { timezoneId: 'Europe/Berlin', hasTouch: true });
    page.on('request', (request) => {
      if (request.method() !== 'GET') changes.push(new URL(request.url()).pathname);
    });
    await signIn(site, page, ada.email);
  });
  beforeEach(() => void (changes = []));
  afterAll(() => site.stop());

  it('makes one token for a double click', async () => {
    await page.goto('/account');
    await field('Token name').fill('laptop');
    // The form empties itself, so it is filled again to leave only the guard in the way.
    await button(page, 'Create a token').click();
    await sees(page, 'Copy the token');
    await field('Token name').fill('laptop');
    await clickAgain(button(page, 'Create a token'));
    expect(await changesSoFar()).toEqual(['/api/v1/tokens']);
  });

  it('does not press a button that has turned into its opposite', async () => {
    const { script } = await accountsOf(() => site).enter(ada.email);
    const token = script.authorization.replace('Bearer ', '');
    const { id } = await site.submit(token, 'pets', pets(7), { fields: { private: 'true' } });
    await page.goto('/benchmarks/pets/entries');
    await button(page, 'Publish').click();
    await clickAgain(button(page, 'Make private'));
    expect(await changesSoFar()).toEqual([`/api/v1/submissions/${id}`]);
    expect((await site.board('pets')).total).toBe(1);
  });

  it('imports a roster once, and keeps its links', async () => {
    await page.goto('/admin/add-users');
    const buffer = Buffer.from('email,name\ncy@example.org,Cy\n');
    await page
      .getByLabel('Choose the CSV file')
      .setInputFiles({ name: 'class.csv', mimeType: 'text/csv', buffer });
    await button(page, 'Import the roster').click();
    await sees(page, '1 link to hand over');
    await clickAgain(button(page, 'Import the roster'));
    expect(await changesSoFar()).toHaveLength(1);
    await sees(page, '1 link to hand over');
  });

  it('reveals once, and not on the click that opened the question', async () => {
    await pushPets(site, 'blind', { feedback: 'blind' });
    await site.submit(await site.user(), 'blind', pets(7));
    await page.goto('/benchmarks/blind/manage');
    await button(page, 'Reveal…').click();
    await clickAgain(button(page, 'Reveal for good'));
    expect(await changesSoFar()).toHaveLength(1);
    await button(page, 'Reveal for good').dblclick();
    await sees(page, 'See the board');
    await clickAgain(button(page, 'Reveal…'));
    // It asks for the warnings, asks again on confirmation, and then reveals.
    expect(await changesSoFar()).toEqual(Array(3).fill('/api/v1/benchmarks/blind/reveals'));
    expect((await admin('GET', 'benchmarks/blind')).body.phases[0].reveal.count).toBe(1);
    expectRefusal(409);
  });

  it('takes Enter twice, Enter held and a double tap as one press', async () => {
    await page.goto('/account');
    const toggle = page.getByRole('button', { name: /^Turn it/ });
    await toggle.focus();
    const { x, y } = (await toggle.boundingBox())!;
    const devtools = await page.context().newCDPSession(page);
    // Each press states its time, so a slow machine still presses twice within 200 ms.
    const enter = async (timestamp: number, autoRepeat = false) => {
      const key = { key: 'Enter', windowsVirtualKeyCode: 13, timestamp };
      await devtools.send('Input.dispatchKeyEvent', {
        type: 'keyDown',
        text: '\r',
        autoRepeat,
        ...key,
      });
      await devtools.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key });
    };
    const tap = async (timestamp: number) => {
      const touchPoints = [{ x: x + 10, y: y + 10 }];
      await devtools.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints,
        timestamp,
      });
      await devtools.send('Input.dispatchTouchEvent', {
        type: 'touchEnd',
        touchPoints: [],
        timestamp: timestamp + 0.05,
      });
    };
    const isReady = (words: string) =>
      page.getByRole('button', { name: words, disabled: false }).waitFor();

    const now = Date.now() / 1000;
    await enter(now);
    await isReady('Turn it on');
    await enter(now + 0.2);
    await enter(now + 0.9, true);
    expect(await changesSoFar()).toHaveLength(1);
    await enter(now + 2);
    await isReady('Turn it off');

    await tap(now + 3);
    await isReady('Turn it on');
    await tap(now + 3.2);
    expect(await changesSoFar()).toHaveLength(3);
  });

  it('explains a refused value at its field, which it unfolds', async () => {
    await page.goto('/benchmarks/pets/submit');
    await choose(petsFile(7));
    await field('Name').fill('Mine');
    await page.getByText('Size, compute').click();
    await field('Pretraining tokens').fill('lots');
    await page.getByText('Size, compute').click();
    await button(page, 'Submit').click();
    const alert = page.getByRole('alert');
    expect(await alert.innerText()).toMatch(/^Pretraining tokens must be a number such as/);
    expectRefusal(400);
    const focused = page.locator(':focus');
    expect(await focused.getAttribute('name')).toBe('pretrainingTokens');
    expect(await focused.getAttribute('aria-describedby')).toBe(await alert.getAttribute('id'));
    await expectAccessible(page);
    await focused.fill('3B');
    await alert.waitFor({ state: 'detached' });

    await page.goto('/benchmarks/pets/manage/rules');
    await field('Largest team').fill('99999999');
    await button(page, 'Save the rules').click();
    expect(await alert.innerText()).toMatch(/^Largest team must be at most \d+\.$/);
    expectRefusal(400);
    await field('Largest team').fill('4');
    await button(page, 'Save the rules').click();
    await sees(page, 'Saved.');
    expect((await admin('GET', 'benchmarks/pets/rules')).body.maxTeamSize).toBe(4);
  });

  it('explains a refused answer at the organiser’s own field', async () => {
    const fields = [
      { name: 'model', title: 'Base model', type: 'text', required: true },
      { name: 'notes', title: 'Notes', type: 'text' },
    ];
    await pushPets(site, 'asking', { fields });
    await page.goto('/benchmarks/asking/submit');
    await choose(petsFile(7));
    await field('Name').fill('Mine');
    await field('Base model').fill(' ');
    await field('Notes').fill('two\tcolumns');
    await button(page, 'Submit').click();
    await sees(page, 'Base model is required.');
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([
      'Base model is required.',
      'Notes must be one line of up to 200 characters.',
    ]);
    expect(await field('Notes').getAttribute('aria-invalid')).toBe('true');
    expectRefusal(400);
  });

  it('words a refusal without commands, and with the reader’s time', async () => {
    await page.goto('/benchmarks/pets/submit');
    await choose(petsFile(7));
    await field('Name').fill('Late');
    await pushPets(site, 'pets', { closes: '2020-01-01T12:00:00Z' });
    await button(page, 'Submit').click();
    expect(await page.getByRole('alert').innerText()).toContain('closed at 1 Jan 2020, 13:00 CET,');
    expectRefusal(409);
    await pushPets(site, 'pets');

    await page.goto('/admin/add-users');
    const buffer = Buffer.from('email,name,team\nbo@example.org,Bo,Owls\n');
    await page
      .getByLabel('Choose the CSV file')
      .setInputFiles({ name: 'class.csv', mimeType: 'text/csv', buffer });
    await button(page, 'Import the roster').click();
    expect(await page.getByRole('alert').innerText()).toMatch(/benchmark\. Choose one\.$/);
    expectRefusal(422);
  });

  it('drops a rejection once other files are chosen', async () => {
    await page.goto('/benchmarks/pets/submit');
    await choose(petsFile(7).replace('cat', 'ferret'));
    await button(page, 'Check the files').click();
    await sees(page, 'Rejected.');
    await choose(petsFile(7));
    await page.getByText('Rejected.').waitFor({ state: 'detached' });
  });

  it('offers sign-in when the session has ended, and keeps the files and the text', async () => {
    await page.goto('/benchmarks/secret/submit');
    await choose(petsFile(8));
    await field('Name').fill('Kept');
    await page.context().clearCookies();
    await button(page, 'Submit').click();
    const dialog = page.getByRole('dialog', { name: 'Your session has ended' });
    await dialog.getByLabel('Password').fill('not the password');
    await button(dialog, 'Sign in').click();
    await dialog.getByRole('alert').waitFor();
    await page.keyboard.press('Escape');
    await expectAccessible(page);
    await dialog.getByLabel('Password').fill(PASSWORD);
    await button(dialog, 'Sign in').click();
    await sees(page, 'Your session had ended, so nothing was done.');
    await button(page, 'Submit').click();
    await page.locator('.headline').getByText('80.00').first().waitFor();
    expect(await field('Name').inputValue()).toBe('Kept');

    await page.goto('/account');
    await field('Token name').fill('late');
    await page.context().clearCookies();
    await button(page, 'Create a token').click();
    await button(dialog, 'Stay signed out').click();
    await sees(page, 'to see your account');
    expectConsoleError('status of 40');
  });

  it('has a page for a missing entry or benchmark, with a way on', async () => {
    await page.context().clearCookies();
    await page.goto(`/entries/${randomUUID()}`);
    await sees(page, 'There is no such entry');
    await expectAccessible(page);
    await follow(page, 'See the benchmarks');
    await sees(page, 'Pets');

    await page.goto('/benchmarks/secret/about');
    await sees(page, 'There is no such benchmark');
    await page.getByRole('main').getByRole('link', { name: 'Sign in' }).click();
    await field('Email address').fill(ada.email);
    await field('Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await sees(page, 'by invitation');
    expect(page.url()).toBe(`${site.url}/benchmarks/secret/about`);
    await page.keyboard.press('Shift');
    await page.getByRole('main').focus();
    const outline = 'getComputedStyle(document.querySelector("main:focus-visible")).outlineStyle';
    expect(await page.evaluate(outline)).toBe('none');
    expectRefusal(404);
  });

  it.each([
    ['Admin', '/admin/health'],
    ['Manage', '/benchmarks/pets/manage/submissions'],
  ])('fits the tabs of %s in two rows on a phone', async (name, path) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(path);
    const tabs = page.getByRole('navigation', { name, exact: true }).getByRole('link');
    await tabs.first().waitFor();
    const tops = await tabs.evaluateAll((all: any[]) => all.map((tab) => tab.offsetTop));
    expect(new Set(tops).size).toBe(2);
  });

  itWithServers('shows nothing in green while the database is down, and recovers', async () => {
    await page.goto('/admin/health');
    const green = page.locator('.tag.good');
    await green.first().waitFor();
    await postgres.server.stop('SIGINT');
    await sees(page, 'The database does not answer');
    expect(await page.locator('.facts').innerText()).toMatch(/Database\s+down/);
    expect(await green.count()).toBe(0);
    await postgres.start();
    await green.first().waitFor();
    expectRefusal(503);
  });
});
