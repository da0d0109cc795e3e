import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { accountsOf, PASSWORD } from '../../support/accounts.js';
import {
  expectAccessible,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import {
  button,
  confirm,
  follow,
  rowOf,
  sees,
  signIn,
  signInAsNewAdmin,
} from '../../support/pages.js';
import { folderOf } from '../../support/files.js';
import { pets, pushPets } from '../../support/pets.js';
import { ADMIN_TOKEN, Site, stack } from '../../support/site.js';
import { missing, splitGold } from '../../support/split-task.js';

const DEFINITION = `slug: answers
title: Answers
feedback: sealed
tasks:
  - name: answers
    type: classification
    labels: ['no', 'yes']
    metrics: accuracy
    columns: { split: split }
    gold: hidden/test.tsv
`;
const MANAGE = '/benchmarks/answers/manage';
const CANARY = 'label-that-must-stay-hidden';

// The public part has 60 rows and the private part 140. Otter misses the first 6 and 14 of them,
// and Heron the first 3 and 28. The correction flips the first 6 and 7, so that Otter misses 0 and
// 7, and Heron 3 and 21.
const CORRECTED = splitGold((row) => row < 6 || (row >= 60 && row < 67));
const FIRST_BOARD = ['1 Heron 95.0', '2 Otter 90.0'];
const CORRECTED_BOARD = ['1 Otter 100.0', '2 Heron 95.0'];
const REVEALED_BOARD = ['1 Otter 95.00', '2 Heron 85.00'];

const file = (name: string, text: string) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

inBrowser('organisers and admins, in a browser', () => {
  let site: Site;
  let admin: Page, chair: Page, visitor: Page;
  const accounts = accountsOf(() => site);
  const replies: Promise<string>[] = [];

  async function tab() {
    const page = await openTab(site);
    page.on('response', (reply) => {
      if (reply.url().includes('/api/')) replies.push(reply.text().catch(() => ''));
    });
    return page;
  }

  async function publicBoard() {
    await visitor.goto('/benchmarks/answers');
    const rows = await rowsOf(visitor, 'Leaderboard');
    return rows.map(([rank, entry, , median]) =>
      [rank, entry, median].map((cell) => cell.split(' ')[0]).join(' '),
    );
  }

  /** Makes the dry run, and confirms it. */
  async function push(page: Page, action = 'Push') {
    await button(page, `${action}…`).click();
    await button(page, action).click();
  }

  const events = async (action: string) =>
    (await accounts.admin('GET', 'audit-log')).body.events.filter(
      (event) => event.action === action,
    );

  beforeAll(async () => {
    site = await Site.create();
    [admin, chair, visitor] = [await tab(), await tab(), await tab()];
    await signInAsNewAdmin(site, admin);
  });
  afterAll(() => site.stop());

  it('explains a bad definition by its line, and keeps the text', async () => {
    await admin.goto('/admin/new/yaml');
    const editor = admin.getByLabel('benchmark.yaml', { exact: true });
    const bad = DEFINITION.replace('sealed', 'seald');
    await editor.fill(bad);
    await button(admin, 'Check the definition').click();
    expect(await admin.getByRole('alert').innerText()).toMatch(/line 3\s+.*feedback/);
    expectRefusal(422);

    await admin.getByLabel('Preset').selectOption('sst-2');
    expect(await editor.inputValue()).toContain('preset: sst-2');
    await admin.getByLabel('Preset').selectOption('');
    expect(await editor.inputValue()).toBe(bad);
  });

  it('creates a benchmark, and guesses at no file', async () => {
    await admin
      .getByLabel('Open a benchmark.yaml')
      .setInputFiles(file('benchmark.yaml', DEFINITION));
    await admin.getByText('slug: answers').filter({ hasText: 'feedback: sealed' }).waitFor();
    await button(admin, 'Check the definition').click();
    const folder = folderOf({
      'old/test.tsv': CORRECTED,
      'new/test.tsv': splitGold(),
      'notes.txt': 'Notes',
    });
    await admin.getByLabel('Choose a folder').setInputFiles(folder);
    await sees(admin, /new\/test.tsv, .*old\/test.tsv fit equally well/);
    await sees(admin, /Not matched, and so not sent: .*notes.txt/);
    await button(admin, 'Create the benchmark…').click();
    await sees(admin, 'Nothing was sent. Choose a file for hidden/test.tsv.');
    await expectAccessible(admin);

    const own = admin.getByLabel('Choose a file for hidden/test.tsv');
    await own.setInputFiles(file('bad.tsv', splitGold().replace('yes', CANARY)));
    await button(admin, 'Create the benchmark…').click();
    await sees(admin, 'The push changed nothing.');
    expect(await admin.getByRole('alert').innerText()).toContain('hidden/test.tsv, line 2');

    await own.setInputFiles(join(folder, 'new/test.tsv'));
    await push(admin, 'Create the benchmark');
    await sees(admin, 'version 1 is new, and it is live');
    await button(admin, 'Push…').waitFor();

    await site.submit(
      await site.user('Otter'),
      'answers',
      { 'answers.tsv': missing(6, 14) },
      { fields: { name: 'Otter' } },
    );
    await site.submit(
      await site.user('Heron'),
      'answers',
      { 'answers.tsv': missing(3, 28) },
      { fields: { name: 'Heron' } },
    );
    expect(await publicBoard()).toEqual(FIRST_BOARD);
  });

  it('asks before it overwrites a benchmark', async () => {
    await admin.reload();
    await admin.getByLabel('benchmark.yaml', { exact: true }).fill(`${DEFINITION}# Again\n`);
    await button(admin, 'Check the definition').click();
    await button(admin, 'Create the benchmark…').click();
    await sees(admin, 'the slug answers is taken');
    await button(admin, 'Push mine over it…').click();
    await sees(admin, 'Nothing has been pushed yet.');
    expect(await events('benchmark-pushed')).toHaveLength(1);
    await button(admin, 'Push').click();
    await sees(admin, 'the test set is the same as version 1');
  });

  it('approves a user, who can manage nothing until named an organiser', async () => {
    await accounts.auth('sign-up', {
      email: 'chair@example.org',
      name: 'Chair',
      password: PASSWORD,
    });
    await follow(admin, 'Users');
    await follow(admin, '1 person waits for approval');
    await button(rowOf(admin, 'Chair'), 'Approve').waitFor();
    await expectAccessible(admin);
    await button(rowOf(admin, 'Chair'), 'Approve').click();
    await sees(admin, 'Nobody waits for approval.');

    await signIn(site, chair, 'chair@example.org');
    await chair.goto('/admin/health');
    await sees(chair, 'Only this site’s admins');
    await chair.goto(`${MANAGE}/versions`);
    await sees(chair, 'Only this benchmark’s organisers');

    await admin.goto(`${MANAGE}/people`);
    await admin.getByText('Organisers (0)').click();
    await admin.getByLabel('New organiser’s address').fill('chair@example.org');
    await button(admin, 'Add').click();
    expect(await rowsOf(admin, 'Organisers')).toEqual([['Chair chair@example.org', 'Remove…']]);
    await expectAccessible(admin);
  });

  it('corrects the labels, previews, switches and rolls back', async () => {
    await chair.goto(`${MANAGE}/definition`);
    expect((await rowsOf(chair, 'Needed files'))[0][1]).toContain('kept');
    expect(await chair.getByLabel('benchmark.yaml', { exact: true }).inputValue()).toBe(
      `${DEFINITION}# Again\n`,
    );
    await chair.getByLabel('Choose files').setInputFiles(file('test.tsv', CORRECTED));
    await push(chair);
    await sees(chair, 'version 2 is new, and it is not live');
    await expectAccessible(chair);

    await follow(chair, 'Preview and switch');
    await button(chair, 'Preview').click();
    expect(await rowsOf(chair, 'Rank changes')).toEqual([
      ['Otter', 'Otter', '↑ up 1', '2', '1', '90.0', '100.0'],
      ['Heron', 'Heron', '↓ down 1', '1', '2', '95.0', '95.0'],
    ]);
    await expectAccessible(chair);
    expect(await publicBoard()).toEqual(FIRST_BOARD);

    for (const [action, board] of [
      ['Switch', CORRECTED_BOARD],
      ['Roll back', FIRST_BOARD],
      ['Switch', CORRECTED_BOARD],
    ] as const) {
      await button(chair, `${action}…`).click();
      await confirm(chair, action);
      expect(await publicBoard()).toEqual(board);
    }
  });

  it('reads the sealed board once for a click, and reveals', async () => {
    await follow(chair, 'Phases and reveal');
    await button(chair, 'Reveal…').waitFor();
    expect(await events('sealed-scores-read')).toHaveLength(0);
    await button(chair, 'Look at the sealed board').click();
    const sealed = await rowsOf(chair, 'Sealed board');
    expect(sealed.map(([rank, name, , median]) => `${rank} ${name} ${median}`)).toEqual(
      REVEALED_BOARD,
    );
    await expectAccessible(chair);

    await button(chair, 'Reveal…').click();
    await sees(chair, /The sealed scores of each team's final entry .* become public/);
    await sees(chair, 'This cannot be undone.');
    expect(await publicBoard()).toEqual(CORRECTED_BOARD);
    await confirm(chair, 'Reveal for good');
    await sees(chair, 'See the board');
    expectRefusal(409);
    expect(await publicBoard()).toEqual(REVEALED_BOARD);
    expect(await events('sealed-scores-read')).toHaveLength(1);
  });

  it('flags a copy, disqualifies and reinstates', async () => {
    await site.submit(
      await site.user('Magpie'),
      'answers',
      { 'answers.tsv': missing(6, 14) },
      { fields: { name: 'Magpie' } },
    );
    await chair.goto(`${MANAGE}/submissions?flagged=true`);
    expect((await rowsOf(chair, 'Submissions')).map(([entry]) => entry)).toEqual([
      // Magpie is not revealed, so it is judged by the public part, where it misses none.
      'Magpie Flagged: nearly perfect in answers Flagged: same predictions as Otter',
      'Otter Flagged: same predictions as Magpie',
    ]);
    await button(rowOf(chair, /^Otter/), 'Disqualify…').click();
    await chair.getByLabel('Reason').fill('Shared <b>predictions</b>');
    await button(chair, 'Disqualify').click();
    await sees(chair, /Otter.* is no longer its team's final entry/);
    await expectAccessible(chair);
    await confirm(chair, 'Disqualify anyway');
    expectRefusal(409);
    await sees(chair, 'Shared <b>predictions</b>');
    await expectAccessible(chair);
    expect(await publicBoard()).toEqual(['1 Heron 85.00']);

    await button(chair, 'Reinstate').click();
    await button(rowOf(chair, /^Otter/), 'Disqualify…').waitFor();
    expect(await publicBoard()).toEqual(REVEALED_BOARD);
  });

  it('extends and merges teams, and changes only the rules that were edited', async () => {
    await follow(chair, 'Teams and people');
    await button(rowOf(chair, 'Heron'), 'Extend…').click();
    await chair.getByLabel('Extra submissions').fill('3');
    await confirm(chair, 'Grant');
    await sees(chair, '3 more on each limit');
    await button(rowOf(chair, 'Magpie'), 'Merge…').click();
    const otter = await chair.getByRole('option', { name: /^Otter: Otter \(.+@/ }).innerText();
    await chair.getByLabel('The team that remains').selectOption({ label: otter });
    await button(chair, 'Merge').click();
    await sees(chair, /Magpie.* becomes part of .*Otter/);
    await confirm(chair, 'Merge anyway');
    expectRefusal(409);
    await rowOf(chair, 'Magpie').waitFor({ state: 'detached' });
    expect(await rowOf(chair, 'Otter').innerText()).toContain('Magpie');

    await follow(chair, 'Rules');
    await chair.getByLabel('Largest team').fill('4');
    await button(chair, 'Save the rules').click();
    await sees(chair, 'Saved.');
    await expectAccessible(chair);
    expect((await events('rules-changed')).map(({ details }) => details)).toEqual([
      { maxTeamSize: 4 },
    ]);
  });

  it('shows which entries no longer fit a version, and purges it', async () => {
    await admin.goto(`${MANAGE}/definition`);
    await admin
      .getByLabel('Choose files')
      .setInputFiles(file('test.tsv', `${CORRECTED}200\tyes\tprivate\n`));
    await push(admin);
    await follow(admin, 'Preview and switch');
    await button(rowOf(admin, '3'), 'Preview').click();
    const moves = (await rowsOf(admin, 'Rank changes')).map(([, , move]) => move);
    expect(new Set(moves)).toEqual(new Set(['leaves the board']));
    await sees(admin, 'Entries that no longer fit');

    await button(rowOf(admin, '3'), 'Purge…').click();
    await admin.getByLabel('Type 3 to confirm').fill('3');
    await confirm(admin, 'Purge for good');
    await rowOf(admin, '3').waitFor({ state: 'detached' });
    expect((await rowsOf(admin, 'Versions')).map(([version]) => version)).toEqual(['2 live', '1']);
  });

  it('does not take labels for a download of the same name', async () => {
    await follow(chair, 'Definition and labels');
    await chair
      .getByLabel('benchmark.yaml', { exact: true })
      .fill(`${DEFINITION}downloads: [test.tsv]\n`);
    await button(chair, 'Check the definition').click();
    await chair.getByLabel('Choose files').setInputFiles(file('test.tsv', splitGold()));
    await button(chair, 'Push…').click();
    await sees(chair, 'Nothing was sent. Choose a file for hidden/test.tsv, test.tsv.');
  });

  it('keeps an audit log, for the benchmark and for the site', async () => {
    await follow(chair, 'Audit log');
    await confirm(chair, 'Leave and lose it');
    const switches = (await rowsOf(chair, 'Audit log')).filter(
      (row) => row[2] === 'version switched',
    );
    expect(
      switches.map(
        ([, who, , , details]) => `${who.split(' id ')[0]} ${/to: \d/.exec(details)?.[0]}`,
      ),
    ).toEqual(['Chair to: 2', 'Chair to: 1', 'Chair to: 2']);
    await expectAccessible(chair);

    await admin.goto('/admin/audit-log');

    expect(await rowsOf(admin, 'Audit log')).toContainEqual([
      expect.any(String),
      expect.stringMatching(/^Signed up id \w{8}$/),
      'user approved',
      expect.stringMatching(/^Chair id \w{8}$/),
      '',
      '',
    ]);
    await expectAccessible(admin);
  });

  it('imports a roster, and makes a password link that works', async () => {
    await follow(admin, 'Add users');
    await admin
      .getByLabel('Choose the CSV file')
      .setInputFiles(file('class.csv', 'email;name\nzoe@example.org;Zoë\n'));
    await button(admin, 'Import the roster').click();
    await sees(admin, '1 row: 1 new user');
    await expectAccessible(admin);

    await follow(admin, 'Users');
    await button(rowOf(admin, 'Zoë'), 'Make a password link').click();
    await sees(admin, 'Hand this to Zoë');
    await accounts.redeem(await admin.locator('pre').innerText());
    expect((await accounts.signIn('zoe@example.org')).status).toBe(200);
  });

  it('warns of a test set that its metric does not fit, before and after the push', async () => {
    const task = { name: 'zh', type: 'generation', metrics: 'bleu', gold: 'zh.txt' };
    const definition = { slug: 'unfit', title: 'Unfit', feedback: 'blind', tasks: [task] };
    const { warnings } = await site.push(definition, {
      'zh.txt': '今天天气很好我们去公园散步\n'.repeat(3),
    });
    const { message } = warnings.find(({ code }) => code === 'unfit-tokeniser');
    await admin.goto('/benchmarks/unfit/manage/definition');
    await button(admin, 'Check the definition').click();
    await button(admin, 'Push…').click();
    await admin
      .getByRole('region', { name: 'What would change' })
      .getByText(message.replaceAll('`', ''))
      .waitFor();
    await button(admin, 'Push').click();
    await admin
      .getByRole('status')
      .filter({ hasText: 'Pushed, with' })
      .getByText(message.replaceAll('`', ''))
      .waitFor();
  });

  it('flags a perfect entry of a blind phase only on a click', async () => {
    await pushPets(site, 'blind', { feedback: 'blind' });
    await site.submit(await site.user(), 'blind', pets(10), { fields: { name: 'Oracle' } });
    await admin.goto('/benchmarks/blind/manage/submissions');
    expect((await rowsOf(admin, 'Submissions'))[0][0]).toBe('Oracle');
    await button(admin, 'Look for flags in the sealed scores').click();
    const [[entry]] = await rowsOf(admin, 'Flagged by the sealed scores');
    expect(entry).toBe('Oracle Flagged: nearly perfect in pets');
  });

  it('shows the worker', async () => {
    await admin.goto('/admin/audit-log');
    await follow(admin, 'Health');
    await sees(admin, '1 worker is alive');
    const [worker] = (await site.call('system', { token: ADMIN_TOKEN })).body.workers;
    expect((await rowsOf(admin, 'Workers'))[0].slice(0, 3)).toEqual([
      worker.host,
      'alive',
      String(worker.pid),
    ]);
    await expectAccessible(admin);
  });

  // Only on this stack can the worker be stopped without the API. No test below may need a worker.
  (stack === 'redis' ? it : it.skip)('says by itself when no worker is alive', async () => {
    await site.worker.stop();
    await sees(admin, 'No worker is alive.');
  });

  it('has sent no page a hidden label', async () => {
    const all = (await Promise.all(replies)).join('\n');
    expect(all).toContain('hidden/test.tsv');
    expect(all).not.toContain(CANARY);
    // No reply holds a row of the gold file, or more labels in a row than the two declared ones.
    expect(all).not.toMatch(/\b(yes|no)(\\t|\W)+(public|private)\b|(\b(yes|no)\b\W+){3}/);
  });
});
