import { join } from 'node:path';
import { describeWithSandbox } from '@holdout/testing';
import type { Page } from 'playwright-core';
import { accountsOf } from '../../support/accounts.js';
import { expectAccessible, inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { folderOf, zipOf } from '../../support/files.js';
import { button, confirm, rowOf, sees, signIn, signInAsNewAdmin } from '../../support/pages.js';
import { holdout } from '../../support/processes.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';

const DEFINITION = `slug: lengths
title: Lengths
feedback: full
tracks:
  - { name: whole, tasks: [whole] }
  - { name: rows, tasks: [rows] }
tasks:
  - name: whole
    type: program
    gold: truth
    program: { path: scorer, sample: sample.csv }
    metrics: [{ id: error, direction: lower, range: [0, 5000], decimals: 6 }]
  - name: rows
    type: program
    gold: truth/gold.csv
    program: { path: scorer, showErrors: true }
    rows: { id: id }
    metrics: [{ id: error, direction: lower }]
`;
const CANARY = 'printed-for-organisers';
const SCORER = `import csv, glob, json, sys
read = lambda side: list(csv.DictReader(open(glob.glob(f"/app/input/{side}/*.csv")[0])))
gold, given = {row["id"]: float(row["value"]) for row in read("ref")}, read("res")
print("${CANARY} <b>")
if "value" not in given[0]:
    sys.exit("The column value is missing.")
if "fragile" in given[0] and len(gold) < 40:
    sys.exit("Too few rows.")
errors = [abs(float(row["value"]) - gold[row["id"]]) for row in given]
json.dump({"error": sum(errors) / len(errors)}, open("/app/output/scores.json", "w"))
`;

/** Misses by 0, 1, 2 and 3 steps in turn, so that the mean error is 1.5 steps. */
const table = (step: number, header = 'id,value,note') =>
  `${header}\n${Array.from({ length: 40 }, (_, row) => `r${row},${row + step * (row % 4)},x\n`).join('')}`;
const BROKEN = table(1, 'id,length,note');
const STEPS = { Otter: 0.306972, Heron: 0.3087, Stoat: 823 };

const csv = (name: string, text: string) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(text),
});

describeWithSandbox('a scoring program', () =>
  inBrowser('in a browser', () => {
    let site: Site;
    let admin: Page, member: Page;
    let memberAddress: string;
    const ids: Record<string, string> = {};
    const accounts = accountsOf(() => site);
    const text = async (path: string) =>
      (
        await fetch(`${site.url}/api/v1/${path}`, {
          headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
        })
      ).text();
    const cli = async (...args: string[]) =>
      (await holdout(args, { HOLDOUT_URL: site.url })).stdout;
    const looks = async () =>
      (await accounts.admin('GET', 'audit-log')).body.events.filter(
        ({ action }) => action === 'program-log-read',
      ).length;

    beforeAll(async () => {
      site = await Site.create();
      [admin, member] = [await openTab(site), await openTab(site)];
      await signInAsNewAdmin(site, admin);
      memberAddress = (await accounts.member()).email;
      await signIn(site, member, memberAddress);
    });
    afterAll(() => site.stop());

    it('shows an admin which workers run programs, and lets them allow a user', async () => {
      await admin.goto('/admin/health');
      expect((await rowsOf(admin, 'Workers'))[0][4]).toBe('In system python3');
      await expectAccessible(admin);

      await admin.goto('/admin');
      const row = rowOf(admin, memberAddress);
      await button(row, 'Allow programs…').click();
      await confirm(admin, 'Allow programs');
      await row.getByText('may push programs').waitFor();
      expect((await accounts.find(memberAddress)).mayPushPrograms).toBe(true);
      await expectAccessible(admin);
      await button(row, 'Disallow programs').click();
      await button(row, 'Allow programs…').waitFor();
    });

    it('pushes folders, and shows what the program printed on a bad sample', async () => {
      const folder = folderOf({
        'scorer/metadata.yaml': 'command: python3 $program/lib/score.py\n',
        'scorer/lib/score.py': SCORER,
        'truth/gold.csv': table(0),
        'sample.csv': BROKEN,
      });
      await admin.goto('/admin/new/yaml');
      await admin.getByLabel('benchmark.yaml', { exact: true }).fill(DEFINITION);
      await button(admin, 'Check the definition').click();
      await admin.getByLabel('Choose a folder').setInputFiles(folder);
      await sees(admin, 'a folder of 2 files');
      await button(admin, 'Create the benchmark…').click();
      await sees(admin, 'The push changed nothing.');
      expect(await admin.content()).not.toContain(CANARY);
      await button(admin, 'Read what the program printed').click();
      await sees(admin, 'The column value is missing.');
      await expectAccessible(admin);

      await admin
        .getByLabel('Choose a file for sample.csv')
        .setInputFiles(csv('sample.csv', table(1)));
      await admin.getByLabel('Folder for scorer').setInputFiles(join(folder, 'scorer'));
      await button(admin, 'Create the benchmark…').click();
      await button(admin, 'Create the benchmark').click();
      await sees(admin, 'version 1 is new, and it is live');
    });

    it('tells a team what to send and that its file was refused, and logs an organiser’s look', async () => {
      await member.goto('/benchmarks/lengths/about');
      await sees(member, 'Scores have no interval, rank range or paired test.');
      await expectAccessible(member);
      await member.goto('/benchmarks/lengths/submit?track=rows');
      await sees(member, 'send a row for each example, with its id in id');
      await member.getByLabel('Choose files').setInputFiles(csv('rows.csv', BROKEN));
      await member.getByLabel('Name', { exact: true }).fill('Broken');
      await button(member, 'Submit').click();
      await sees(member, 'No quota was spent. Mend the files');
      await sees(member, 'The column value is missing.');
      await expectAccessible(member);

      const [{ id }] = (await accounts.admin('GET', 'benchmarks/lengths/submissions')).body
        .submissions;
      await member.goto(`/entries/${id}`);
      await sees(member, 'Rejected.');
      // Our own sentence is all that the page may say of the program's output.
      const ours = 'The organisers can read what it printed.';
      await sees(member, ours);
      expect((await member.content()).replaceAll(ours, '')).not.toMatch(/printed/);

      const before = await looks();
      await admin.goto(`/entries/${id}`);
      await sees(admin, 'Each look goes in the audit log');
      expect(await looks()).toBe(before);
      await button(admin, 'Read what the program printed').click();
      await sees(admin, `${CANARY} <b>`);
      expect(await looks()).toBe(before + 1);
      await expectAccessible(admin);
    });

    it('says on every page that a task without rows has no interval', async () => {
      for (const [name, step] of Object.entries(STEPS)) {
        const options = { query: '?track=whole', fields: { name, parameters: '1M' } };
        ids[name] = (
          await site.submit(await site.user(name), 'lengths', { 'whole.csv': table(step) }, options)
        ).id;
      }
      await member.goto('/benchmarks/lengths');
      expect((await rowsOf(member, 'Leaderboard')).map((row) => [row[0], row[3]])).toEqual([
        ['1', '0.460458 no interval'],
        ['2', '0.463050 no interval'],
        ['3', '1234.500000 no interval'],
      ]);
      const pages = {
        '/benchmarks/lengths': 'No intervals.',
        '/benchmarks/lengths/charts': 'Filled points',
        [`/entries/${ids.Otter}`]: 'Median 0.460458 (no interval)',
        [`/benchmarks/lengths/compare?a=${ids.Otter}&b=${ids.Heron}`]:
          'A’s median minus B’s is −0.002592.',
      };
      for (const [path, words] of Object.entries(pages)) {
        await member.goto(path);
        await sees(member, words);
        await expectAccessible(member);
        expect(await member.content()).not.toMatch(
          /∞|NaN|Infinity|e\+308|told apart|istinguishable/,
        );
      }
    });

    it('says so in exports, the badge and the terminal', async () => {
      const exported = (format: string) =>
        text(`benchmarks/lengths/leaderboard/export?format=${format}`);
      expect(await exported('markdown')).toContain('| 1 |  | Otter | Otter | 0.460458 | none |');
      expect(await exported('latex')).toContain('There is no interval, so a gap may be luck.');
      expect(await exported('csv')).toMatch(/^3,,,Stoat,Stoat,1234.5,,,1234.5,,,/m);
      expect(await text('benchmarks/lengths/records/results.csv')).toContain(',1234.5,,,1234.5');
      expect(await text(`submissions/${ids.Otter}/badge.svg`)).toContain('0.460458 · rank 1<');
      expect(await cli('board', 'lengths')).toMatch(/1 +Otter +Otter +0.460458 +none/);
      expect(await cli('compare', ids.Otter, ids.Heron)).toMatch(/-0.002592 +none +- +not tested/);
    });

    it('keeps the lack of an interval where a policy rounds the scores', async () => {
      // A score that no row moves gives the jackknife nothing to measure.
      const scorer = 'print("error: 0.460458", file=open("/app/output/scores.txt", "w"))';
      const program = { path: 'scorer', command: 'python3 score.py' };
      const metrics = [{ id: 'error', direction: 'lower', scale: 100 }];
      const task = {
        name: 't',
        type: 'program',
        gold: 'gold.csv',
        program,
        rows: { id: 'id' },
        metrics,
      };
      const definition = { slug: 'rounded', title: 'Rounded', feedback: 'sealed', tasks: [task] };
      const files = { 'gold.csv': table(0), scorer: await zipOf({ 'score.py': scorer }) };
      expect(await site.push(definition, files)).toMatchObject({ status: 'imported' });
      await site.submit(await site.user('Vole'), 'rounded', { 't.csv': table(1) });

      expect((await site.board('rounded')).entries).toMatchObject([
        { rankRange: null, score: { median: 46, interval: [-Number.MAX_VALUE, Number.MAX_VALUE] } },
      ]);
      expect(await text('benchmarks/rounded/leaderboard/export?format=html')).toMatch(
        />46\.0<.*>none</,
      );
    });

    it('gives no rank range to the one entry whose program failed on parts of the rows', async () => {
      for (const [name, step] of Object.entries(STEPS)) {
        const file = table(step, name === 'Heron' ? 'id,value,fragile' : undefined);
        await site.submit(
          await site.user(`${name} again`),
          'lengths',
          { 'rows.csv': file },
          { query: '?track=rows', fields: { name } },
        );
      }
      await member.goto('/benchmarks/lengths?track=rows');
      await sees(member, 'Some entries have no interval.');
      const rows = await rowsOf(member, 'Leaderboard');
      expect(rows.map(([rank]) => rank)).toEqual(['1 1–2', '2 none', '3 2–3']);
      await expectAccessible(member);
    });
  }),
);
