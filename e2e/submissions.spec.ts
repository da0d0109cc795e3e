import { join } from 'node:path';
import { column, folderOf, zipOf } from './support/files.js';
import {
  pets,
  PETS_GOLD,
  PETS_IN_DOUBT,
  petsDefinition,
  petsFile,
  pushPets,
} from './support/pets.js';
import { holdout } from './support/processes.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';
import { missing, splitGold, splitTask } from './support/split-task.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_MAX_UPLOAD_MIB: '2', HOLDOUT_MAX_UNPACKED_MIB: '8' });
  await pushPets(site, 'pets');
});

describe('scoring', () => {
  it('gives the median, mean and deviation of the seeds in a zip', async () => {
    await pushPets(site, 'three-seeds', { seeds: 3 });
    const zip = await zipOf({
      'seed-1/pets.tsv': petsFile(9),
      'seed-2/pets.tsv': petsFile(3),
      'seed-3/pets.tsv': petsFile(9),
    });
    const submission = await site.submit(await site.user('Lab'), 'three-seeds', { 'a.zip': zip });
    expect(submission).toMatchObject({
      status: 'scored',
      team: { name: 'Lab' },
      phase: 'main',
      track: 'main',
      problems: [],
      result: { version: 1, basis: 'all' },
    });
    const { median, mean, sd, seeds } = submission.result.score;
    expect([median, mean, sd, ...seeds]).toEqual(
      [90, 70, Math.sqrt(1200), 90, 30, 90].map((value) => expect.closeTo(value, 9)),
    );
  });

  it('names file, line, cause and fix in a bad file, and scores the next one', async () => {
    const token = await site.user();
    const bad = await site.submit(token, 'pets', {
      'pets.tsv': petsFile(10).replace('dog', 'dgo'),
    });
    expect(bad).toMatchObject({ status: 'rejected', result: null });
    expect(bad.problems).toEqual([
      { code: 'unknown-label', file: 'pets.tsv', line: 3, message: expect.stringMatching(/dog/) },
    ]);
    expect((await site.submit(token, 'pets', pets(7))).status).toBe('scored');
  });

  it('does not guess what class numbers mean', async () => {
    const numbers = { 'pets.tsv': column('prediction', [0, 1, 0, 1, 0, 1, 0, 1, 0, 1]) };
    const { problems } = await site.submit(await site.user(), 'pets', numbers);
    expect(problems).toMatchObject([{ code: 'class-numbers' }]);
  });

  it('prints progress and a table from the command line, or returns at once', async () => {
    const token = await site.user();
    const args = ['submit', 'pets', folderOf(pets(8)), '--name', 'mine'];
    const { code, stdout, stderr } = await site.cli(token, ...args);
    expect([code, stdout, stderr]).toEqual([
      0,
      expect.stringMatching(/pets +accuracy +80\.00/),
      expect.stringContaining('Uploaded'),
    ]);
    const { json } = await site.cli(token, ...args, '--no-wait', '--private', '--json');
    expect(await site.final(json.id, token)).toMatchObject({ status: 'scored', private: true });
  });
});

describe('the column of the predictions', () => {
  const files = { 'pets.tsv': PETS_IN_DOUBT };
  const read = ({ files: [{ column }], result }: any) => [column, result?.score.median];

  it('is reported with the candidates if in doubt, and settled by a field', async () => {
    const token = await site.user();
    const check = (fields = {}) =>
      site.submit(token, 'pets', files, { fields, query: '?dryRun=true' });
    const doubted = await check();
    const doubts = [...doubted.problems, ...doubted.warnings].filter((one) => one.columns);
    expect(doubts.map(({ columns }) => columns.toSorted())).toEqual([['answer', 'label']]);
    const settled = await check({ column: 'answer' });
    expect([settled.status, settled.warnings, read(settled)]).toEqual([
      'valid',
      [],
      ['answer', undefined],
    ]);
    expect((await check({ column: 'other' })).problems).toMatchObject([{ code: 'missing-column' }]);
    for (const fields of [{ column: ' ' }, { column: 'label', 'column.pets': 'label' }])
      expect((await site.upload(token, 'pets', files, { fields })).status).toBe(400);
  });

  it('is part of what an Idempotency-Key stands for, and is read again in a rescoring', async () => {
    await pushPets(site, 'rescored');
    const token = await site.user();
    const sent = (column: string) => ({
      fields: { 'column.pets': column },
      headers: { 'idempotency-key': 'once' },
    });
    const first = await site.submit(token, 'rescored', files, sent('answer'));
    expect(read(first)).toEqual(['answer', 100]);
    expect((await site.upload(token, 'rescored', files, sent('answer'))).body.id).toBe(first.id);
    expect((await site.upload(token, 'rescored', files, sent('label'))).body.code).toBe(
      'idempotency-key-reused',
    );
    const other = await site.submit(await site.user(), 'rescored', files, sent('label'));
    expect(read(other)).toEqual(['label', 70]);
    // One file, but other predictions.
    expect((await site.final(other.id)).sameAs).toEqual([]);

    await site.push(petsDefinition('rescored'), {
      'pets.tsv': PETS_GOLD['pets.tsv'].replace('cat', 'dog'),
    });
    const rescored = async ({ id }: any) =>
      read((await site.call(`submissions/${id}?version=2&wait=60`, { token: ADMIN_TOKEN })).body);
    expect([await rescored(first), await rescored(other)]).toEqual([
      ['answer', 90],
      ['label', 60],
    ]);
  });

  it('is chosen with --column in each command that reads predictions', async () => {
    const token = await site.user();
    const path = join(folderOf(files), 'pets.tsv');
    const benchmark = folderOf({
      'benchmark.yaml': JSON.stringify(petsDefinition('pets')),
      ...PETS_GOLD,
    });
    const [doubted, validated, submitted, scored, compared, twice] = await Promise.all([
      site.cli(token, 'validate', 'pets', path),
      site.cli(token, 'validate', 'pets', path, '--column', 'answer'),
      site.cli(token, 'submit', 'pets', path, '--name', 'mine', '--column', 'pets=answer'),
      holdout(['score', '--benchmark', benchmark, path, '--column', 'answer', '--json']),
      holdout(['compare', '--benchmark', benchmark, path, path, '--column', 'answer']),
      holdout(['score', '--benchmark', benchmark, path, '--column', 'a', '--column', 'b']),
    ]);
    expect(doubted.stdout).toMatch(/CHECK THE COLUMN.*\nwarning: .*\[column-assumed]\n!+\n$/);
    expect(validated.stdout).toContain('Column read: "answer"');
    expect(validated.stdout).not.toContain('CHECK');
    expect(submitted.stdout).toMatch(/Column read: "answer".*pets +accuracy +100\.00/s);
    expect(read(JSON.parse(scored.stdout))).toEqual(['answer', 100]);
    expect(compared.stderr).toContain('Column read: "answer"');
    expect(twice.code).toBe(2);
  });
});

describe('a nearly perfect entry', () => {
  const list = async (slug: string, query = '', token = ADMIN_TOKEN) =>
    (await site.call(`benchmarks/${slug}/submissions?flagged=true${query}`, { token })).body;
  const flagged = async (slug: string, query = '') =>
    (await list(slug, query)).submissions.map(({ name, nearlyPerfect }: any) => [
      name,
      ...nearlyPerfect.map(({ task }: any) => task),
    ]);
  const push = (slug: string, feedback: string) =>
    site.push(
      {
        slug,
        title: 'Two',
        feedback,
        tasks: ['A', 'B'].map((name) => splitTask(name, 'gold.tsv')),
      },
      { 'gold.tsv': splitGold() },
    );
  const enter = (token: string, slug: string, name: string, b: string) =>
    site.submit(token, slug, { 'A.tsv': missing(20, 20), 'B.tsv': b }, { fields: { name } });

  it('is flagged in any one task from 99 on, to organisers alone', async () => {
    await push('flags', 'full');
    const token = await site.user();
    const own = await enter(token, 'flags', '99', missing(1, 1));
    await enter(token, 'flags', '98.5', missing(1, 2));
    expect(await flagged('flags')).toEqual([['99', 'B']]);
    const toOthers = [
      own,
      await site.board('flags'),
      await list('flags', '', token),
      (await site.call(`submissions/${own.id}`)).body,
    ];
    expect(JSON.stringify(toOthers)).not.toMatch(/perfect|best possible/i);
    expect(toOthers[2].total).toBe(2);
    const [listed, shown] = await Promise.all([
      site.cli(ADMIN_TOKEN, 'entry', 'list', 'flags', '--flagged'),
      site.cli(ADMIN_TOKEN, 'entry', 'show', own.id),
    ]);
    expect(listed.stdout).toContain('nearly perfect in B');
    expect(listed.stdout).not.toContain('98.5');
    expect(shown.stdout).toContain('flag: B scores 99.00, and the best possible is 100.00.');
  });

  it.each([
    ['sealed', [['public', 'B']]],
    ['blind', []],
  ])('under %s, is flagged by sealed scores only in a look that is logged', async (slug, open) => {
    await push(slug, slug);
    const token = await site.user();
    await enter(token, slug, 'public', missing(0, 30));
    await enter(token, slug, 'private', missing(1, 0));
    const looks = async () =>
      (await site.call(`benchmarks/${slug}/audit-log`, { token: ADMIN_TOKEN })).body.events.filter(
        ({ action }) => action === 'sealed-scores-read',
      ).length;
    expect([await flagged(slug), await looks()]).toEqual([open, 0]);
    expect([await flagged(slug, '&sealed=true'), await looks()]).toEqual([[['private', 'B']], 1]);
    expect(await list(slug, '&sealed=true', token)).toMatchObject({ code: 'forbidden' });
  });
});

describe('quota', () => {
  it('is spent only by what is scored, and says when it resets', async () => {
    await pushPets(site, 'one-a-day', { quota: { perDay: 1 } });
    const token = await site.user();
    const status = async (...args: [files: Record<string, string>, options?: object]) =>
      (await site.submit(token, 'one-a-day', ...args)).status;
    expect(await status({ 'pets.tsv': 'nonsense' })).toBe('rejected');
    expect(await status(pets(5), { query: '?dryRun=true' })).toBe('valid');
    expect(await status(pets(5))).toBe('scored');

    const refused = await site.upload(token, 'one-a-day', pets(6));
    const midnight = new Date(new Date().setUTCHours(24, 0, 0, 0)).toISOString();
    expect(refused).toMatchObject({
      status: 429,
      body: { code: 'quota-exceeded', resetsAt: midnight },
    });
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(await status(pets(6), { query: '?dryRun=true' })).toBe('valid');
    expect((await site.submit(await site.user(), 'one-a-day', pets(5))).status).toBe('scored');
  });

  it('admits exactly its size out of many uploads at once', async () => {
    await pushPets(site, 'two-in-all', { quota: { total: 2 } });
    const token = await site.user();
    const replies = await Promise.all(
      Array.from({ length: 40 }, (_, n) => site.upload(token, 'two-in-all', pets(n % 10))),
    );
    const count = (status: number) => replies.filter((reply) => reply.status === status).length;
    expect([count(202), count(429)]).toEqual([2, 38]);
  });

  it('makes one submission of a repeated Idempotency-Key, also once the quota is spent', async () => {
    await pushPets(site, 'once', { quota: { total: 1 } });
    const token = await site.user();
    const send = (right: number) =>
      site.upload(token, 'once', pets(right), { headers: { 'idempotency-key': 'k' } });
    const replies = [...(await Promise.all([send(4), send(4), send(4)])), await send(4)];
    expect(replies.map(({ status }) => status)).toEqual([202, 202, 202, 202]);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
    expect((await send(5)).body.code).toBe('idempotency-key-reused');
  });
});

describe('who sees a submission', () => {
  it('is everyone once it is on the board, and otherwise its team and admins', async () => {
    const [owner, stranger] = [await site.user(), await site.user()];
    const entry = await site.submit(owner, 'pets', pets(5));
    const hidden = await site.submit(owner, 'pets', pets(5), { fields: { private: 'true' } });
    const rejected = await site.submit(owner, 'pets', { 'pets.tsv': '' });
    const statuses = ({ id }: any) =>
      Promise.all(
        [undefined, stranger, owner, ADMIN_TOKEN].map(
          async (token) => (await site.call(`submissions/${id}`, { token })).status,
        ),
      );
    expect(await statuses(entry)).toEqual([200, 200, 200, 200]);
    expect(await statuses(hidden)).toEqual([404, 404, 200, 200]);
    expect(await statuses(rejected)).toEqual([404, 404, 200, 200]);
    expect((await site.call(`submissions/${entry.id}`)).body.files).toBeUndefined();
  });
});

describe('a request that is not a submission', () => {
  const path = 'benchmarks/pets/submissions';
  const multipart = { 'content-type': 'multipart/form-data; boundary=b' };
  const cutShort = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nhalf';

  it.each([
    ['no name', path, { body: form({}, pets(5)) }, 400, /name/],
    ['a control character', path, { body: form({ name: 'a\x1b[2J' }, pets(5)) }, 400, /control/],
    ['no file', path, { body: form({ name: 'a', file: 'a.zip' }, {}) }, 400, /@/],
    ['a misspelt flag', `${path}?dryrun=true`, { body: form({ name: 'a' }, pets(5)) }, 400, /dry/],
    ['JSON', path, { json: {} }, 415, /multipart/],
    ['half a body', path, { headers: multipart, body: cutShort }, 400, /cut short/],
    ['an unknown track', `${path}?track=qa`, { body: form({}, {}) }, 404, /"main"/],
    ['an unknown benchmark', 'benchmarks/%00/submissions', { body: form({}, {}) }, 404, /no bench/],
  ])('is explained: %s', async (_, target, request, status, detail) => {
    const reply = await site.call(target, { token: ADMIN_TOKEN, ...request });
    expect(reply.body).toMatchObject({ status, detail: expect.stringMatching(detail) });
    expect(reply.headers.get('content-type')).toContain('application/problem+json');
  });
});

describe('limits', () => {
  const MIB = 1024 * 1024;

  it.each([2 * MIB + 1, 30 * MIB])('refuse an upload of %d bytes', async (bytes) => {
    const files = { 'pets.tsv': Buffer.alloc(bytes, 'x') };
    const { status, body } = await site.upload(ADMIN_TOKEN, 'pets', files);
    expect([status, body.code]).toEqual([413, 'upload-too-large']);
    const args = ['submit', 'pets', `${folderOf(files)}/pets.tsv`, '--name', 'large', '--json'];
    expect(await site.cli(ADMIN_TOKEN, ...args)).toMatchObject({
      code: 1,
      json: { code: 'upload-too-large' },
    });
  });

  it('count all the files of an upload together', async () => {
    const half = Buffer.alloc(MIB + 1, 'x');
    expect((await site.upload(ADMIN_TOKEN, 'pets', { a: half, b: half })).status).toBe(413);
  });

  it('reject a zip that expands hugely', async () => {
    const bomb = await zipOf({ 'pets.tsv': Buffer.alloc(100 * MIB, '0') });
    expect(await site.submit(ADMIN_TOKEN, 'pets', { 'a.zip': bomb })).toMatchObject({
      status: 'rejected',
      problems: [{ code: 'unpacked-size-limit' }],
    });
  });
});
