import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describeWithSandbox } from '@holdout/testing';
import { accountsOf, refusal } from '../../support/accounts.js';
import { expectAccessible, inBrowser, openTab } from '../../support/browser.js';
import { folderOf, zipOf } from '../../support/files.js';
import { button, rowOf, sees, signInAsNewAdmin } from '../../support/pages.js';
import { holdout, temporaryFolder } from '../../support/processes.js';
import { ADMIN_TOKEN, form, Site } from '../../support/site.js';

const BUNDLE = {
  'competition.yaml': `
version: 2
title: Pets
registration_auto_approve: true
enable_forum: true
terms: terms.html
pages: [{ title: Data, file: data.html }]
tasks: [{ index: 0, name: Pets, reference_data: ref, scoring_program: scorer }]
phases: [{ name: Test, start: 1-1-2020, tasks: [0], public_data: public }]
leaderboards: [{ columns: [{ key: error, sorting: asc }] }]
`,
  'terms.html': '<p>Be <b>kind</b>.</p>',
  'data.html': '<p>Four animals.</p>',
  'public/sounds.txt': 'meow\nwoof\nwoof\nmeow\n',
  'ref/truth.txt': 'cat\ndog\ndog\ncat\n',
  'scorer/metadata': 'command: python3 $program/score.py $input $output',
  'scorer/score.py': `
import sys
truth, guess = (open(sys.argv[1] + name).read().split() for name in ('/ref/truth.txt', '/res/answer.txt'))
error = sum(a != b for a, b in zip(truth, guess)) / len(truth)
open(sys.argv[2] + '/scores.txt', 'w').write('error:%f' % error)
`,
};
/** One of four is wrong. */
const ANSWER = { 'answer.txt': 'cat\ndog\ndog\ndog\n' };

describe('holdout benchmark import', () => {
  const run = (...args: string[]) => holdout(['benchmark', 'import', ...args]);

  it('says how to go on, and overwrites nothing', async () => {
    const target = join(temporaryFolder(), 'my pets');
    const bundle = folderOf(BUNDLE);
    const { stdout } = await run(bundle, target, '--slug', 'mine');
    expect(stdout).toMatch(/enable_forum: .* \[not-carried\]/);
    expect(stdout).toContain(`holdout benchmark rules mine --terms '${target}/terms.md'`);

    writeFileSync(join(target, 'benchmark.yaml'), 'edited');
    expect((await run(bundle, target)).stderr).toContain('benchmark.yaml exists');
    expect(readFileSync(join(target, 'benchmark.yaml'), 'utf8')).toBe('edited');
  });

  it('follows no link out of the bundle or the folder', async () => {
    const [bundle, target, outside] = [folderOf(BUNDLE), temporaryFolder(), folderOf({ a: 'a' })];
    symlinkSync(outside, join(target, 'gold'));
    expect((await run(bundle, target)).stderr).toContain('gold exists');
    expect([readdirSync(outside), readdirSync(target)]).toEqual([['a'], ['gold']]);

    symlinkSync(join(outside, 'a'), join(bundle, 'public/a'));
    expect((await run(bundle, join(target, 'new'))).stderr).toContain('leads out of the folder');
    expect(existsSync(join(target, 'new'))).toBe(false);
  });

  it('leaves nothing behind if a file cannot be written', async () => {
    const [folder, target] = [temporaryFolder(), join(temporaryFolder(), 'new')];
    mkdirSync(target);
    const clash = { ...BUNDLE, 'ref/truth.txt/inner': 'x' };
    writeFileSync(join(folder, 'bundle.zip'), await zipOf(clash));
    expect((await run(join(folder, 'bundle.zip'), target)).stderr).toContain('Nothing was written');
    expect(readdirSync(target)).toEqual([]);
  });
});

describeWithSandbox("another platform's bundle", () => {
  let site: Site;
  const accounts = accountsOf(() => site);
  const errorOf = ({ result }) => result.score.median;

  async function convert(zip: Buffer, token = ADMIN_TOKEN, query = '') {
    const sent = await site.call(`bundles${query}`, { token, body: form({}, { 'b.zip': zip }) });
    return sent.status === 202 ? site.call(`bundles/${sent.body.id}?wait=60`, { token }) : sent;
  }

  beforeAll(async () => {
    site = await Site.create();
  });
  afterAll(() => site.stop());

  it('is imported by the command, pushed and scored', async () => {
    const target = temporaryFolder();
    await holdout(['benchmark', 'import', folderOf(BUNDLE), target, '--slug', 'by-command']);
    expect(await site.cli(ADMIN_TOKEN, 'benchmark', 'push', target)).toMatchObject({ code: 0 });
    expect(errorOf(await site.submit(await site.user(), 'by-command', ANSWER))).toBe(0.25);
  });

  it('is converted for an organiser once they may push programs, and for them alone', async () => {
    const [zip, token] = [await zipOf(BUNDLE), await site.user()];
    const { id } = (await site.call('me', { token })).body;
    const query = '?slug=by-command';
    expect(await convert(zip, token, query)).toMatchObject(refusal(403, 'forbidden'));
    await accounts.admin('PUT', `benchmarks/by-command/organisers/${id}`);
    expect(await convert(zip, token, query)).toMatchObject(refusal(403, 'programs-not-allowed'));
    await accounts.admin('PATCH', `users/${id}`, { mayPushPrograms: true });
    expect(await convert(zip, token)).toMatchObject(refusal(403, 'forbidden'));

    const { body } = await convert(zip, token, query);
    expect(body).toMatchObject({ status: 'converted', terms: 'Be **kind**.', problems: [] });
    expect(body.definition).toContain('\nslug: by-command\n');
    expect((await accounts.admin('GET', `bundles/${body.id}`)).status).toBe(404);
    expect((await site.call(`imports/${body.id}`, { token })).status).toBe(404);
  });

  it('lends no hidden file as a download', async () => {
    const { id, definition } = (await convert(await zipOf(BUNDLE))).body;
    const edited = definition
      .replace('gold: gold/test', 'gold: downloads/public.zip')
      .replace('- downloads/public.zip', '- gold/test');
    const body = form({ definition: edited }, {});
    expect(
      await site.call(`benchmarks/pets/imports?bundle=${id}`, { token: ADMIN_TOKEN, body }),
    ).toMatchObject(refusal(422, 'missing-file'));
  });

  inBrowser('in a browser', () => {
    it('is dropped, edited and pushed with no file chosen again', async () => {
      const page = await openTab(site);
      await signInAsNewAdmin(site, page);
      await page.goto('/admin/new/yaml');
      await page.getByText('Import from Codabench, CodaLab or EvalAI').click();
      const give = async (files) =>
        page.getByLabel('Choose a file', { exact: true }).setInputFiles({
          name: 'b.zip',
          mimeType: 'application/zip',
          buffer: await zipOf(files),
        });
      await give(ANSWER);
      await sees(page, 'This has no competition.yaml');

      await give(BUNDLE);
      await sees(page, 'enable_forum: Holdout has no such setting.');
      expect(await rowOf(page, /gold\/test/).innerText()).toContain('From the bundle');
      await expectAccessible(page);
      const editor = page.getByLabel('benchmark.yaml', { exact: true });
      await editor.fill((await editor.inputValue()).replace('slug: pets', 'slug: by-browser'));
      await button(page, 'Check the definition').click();
      await button(page, 'Create the benchmark…').click();
      await button(page, 'Create the benchmark').click();
      await sees(page, 'Open the benchmark');

      const token = await site.user();
      const { terms } = (await site.call('benchmarks/by-browser/rules')).body;
      expect(terms.text).toBe('Be **kind**.');
      const json = { version: terms.version };
      await site.call('benchmarks/by-browser/acceptances', { token, json });
      expect(errorOf(await site.submit(token, 'by-browser', ANSWER))).toBe(0.25);
    });
  });
});
