import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import {
  expectAccessible,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import { column } from '../../support/files.js';
import { pets, petsDefinition, pushPets } from '../../support/pets.js';
import { eventually } from '../../support/processes.js';
import { Site } from '../../support/site.js';
import { missingByGenre, slicedGold, slicedTask } from '../../support/sliced-task.js';

const MARKUP = '<img src=x onerror=alert(1)> & $&';
const DESCRIPTION = `Tell **cats** from <unk> dogs. <script>alert(1)</script>

[good](https://example.org/) [bad](javascript:alert(1)) [mail](mailto:a@example.org) ![picture](https://example.org/a.png)`;

// Two tasks of 200 rows. A run of `right` has the first `right` rows right, and scores right / 2.
const LABELS = Array.from({ length: 200 }, (_, row) => (row % 2 ? 'dog' : 'cat'));
const run = (right: number) =>
  column(
    'prediction',
    LABELS.map((label, row) => (row < right ? label : label === 'cat' ? 'dog' : 'cat')),
  );

/** Three seeds, whose medians are these scores. */
const runs = (indoor: number, outdoor: number) =>
  Object.fromEntries(
    [-2, 0, 2].flatMap((luck, seed) => [
      [`seed-${seed + 1}/indoor.tsv`, run(2 * indoor + luck)],
      [`seed-${seed + 1}/outdoor.tsv`, run(2 * outdoor + luck)],
    ]),
  );

inBrowser('a visitor', () => {
  let site: Site;
  let page: Page;
  const names = async () =>
    (await rowsOf(page, 'Leaderboard')).map((row) => row[1].split(' ')[0]).join();
  const expectNames = (expected: string) =>
    eventually(async () => (await names()) === expected, 20);

  beforeAll(async () => {
    site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
    const [task] = petsDefinition('').tasks;
    const tasks = ['indoor', 'outdoor'].map((name) => ({ ...task, name }));
    const keys = { title: `Pets ${MARKUP}`, description: DESCRIPTION, seeds: 3, tasks };
    await site.push(petsDefinition('pets', keys), { 'pets.tsv': column('label', LABELS) });
    const [north, south, east] = [
      await site.user('North'),
      await site.user('South'),
      await site.user(MARKUP),
    ];
    for (const [token, name, files, fields] of [
      [south, 'small', runs(60, 70), { parameters: '1M' }],
      [north, 'large', runs(95, 70), { parameters: '1B', codeUrl: 'https://example.org/code' }],
      [north, 'wasteful', runs(50, 60), { parameters: '2B' }],
      [east, 'outdoorsy', runs(49, 81), {}],
    ] as const) {
      const sent = await site.submit(token, 'pets', files, { fields: { name, ...fields } });
      expect(sent.status).toBe('scored');
    }
    page = await openTab(site, { permissions: ['clipboard-read', 'clipboard-write'] });
  });

  it('finds the board, and compares two entries by keyboard', async () => {
    await page.goto('/');
    await expectAccessible(page);
    await page.getByRole('link', { name: `Pets ${MARKUP}` }).click();
    const rows = await rowsOf(page, 'Leaderboard');
    expect(
      rows.map(([rank, , team, median, , ...rest]) => [rank, team, median.split(' ')[0], ...rest]),
    ).toEqual([
      ['1 1', 'North', '82.50', '82.50', '95.00', '70.00', '2'],
      ['2 2–3', 'South', '65.00', '65.00', '60.00', '70.00', '1'],
      ['2 2–3', MARKUP, '65.00', '65.00', '49.00', '81.00', '1'],
    ]);
    await expectAccessible(page);

    await page.getByLabel('Compare small').press('Space');
    await page.getByLabel('Compare large').press('Space');
    await page.getByRole('link', { name: 'Compare these two' }).press('Enter');
    await page.getByRole('heading', { name: '“large” is better than “small”.' }).waitFor();
    const differences = await rowsOf(page, 'Differences');
    expect(differences.map((row) => [row[0], row[1].split(' ')[0], row[4]])).toEqual([
      ['Overall', '−17.50', 'B is better'],
      ['indoor', '−35.00', 'B is better'],
      ['outdoor', '0.00', 'Not distinguishable'],
    ]);
    await expectAccessible(page);

    await page.getByLabel('Entry B').selectOption({ label: `outdoorsy (${MARKUP}), 65.00` });
    await page.reload();
    await page
      .getByRole('heading', { name: '“small” and “outdoorsy” cannot be told apart' })
      .waitFor();
  });

  it("ticks three entries, and takes a paper's table of them", async () => {
    await page.goto('/benchmarks/pets');
    for (const name of ['small', 'outdoorsy', 'large'])
      await page.getByLabel(`Compare ${name}`).check();
    await page.getByRole('link', { name: 'Make a table' }).click();
    await page.getByRole('button', { name: 'Remove large' }).waitFor();
    await page.getByLabel('Test against').selectOption({ label: 'small' });
    await page.getByLabel('Decimals').selectOption('1');
    await page.getByRole('button', { name: 'Move large up' }).click();
    await page.getByLabel('Copy as').selectOption('markdown');
    await page.reload();
    await page.getByText('* Differs significantly from small').first().waitFor();
    expect((await rowsOf(page, 'Table for a paper')).map((row) => row.slice(0, 4))).toEqual([
      ['small', '60.0', '70.0', '65.0'],
      ['large', '95.0*', '70.0', '82.5*'],
      ['outdoorsy', '49.0*', '81.0*', '65.0'],
    ]);
    expect(await page.locator('.paper strong').allTextContents()).toEqual(['95.0', '82.5', '81.0']);
    await expectAccessible(page);

    const ids = new URL(page.url()).searchParams.get('rows')!.split(',');
    const printed = async (format: string) =>
      (
        await site.cli(
          undefined,
          'table',
          'pets',
          ...ids,
          '--baseline',
          'small',
          '--decimals',
          '1',
          '--format',
          format,
        )
      ).stdout;
    await page.getByRole('button', { name: 'Copy the table' }).click();
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      await printed('markdown'),
    );
    const saving = page.waitForEvent('download');
    await page.getByRole('link', { name: 'LaTeX' }).click();
    expect(readFileSync(await (await saving).path(), 'utf8')).toBe(await printed('latex'));

    await page.getByRole('button', { name: 'Remove small' }).click();
    await page.getByLabel('Another entry').selectOption({ label: 'wasteful (North), 55.00' });
    await page.getByRole('rowheader', { name: 'wasteful' }).waitFor();
    expect((await rowsOf(page, 'Table for a paper')).map((row) => row.slice(0, 2))).toEqual([
      ['large', '95.0'],
      ['outdoorsy', '49.0'],
      ['wasteful', '50.0'],
    ]);
  });

  it('keeps sort, search, filter and best-or-all in the address', async () => {
    await page.goto('/benchmarks/pets');
    await page.getByRole('button', { name: 'outdoor', exact: true }).click();
    await expectNames('outdoorsy,small,large');
    await page.getByLabel('Entries').selectOption('All');
    await page.getByLabel('Search').fill('north');
    await expectNames('large,wasteful');
    await page.getByLabel('Filter').selectOption('With code');
    await expectNames('large');
    await page.reload();
    await expectNames('large');
    expect(await page.getByLabel('Search').inputValue()).toBe('north');
    expect(await page.locator('[aria-sort]').innerText()).toMatch(/^outdoor/);
    await page.goBack();
    await expectNames('large,wasteful');
    await page.getByLabel('Search').fill('%');
    await page.getByText('No entry matches.').waitFor();
  });

  it('exports what is shown, and keeps rank and entry in sight on a phone', async () => {
    await page.goto('/benchmarks/pets?search=south');
    const saved = page.waitForEvent('download');
    await page.getByRole('link', { name: 'CSV' }).click();
    const lines = readFileSync(await (await saved).path(), 'utf8')
      .trim()
      .split('\n');
    expect(lines.slice(1)).toEqual([expect.stringContaining('small,South,65,')]);

    await page.setViewportSize({ width: 375, height: 700 });
    await expectAccessible(page);
    const entry = page.getByRole('link', { name: 'small' });
    const before = await entry.boundingBox();
    await page.getByRole('columnheader', { name: 'Tries' }).scrollIntoViewIfNeeded();
    expect(
      (await page.getByRole('columnheader', { name: 'Median' }).boundingBox())!.x,
    ).toBeLessThan(before!.x);
    expect((await entry.boundingBox())!.x).toBe(before!.x);
    await page.setViewportSize({ width: 1280, height: 720 });
  });

  it('reads the charts', async () => {
    await page.goto('/benchmarks/pets/charts');
    expect((await rowsOf(page, 'Intervals side by side')).map(([, median]) => median)).toEqual([
      '82.50',
      '65.00',
      '65.00',
    ]);
    const costs = page.getByRole('img', { name: 'Score against Parameters' });
    await costs.locator('.other').waitFor();
    await page.getByRole('img', { name: 'Best score over time' }).waitFor();
    expect(await costs.locator('.other title').allTextContents()).toEqual([
      'wasteful: 55.00 with 2B',
    ]);
    for (const table of await page.getByText('As a table').all()) await table.click();
    expect((await rowsOf(page, 'Scores by Received')).map(([name]) => name)).toEqual([
      'small',
      'large',
    ]);
    await expectAccessible(page);
  });

  it("opens an entry's page, and copies its citation", async () => {
    await page.goto('/benchmarks/pets');
    await page.getByRole('link', { name: 'large' }).click();
    expect((await rowsOf(page, 'Scores')).map((row) => row[4])).toEqual([
      '81.50, 82.50, 83.50',
      '94.00, 95.00, 96.00',
      '69.00, 70.00, 71.00',
    ]);
    expect(await page.locator('circle.seed').count()).toBe(9);
    expect(await rowsOf(page, 'Confusion matrix (rows are gold, columns predicted)')).toEqual([
      ['cat', '95', '5'],
      ['dog', '5', '95'],
    ]);
    await page.getByText('of 3, range 1').waitFor();
    await eventually(() => page.evaluate("document.querySelector('img.badge').naturalWidth > 0"));
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Copy the citation' }).click();
    const copied = await page.evaluate<string>('navigator.clipboard.readText()');
    expect(copied).toMatch(/author = {{North}}[^]*Median 82\.50 \(95\\% interval/);
    await page.goto(/url = {(.*)}/.exec(copied)![1]);
    await page.getByRole('heading', { name: 'large' }).waitFor();
  });

  it('ranks by a slice, sees where two entries differ, and reads their slices on a phone', async () => {
    const tasks = [{ ...slicedTask('T'), averageOver: 'genre' }];
    await site.push(petsDefinition('sliced', { tasks }), slicedGold);
    for (const [name, misses] of Object.entries({
      reporter: [0, 30, 3, 0],
      novelist: [30, 0, 6, 29],
    })) {
      const files = { 'T.tsv': missingByGenre(...misses) };
      await site.submit(await site.user(name), 'sliced', files, { fields: { name } });
    }
    const figures = async (table: string, ...columns: number[]) =>
      (await rowsOf(page, table)).map((row) => columns.map((at) => row[at].split(' ')[0]));

    await page.goto('/benchmarks/sliced');
    await expectNames('reporter,novelist');
    await page.getByLabel('Rank by slice').selectOption('genre: fiction');
    await expectNames('novelist,reporter');
    expect(await figures('Leaderboard', 3, 5)).toEqual([
      ['100.00', '57.50'],
      ['25.00', '78.75'],
    ]);
    await page.getByText('on the slice genre: fiction of T (40 examples)').waitFor();
    await expectAccessible(page);

    await page.getByLabel('Compare novelist').check();
    await page.getByLabel('Compare reporter').check();
    await page.getByRole('link', { name: 'Compare these two' }).click();
    expect(await figures('Differences by slice', 0, 1, 4)).toEqual([
      ['fiction', '75.00', 'A'],
      ['news', '−50.00', 'B'],
      ['a=b', '−10.00', 'Not'],
    ]);
    await expectAccessible(page);

    await page.setViewportSize({ width: 390, height: 800 });
    await page.getByRole('link', { name: 'novelist' }).click();
    await page.getByText('The score of T is the plain mean of its slices by genre.').waitFor();
    expect((await rowsOf(page, 'Slices by genre')).map(([name]) => name)).toEqual([
      'fiction n = 40',
      'a=b & <c> n = 30',
      'news n = 60',
    ]);
    expect(await figures('Slices by genre', 1)).toEqual([['100.00'], ['80.00'], ['50.00']]);
    const table = page.getByRole('region', { name: 'Slices by genre' });
    expect(await table.evaluate((one: any) => one.scrollWidth - one.clientWidth)).toBe(0);
    await expectAccessible(page);
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.goto('/benchmarks/sliced/about');
    await page.getByText('plain mean of the slices by genre').waitFor();
  });

  it("shows users' text as text, under a strict policy", async () => {
    const response = (await page.goto('/benchmarks/pets/about'))!;
    expect(response.headers()['content-security-policy']).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
    expect(await response.text()).not.toContain('<img');
    expect(await page.locator('[property="og:title"]').getAttribute('content')).toBe(
      `Pets ${MARKUP}`,
    );
    const prose = page.locator('.prose');
    expect(await prose.innerText()).toContain(
      'Tell cats from <unk> dogs. <script>alert(1)</script>',
    );
    expect(await prose.locator('a').allInnerTexts()).toEqual(['good', 'picture']);
    expect(await page.locator('main :is(img, script)').count()).toBe(0);
    await page.getByText('holdout submit pets predictions/').waitFor();
    await page.getByText(`pip install --index-url ${site.url}/python/simple/`).waitFor();
    await page.getByText('entry = site.submit("pets", runs, name="My model")').waitFor();
    await expectAccessible(page);
  });

  it('loads the board with under 200 kB of gzipped script', async () => {
    const fresh = await openTab(site);
    const scripts: Promise<Buffer>[] = [];
    fresh.on('response', (response) => {
      if (response.request().resourceType() !== 'script') return;
      expect(response.headers()['content-encoding']).toBe('gzip');
      scripts.push(response.body());
    });
    await fresh.goto('/benchmarks/pets');
    await rowsOf(fresh, 'Leaderboard');
    const size = (await Promise.all(scripts)).reduce(
      (sum, script) => sum + gzipSync(script).length,
      0,
    );
    expect(size).toBeGreaterThan(10_000);
    expect(size).toBeLessThan(200_000);
    await fresh.close();
  });

  it('sees an empty board fill by itself, and turns its pages', async () => {
    await pushPets(site, 'many');
    await page.goto('/benchmarks/many?entries=all');
    await page.getByText('No entries yet.').waitFor();
    const token = await site.user();
    const send = (name: string, right: number) =>
      site.submit(token, 'many', pets(right), { fields: { name } });
    await send('last', 1);
    await Promise.all(Array.from({ length: 50 }, () => send('better', 7)));
    await page.getByText('Page 1 of 2').waitFor();
    await page.getByRole('button', { name: 'Next' }).click();
    await page.getByRole('link', { name: 'last' }).waitFor();
    expect(await rowsOf(page, 'Leaderboard')).toEqual([
      expect.arrayContaining([expect.stringMatching(/^51 /), '10.00']),
    ]);
  });

  it('is told of a sealed board, a missing one, and a server that does not answer', async () => {
    await pushPets(site, 'blind', { feedback: 'blind' });
    await page.goto('/benchmarks/blind');
    await page.getByText('No score of this board is shown until the reveal.').waitFor();

    await page.goto('/benchmarks/nothing');
    await page.getByRole('heading', { name: 'There is no such benchmark' }).waitFor();
    expectRefusal(404);
    expect((await site.call('/api/v1/nothing')).body).toMatchObject({ code: 'not-found' });

    await page.route('**/leaderboard?*', (route) =>
      route.fulfill({ status: 502, body: 'Bad gateway' }),
    );
    await page.goto('/benchmarks/pets?search=south');
    const again = page.getByRole('button', { name: 'Try again' });
    await again.waitFor();
    await page.unrouteAll();
    await again.click();
    await expectNames('small');
    expectRefusal(502);
  });
});
