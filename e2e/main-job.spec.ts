// CI also runs this on the command as installed from a tarball and from a git URL. It needs no
// reference data, so it is never skipped.
import { randomBytes } from 'node:crypto';
import { folderOf, zipOf } from './support/files.js';
import { pets, PETS_GOLD, petsDefinition } from './support/pets.js';
import { holdout } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

let site: Site;
let benchmark: string;

beforeAll(async () => {
  const definition = JSON.stringify(petsDefinition('pets'));
  benchmark = folderOf({ 'benchmark.yaml': definition, ...PETS_GOLD });
  site = await Site.create({ HOLDOUT_MAX_UPLOAD_MIB: '1' });
  const pushed = await site.cli(ADMIN_TOKEN, 'benchmark', 'push', benchmark, '--json');
  expect(pushed).toMatchObject({ code: 0, json: { status: 'imported' } });
});

it('serves the web site from wherever the command is installed', async () => {
  const { text } = await site.call('/benchmarks/pets');
  expect(text).toContain('<title>Pets · Holdout</title>');
  const script = await site.call(/<script [^>]*src="([^"]+)"/.exec(text)![1]);
  expect(script.headers.get('content-type')).toMatch(/javascript/);
});

it('ranks a folder and a zip file by their share of right answers', async () => {
  const paths = {
    folder: folderOf(pets(7)),
    zip: `${folderOf({ 'entry.zip': await zipOf(pets(9)) })}/entry.zip`,
  };
  for (const [name, path] of Object.entries(paths)) {
    const sent = await site.cli(await site.user(name), 'submit', 'pets', path, '--name', name);
    expect(sent.code).toBe(0);
  }
  const { json } = await site.cli(undefined, 'board', 'pets', '--json');
  expect(json.entries).toMatchObject([
    { rank: 1, name: 'zip', score: { median: 90 } },
    { rank: 2, name: 'folder', score: { median: 70 } },
  ]);
});

it('reports a refusal that comes while the upload is still being sent', async () => {
  const large = `${folderOf({ 'pets.tsv': randomBytes(16 * 2 ** 20) })}/pets.tsv`;
  const sent = await site.cli(ADMIN_TOKEN, 'submit', 'pets', large, '--name', 'late', '--json');
  expect(sent).toMatchObject({ code: 1, json: { code: 'upload-too-large' } });
  // A crash has the same exit code.
  expect(sent.stderr).not.toMatch(/Error|\n +at /);
});

it('scores without a server', async () => {
  const { json } = await holdout(['score', '--benchmark', benchmark, folderOf(pets(7)), '--json']);
  expect(json.result.score.median).toBe(70);
});
