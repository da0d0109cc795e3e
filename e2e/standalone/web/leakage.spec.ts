import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expectAccessible, inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { column, folderOf } from '../../support/files.js';
import { button, confirm, follow, sees, signInAsNewAdmin } from '../../support/pages.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';

const CANARY = 'a canary of the tests, and of nothing else';
const TEXTS = [
  'The <img src=x onerror=alert(1)> ferry left before anyone had bought a ticket.',
  'Seven patient gardeners planted tulips along the northern wall of the old library.',
  'My uncle repairs bicycles in a shed behind the station every Sunday morning.',
  'Nobody at the bakery remembered who had ordered forty lemon cakes.',
  'Heavy snow closed the mountain road for almost three weeks last winter.',
];
const table = (rows: string[][]) =>
  `text\tlabel\n${rows.map((row) => `${row.join('\t')}\n`).join('')}`;

// Row 0 is in train with another label, row 1 nearly so, and row 2 is in the corpus.
const FILES = {
  'benchmark.yaml': JSON.stringify({
    slug: 'leaky',
    title: 'Leaky',
    feedback: 'full',
    canary: CANARY,
    inputsPublished: '2026-01-15',
    tasks: [
      {
        name: 'T',
        type: 'classification',
        labels: ['no', 'yes'],
        metrics: 'accuracy',
        gold: 'test.tsv',
        train: 'train.tsv',
      },
    ],
  }),
  'test.tsv': table(TEXTS.map((text) => [text, 'yes'])),
  'train.tsv': table([
    [TEXTS[0], 'no'],
    [TEXTS[1].replace('Seven', 'Eleven'), 'yes'],
    ['A quiet violinist practised scales until the neighbours came home.', 'no'],
  ]),
  'corpus.txt': `Other words. ${TEXTS[2].toUpperCase()} More of them.\n${CANARY}\n`,
};

inBrowser('a leakage audit, from the command line and in a browser', () => {
  let site: Site;
  let chair: Page, visitor: Page;
  const folder = folderOf(FILES);
  const cli = (...args: string[]) => site.cli(ADMIN_TOKEN, ...args);

  beforeAll(async () => {
    site = await Site.create();
    [chair, visitor] = [await openTab(site), await openTab(site)];
    await signInAsNewAdmin(site, chair);
    expect(await cli('benchmark', 'push', folder)).toMatchObject({ code: 0 });
    // This entry gets the three leaked rows right, and one of the other two.
    const predictions = { 'T.tsv': column('prediction', ['yes', 'yes', 'yes', 'yes', 'no']) };
    const fields = { name: 'Parrot', trainingCutoff: '2026-02' };
    await site.submit(ADMIN_TOKEN, 'leaky', predictions, { fields });
  });
  afterAll(() => site.stop());

  it('runs after a push, and takes the flags of a scan', async () => {
    const scan = [
      'audit',
      '--benchmark',
      folder,
      '--corpus',
      join(folder, 'corpus.txt'),
      '--send',
      'Crawl',
    ];
    const refused = await site.cli(await site.user(), ...scan, '--json');
    expect(refused.json).toMatchObject({ status: 403 });
    expect(await cli(...scan)).toMatchObject({ code: 0 });
    expect((await cli('benchmark', 'leakage', 'leaky', '--json')).json).toMatchObject({
      status: 'audited',
      tasks: [{ counts: { duplicates: 2, exact: 1, conflicts: 1 } }],
      scans: [{ corpus: 'Crawl', canaryFound: true, tasks: [{ contaminated: 1 }] }],
      flagged: 3,
    });
  });

  it('shows the matches side by side, as text', async () => {
    await chair.goto('/benchmarks/leaky/manage');
    await follow(chair, 'Leakage');
    expect(await rowsOf(chair, 'Test rows in train')).toEqual([
      [`id 0 ${TEXTS[0]}`, `id 0 ${TEXTS[0]}`, 'exact labels conflict'],
      [
        `id 1 ${TEXTS[1]}`,
        expect.stringMatching(/^id 1 Eleven/),
        expect.stringMatching(/^near, 0\.9/),
      ],
    ]);
    expect(await chair.locator('mark').allInnerTexts()).toEqual(['Seven', 'Eleven']);
    expect(await rowsOf(chair, 'Corpus scans')).toEqual([['Crawl', 'T', '1', '1', '0', 'found']]);
  });

  it('gives the score on the clean part beside the full one, and switches only when told', async () => {
    await button(chair, 'Score the clean part').click();
    const [row] = await rowsOf(chair, 'Rank changes');
    expect([row[0], ...row.slice(-2)]).toEqual(['Parrot', '80.00', '50.00']);
    await expectAccessible(chair);
    expect((await cli('benchmark', 'clean', 'leaky')).stdout).toMatch(
      /Version 2 leaves out 3 examples/,
    );
    expect((await site.board('leaky')).entries[0].score.median).toBe(80);

    await button(chair, 'Switch…').click();
    await confirm(chair, 'Switch');
    await visitor.goto('/benchmarks/leaky');
    const [[, entry, , median]] = await rowsOf(visitor, 'Leaderboard');
    expect([entry, median]).toEqual([
      expect.stringContaining('later cut-off'),
      expect.stringMatching(/^50\.00/),
    ]);
  });

  it('shows the public the canary, and the counts once they are published', async () => {
    expect((await site.call('benchmarks/leaky/leakage')).body.summary).toBeNull();
    await button(chair, 'Publish the counts').click();
    await button(chair, 'Hide the counts').waitFor();
    await visitor.goto('/benchmarks/leaky/about');
    await sees(visitor, CANARY);
    await sees(visitor, 'The board leaves out 3 examples.');
    expect((await rowsOf(visitor, 'Duplicates by task'))[0].slice(0, 5)).toEqual([
      'T',
      '5',
      '3',
      '2',
      '1',
    ]);
    await expectAccessible(visitor);

    await cli('benchmark', 'leakage', 'leaky', '--no-publish');
    expect((await site.call('benchmarks/leaky/leakage')).body.summary).toBeNull();
  });
});
