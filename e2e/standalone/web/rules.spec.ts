import type { Page } from 'playwright-core';
import { accountsOf } from '../../support/accounts.js';
import {
  expectAccessible,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import { button, confirm, follow, rowOf, sees, signIn } from '../../support/pages.js';
import { pets, PETS_GOLD, petsDefinition, petsFile, pushPets } from '../../support/pets.js';
import { Site } from '../../support/site.js';
import { ADMIN, Contest } from '../../support/teams.js';

const [JUNE, JULY, AUGUST] = ['06', '07', '08'].map((month) => `2099-${month}-01T12:00:00.000Z`);
const CORRECTED = { 'pets.tsv': PETS_GOLD['pets.tsv'].replace('cat', 'dog') };
const PAST = '2020-01-01T00:00:00.000Z';

inBrowser('the rules’ answers, in a browser', () => {
  let site: Site;
  let chair: Page, author: Page;
  let token: string;
  const accounts = accountsOf(() => site);

  const benchmarkOf = async (slug: string) => (await site.call(`benchmarks/${slug}`, ADMIN)).body;
  const editor = () => chair.getByLabel('benchmark.yaml', { exact: true });
  const review = () => chair.getByRole('region', { name: 'What would change' });
  const textOf = (slug: string, keys: object) => JSON.stringify(petsDefinition(slug, keys));

  async function dryRun(slug: string, keys: object) {
    await editor().fill(textOf(slug, keys));
    await button(chair, 'Check the definition').click();
    await button(chair, 'Push…').click();
  }

  async function openDefinition(slug: string) {
    await chair.goto(`/benchmarks/${slug}/manage/definition`);
    await button(chair, 'Push…').waitFor();
  }

  const submit = (slug: string, name: string, right: number, fields = {}) =>
    site.submit(token, slug, pets(right), { fields: { name, ...fields } });

  beforeAll(async () => {
    site = await Site.create();
    [chair, author] = [await openTab(site), await openTab(site, { timezoneId: 'Asia/Tokyo' })];
    const [admin, member] = [await accounts.member(), await accounts.member()];
    await accounts.change(admin.email, { isAdmin: true });
    await signIn(site, chair, admin.email);
    await signIn(site, author, member.email);
    const request = { data: { name: 'tests' }, headers: { origin: site.url } };
    ({ token } = await (await author.request.post('/api/v1/tokens', request)).json());
  });
  afterAll(() => site.stop());

  it('lists what a push would change, and pushes only on confirmation', async () => {
    await pushPets(site, 'dry', { feedback: 'blind', status: 'draft', closes: JUNE });
    await openDefinition('dry');
    const keys = { feedback: 'blind', status: 'published', closes: JULY, reveal: { at: JUNE } };
    await dryRun('dry', keys);
    expect(await review().locator('.note.bad').innerText()).toMatch(
      /^This cannot be undone\s+Anyone will be able to read the benchmark[^\n]*$/,
    );
    expect(await review().innerText()).toContain('has hidden labels and no quota');
    expect(await review().innerText()).toMatch(
      /the deadline changes from [12] Jun 2099, \d\d:\d\d \S+ to [12] Jul 2099/,
    );
    await expectAccessible(chair);
    await button(chair, 'Cancel').click();
    expect(await benchmarkOf('dry')).toMatchObject({ status: 'draft', phases: [{ closes: JUNE }] });

    await button(chair, 'Push…').click();
    await button(chair, 'Push').click();
    await sees(chair, 'Pushed, with 3 warnings.');
    expect(await chair.locator('.note.good').count()).toBe(0);
    expect((await benchmarkOf('dry')).phases[0].closes).toBe(JULY);
    await sees(chair, 'This benchmark does not run as its definition reads');
    await expectAccessible(chair);
    await follow(chair, 'Phases and reveal');
    expect(await chair.locator('dt:text("Reveal due") + dd time').getAttribute('datetime')).toBe(
      JULY,
    );
  });

  it('says that rounding only slows probing, and gives the exact scores on a click', async () => {
    await pushPets(site, 'rounded', { feedback: 'rounded' });
    const { id } = await submit('rounded', 'Seven', 7);
    for (const path of ['/benchmarks/rounded', '/benchmarks/rounded/about', '/embed/rounded']) {
      await author.goto(path);
      await sees(author, 'Rounding only slows probing');
      expect(await author.locator('body').innerText()).not.toMatch(/Provisional|70\.00/);
    }
    await author.goto(`/entries/${id}`);
    await sees(author, 'Scores are rounded to a tenth of a point.');
    await chair.goto('/benchmarks/rounded/manage');
    await follow(chair, 'Phases and reveal');
    await button(chair, 'Look at the unrounded board').click();
    expect((await rowsOf(chair, 'Unrounded board'))[0]).toContain('70.00');
  });

  it('keeps a colleague’s new deadline, and the typing, when the page is stale', async () => {
    await pushPets(site, 'stale', { closes: JUNE });
    await openDefinition('stale');
    await pushPets(site, 'stale', { closes: JULY });
    const mine = { closes: JUNE, title: 'Mine' };
    // The second try comes after the page has refetched the definition.
    for (const title of ['First try', 'Mine']) {
      await dryRun('stale', { ...mine, title });
      await sees(chair, 'there has been another push since you opened this page');
    }
    expect(await chair.getByLabel('The current definition').inputValue()).toContain(JULY);
    expect(await editor().inputValue()).toBe(textOf('stale', mine));
    await expectAccessible(chair);

    await button(chair, 'Edit the current definition').click();
    expect(await chair.getByLabel('Your earlier text').inputValue()).toBe(textOf('stale', mine));
    expect(await editor().inputValue()).toContain(JULY);
    // The second push is based on the first.
    for (const title of ['Mine', 'Ours']) {
      await dryRun('stale', { closes: JULY, title, quota: { perDay: 2 } });
      await button(chair, 'Push').click();
      await sees(chair, /^Pushed\.$/);
    }

    // A colleague pushes while the list of changes is being read.
    await dryRun('stale', { closes: JULY, title: 'Too slow' });
    await review().waitFor();
    await pushPets(site, 'stale', { closes: AUGUST, title: 'Ours' });
    await button(chair, 'Push').click();
    await sees(chair, 'there has been another push');
    expect(await benchmarkOf('stale')).toMatchObject({
      title: 'Ours',
      phases: [{ closes: AUGUST }],
    });
  });

  it('asks once before an action with warnings, and does nothing if that is declined', async () => {
    const { slug } = await Contest.create(site, { feedback: 'blind' });
    await submit(slug, 'Early', 6);
    const { id } = await submit(slug, 'Recent', 8);
    await author.goto(`/benchmarks/${slug}/entries`);
    await rowOf(author, 'Recent').getByText('counts').waitFor();
    await button(rowOf(author, 'Recent'), 'Make private').click();
    await sees(author, /Recent.* is no longer its team's final entry .*Early/);
    await expectAccessible(author);
    await confirm(author, 'Cancel');
    expect((await site.final(id)).private).toBe(false);

    await button(rowOf(author, 'Recent'), 'Make private').click();
    await confirm(author, 'Make private');
    await rowOf(author, 'Early').getByText('counts').waitFor();
    expect((await site.final(id)).private).toBe(true);
    expectRefusal(409);
  });

  it('asks within a form, which keeps what was typed', async () => {
    const { slug } = await Contest.create(site, { status: 'draft' });
    await chair.goto(`/benchmarks/${slug}/manage/rules`);
    await chair.getByLabel('Status').selectOption('published');
    await button(chair, 'Save the rules').click();
    await sees(chair, 'Anyone will be able to read the benchmark');
    await expectAccessible(chair);
    await button(chair, 'Go back').click();
    expect((await benchmarkOf(slug)).status).toBe('draft');

    await button(chair, 'Save the rules').click();
    await button(chair, 'Save the rules anyway').click();
    await sees(chair, 'Saved.');
    expect((await benchmarkOf(slug)).status).toBe('published');
    expectRefusal(409);
  });

  it('shows grants to organisers and to the team, and keeps the half that is not edited', async () => {
    const contest = await Contest.create(site, { closes: JUNE });
    const { team } = await submit(contest.slug, 'Entry', 6);
    const closes = '2099-07-01T12:00:59.000Z';
    await contest.ok(ADMIN, 'PUT', `teams/${team.id}/extension`, { closes });
    await chair.goto(`/benchmarks/${contest.slug}/manage/people`);
    await button(chair, 'Extend…').click();
    await chair.getByLabel('Extra submissions').fill('2');
    await confirm(chair, 'Grant');
    await sees(chair, '2 more on each limit, and an extension until');
    expect((await contest.teamOf({ token })).grants).toEqual([
      { phase: 'main', extraQuota: 2, closes },
    ]);
    await expectAccessible(chair);
    await author.goto(`/benchmarks/${contest.slug}/team`);
    await sees(author, '2 more on each limit, and an extension until 1 Jul 2099, 21:00');
    await expectAccessible(author);

    await button(chair, 'Extend…').click();
    await chair.getByLabel('Later deadline').fill('');
    await confirm(chair, 'Grant');
    expect((await contest.teamOf({ token })).grants).toMatchObject([
      { extraQuota: 2, closes: null },
    ]);
  });

  it('cites an anonymous entry as the public sees it, also for its own team', async () => {
    const { slug } = await Contest.create(site);
    const codeUrl = 'https://example.org/our-lab';
    const { id, team } = await submit(slug, 'Masked', 7, { anonymous: 'true', codeUrl });
    await author.goto(`/entries/${id}`);
    const cited = await author.locator('.sharing').innerText();
    const [shown] = (await site.board(slug)).entries;
    expect(cited).toContain(`author = {{${shown.team.name}}}`);
    for (const secret of [team.name, team.id, codeUrl]) expect(cited).not.toContain(secret);
    await expectAccessible(author);
  });

  it('asks the organiser’s fields, filters the board by them, and lets a team mend them', async () => {
    const fields = [
      { name: 'data', title: 'Used external data', type: 'yes-no', required: true },
      {
        name: 'model',
        title: 'Base model: which pretrained language model does your system start from, if any?',
      },
      { name: 'contact', title: 'Contact', onBoard: false },
    ];
    const { slug } = await Contest.create(site, { fields });
    const other = {
      name: 'Leader',
      'field.data': 'yes',
      'field.model': 'Llama 3, 70B, tuned on a crawl of our own',
    };
    await site.submit(await site.user('Otters'), slug, pets(9), { fields: other });

    await author.goto(`/benchmarks/${slug}/submit`);
    const file = { name: 'pets.tsv', mimeType: 'text/plain', buffer: Buffer.from(petsFile(7)) };
    await author.locator('input[type=file]').first().setInputFiles(file);
    await author.getByLabel('Name').fill('Mine');
    await author.getByLabel('Used external data').selectOption('yes');
    await author.getByLabel('Base model').fill('<i>BERT</i>');
    await author.getByLabel('Contact').fill('Room 12');
    await expectAccessible(author);
    await button(author, 'Submit').click();
    await sees(author, '70.00');

    await follow(author, 'My entries');
    await button(author, 'Edit…').click();
    await author.getByLabel('Used external data').selectOption('no');
    await author.getByLabel('Parameters').fill('110M');
    await expectAccessible(author);
    await confirm(author, 'Save');

    await author.goto(`/benchmarks/${slug}`);
    expect((await rowsOf(author, 'Leaderboard')).map((row) => row.slice(-2))).toEqual([
      ['yes', other['field.model']],
      ['no', '<i>BERT</i>'],
    ]);
    await expectAccessible(author);
    await author.getByLabel('Used external data').selectOption('no');
    await rowOf(author, /Leader/).waitFor({ state: 'detached' });
    expect((await rowsOf(author, 'Leaderboard')).map(([rank]) => rank[0])).toEqual(['2']);
    await author.getByLabel('Base model').fill('llama');
    await sees(author, 'No entry matches.');
    await author.getByLabel('Base model').fill('bert');
    await follow(author, 'Mine');
    await sees(author, /Room 12\s*Hidden from the public/);
    await sees(author, '110M (declared)');
    await expectAccessible(author);
  });

  it('marks a final ranking, in which a team mends links and only an organiser renames', async () => {
    const contest = await Contest.create(site, { feedback: 'blind' });
    const { slug } = contest;
    const { id, team } = await submit(slug, 'Winner', 9, { codeUrl: 'https://example.org/old' });
    await pushPets(site, slug, { feedback: 'blind', closes: PAST });
    await chair.goto(`/benchmarks/${slug}/manage`);
    await button(chair, 'Reveal…').click();
    await confirm(chair, 'Reveal for good');
    await sees(chair, /^Revealed\.$/);
    await expectAccessible(chair);
    await author.goto(`/benchmarks/${slug}`);
    await sees(author, 'Final ranking.');
    await expectAccessible(author);

    await follow(author, 'My entries');
    await button(author, 'Make private').click();
    await sees(author, 'which is a record now');
    await button(author, 'Edit…').click();
    await author.getByLabel('Link to the paper').fill('https://example.org/paper');
    await author.getByLabel('Link to the code').fill('');
    await confirm(author, 'Save');
    expect((await site.final(id)).declared).toEqual({ paperUrl: 'https://example.org/paper' });

    await follow(chair, 'Submissions');
    await button(chair, 'Edit…').click();
    await chair.getByLabel('Name').fill('Renamed');
    await button(chair, 'Save').click();
    await sees(chair, 'This changes a final ranking');
    await confirm(chair, 'Save anyway');
    expect((await site.board(slug)).entries[0].name).toBe('Renamed');
    await expectAccessible(chair);
    await follow(chair, 'Audit log');
    const log = await rowsOf(chair, 'Audit log');
    expect(log[0][2]).toBe('entry changed in a final ranking');
    expect(log[0][4]).toContain(`team: ${team.name}`);
    expect(log.join()).not.toMatch(/[0-9a-f]{8}-[0-9a-f]{4}-/);
    await expectAccessible(chair);

    await contest.ok(ADMIN, 'PUT', `teams/${team.id}/extension`, { closes: JUNE });
    await follow(author, 'Submit');
    await sees(author, 'A submission now would be late.');
    await expectAccessible(author);
    await submit(slug, 'Afterthought', 10);
    await follow(author, 'My entries');
    await rowOf(author, 'Afterthought').getByText('late', { exact: true }).waitFor();
    await expectAccessible(author);
    expectRefusal(409);
  });

  it('gives the warnings of a switch in its one dialog', async () => {
    const contest = await Contest.create(site, { feedback: 'blind' });
    const { slug } = contest;
    await submit(slug, 'Entry', 10);
    const { id } = await contest.ok(ADMIN, 'POST', 'reveals');
    await contest.ok(ADMIN, 'GET', `reveals/${id}?wait=60`);
    await site.push(petsDefinition(slug, { feedback: 'blind' }), CORRECTED);
    await chair.goto(`/benchmarks/${slug}/manage/versions`);
    await button(chair, 'Switch…').click();
    await sees(chair, 'scores on version 2 become public at once');
    await expectAccessible(chair);
    await confirm(chair, 'Switch');
    expect((await site.board(slug)).entries[0].score.median).toBe(90);
    expectRefusal(409);
  });

  it('previews every track', async () => {
    const keys = { tracks: ['open', 'closed'].map((name) => ({ name, tasks: ['pets'] })) };
    const { slug } = await Contest.create(site, keys);
    await site.submit(token, slug, pets(10), { query: '?track=closed' });
    await site.push(petsDefinition(slug, keys), CORRECTED);
    await chair.goto(`/benchmarks/${slug}/manage/versions`);
    await button(chair, 'Preview').click();
    const [row] = await rowsOf(chair, 'Rank changes in closed');
    expect(row.slice(-2)).toEqual(['100.00', '90.00']);
    await sees(chair, 'Track open');
    await expectAccessible(chair);
  });

  it('says why a board and its entries are withheld', async () => {
    const [task] = petsDefinition('').tasks;
    const { slug } = await Contest.create(site, { phases: [{ name: 'dev' }] });
    const { id } = await submit(slug, 'Probe', 7);
    const phases = [
      { name: 'dev', tasks: [{ ...task, gold: 'other.tsv' }] },
      { name: 'test', feedback: 'blind' },
    ];
    const other = PETS_GOLD['pets.tsv'].replaceAll('cat', 'dog');
    const pushed = await site.push(petsDefinition(slug, { phases }), {
      ...PETS_GOLD,
      'other.tsv': other,
    });
    expect(pushed).toMatchObject({ status: 'imported', problems: [] });
    await author.goto(`/benchmarks/${slug}?phase=dev`);
    await sees(author, 'Withheld. Another phase seals the same labels');
    await author.goto(`/entries/${id}`);
    await sees(author, 'Withheld. The entry is scored');
    await expectAccessible(author);
  });
});
