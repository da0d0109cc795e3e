import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { accountsOf, NEW_PASSWORD, PASSWORD } from '../../support/accounts.js';
import {
  expectAccessible,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import { folderOf, zipOf } from '../../support/files.js';
import { pets, PETS_IN_DOUBT, petsFile, pushPets } from '../../support/pets.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';
import { Contest, newPerson } from '../../support/teams.js';

const ADA = 'ada@example.org';

/** 6, 7 and 10 right of ten: the median is 70 and the mean 76.67. */
const RUNS = {
  'seed-1/pets.tsv': petsFile(6),
  'seed-2/pets.tsv': petsFile(7),
  'seed-3/pets.tsv': petsFile(10),
};

inBrowser('a researcher in the browser', () => {
  let site: Site;
  let page: Page;
  let rival: string;
  const accounts = accountsOf(() => site);

  const press = (name: string, within = page.locator('main')) =>
    within.getByRole('button', { name, exact: true }).click();
  const follow = (name: string) => page.getByRole('link', { name, exact: true }).last().click();
  const fill = (label: string, text: string) => page.getByLabel(label, { exact: true }).fill(text);
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const confirm = async (name: string) => {
    await press(name, page.getByRole('dialog'));
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  };
  const choose = (name: string, content: string | Buffer) =>
    page
      .getByLabel('Choose files')
      .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  const signIn = async (email: string, password: string) => {
    await fill('Email address', email);
    await fill('Password', password);
    await press('Sign in');
  };
  /** Submits the chosen files, and returns the words of the result. */
  const submit = async (name: string) => {
    await fill('Name', name);
    await Promise.all([page.waitForResponse(/\/place\?/), press('Submit')]);
    await page.locator('.headline').getByText('Rank').waitFor();
    return (await page.locator('.headline').innerText()).replace(/\s+/g, ' ');
  };
  const board = async (slug = 'pets') =>
    (await site.board(slug, '?entries=all')).entries.map(
      ({ name, team }) => `${name} by ${team.name}`,
    );

  beforeAll(async () => {
    site = await Site.create({ HOLDOUT_SIGN_UP: 'open' });
    await pushPets(site, 'pets', { seeds: 3, quota: { perDay: 2 } });
    await pushPets(site, 'free', { seeds: 3 });
    rival = await site.user('Rival');
    const perfect = Object.fromEntries(Object.keys(RUNS).map((path) => [path, petsFile(10)]));
    await site.submit(rival, 'pets', perfect, { fields: { name: 'Perfect' } });
    await accounts.admin('PATCH', 'benchmarks/pets/rules', { terms: 'No **peeking**.' });
    page = await openTab(site);
  });
  afterAll(() => site.stop());

  it('signs up, keeps the address after a wrong password, and comes back to the form', async () => {
    await page.goto('/benchmarks/pets/submit');
    await sees('holdout submit pets');
    await follow('Sign in');
    await follow('Sign up');
    await sees('You can sign in as soon as');
    await expectAccessible(page);
    await fill('Name', 'Ada');
    await fill('Email address', ADA);
    await fill('Password', PASSWORD);
    await press('Sign up');
    await sees('You can sign in now');
    await follow('Go on to sign in');
    await sees('Forgot your password?');
    await signIn(ADA, 'not the password');
    await page.getByRole('alert').waitFor();
    expectRefusal(401);
    expect(await page.getByLabel('Email address').inputValue()).toBe(ADA);
    await expectAccessible(page);
    await signIn(ADA, PASSWORD);
    await sees('2 submissions left');
    expect(page.url()).toBe(`${site.url}/benchmarks/pets/submit`);
  });

  it('has a bad zip explained, checks a good one for free, and sees it ranked', async () => {
    await press('Accept the terms');
    const bad = { ...RUNS, 'seed-2/pets.tsv': petsFile(7).replace('2\tcat', '2\tferret') };
    await choose('runs.zip', await zipOf(bad));
    await fill('Name', 'Zip');
    await page.getByText('Size, compute').click();
    await fill('Parameters', '110M');
    await press('Submit');
    await sees('Rejected.');
    expect(await page.locator('.bad .problems').innerText()).toMatch(
      /seed-2\/pets\.tsv, line 4\s.*ferret/,
    );
    await sees('runs.zip');
    expect(await page.getByLabel('Name', { exact: true }).inputValue()).toBe('Zip');

    await choose('runs.zip', await zipOf({ ...RUNS, 'train.log': 'loss 0.1' }));
    await press('Check the files');
    await sees('The files are valid.');
    await sees('2 submissions left');
    await sees('train.log');
    expect(await rowsOf(page, 'Files read')).toEqual(
      [1, 2, 3].map((seed) => [
        expect.stringContaining(`seed-${seed}/pets.tsv`),
        'pets',
        expect.stringContaining(`${seed}`),
        'prediction',
      ]),
    );

    expect(await submit('Zip')).toMatch(/70\.00 .* Mean 76\.67 .* Rank 2 of 2/i);
    await sees('1 submission left');
    await expectAccessible(page);
    await follow('See the board');
    await page.getByRole('row', { name: /^Compare Zip 2 .*Zip.*Ada.*70\.00/ }).waitFor();
    expect((await site.board('pets')).entries[1].declared).toEqual({ parameters: 110e6 });
  });

  it('scores a chosen folder as the zip, and then has only checks left', async () => {
    await follow('Submit');
    const inside = Object.entries(RUNS).map(([path, text]) => [`run 7/${path}`, text]);
    await page
      .getByLabel('Choose a folder')
      .setInputFiles(join(folderOf(Object.fromEntries(inside)), 'run 7'));
    await sees('run 7/seed-1/pets.tsv');
    expect(await submit('Folder')).toMatch(/70\.00 .* Mean 76\.67/i);
    await sees('Your team has no submissions left.');
    await sees(/Used 2 of 2 a day, resets .*\d\d:\d\d/);
    await choose('runs.zip', await zipOf(RUNS));
    expect(await page.getByRole('button', { name: 'Submit' }).isDisabled()).toBe(true);
    await press('Check the files');
    await sees('The files are valid.');
  });

  it('changes the public board with each action on an entry', async () => {
    await follow('My entries');
    const row = (name: string) => page.getByRole('row', { name: new RegExp(`^${name} 70\\.00`) });
    const act = async (name: string, label: string, then: string) => {
      await press(label, row(name));
      await row(name).getByRole('button', { name: then, exact: true }).waitFor();
    };
    await act('Zip', 'Make private', 'Publish');
    expect(await board()).toEqual(['Perfect by Rival', 'Folder by Ada']);
    await act('Zip', 'Publish', 'Make private');
    await act('Zip', 'Anonymise', 'Show the team');
    expect((await board())[1]).toMatch(/^Zip by Anonymous/);
    await act('Zip', 'Show the team', 'Anonymise');
    await act('Zip', 'Select as final', 'Unselect');
    await act('Folder', 'Select as final', 'Unselect');
    await row('Zip').getByRole('button', { name: 'Select as final' }).waitFor();
    await expectAccessible(page);
    await press('Edit…', row('Zip'));
    await fill('Name', '<b>Better</b>');
    await confirm('Save');
    expect(await board()).toEqual(['Perfect by Rival', '<b>Better</b> by Ada', 'Folder by Ada']);
    await press('Withdraw…', row('Folder'));
    await sees('leaves the board for good');
    await confirm('Withdraw');
    expectRefusal(409);
    await row('Folder').getByText('withdrawn').waitFor();
    expect(await board()).toEqual(['Perfect by Rival', '<b>Better</b> by Ada']);
  });

  it('scores a dropped folder and loose files alike, and retries a lost answer without a second entry', async () => {
    await page.goto('/benchmarks/free/submit');
    await sees('No limit');
    const box = (await page.getByRole('group', { name: 'Predictions' }).boundingBox())!;
    const tools = await page.context().newCDPSession(page);
    const data = { items: [], files: [folderOf(RUNS)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await tools.send('Input.dispatchDragEvent', { type, x: box.x + 30, y: box.y + 30, data });
    await sees('3 files');
    expect(await submit('Dropped')).toMatch(/70\.00 .* Mean 76\.67/i);

    const loose = Object.entries(RUNS).map(([path, text]) => ({
      name: `pets_${path.split('/')[0]}.tsv`,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    }));
    await page.getByLabel('Choose files').setInputFiles(loose);
    await fill('Name', 'Loose');
    // The server takes the upload, and a proxy loses its answer.
    await page.route(
      /\/submissions\?/,
      async (route) => {
        expect((await route.fetch()).status()).toBe(202);
        await route.fulfill({ status: 504 });
      },
      { times: 1 },
    );
    await press('Submit');
    await sees('answered 504');
    expectRefusal(504);
    expect(await submit('Loose')).toMatch(/70\.00 .* Mean 76\.67/i);
    const listed = await accounts.admin('GET', 'benchmarks/free/submissions');
    expect(listed.body.submissions.map(({ name }) => name)).toEqual(['Loose', 'Dropped']);
  });

  it('cannot miss a doubt about the column, chooses one, and is told which was read', async () => {
    await pushPets(site, 'columns');
    await page.goto('/benchmarks/columns/submit');
    await choose('pets.tsv', PETS_IN_DOUBT);
    await press('Check the files');
    await page.getByRole('alert').getByText('Check the column before you use a score.').waitFor();
    await expectAccessible(page);
    await press('Choose the column');
    await page.locator(':focus').selectOption('answer');
    await press('Check the files');
    await sees('1 file read, from the column answer');
    expect(await page.getByRole('alert').count()).toBe(0);
    // The choice outlasts the doubt.
    await page.getByLabel('Column for pets').selectOption('label');
    expect(await submit('Chosen')).toMatch(/^Median 70\.00/);
    await follow('See the entry');
    await sees('What was read');
    expect(await rowsOf(page, 'Files read')).toEqual([['pets.tsv', 'pets', '1', 'label']]);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it('sends a baseline as an organiser, whose list still has only their own entries', async () => {
    const { slug } = await Contest.create(site);
    await site.submit(rival, slug, pets(9));
    await site.cli(ADMIN_TOKEN, 'benchmark', 'organisers', slug, '--add', ADA);
    await page.goto(`/benchmarks/${slug}/entries`);
    await follow('Submit one');
    await choose('pets.tsv', petsFile(5));
    await page.getByLabel('Baseline').check();
    expect(await submit('Coin')).toContain('50.00');
    await follow('My entries');
    await sees('The final entry');
    expect((await rowsOf(page, 'Your team’s entries')).map((row) => [row[0], row[2]])).toEqual([
      ['Coin', 'scored baseline'],
    ]);
    const own = await site.call(`benchmarks/${slug}/submissions?own=true`, { token: ADMIN_TOKEN });
    expect(own.body).toEqual({ total: 0, submissions: [] });
  });

  it('makes a token that works until it is revoked, and changes the password', async () => {
    await follow('Account');
    await fill('Token name', 'cluster');
    await press('Create a token');
    const token = await page.locator('.copyable pre').innerText();
    expect((await site.call('me', { token })).body.email).toBe(ADA);
    await expectAccessible(page);
    await press('Revoke…');
    await confirm('Revoke');
    await sees('You have no tokens.');
    expect((await site.call('me', { token })).status).toBe(401);
    await fill('Current password', PASSWORD);
    await fill('New password', NEW_PASSWORD);
    await press('Change the password');
    await sees('The password is changed');
    expect((await accounts.signIn(ADA, NEW_PASSWORD)).status).toBe(200);
  });

  it('names a team, which someone joins after setting a password by link, and leaves', async () => {
    await page.goto('/benchmarks/pets/team');
    await press('Edit…');
    await fill('Team name', 'Otters');
    await fill('Alias', 'Heron');
    await confirm('Save');
    expect(await board()).toContain('<b>Better</b> by Heron');
    await press('Make a code');
    const code = await page.locator('.copyable pre').innerText();
    await expectAccessible(page);

    const bo = await newPerson(site, 'Bo');
    await page.goto(`/link${new URL(await accounts.linkFor(bo.email)).hash}`);
    await expectAccessible(page);
    await fill('Password', PASSWORD);
    await press('Set the password');
    await page.waitForURL('**/account');
    await sees(bo.email);
    await page.goto('/benchmarks/pets/team');
    await press('Join with a code…');
    await fill('Code', code);
    await confirm('Join');
    await sees('Otters');
    await page.locator('.facts dd div').getByText('Bo', { exact: true }).waitFor();
    expect(await page.locator('.facts dd div').allInnerTexts()).toEqual(
      expect.arrayContaining(['Ada', 'Bo']),
    );
    await press('Leave…');
    await confirm('Leave');
    await page.getByText('Otters').waitFor({ state: 'detached' });
  });

  it('shows the next user nothing of the last, and follows ?next= only within the site', async () => {
    for (const next of [
      '//elsewhere.invalid/a',
      '/.//elsewhere.invalid',
      '/\\elsewhere.invalid/a',
    ]) {
      await page.goto(`/sign-in?next=${encodeURIComponent(next)}`);
      await page.waitForURL(`${site.url}/`);
    }
    await follow('Account');
    await fill('Token name', 'token of Bo');
    await press('Create a token');
    await page.getByRole('row', { name: 'token of Bo' }).waitFor();
    await press('Sign out');
    await sees('to see your account');
    await follow('Sign in');
    // The new user's request gets no answer, so any token on the page would come from the cache.
    await page.route(/\/tokens$/, () => undefined);
    await signIn(ADA, NEW_PASSWORD);
    await sees(ADA);
    expect(await page.locator('main').innerText()).not.toContain('token of Bo');

    await page.goto('/reset');
    await sees('This site sends no mail.');
    await expectAccessible(page);
  });
});
