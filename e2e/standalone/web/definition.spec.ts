import { join } from 'node:path';
import type { Page } from 'playwright-core';
import {
  expectAccessible,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import { folderOf } from '../../support/files.js';
import { button, confirm, follow, sees, signInAsNewAdmin } from '../../support/pages.js';
import { pets, PETS_GOLD, petsDefinition, pushPets } from '../../support/pets.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';
import { ADMIN } from '../../support/teams.js';

const DEFINITION = `# Our shared task
slug: dated            # do not change
title: Dated
feedback: blind
quota: {perDay: 2}     # agreed at the meeting
tasks:
- { name: pets, type: classification, labels: [cat, dog], metrics: accuracy, gold: pets.tsv }
phases:
- name: dev
  feedback: full       # for debugging
  tasks: [{ name: pets, gold: dev.tsv }]

- name: test
  closes: 2099-03-15T23:59:59-12:00   # AoE
`;

inBrowser('editing a definition, in a browser', () => {
  let site: Site;
  let chair: Page;
  const read = async (path: string) => (await site.call(`benchmarks/${path}`, ADMIN)).body;
  const editor = () => chair.getByLabel('benchmark.yaml', { exact: true });
  const field = (phase: string, label: string) =>
    chair.getByRole('group', { name: `Phase ${phase}` }).getByLabel(label, { exact: true });

  beforeAll(async () => {
    site = await Site.create();
    chair = await openTab(site, { timezoneId: 'Europe/Berlin' });
    await signInAsNewAdmin(site, chair);
    const dev = 'index\tlabel\n20\tcat\n21\tdog\n';
    const folder = folderOf({ 'benchmark.yaml': DEFINITION, 'dev.tsv': dev, ...PETS_GOLD });
    expect(await site.cli(ADMIN_TOKEN, 'benchmark', 'push', folder)).toMatchObject({ code: 0 });
  });
  afterAll(() => site.stop());

  it('shows an error at its field, and a deadline in each zone', async () => {
    await chair.goto('/benchmarks/dated/manage');
    await follow(chair, 'Dates and quota');
    expect(await chair.getByLabel('Time zone').inputValue()).toBe('AoE');
    expect(await field('test', 'Closes').inputValue()).toBe('2099-03-15');
    await sees(chair, '16 Mar 2099, 11:59 UTC');

    await field('test', 'Opens').fill('2099-07-01');
    await sees(chair, 'Closes: This must be later than the opening.');
    expect(await field('test', 'Closes').getAttribute('aria-invalid')).toBe('true');
    expect(await field('dev', 'Closes').getAttribute('aria-invalid')).toBeNull();
    await field('dev', 'Quota a day').fill('many');
    await sees(chair, 'Quota a day: This must be a whole number from 1.');
    expect(await button(chair, 'Push…').count()).toBe(0);
    await expectAccessible(chair);
    expectRefusal(422);
  });

  it('changes dates, quota and policy, and no other character of the text', async () => {
    await field('dev', 'Quota a day').fill('20');
    await field('dev', 'Feedback policy').selectOption('rounded');
    await field('test', 'Closes').fill('2099-07-31');
    await chair.getByLabel('Time zone').selectOption('own');
    await field('test', 'Reveal on').fill('2099-08-10');
    await button(chair, 'Push…').click();
    await button(chair, 'Push').click();
    await sees(chair, 'Open the benchmark');
    expectRefusal(422);
    // A multipart form sends each line break of a field as CRLF.
    expect((await read('dated/definition')).definition.replaceAll('\r\n', '\n')).toBe(
      DEFINITION.replace(
        'full       # for debugging\n',
        'rounded       # for debugging\n  quota: { perDay: 20 }\n',
      ).replace(
        '03-15T23:59:59-12:00   # AoE\n',
        '07-31T23:59:59-12:00   # AoE\n  opens: 2099-07-01T00:00:00-12:00\n' +
          '  reveal: { at: 2099-08-10T00:00:00+02:00 }\n',
      ),
    );
    expect((await read('dated')).phases).toMatchObject([
      { feedback: 'rounded', quota: { perDay: 20 }, closes: null },
      { feedback: 'blind', quota: { perDay: 2 }, closes: '2099-08-01T11:59:59.000Z' },
    ]);
  });

  it('pushes nothing while a date or its time is half typed', async () => {
    await chair.reload();
    await field('dev', 'Quota in all').fill('50');
    const push = button(chair, 'Push…');
    const isBlocked = async () => {
      await field('dev', 'Quota in all').focus();
      await sees(chair, 'This is not a whole date and time.');
      await sees(chair, 'Nothing can be pushed');
      expect(await push.count()).toBe(0);
    };
    await push.waitFor();
    await field('dev', 'Closes').pressSequentially('03');
    await isBlocked();
    await field('dev', 'Closes').press('Backspace');
    await field('dev', 'Quota in all').focus();
    await push.waitFor();

    await field('dev', 'Closes').fill('0099-03-15');
    await isBlocked();
    await field('dev', 'Closes').fill('2099-03-15');
    await push.waitFor();
    await field('dev', 'Closes: time (AoE)').press('Backspace');
    await isBlocked();
    expectRefusal(422);
    await follow(chair, 'Versions');
    await confirm(chair, 'Leave and lose it');
  });

  it('asks before unsaved edits are lost, and only then', async () => {
    await follow(chair, 'Definition and labels');
    const edited = `${await editor().inputValue()}# More\n`;
    await editor().fill(edited);
    await follow(chair, 'Versions');
    await sees(chair, 'Leave without saving?');
    await expectAccessible(chair);
    await confirm(chair, 'Stay');
    await chair.evaluate('history.back()');
    await confirm(chair, 'Stay');

    const asked = chair.waitForEvent('dialog');
    await chair.close({ runBeforeUnload: true });
    expect((await asked).type()).toBe('beforeunload');
    await (await asked).dismiss();
    expect(await editor().inputValue()).toBe(edited);

    await follow(chair, 'Dates and quota');
    await confirm(chair, 'Leave and lose it');
    await field('dev', 'Quota in all').fill('50');
    await follow(chair, 'Rules');
    await confirm(chair, 'Stay');
    await field('dev', 'Quota in all').fill('');
    await follow(chair, 'Rules');
    await chair.getByLabel('Largest team').waitFor();
  });

  it('names each kind of file, and keeps those that were chosen when more are added', async () => {
    const [task] = petsDefinition('').tasks;
    const keys = {
      leaveOut: 'skip.tsv',
      downloads: ['train.tsv'],
      tasks: [{ ...task, train: 'train.tsv', inputs: 'in.tsv' }],
    };
    const folder = folderOf({ 'mine.tsv': 'a', 'pets.tsv': 'b', 'skip.tsv': 'c', 'in.tsv': 'd' });
    await chair.goto('/admin/new/yaml');
    await editor().fill(JSON.stringify(petsDefinition('files', keys)));
    await button(chair, 'Check the definition').click();
    await chair.getByLabel('Choose a file for pets.tsv').setInputFiles(join(folder, 'mine.tsv'));
    await chair.getByLabel('Choose files').setInputFiles(join(folder, 'skip.tsv'));
    await chair
      .getByLabel('Choose files')
      .setInputFiles([join(folder, 'in.tsv'), join(folder, 'pets.tsv')]);
    await sees(chair, /so not sent: pets.tsv/);
    expect((await rowsOf(chair, 'Needed files')).map((row) => row.slice(0, 2))).toEqual([
      ['pets.tsv hidden labels', 'yours mine.tsv 1 B'],
      ['skip.tsv hidden list of examples that are not scored', 'yours skip.tsv 1 B'],
      ['train.tsv public download; training data for the leakage audit', 'missing'],
      ['in.tsv test inputs for the leakage audit, optional', 'yours in.tsv 1 B'],
    ]);
    await button(chair, 'Clear my files').click();
    expect(await chair.getByText('yours', { exact: true }).count()).toBe(0);
  });

  it('says that the counts of an audit are on the About page only once they are', async () => {
    await pushPets(site, 'audited');
    const gold = 'index\ttext\tlabel\n0\tIt purrs all day\tcat\n1\tIt barks at night\tdog\n';
    await site.submit(ADMIN_TOKEN, 'audited', pets(5));
    const { versions } = await site.push(petsDefinition('audited'), { 'pets.tsv': gold });
    expect(versions).toMatchObject([{ version: 2, isLive: false }]);
    await chair.goto('/benchmarks/audited/manage/leakage?version=2');
    await button(chair, 'Run the audit').click();
    await button(chair, 'Publish the counts').click();
    await sees(chair, 'not on the About page, since version 2 is not live');
    expect((await read('audited/leakage')).summary).toBeNull();

    await site.call('benchmarks/audited/versions/2/switch', { ...ADMIN, method: 'POST' });
    await chair.reload();
    await sees(chair, 'The counts are on the About page');
  });
});
