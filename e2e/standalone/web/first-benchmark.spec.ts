import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { accountsOf } from '../../support/accounts.js';
import {
  expectAccessible,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import { folderOf } from '../../support/files.js';
import { button, confirm, follow, sees, signIn, signInAsNewAdmin } from '../../support/pages.js';
import { Site } from '../../support/site.js';
import { ADMIN } from '../../support/teams.js';

// Forty synthetic reviews, whose labels follow no order that an id would give away.
const ROWS = Array.from({ length: 40 }, (_, row) => ({
  id: `r${row}`,
  review: `Synthetic review number ${row} of a film`,
  label: (row * row * 7 + row * 3 + (row >> 2)) % 40 < 24 ? 'liked' : 'disliked',
}));
const LIKED = ROWS.filter(({ label }) => label === 'liked').length;
const csv = (header: string, lines: string[]) => [header, ...lines, ''].join('\n');
const FOLDER = folderOf({
  'reviews.csv': csv(
    'id,review,annotator,label',
    ROWS.map(({ id, review, label }, row) => `${id},${review},${'AB'[row % 2]},${label}`),
  ),
  'gaps.csv': csv(
    'review,label',
    ROWS.map(({ review, label }, row) => `${review},${row < 2 ? -1 : Number(label === 'liked')}`),
  ),
  'empty.csv': '',
});

inBrowser('a first benchmark, with no YAML', () => {
  let site: Site;
  let admin: Page;
  const accounts = accountsOf(() => site);
  const field = (label: string) => admin.getByLabel(label, { exact: true });
  const read = async (path: string) => (await site.call(`benchmarks/${path}`, ADMIN)).body;

  async function create() {
    await button(admin, 'Create the benchmark…').click();
    await button(admin, 'Create the benchmark').click();
    await button(admin, 'Publish the benchmark').waitFor();
  }

  beforeAll(async () => {
    site = await Site.create();
    admin = await openTab(site);
    await signInAsNewAdmin(site, admin);
  });
  afterAll(() => site.stop());

  it('asks whether -1 is a class', async () => {
    await admin.goto('/admin/new');
    await field('Choose files').setInputFiles(join(FOLDER, 'gaps.csv'));
    await sees(admin, 'could be a class, or mean');
    await admin.getByLabel('-1 means').check();
    await field('These 2 classes may be public').check();
    await button(admin, 'Create the benchmark…').waitFor();
    expect(await admin.getByLabel('benchmark.yaml').textContent()).toContain(
      'ignoreLabels: ["-1"]',
    );
    expect(await admin.getByLabel('-1 means').isChecked()).toBe(true);
    await follow(admin, 'Health');
    await confirm(admin, 'Leave and lose it');
  });

  it('leads from an empty site to a proposal', async () => {
    await admin.goto('/');
    await follow(admin, 'Make one from a labelled file');
    await field('Choose files').setInputFiles(join(FOLDER, 'empty.csv'));
    await sees(admin, 'It could not be read.');
    await field('Choose files').setInputFiles(join(FOLDER, 'reviews.csv'));
    await sees(admin, 'We read 40 rows.');
    const uses = ['id', 'review', 'label'].map((name) => field(`Use of ${name}`).inputValue());
    expect(await Promise.all(uses)).toEqual(['id', 'text', 'label']);
    expect(await field('Type of task').inputValue()).toBe('classification');
    await sees(admin, 'First confirm the classes');
    await expectAccessible(admin);
  });

  it('forgets the confirmation of the classes when the label is another column', async () => {
    await field('These 2 classes may be public').check();
    await button(admin, 'Create the benchmark…').waitFor();
    await field('Use of annotator').selectOption('label');
    await admin.getByRole('list', { name: 'Classes' }).getByText('A', { exact: true }).waitFor();
    expect(await field('These 2 classes may be public').isChecked()).toBe(false);
    expect(await field('Use of label').inputValue()).toBe('hidden');
    await field('Use of label').selectOption('label');
    await admin.getByRole('list', { name: 'Classes' }).getByText('disliked').waitFor();
  });

  it('takes corrections, and creates a draft with a baseline', async () => {
    await field('Metric').selectOption('accuracy');
    await field('Title').fill('Reviews: #1');
    await field('Name in addresses').fill('My reviews');
    await field('Description').fill('Synthetic.\n\n- Two: classes');
    await field('Feedback policy').selectOption('full');
    await field('Time zone').selectOption('AoE');
    await field('Closes').fill('2099-03-15');
    await field('Quota a day').fill('3');
    await admin.getByLabel('Put a trivial baseline').check();
    await field('These 2 classes may be public').check();
    await sees(admin, 'Name in addresses: A slug has lower-case letters');
    expectRefusal(422);
    await field('Name in addresses').fill('films');
    await follow(admin, 'Health');
    await confirm(admin, 'Stay');
    await button(admin, 'Create the benchmark…').waitFor();
    await expectAccessible(admin);

    await create();
    await sees(admin, /The baseline .* is scored/);
    await expectAccessible(admin);
    expect((await site.call('benchmarks/films')).status).toBe(404);
    expect(await read('films')).toMatchObject({
      title: 'Reviews: #1',
      description: 'Synthetic.\n\n- Two: classes',
      phases: [{ feedback: 'full', quota: { perDay: 3 }, closes: '2099-03-16T11:59:59.000Z' }],
    });
  });

  it('publishes it, and scores a researcher who has only its download', async () => {
    await button(admin, 'Publish the benchmark').click();
    await sees(admin, 'Anyone will be able to read');
    await confirm(admin, 'Publish the benchmark');
    expectRefusal(409);
    await admin.waitForURL('/benchmarks/films');
    const author = await openTab(site);
    await signIn(site, author, (await accounts.member()).email);
    await author.goto('/benchmarks/films/about');
    const downloading = author.waitForEvent('download');
    await author.getByRole('link', { name: /inputs/ }).click();
    const inputs = readFileSync(await (await downloading).path(), 'utf8');
    expect(inputs).not.toMatch(/liked|annotator/);

    // The first four reviews are answered wrongly.
    const answers = inputs
      .trim()
      .split('\n')
      .map((line) => {
        const { id, review } = JSON.parse(line);
        const row = ROWS.findIndex((one) => one.review === review);
        const { label } = ROWS[row];
        return `${id},${row >= 4 ? label : label === 'liked' ? 'disliked' : 'liked'}`;
      });
    await follow(author, 'Submit');
    const predictions = folderOf({ 'predictions.csv': csv('id,prediction', answers) });
    await author.getByLabel('Choose files').setInputFiles(join(predictions, 'predictions.csv'));
    await author.getByLabel('Name', { exact: true }).fill('First');
    await button(author, 'Submit').click();
    await sees(author, '90.00');
    await author.goto('/benchmarks/films');
    const medians = (await rowsOf(author, 'Leaderboard')).map((row) => parseFloat(row[3]));
    expect(medians).toEqual([90, (100 * Math.max(LIKED, 40 - LIKED)) / 40]);
  });

  it('makes a preset’s benchmark of a data set’s folder, and overwrites no other', async () => {
    const lines = ROWS.map(({ review, label }) => `${review}\t${label === 'liked' ? 1 : 0}`);
    const data = folderOf({
      'SST-2/dev.tsv': csv('sentence\tlabel', lines),
      'SST-2/train.tsv': csv('sentence\tlabel', ['Another review\t1']),
    });
    await admin.goto('/admin/new');
    await field('Choose a folder').setInputFiles(data);
    await sees(admin, 'We read 40 rows.');
    expect(await field('Known data set').inputValue()).toBe('sst-2');
    await field('Name in addresses').fill('films');
    await button(admin, 'Create the benchmark…').click();
    await sees(admin, 'another benchmark has the address films');
    await expectAccessible(admin);
    await field('Name in addresses').fill('sst');
    await create();
    expect((await read('sst')).phases[0].tasks).toMatchObject([{ name: 'SST-2' }]);
  });
});
