import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Discovery, discoverRuns } from '@holdout/benchmark';
import { DEFAULT_LIMITS, fileSource, openUploads } from '@holdout/formats';
import fc from 'fast-check';
import { packSubmission } from '../src/local/pack.js';

const TASKS = ['CoLA', 'SST-2'].map((name) => ({ name, aliases: [], files: [], optional: false }));

const scratch = mkdtempSync(join(tmpdir(), 'holdout-pack-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A new folder in which each file holds its own name. */
function folderOf(names: string[]) {
  const folder = join(mkdtempSync(join(scratch, 'case-')), 'work');
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), name.endsWith('.gz') ? gzipSync(name) : name);
  }
  return folder;
}

async function outcome({ seeds, files, problems }: Discovery) {
  const runs = files.map(async ({ task, seed, source }) => [
    task,
    seed,
    String(await source.read()),
  ]);
  return { seeds, runs: await Promise.all(runs), codes: problems.map(({ code }) => code).sort() };
}

/** Packs, and checks that the server makes of the uploads what the CLI made of the paths. */
async function packAndReceive(folder: string, paths: string[], tasks = TASKS) {
  const given = paths.map((path) => `${relative('.', folder)}/${path}`);
  const { uploads, discovery } = await packSubmission(given, tasks, 2, join(folder, '../packed'));
  const sources = uploads.map(({ name, path }) => fileSource(path, name));
  const received = discoverRuns(
    await openUploads(sources, DEFAULT_LIMITS),
    tasks,
    2,
    DEFAULT_LIMITS,
  );
  expect(await outcome(received)).toEqual(await outcome(discovery));
  return { uploads, discovery, received };
}

const within = (...folders: string[]) =>
  folders.flatMap((folder) => [`${folder}/CoLA.tsv`, `${folder}/sst2.tsv.gz`]);

it.each([
  [['.'], within('seed-1', 'seed-2'), ['work.zip'], ['1', '2']],
  [
    ['a/seed-1', 'b/seed-2'],
    within('a/seed-1', 'b/seed-2'),
    ['a/seed-1.zip', 'b/seed-2.zip'],
    ['1', '2'],
  ],
  [['x/out', 'y/out/'], within('x/out', 'y/out'), ['x/out.zip', 'y/out.zip'], ['x/out', 'y/out']],
  [within('3', '4'), within('3', '4'), within('3', '4'), ['3', '4']],
])('gives the server the runs of %j', async (paths, files, names, seeds) => {
  const { uploads, received } = await packAndReceive(folderOf(files), paths);
  expect(uploads.map(({ name }) => name)).toEqual(names);
  expect(received).toMatchObject({ seeds, problems: [] });
});

it('packs only the files that it recognises, and the same bytes each time', async () => {
  const extra = ['1/model.safetensors', '1/checkpoint-9/CoLA.tsv', 'README.md'];
  const folder = folderOf([...within('1', '2'), ...extra]);
  const { uploads, discovery, received } = await packAndReceive(folder, ['.']);
  expect(discovery.ignored).toEqual(['1/model.safetensors', 'README.md']);
  expect(received.ignored).toEqual([]);
  const again = await packAndReceive(folderOf(within('1', '2')), ['.']);
  expect(readFileSync(again.uploads[0].path)).toEqual(readFileSync(uploads[0].path));
});

it('sends an archive as it is, and the members of one that lies in a folder', async () => {
  const first = await packAndReceive(folderOf(within('a', 'b')), ['a', 'b']);
  const packed = dirname(first.uploads[0].path);
  const named = await packAndReceive(packed, ['upload-1.zip', 'upload-2.zip']);
  expect(readFileSync(named.uploads[0].path)).toEqual(readFileSync(first.uploads[0].path));
  const folder = folderOf(['README.md']);
  for (const { name, path } of first.uploads) writeFileSync(join(folder, name), readFileSync(path));
  const { received } = await packAndReceive(folder, ['.']);
  expect(received).toMatchObject({ seeds: ['work/a', 'work/b'], problems: [] });
});

it('gives the server the same runs and problems for any layout', async () => {
  const folder = fc.constantFrom('seed-1', 'seed-2', 'run3', '7', 'cola', 'bert-sst2', 'logs', 'x');
  const file = fc.constantFrom('CoLA.tsv', 'sst2.csv', 'preds.txt', 'a.tsv', 'b.out', 'README.md');
  const path = fc
    .tuple(fc.constantFrom('p', 'q'), fc.array(folder, { maxLength: 2 }), file)
    .map((parts) => parts.flat().join('/'));
  const paths = fc.uniqueArray(path, { minLength: 1, maxLength: 7 });
  const property = fc.asyncProperty(
    paths,
    fc.boolean(),
    fc.boolean(),
    async (names, whole, one) => {
      const given = whole ? ['.'] : [...new Set(names.map((name) => name[0]))];
      await packAndReceive(folderOf(names), given, one ? TASKS.slice(0, 1) : TASKS);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
