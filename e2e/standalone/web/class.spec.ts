import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { accountsOf } from '../../support/accounts.js';
import { expectAccessible, inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { folderOf } from '../../support/files.js';
import { button, confirm, follow, rowOf, sees, signIn } from '../../support/pages.js';
import { pets } from '../../support/pets.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';
import { ADMIN, Contest, newPerson, type Person } from '../../support/teams.js';

const CLASS = [
  'wei1@example.edu,Wei Zhang,Équipe',
  'wei2@example.edu,Wei Zhang,Équipe',
  'zoe@example.edu,Zoë Šimic,100% sure',
  'sum@example.edu,=SUM(A1),snake_case',
  ...Array.from({ length: 66 }, (_, n) => `s${n}@example.edu,Student ${n},Team ${n % 22}`),
];
const roster = (rows: string[]) => ['email,name,team', ...rows].join('\n');

inBrowser('a class of 70', () => {
  let site: Site, contest: Contest, page: Page;
  let chair: Person, deputy: Person;
  let firstLinks: Record<string, string>;
  const accounts = accountsOf(() => site);

  const get = async (path: string, query: object, { token } = ADMIN) =>
    (await site.call(`${path}?${new URLSearchParams({ ...query }).toString()}`, { token })).body;
  const choose = (rows: string[]) =>
    page.getByLabel('Choose the CSV file').setInputFiles({
      name: 'class.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(roster(rows)),
    });
  const download = async () => {
    const saved = page.waitForEvent('download');
    await button(page, 'Download as a spreadsheet').click();
    return readFileSync(await (await saved).path(), 'utf8');
  };
  const linksIn = (sheet: string): Record<string, string> =>
    Object.fromEntries(
      [...sheet.matchAll(/^(.+@.+?),.*,(http.+)$/gm)].map(([, email, link]) => [email, link]),
    );
  const destroy = async (verb: string, name: string) => {
    await page.getByLabel(`Type ${name} to confirm`).fill(name);
    await confirm(page, `${verb} for good`);
  };

  beforeAll(async () => {
    site = await Site.create();
    contest = await Contest.create(site);
    [chair, deputy] = [await newPerson(site, 'Sam Lee'), await newPerson(site, 'Sam Lee')];
    for (const { id } of [chair, deputy]) await contest.ok(ADMIN, 'PUT', `organisers/${id}`);
    const { email } = await accounts.member();
    await accounts.change(email, { isAdmin: true });
    page = await openTab(site);
    await signIn(site, page, email);
  });

  it('is placed and not moved, and its links outlast a second import and another page', async () => {
    await page.goto('/admin/add-users');
    await choose(CLASS);
    await page.getByLabel('Benchmark', { exact: true }).selectOption(contest.slug);
    await button(page, 'Import the roster').click();
    await sees(page, '70 rows: 70 new users, 25 new teams, 70 people put in a team.');
    const sheet = await download();
    expect(sheet).toMatch(/^\ufeffemail,name,link\n/);
    expect(sheet).toContain("sum@example.edu,'=SUM(A1),http");
    expect(sheet).toContain('Zoë Šimic');
    firstLinks = linksIn(sheet);

    await choose(['s0@example.edu,Student 0,Team 1', 'late@example.edu,Late,Team 1']);
    await button(page, 'Import the roster').click();
    await sees(page, '1 person put in a team, 1 person moved to another team.');
    await expectAccessible(page);
    await follow(page, 'Audit log');
    await sees(page, 'membersPlaced: 70');
    expect(await page.getByText('membersMoved').count()).toBe(0);
    await follow(page, 'Add users');
    await sees(page, '71 links to hand over');
    expect(linksIn(await download())).toMatchObject(firstLinks);
  });

  it('gets new links, except for those who have used theirs', async () => {
    await accounts.redeem(firstLinks['wei1@example.edu']);
    await choose([...CLASS, 'nobody@example.edu,Nobody,']);
    await button(page, 'Reissue the invitations…').click();
    await expectAccessible(page);
    await confirm(page, 'Reissue');
    await sees(page, '69 invitations replaced, 1 account already in use.');
    await sees(page, '1 other person got none');
    const links = linksIn(await download());
    expect(links['wei1@example.edu']).toBeUndefined();
    expect((await accounts.redeem(firstLinks['zoe@example.edu'])).status).toBe(410);
    expect((await accounts.redeem(links['zoe@example.edu'])).status).toBe(200);
    expect((await accounts.signIn('wei1@example.edu')).status).toBe(200);
  });

  it('gives no link to an organiser, or for an account that is in use or holds a role', async () => {
    await contest.ok(ADMIN, 'PUT', 'organisers/s1@example.edu');
    await accounts.change('s2@example.edu', { status: 'suspended' });
    const rows = [deputy.email, 's1@example.edu', 's2@example.edu', 's3@example.edu'];
    const folder = folderOf({ 'some.csv': roster(rows.map((email) => `${email},Any,`)) });
    const sheet = join(folder, 'links.csv');
    const reinvite = async (token: string) =>
      (
        await site.cli(
          token,
          'user',
          'reinvite',
          join(folder, 'some.csv'),
          '--links',
          sheet,
          '--json',
        )
      ).json;
    expect(await reinvite(chair.token)).toMatchObject({ status: 403 });
    expect(existsSync(sheet)).toBe(false);

    const { skipped } = await reinvite(ADMIN_TOKEN);
    expect(skipped.map(({ reason }) => reason)).toEqual([
      'in-use',
      'admin-or-organiser',
      'not-active',
    ]);
    expect(statSync(sheet).mode & 0o777).toBe(0o600);
    expect(await reinvite(ADMIN_TOKEN)).toMatchObject({ code: 'file-exists' });
    const links = linksIn(readFileSync(sheet, 'utf8'));
    expect(Object.keys(links)).toEqual(['s3@example.edu']);
    expect((await accounts.redeem(links['s3@example.edu'])).status).toBe(200);
    await contest.ok(ADMIN, 'DELETE', 'organisers/s1@example.edu');
  });

  it('is searched without accents, and for signs as they are', async () => {
    const users = async (query: object) =>
      (await get('users', query)).users.map(({ name }) => name);
    const teams = async (query: object) =>
      (await get(`benchmarks/${contest.slug}/teams`, query, chair)).teams.map(({ name }) => name);
    expect(await users({ search: 'zoe simic' })).toEqual(['Zoë Šimic']);
    expect(await users({ search: '(a1' })).toEqual(['=SUM(A1)']);
    expect(await users({ search: deputy.id.slice(0, 8) })).toEqual(['Sam Lee']);
    expect(await users({ search: 'wei', only: 'unused' })).toEqual(['Wei Zhang']);
    expect(await users({ only: 'organisers' })).toEqual(['Sam Lee', 'Sam Lee']);
    expect(await teams({ search: 'EQUIPE' })).toEqual(['Équipe']);
    expect(await teams({ search: 'wei2@' })).toEqual(['Équipe']);
    expect(await teams({ search: '%' })).toEqual(['100% sure']);
    expect(await teams({ search: '_' })).toEqual(['snake_case']);
    expect(await teams({ with: 'no-submissions' })).toHaveLength(25);
    for (const having of ['submissions', 'grants', 'no-members'])
      expect(await teams({ with: having })).toEqual([]);
    for (const search of ["' OR 1=1 --", '\\', '.*', ':pattern', '$1']) {
      expect([await users({ search }), await teams({ search })]).toEqual([[], []]);
      expect((await get('audit-log', { search })).total).toBe(0);
    }
    expect((await get('users', { search: '\0' })).status).toBe(400);
    const { json } = await site.cli(
      chair.token,
      'team',
      'list',
      contest.slug,
      '--search',
      'zoe',
      '--json',
    );
    expect(json).toMatchObject({ total: 1, teams: [{ name: '100% sure' }] });
  });

  it('has a log that is filtered, by no address that its reader may not see', async () => {
    const log = `benchmarks/${contest.slug}/audit-log`;
    const found = async (query: object, reader = chair) =>
      (await get(log, query, reader)).events.map(({ action, user }) => `${action} ${user?.name}`);
    for (const search of ['simic', 'zoe@', '100%'])
      expect(await found({ search })).toEqual(['member-added Zoë Šimic']);
    for (const query of [{ person: deputy.id }, { search: deputy.id.slice(0, 8) }])
      expect(await found(query)).toEqual(['organiser-added Sam Lee']);
    expect(await found({ search: deputy.email })).toEqual([]);
    expect((await get(log, { search: deputy.email })).total).toBe(1);
    expect(await found({ action: 'roster-imported' })).toHaveLength(2);
    const [{ at }] = (await get(log, {})).events;
    expect(await found({ since: at })).toEqual(['organiser-removed Student 1']);
    expect(await found({ before: at })).not.toContain('organiser-removed Student 1');
    const { stdout } = await site.cli(
      chair.token,
      'audit-log',
      contest.slug,
      '--search',
      'sam lee',
    );
    for (const { id } of [chair, deputy])
      expect(stdout).toContain(`Sam Lee (id ${id.slice(0, 8)})`);

    await page.goto('/admin/audit-log?from=2000-01-01');
    await page.getByLabel('What').selectOption('organiser-added');
    await page.getByLabel('Search').fill('sam');
    await page.waitForURL(/action=organiser-added&search=sam/);
    await page.reload();
    expect(await rowsOf(page, 'Audit log')).toHaveLength(2);
    await page.getByRole('link', { name: 'Sam Lee' }).first().click();
    await button(page, `Not only Sam Lee (id ${deputy.id.slice(0, 8)})`).waitFor();
    await expectAccessible(page);
    await page.getByLabel('To', { exact: true }).fill('2000-01-02');
    await sees(page, 'No event matches.');
  });

  it('shows an organiser only the addresses of participants, and a member none', async () => {
    expect((await contest.ok(chair, 'GET', 'organisers')).organisers).toEqual([
      { id: chair.id, name: 'Sam Lee', email: chair.email },
      { id: deputy.id, name: 'Sam Lee' },
    ]);
    const { token } = (await accounts.login('wei1@example.edu')).body;
    expect(JSON.stringify(await contest.teamOf({ token }))).not.toContain('@');
  });

  it('has its teams on the first screen, with namesakes told apart', async () => {
    await page.goto(`/benchmarks/${contest.slug}/manage/people`);
    await sees(page, 'Invited participants (71)');
    const table = page.getByRole('region', { name: 'Teams', exact: true });
    expect((await table.boundingBox()).y).toBeLessThan(600);
    await page.getByLabel('Search').fill('equipe');
    await rowOf(page, 'Team 10').waitFor({ state: 'detached' });
    expect(page.url()).toContain('search=equipe');
    await expectAccessible(page);
    await button(page, 'Remove a member…').click();
    await page
      .getByLabel('Member', { exact: true })
      .selectOption({ label: 'Wei Zhang (wei2@example.edu)' });
    await confirm(page, 'Remove');
    await table.getByText('wei2@').waitFor({ state: 'detached' });
    expect((await rowsOf(page, 'Teams'))[0][1]).toBe('Wei Zhang wei1@example.edu');
  });

  it('loses a user only once the name is typed', async () => {
    await page.goto('/admin?search=wei2');
    await button(page, 'Erase…').click();
    await sees(page, 'password and tokens of wei2@example.edu');
    await page.getByLabel('Type Wei Zhang to confirm').fill('Wei');
    await button(page, 'Erase for good').click();
    await sees(page, 'nothing was deleted');
    await expectAccessible(page);
    expect((await get('users', { search: 'Wei Zhang' })).total).toBe(2);
    await destroy('Erase', 'Wei Zhang');
    await sees(page, 'No user matches.');
    expect((await get('users', { search: 'Wei Zhang' })).users).toMatchObject([
      { email: 'wei1@example.edu' },
    ]);
  });

  it('has an entry purged, and then the benchmark', async () => {
    const { token } = (await accounts.login('zoe@example.edu')).body;
    const gone = await site.submit(token, contest.slug, pets(5));
    await page.goto(`/benchmarks/${contest.slug}/manage/submissions`);
    await button(page, 'Purge…').click();
    await destroy('Purge', gone.name);
    await sees(page, 'No submissions yet.');
    expect((await site.call(`submissions/${gone.id}`, ADMIN)).status).toBe(404);

    await site.submit(token, contest.slug, pets(6));
    await follow(page, 'Purge');
    await sees(page, 'Purge the benchmark');
    await button(page, 'Purge…').click();
    await sees(page, '25 teams, and 1 submission with');
    await expectAccessible(page);
    await destroy('Purge', contest.slug);
    await sees(page, 'It is gone, with its files.');
    expect((await rowsOf(page, 'Audit log'))[0][2]).toBe('benchmark purged');
    expect((await site.call(`benchmarks/${contest.slug}`, ADMIN)).status).toBe(404);
  });
});
