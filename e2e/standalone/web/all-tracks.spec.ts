import type { Page } from 'playwright-core';
import { accountsOf } from '../../support/accounts.js';
import { expectAccessible, inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { zipOf } from '../../support/files.js';
import { answers, languages } from '../../support/languages.js';
import { button, follow, sees, signIn } from '../../support/pages.js';
import { Site } from '../../support/site.js';

inBrowser('one upload for several tracks', () => {
  let site: Site;
  let page: Page;
  const accounts = accountsOf(() => site);
  const choose = async (files: Record<string, string>) =>
    page
      .getByLabel('Choose files')
      .setInputFiles({ name: 'run.zip', mimeType: 'application/zip', buffer: await zipOf(files) });

  beforeAll(async () => {
    site = await Site.create();
    const { definition, gold } = languages('three', ['amh', 'deu', 'eng'], { quota: { total: 1 } });
    await site.push(definition, gold);
    page = await openTab(site);
    await signIn(site, page, (await accounts.member()).email);
  });
  afterAll(() => site.stop());

  it('enters two of three languages with one zip, and finds them in the overview', async () => {
    await page.goto('/benchmarks/three/submit');
    await sees(page, 'holdout validate three predictions/ --all-tracks');
    await choose({ 'deu.csv': answers('deu', 7), 'eng.csv': answers('eng', 9), 'notes.txt': 'Hi' });
    await button(page, 'Check the files').click();
    await sees(page, '2 tracks: 2 valid.');
    await page.getByLabel('Name', { exact: true }).fill('Polyglot');
    await button(page, 'Submit').click();
    await sees(page, '2 tracks: 2 scored.');
    expect(await rowsOf(page, 'Tracks')).toEqual([
      ['deu', 'scored', expect.stringMatching(/^70\.00/)],
      ['eng', 'scored', expect.stringMatching(/^90\.00/)],
    ]);
    await sees(page, '1 file for no track');
    await expectAccessible(page);

    await follow(page, 'See the overview');
    const [[, ...cells], ...others] = await rowsOf(page, 'Overview');
    expect([cells, others]).toEqual([['–', '70.00 (1)', '90.00 (1)'], []]);
    await expectAccessible(page);
  });

  it('gives each track its own verdict, on a phone too', async () => {
    await page.setViewportSize({ width: 375, height: 700 });
    await page.goto('/benchmarks/three/submit?track=eng');
    await sees(page, 'Your team has no submissions left.');
    await page.getByLabel('Track').selectOption('All tracks that my files are for');
    await choose({ 'amh.csv': answers('eng', 5), 'eng.csv': answers('eng', 10) });
    await page.getByLabel('Name', { exact: true }).fill('Second');
    await button(page, 'Submit').click();
    await sees(page, '2 tracks: 1 rejected, 1 refused.');
    await sees(page, 'eng: Your team has used its 1 submission');
    await expectAccessible(page);
  });

  it('sorts the overview by a track, and leads to entries and boards', async () => {
    const [token, files] = [await site.user('Rival'), { 'deu.csv': answers('deu', 8) }];
    await site.submit(token, 'three', files, { query: '?track=deu', fields: { name: 'German' } });
    await page.goto('/benchmarks/three');
    await follow(page, 'Overview');
    expect((await rowsOf(page, 'Overview')).map((row) => row[2])).toEqual([
      '70.00 (2)',
      '80.00 (1)',
    ]);
    await button(page, 'deu').click();
    await sees(page, 'Rows are in the order of deu.');
    expect((await rowsOf(page, 'Overview'))[0]).toEqual(['Rival', '–', '80.00 (1)', '–']);
    await expectAccessible(page);
    await follow(page, '80.00');
    await page.getByRole('heading', { name: 'German' }).waitFor();
    await page.goBack();
    await follow(page, 'Board of eng');
    expect((await rowsOf(page, 'Leaderboard')).join()).toMatch(/Polyglot.*90\.00/);
  });

  it('shows an organiser the sealed overview', async () => {
    const { definition, gold } = languages('blind', ['amh', 'eng'], { feedback: 'blind' });
    await site.push(definition, gold);
    const files = { 'eng.csv': answers('eng', 6) };
    await site.submit(await site.user('Hidden'), 'blind', files, { query: '?track=eng' });
    const { id, email } = await accounts.member();
    await accounts.admin('PUT', `benchmarks/blind/organisers/${id}`);
    await signIn(site, page, email);
    await page.goto('/benchmarks/blind/overview');
    await sees(page, 'No score of this board is shown until the reveal.');
    await follow(page, 'Manage');
    await button(page, 'Look at the sealed overview').click();
    expect(await rowsOf(page, 'Overview')).toEqual([['Hidden', '–', '60.00 (1)']]);
    await expectAccessible(page);
  });
});
