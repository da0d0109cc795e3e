import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PETS_GOLD, petsDefinition } from './support/pets.js';
import { temporaryFolder } from './support/processes.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create();
});

const send = (definition: { slug: string }, files: Record<string, string>, query = '') =>
  site.call(`benchmarks/${definition.slug}/imports${query}`, {
    token: ADMIN_TOKEN,
    body: form({ definition: JSON.stringify(definition) }, files),
  });

it('pushes pages, tells of their changes, prints and exports them', async () => {
  const folder = temporaryFolder();
  const push = (pages: string[], files: Record<string, string>, ...flags: string[]) => {
    const all = { 'benchmark.yaml': JSON.stringify(petsDefinition('pets', { pages })), ...files };
    for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
    return site.cli(ADMIN_TOKEN, 'benchmark', 'push', folder, ...flags);
  };
  expect((await push(['rules.md'], PETS_GOLD)).stderr).toContain('There is no file');
  const texts = { 'rules.md': '\uFEFF# Rules\r\n\r\nBe \x1b[31mkind.\r\n', 'faq.md': 'Why?' };
  expect((await push(['rules.md', 'faq.md'], texts)).code).toBe(0);

  expect((await site.call('benchmarks/pets')).body.pages).toEqual([
    { name: 'rules', title: 'Rules', file: 'rules.md' },
    { name: 'faq', title: 'FAQ', file: 'faq.md' },
  ]);
  const shown = await site.cli(undefined, 'benchmark', 'show', 'pets');
  expect(shown.stdout).toContain('FAQ: holdout benchmark page pets faq');
  const { stdout } = await site.cli(undefined, 'benchmark', 'page', 'pets', 'rules');
  expect(stdout).toMatch(/^# Rules\n\nBe .*kind\.\n$/);
  expect(stdout).not.toContain('\x1b');

  const exported = temporaryFolder();
  await site.cli(undefined, 'export', 'pets', exported);
  expect(readFileSync(join(exported, 'pages/faq.md'), 'utf8')).toBe('Why?');
  expect(readFileSync(join(exported, 'index.html'), 'utf8')).toContain(
    '<a href="pages/faq.md">FAQ</a>',
  );

  const preview = await push(['rules.md'], { 'rules.md': 'Be kinder.' }, '--dry-run');
  expect(preview.stdout).toMatch(/New or changed pages: .rules.\.\n.*Removed pages: .faq/);
  expect((await site.call('benchmarks/pets/pages/faq')).body.text).toBe('Why?');
  await push(['rules.md'], {});
  expect((await site.call('benchmarks/pets/pages/faq')).status).toBe(404);
  expect((await site.call('benchmarks/pets/pages/rules')).body.text).toBe('Be kinder.');
});

it('keeps a page through a push that sends no file, and hides it with its benchmark', async () => {
  const definition = petsDefinition('kept', { pages: ['rules.md'] });
  await site.push(definition, { ...PETS_GOLD, 'rules.md': 'Be kind.' });
  const { body } = await send({ ...definition, status: 'draft' }, {}, '?keepFiles=true');
  const token = ADMIN_TOKEN;
  expect((await site.call(`imports/${body.id}?wait=60`, { token })).body.status).toBe('imported');
  expect((await site.call('benchmarks/kept/pages/rules', { token })).body.text).toBe('Be kind.');
  expect((await site.call('benchmarks/kept/pages/rules')).status).toBe(404);
});

it('publishes no gold as a page, and refuses a page past the limit', async () => {
  const definition = petsDefinition('slips', { pages: ['data.md'] });
  const copy = await site.push(definition, { ...PETS_GOLD, 'data.md': PETS_GOLD['pets.tsv'] });
  expect(copy).toMatchObject({ status: 'rejected', problems: [{ code: 'page-is-gold' }] });
  const large = await send(definition, { ...PETS_GOLD, 'data.md': 'x'.repeat(100_001) });
  expect(large.body).toMatchObject({ status: 422, code: 'page-too-large' });

  // A file that the last push had as gold does not stand in for a page of the same path.
  const tasks = [{ ...definition.tasks[0], gold: 'data.md' }];
  const first = await site.push(petsDefinition('slips', { tasks }), {
    'data.md': PETS_GOLD['pets.tsv'],
  });
  expect(first.status).toBe('imported');
  const edited = await send(definition, PETS_GOLD, '?keepFiles=true');
  expect(edited.body).toMatchObject({ status: 422, code: 'missing-file' });
});
