import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from './support/files.js';
import { holdout } from './support/processes.js';
import { ADMIN_TOKEN as token, form, Site } from './support/site.js';

// Six quokkas and then four wombats, so the order tells the labels. So does `label_id`.
const ROWS = Array.from({ length: 10 }, (_, row) =>
  row < 6 ? `it smiles ${row},quokka,0` : `it ${row < 9 ? 'digs' : 'naps'} ${row},wombat,1`,
);
const FILES = { 'animals.csv': `text,label,label_id\n${ROWS.join('\n')}\n` };

/** Takes whatever digs for a wombat, which misses one of the ten. */
const predict = (inputs: string) =>
  inputs.replace(/"text":"it (\w+) \d"/g, (_, verb) =>
    verb === 'digs' ? '"prediction":"wombat"' : '"prediction":"quokka"',
  );

let site: Site;
beforeAll(async () => {
  site = await Site.create();
});
afterAll(() => site.stop());

async function finished(path: string, call: object) {
  const accepted = await site.call(path, { token, ...call });
  expect(accepted).toMatchObject({ status: 202 });
  const kind = path.startsWith('proposals') ? 'proposals' : 'imports';
  return (await site.call(`${kind}/${accepted.body.id}?wait=60`, { token })).body;
}

it('goes from one file to a scored entry by the API, and a purge leaves nothing', async () => {
  const first = await finished('proposals', { body: form({}, FILES) });
  expect(first).toMatchObject({
    status: 'proposed',
    definition: null,
    problems: [],
    report: { choices: { slug: 'animals', text: ['text'], classes: ['quokka', 'wombat'] } },
  });
  const json = { slug: 'zoo', classes: ['quokka', 'wombat'], baseline: true };
  const { id, definition, report } = await finished(`proposals/${first.id}/corrections`, { json });
  const push = (from: string, text = definition) =>
    [
      `benchmarks/zoo/imports?bundle=${from}`,
      { token, body: form({ definition: text }, {}) },
    ] as const;
  const file = (path: string) => site.call(`proposals/${id}/file?path=${path}`, { token });

  // Unconfirmed classes cannot be pushed, and no labels can be fetched or published.
  expect((await site.call(...push(first.id))).body.code).toBe('not-converted');
  for (const path of ['gold/zoo.jsonl', 'upload/animals.csv', 'report.json'])
    expect((await file(path)).status).toBe(404);
  const leaky = definition.replace('downloads/inputs.jsonl', 'upload/animals.csv');
  expect((await site.call(...push(id, leaky))).body.code).toBe('missing-file');

  expect(await finished(...push(id))).toMatchObject({ status: 'imported' });
  const inputs = (await site.call('benchmarks/zoo/downloads/inputs.jsonl')).text;
  expect(inputs).not.toMatch(/quokka|wombat|label/);
  const entry = await site.submit(await site.user(), 'zoo', { 'run.jsonl': predict(inputs) });
  expect(entry.result.score.median).toBe(90);
  const { path } = report.files.find(({ role }) => role === 'baseline');
  const baseline = await site.submit(
    token,
    'zoo',
    { [path]: (await file(path)).text },
    { query: '?baseline=true' },
  );
  expect(baseline.result.score.median).toBe(60);
  expect(site.output).not.toMatch(/quokka|wombat|smiles/);

  await site.call('benchmarks/zoo?confirm=zoo', { token, method: 'DELETE' });
  for (const one of [first.id, id])
    expect((await site.call(`proposals/${one}`, { token })).status).toBe(404);
});

it('rejects a file that cannot be read, and choices that are none', async () => {
  expect(await finished('proposals', { body: form({}, { 'a.csv': '' }) })).toMatchObject({
    status: 'rejected',
    report: null,
    problems: [{ code: 'empty-file', file: 'a.csv' }],
  });
  const body = form({ choices: '{label' }, FILES);
  expect((await site.call('proposals', { token, body })).status).toBe(400);
});

it('writes a folder that scores and pushes as it is, by the command', async () => {
  const cwd = folderOf(FILES);
  const run = (...args: string[]) => holdout([...args, '--json'], {}, cwd);
  const init = (...flags: string[]) =>
    run('benchmark', 'init', 'out', '--from', 'animals.csv', ...flags);
  expect(await init('--text', 'label')).toMatchObject({
    code: 1,
    json: {
      file: null,
      problems: [{ code: 'choose-text', message: expect.stringContaining('--text') }],
    },
  });
  expect(existsSync(join(cwd, 'out'))).toBe(false);

  const { json } = await init('--baseline');
  const choices = JSON.stringify({ baseline: true });
  expect(json.report).toEqual(
    (await finished('proposals', { body: form({ choices }, FILES) })).report,
  );
  const inputs = readFileSync(join(cwd, 'out/downloads/inputs.jsonl'), 'utf8');
  const predictions = folderOf({ 'run.jsonl': predict(inputs) });
  expect((await run('score', '--benchmark', 'out', predictions)).json.result.score.median).toBe(90);
  expect(await site.cli(token, 'benchmark', 'push', join(cwd, 'out'))).toMatchObject({ code: 0 });
});
