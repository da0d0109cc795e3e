import { join } from 'node:path';
import { folderOf, zipOf } from './support/files.js';
import { answers, languages } from './support/languages.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';

const { definition, gold } = languages('three', ['amh', 'deu', 'eng'], { quota: { total: 2 } });
const TWO = { 'deu.csv': answers('deu', 7), 'eng.csv': answers('eng', 9) };

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_MAX_UPLOAD_MIB: '1' });
  expect(await site.push(definition, gold)).toMatchObject({ problems: [] });
});

const send = (token, files, { query = 'wait=90', key = '', slug = 'three' } = {}) =>
  site.call(`benchmarks/${slug}/submissions/all-tracks?${query}`, {
    token,
    headers: key ? { 'idempotency-key': key } : {},
    body: form({ name: 'entry' }, files),
  });
const verdicts = ({ submissions }) =>
  submissions.map(({ track, status, result }) => [track, result?.score.median ?? status]);
const idsOf = ({ body }) => body.submissions.map(({ id }) => id);
const count = async (token) =>
  (await site.call('benchmarks/three/submissions', { token })).body.total;

it('scores the tracks of one zip in one call, and says which files went to none', async () => {
  const zip = await zipOf({ ...TWO, 'predictions.csv': answers('amh', 10), 'README.md': 'Hello' });
  const { status, body } = await send(await site.user(), { 'run.zip': zip });
  expect([status, ...verdicts(body)]).toEqual([202, ['deu', 70], ['eng', 90]]);
  expect(body).toMatchObject({ refused: [], ignored: ['predictions.csv', 'README.md'] });
  expect(body.submissions.map(({ ignored }) => ignored)).toEqual([[], []]);
});

it('refuses files that name no track, and a damaged archive', async () => {
  const token = await site.user();
  const lone = await send(token, { 'predictions.csv': answers('eng', 9) });
  expect(lone).toMatchObject({ status: 422, body: { code: 'no-tracks' } });
  expect(lone.body.detail).toMatch(/predictions\.csv.*amh, deu, eng/);
  const damaged = await send(token, { 'eng.zip': 'no zip' });
  expect(damaged).toMatchObject({ status: 422, body: { code: 'invalid-upload' } });
  expect(await count(token)).toBe(0);
});

it('lists a large zip, but unpacks no more than an upload to do so', async () => {
  const [token, log] = [await site.user(), 'x'.repeat(3 << 20)];
  const large = await send(token, { 'a.zip': await zipOf({ ...TWO, 'train.log': log }) });
  expect(verdicts(large.body)).toHaveLength(2);
  const nested = await send(token, { 'a.zip': await zipOf({ ...TWO, 'inner.zip': log }) });
  expect(nested.body.problems).toMatchObject([{ code: 'unpacked-size-limit' }]);
  const deep = await send(token, { 'a.zip': await zipOf({ [`${'a/'.repeat(33)}eng.csv`]: '' }) });
  expect(deep.body.problems).toMatchObject([{ code: 'name-length-limit' }]);
});

it('doubles nothing in parallel retries, and refuses the key for anything else', async () => {
  const token = await site.user();
  const replies = await Promise.all([1, 2, 3].map(() => send(token, TWO, { key: 'k' })));
  expect(replies.map(idsOf)).toEqual(Array(3).fill(idsOf(replies[0])));
  const other = await send(token, { ...TWO, 'amh.csv': answers('amh', 1) }, { key: 'k' });
  const headers = { 'idempotency-key': 'k' };
  const single = await site.upload(token, 'three', TWO, { query: '?track=eng', headers });
  expect([other.body.code, single.body.code]).toEqual(Array(2).fill('idempotency-key-reused'));
  expect(await count(token)).toBe(2);
});

it('keeps a quota for each track, and enters the others when one is spent', async () => {
  const token = await site.user();
  const english = { 'eng.csv': TWO['eng.csv'] };
  await send(token, english);
  await send(token, english);
  const first = await send(token, TWO, { key: 'k' });
  expect(verdicts(first.body)).toEqual([['deu', 70]]);
  expect(first.body.refused).toMatchObject([
    { track: 'eng', code: 'quota-exceeded', resetsAt: null },
  ]);
  expect((await send(token, TWO, { key: 'k' })).body).toEqual(first.body);
  expect(await send(token, english)).toMatchObject({ status: 429 });
  const checked = await send(token, TWO, { query: 'dryRun=true&wait=90' });
  expect(checked.body.submissions).toMatchObject([{ status: 'valid' }, { status: 'valid' }]);

  const args = ['submit', 'three', folderOf(TWO), '--name', 'mine', '--all-tracks'];
  const { code, stdout } = await site.cli(token, ...args);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/deu +scored +70\.00[^]*eng +refused[^]*eng: error: Your team has used/),
  ]);
});

it('gives the same verdicts in submit, validate and score', async () => {
  const files = { ...TWO, 'amh.csv': answers('eng', 5), 'model.bin': 'weights' };
  const benchmark = folderOf({ 'benchmark.yaml': JSON.stringify(definition), ...gold });
  const [token, folder] = [await site.user(), folderOf(files)];
  const run = (...args) => site.cli(token, ...args, folder, '--all-tracks', '--json');
  const replies = [
    await run('submit', '--name', 'mine', 'three'),
    await run('score', '--benchmark', benchmark),
    await run('validate', 'three'),
  ];
  const expected = (deu, eng) => [
    1,
    ['model.bin'],
    ['amh', 'rejected'],
    ['deu', deu],
    ['eng', eng],
  ];
  expect(replies.map(({ code, json }) => [code, json.ignored, ...verdicts(json)])).toEqual([
    expected(70, 90),
    expected(70, 90),
    expected('valid', 'valid'),
  ]);
  const lone = await site.cli(token, 'validate', 'three', join(folder, 'eng.csv'), '--all-tracks');
  expect([lone.code, lone.stdout]).toEqual([0, expect.stringContaining('1 track: 1 valid.')]);
});

it('rescores an entry whose upload it shared with one that was purged', async () => {
  const own = languages('purged', ['deu', 'eng']);
  await site.push(own.definition, own.gold);
  const zip = await zipOf({ ...TWO, 'notes.txt': 'Only in this upload' });
  const [deu, eng] = idsOf(await send(await site.user(), { 'a.zip': zip }, { slug: 'purged' }));
  const purge = { token: ADMIN_TOKEN, method: 'DELETE' };
  const { body } = await site.call(`submissions/${deu}?confirm=${deu}`, purge);
  expect(body.detail).toMatch(/^It is gone. Other entries have the same upload/);
  // A new scorer holds no upload in memory.
  await site.stop();
  await site.start();
  await site.push(own.definition, { ...own.gold, 'gold/eng.csv': answers('eng', 9) });
  const again = await site.call(`submissions/${eng}?version=2&wait=90`, { token: ADMIN_TOKEN });
  expect(again.body.result.score.median).toBe(100);
});
