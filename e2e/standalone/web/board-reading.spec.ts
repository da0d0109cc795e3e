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
import { SharedTask } from '../../support/shared-task.js';
import { Site } from '../../support/site.js';
import { ADMIN } from '../../support/teams.js';

const LABELS = Array.from({ length: 200 }, (_, row) => (row % 2 ? 'dog' : 'cat'));
const wrongIn = (from: number, to: number) =>
  column(
    'prediction',
    LABELS.map((label, row) => (row < from || row >= to ? label : label === 'cat' ? 'dog' : 'cat')),
  );

// On `noisy` the two entries differ in 50 + 60 of 200 rows. The paired half-width is
// t(199) √((0.55 - 0.05²) / 199) = 10.34 points, and half of it overall, since they agree on `easy`.
const GAP = 10.34;
const ENTRIES = [
  ['École', wrongIn(0, 50), {}],
  ['South', wrongIn(50, 110), { trainingCutoff: '2099-01' }],
] as const;

let site: Site;
const ids: Record<string, string[]> = {};

function pushSuite(slug: string, keys = {}, labels = LABELS) {
  const [task] = petsDefinition('').tasks;
  const tasks = [
    { ...task, name: 'easy' },
    { ...task, name: 'noisy' },
    { ...task, name: 'extra', optional: true, weight: 0 },
  ];
  return site.push(petsDefinition(slug, { tasks, ...keys }), {
    'pets.tsv': column('label', labels),
  });
}

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  const tokens = [await site.user(ENTRIES[0][0]), await site.user(ENTRIES[1][0])];
  for (const feedback of ['full', 'rounded', 'blind']) {
    expect(await pushSuite(feedback, { feedback })).toMatchObject({ problems: [] });
    ids[feedback] = [];
    for (const [at, [, noisy, fields]] of ENTRIES.entries()) {
      const files = { 'easy.tsv': wrongIn(0, 2), 'noisy.tsv': noisy };
      const sent = await site.submit(tokens[at], feedback, files, {
        fields: { name: 'BERT', ...fields },
      });
      ids[feedback].push(sent.id);
    }
  }
});

const gapOf = async (slug: string, sort: string) =>
  (await site.board(slug, `?sort=${sort}`)).resolution?.detectableGap;
const printed = async (...args: string[]) => (await site.cli(undefined, ...args)).stdout;

it("gives the sorted task's own gap, and no more of it than the policy shows", async () => {
  const gap = await gapOf('full', 'noisy');
  // 1,000 resamples give a standard error to about 2%.
  expect(Math.abs(gap / GAP - 1)).toBeLessThan(0.1);
  expect(await gapOf('full', 'median')).toBeCloseTo(gap / 2, 3);
  expect(await gapOf('full', 'mean')).toBeCloseTo(gap / 2, 3);
  expect(await gapOf('full', 'easy')).toBeNull();
  expect(String(await gapOf('rounded', 'noisy'))).toMatch(/^\d+(\.\d)?$/);
  expect((await site.board('blind', '?sort=noisy')).resolution).toBeNull();
});

it("prints and exports the sorted task's own interval", async () => {
  const { entries, resolution } = await site.board('full', '?sort=noisy');
  const [low, high] = entries[0].tasks.noisy.score.interval.map((end) => end.toFixed(2));
  const text = await printed('board', 'full', '--sort', 'noisy', '--search', 'ecole');
  expect(text).toMatch(/Team +noisy +95% interval +Overall median/);
  expect(text).toMatch(new RegExp(`École +75.00 +\\[${low}, ${high}\\] +87.00`));
  expect(text).not.toContain('South');
  expect(text).toContain(`Gaps on noisy below about ${resolution.detectableGap.toFixed(2)}`);

  const file = await site.call('benchmarks/full/leaderboard/export?sort=noisy&format=html');
  expect(file.text).toMatch(new RegExp(`>75.00<[^\\d]*${low}, ${high}`));
  expect(file.text).toContain('Intervals are those of the median on noisy.');
  expect(file.text).toContain('BERT (South).');
});

it('tells two entries of one name apart in the terminal, and marks the later cut-off', async () => {
  const text = await printed('compare', ...ids.full);
  expect(text).toContain('"BERT (École)" and "BERT (South)" are not distinguishable');
  expect(text).toContain('"BERT (South)" has a later cut-off');
});

inBrowser('a visitor', () => {
  let page: Page;
  const link = (name: string) => page.getByRole('link', { name, exact: true });
  beforeAll(async () => {
    page = await openTab(site, { viewport: { width: 390, height: 700 } });
  });

  it("sees the sorted task's score, interval and gap on a phone, and finds the way back", async () => {
    await page.goto('/benchmarks/full');
    await page.getByRole('button', { name: 'noisy' }).click();
    await page.getByText('Ranked by the median on noisy.', { exact: true }).waitFor();
    const { entries, resolution } = await site.board('full', '?sort=noisy');
    const ends = entries[0].tasks.noisy.score.interval.map((end) => end.toFixed(2)).join(' to ');
    expect((await rowsOf(page, 'Leaderboard'))[0][3]).toBe(`75.00 ${ends}`);
    await page.getByRole('img', { name: ends }).waitFor();
    await page
      .getByText(`Gaps on noisy below about ${resolution.detectableGap.toFixed(2)}`)
      .waitFor();
    const { x, width } = (await page.locator('[aria-sort] :focus').boundingBox())!;
    expect([x > 0, x + width < 390]).toEqual([true, true]);
    await expectAccessible(page);

    const back = page.getByRole('button', { name: 'Back to the overall ranking' });
    await page.getByRole('button', { name: 'extra' }).click();
    await page.getByText('No entry has this score.').waitFor();
    await back.click();
    expect(await rowsOf(page, 'Leaderboard')).toHaveLength(2);
    await page.goto('/benchmarks/full?sort=gone');
    await back.click();
    expect(await rowsOf(page, 'Leaderboard')).toHaveLength(2);
    expectRefusal(400);
  });

  it('opens a comparison with one Tab, and finds the ticks again after Back', async () => {
    await page.goto('/benchmarks/full');
    await page.getByLabel('Compare BERT (South)').press('Space');
    await page.getByLabel('Compare BERT (École)').press('Space');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page
      .getByRole('heading', { name: '“BERT (South)” and “BERT (École)” cannot be told' })
      .waitFor();
    await page.getByText('“BERT (South)” has a later cut-off').waitFor();
    // The last column is out of view, so the first has the verdict too.
    expect((await rowsOf(page, 'Differences'))[0][0]).toBe('Overall Not distinguishable');
    await page.goBack();
    await page.getByLabel('Search').fill('ecole');
    await eventually(async () => (await rowsOf(page, 'Leaderboard')).length === 1);
    expect(await page.getByLabel('Compare BERT').isChecked()).toBe(true);
    await page.getByText('“BERT (South)” and “BERT (École)”').waitFor();
  });

  it('starts each page at its top, keeps the focus above the bar, and never passes the last page', async () => {
    await pushPets(site, 'many');
    const token = await site.user();
    await Promise.all(Array.from({ length: 70 }, () => site.submit(token, 'many', pets(7))));
    await page.goto('/benchmarks/many?entries=all&page=9');
    await page.getByText('Page 2 of 2').waitFor();
    const boxes = page.getByRole('checkbox');
    await boxes.first().check();
    const bar = page.locator('.picked');
    for (const box of await boxes.all()) {
      await box.focus();
      const [{ y, height }, above] = [(await box.boundingBox())!, (await bar.boundingBox())!];
      expect(y + height).toBeLessThan(above.y);
    }

    await page.getByRole('button', { name: 'Previous' }).click();
    await eventually(async () => (await boxes.count()) === 50);
    const table = page.getByRole('region', { name: 'Leaderboard' });
    expect(await table.evaluate((one: any) => [one.scrollTop, one.matches(':focus')])).toEqual([
      0,
      true,
    ]);
    expect((await boxes.first().boundingBox())!.y).toBeGreaterThan(0);

    // The one page of a search is still on the screen while Back loads the second of all.
    await page.getByRole('button', { name: 'Next' }).click();
    await page.getByLabel('Filter').selectOption('Baselines');
    await page.reload();
    await page.getByText('No entry matches.').waitFor();
    await page.goBack();
    await page.getByText('Page 2 of 2').waitFor();
  });

  it("keeps a cited version's rank, and the version from tab to tab", async () => {
    // The correction puts South first.
    const corrected = LABELS.map((label, row) => (row >= 50 && row < 70 ? LABELS[row + 1] : label));
    await pushSuite('full', {}, corrected);
    await new SharedTask(site, 'full').switchTo(2);
    await eventually(async () => (await site.board('full')).entries[0].team.name === 'South');

    await page.goto(`/entries/${ids.full[1]}?version=1`);
    await page
      .locator('.headline')
      .getByText(/^2\s*of 2/)
      .waitFor();
    await page.getByText('later cut-off', { exact: true }).waitFor();
    await link('Pets').click();
    for (const tab of ['Charts', 'About', 'Leaderboard']) await link(tab).click();
    await page.getByText('This is version 1 of the test set').waitFor();
    await page.getByLabel('Test set').selectOption('Version 2 (live)');
    await page.getByText('on version 2 of the test set').waitFor();
  });

  it('keeps the basis from tab to tab', async () => {
    await page.goto('/benchmarks/full/about?basis=public');
    for (const tab of ['Leaderboard', 'Charts', 'Compare', 'Table'])
      expect(await link(tab).first().getAttribute('href')).toContain('basis=public');
  });

  it("is led from a sealed phase to another's scores, and told what a suite's median is", async () => {
    const [task] = petsDefinition('').tasks;
    const tasks = ['a', 'b'].map((name) => ({ ...task, name, gold: 'dev.tsv' }));
    const phases = [
      { name: 'dev', tasks },
      { name: 'test', feedback: 'blind', tasks: [{ ...task, gold: 'test.tsv' }] },
    ];
    const gold = {
      'dev.tsv': column('label', LABELS),
      'test.tsv': column('label', LABELS.slice(1, 40)),
    };
    const pushed = await site.push(
      petsDefinition('phased', { tasks: undefined, seeds: 2, phases }),
      gold,
      ADMIN.token,
    );
    expect(pushed).toMatchObject({ problems: [] });
    const files = Object.fromEntries(
      ['1/a', '1/b', '2/a', '2/b'].map((run, at) => [`seed-${run}.tsv`, wrongIn(0, 10 + at)]),
    );
    await site.submit(await site.user(), 'phased', files, { query: '?phase=dev' });
    await site.board('phased', '?phase=dev');

    await page.goto('/benchmarks/phased');
    const hint = link('See the scores of the phase dev');
    await hint.waitFor();
    await link('Compare').click();
    await page.getByLabel('Entry A').waitFor();
    await hint.click();
    await page.getByText('Choose two entries.').waitFor();
    await link('Leaderboard').click();
    await link('entry').click();
    await page.getByText('the average of the tasks’ medians over 2 seeds').waitFor();
    await expectAccessible(page);
  });
});
