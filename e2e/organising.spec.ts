import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { column, contentsOf } from './support/files.js';
import { pets, PETS_GOLD, petsDefinition, pushPets } from './support/pets.js';
import { eventually, holdout } from './support/processes.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_CONCURRENCY: '1' });
});

const admin = async (...args: string[]) => (await site.cli(ADMIN_TOKEN, ...args, '--json')).json;
const call = async (token: string, method: string, path: string, json?: object) =>
  (await site.call(path, { token, method, json })).body;
const names = async (slug: string, query = '') =>
  (await site.board(slug, query)).entries.map(({ name }: any) => name);
const named = (name: string, fields = {}) => ({ fields: { name, ...fields } });
const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();

/** Runs `during` while nothing can be scored. */
async function withScorerFrozen<T>(during: () => Promise<T>) {
  const scorer = Number(
    execFileSync('pgrep', ['-P', String(site.worker.process.pid)], { encoding: 'utf8' }),
  );
  process.kill(scorer, 'SIGSTOP');
  try {
    return await during();
  } finally {
    process.kill(scorer, 'SIGCONT');
  }
}

describe('deadlines', () => {
  it('count a submission received in time however late it is scored, and the set reveal waits for it', async () => {
    const [punctual, late] = [await site.user(), await site.user()];
    await pushPets(site, 'timed', { feedback: 'blind' });
    const closes = inSeconds(6);
    await pushPets(site, 'timed', { feedback: 'blind', closes, reveal: { at: closes } });
    await withScorerFrozen(async () => {
      expect((await site.upload(punctual, 'timed', pets(8))).status).toBe(202);
      await eventually(() => Date.now() > Date.parse(closes) + 3500);
      expect((await site.upload(late, 'timed', pets(9))).body.code).toBe('phase-closed');
      expect((await site.board('timed')).sealed).toBe(true);
    });
    await eventually(async () => !(await site.board('timed')).sealed);
    expect((await site.board('timed')).entries).toMatchObject([{ score: { median: 80 } }]);
  });

  it('keep a phase shut until it opens', async () => {
    await pushPets(site, 'soon', { opens: inSeconds(3600) });
    expect((await site.upload(ADMIN_TOKEN, 'soon', pets(5))).body.code).toBe('phase-not-open');
  });

  it('and quota bend for the one team that an organiser names', async () => {
    await pushPets(site, 'extended', { quota: { total: 1 } });
    const [favoured, other] = [await site.user(), await site.user()];
    const { team } = await site.submit(favoured, 'extended', pets(5));
    await pushPets(site, 'extended', { quota: { total: 1 }, closes: inSeconds(-1) });
    await admin(
      'team',
      'extend',
      'extended',
      team.id,
      '--extra-quota',
      '1',
      '--closes',
      inSeconds(3600),
    );
    const statuses = [];
    for (const token of [favoured, favoured, other])
      statuses.push((await site.upload(token, 'extended', pets(6))).status);
    expect(statuses).toEqual([202, 429, 409]);

    await pushPets(site, 'extended', {
      phases: [{ name: 'main', closes: inSeconds(-1) }, { name: 'after' }],
    });
    expect((await site.upload(favoured, 'extended', pets(6))).body.code).toBe('phase-required');
    expect((await site.submit(other, 'extended', pets(6))).phase).toBe('after');
  });
});

it('hides a draft from all, and an invitation from all but the invited, and shuts an archive', async () => {
  const [invited, stranger] = [await site.user(), await site.user()];
  await pushPets(site, 'life', { status: 'draft', visibility: 'invitation' });
  const { id } = await site.submit(ADMIN_TOKEN, 'life', pets(5));
  await admin('benchmark', 'participants', 'life', '--add', (await call(invited, 'GET', 'me')).id);
  const sees = async (token?: string) => {
    const paths = ['', '/leaderboard', '/manifest', '/sample', '/rules'].map(
      (path) => `benchmarks/life${path}`,
    );
    const replies = await Promise.all(
      [...paths, `submissions/${id}`].map((path) => site.call(path, { token })),
    );
    const isListed = (await site.call('benchmarks', { token })).text.includes('"life"');
    return [...new Set([...replies.map(({ status }) => status), isListed ? 200 : 404])];
  };
  const everyone = () => Promise.all([invited, stranger, undefined].map(sees));
  expect(await everyone()).toEqual([[404], [404], [404]]);
  await admin('benchmark', 'rules', 'life', '--status', 'published');
  expect(await everyone()).toEqual([[200], [404], [404]]);
  expect((await site.upload(stranger, 'life', pets(5))).status).toBe(404);
  await admin('benchmark', 'rules', 'life', '--status', 'archived', '--visibility', 'public');
  await pushPets(site, 'life');
  expect(await everyone()).toEqual([[200], [200], [200]]);
  expect((await site.upload(invited, 'life', pets(5))).body.code).toBe('archived');
});

describe('an entry', () => {
  it('can be anonymous, edited, kept private and withdrawn by its team alone', async () => {
    await pushPets(site, 'own', { quota: { total: 2 } });
    const [owner, stranger] = [await site.user('Known Lab'), await site.user()];
    const { id, team } = await site.submit(
      owner,
      'own',
      pets(9),
      named('one', { anonymous: 'true', codeUrl: 'https://example.org/known' }),
    );
    const seen = async () =>
      JSON.stringify([await site.board('own'), await call(stranger, 'GET', `submissions/${id}`)]);
    expect(await seen()).not.toMatch(new RegExp(`known|${team.id}`, 'i'));
    expect((await call(stranger, 'PATCH', `submissions/${id}`, { private: true })).code).toBe(
      'forbidden',
    );
    await call(owner, 'PATCH', `submissions/${id}`, {
      anonymousUntil: inSeconds(-1),
      description: 'New words',
    });
    expect(await seen()).toMatch(/Known Lab.*New words/);

    await site.submit(owner, 'own', pets(5), named('two'));
    await site.cli(owner, 'entry', 'set', id, '--private');
    expect(await names('own')).toEqual(['two']);
    await site.cli(owner, 'entry', 'set', id, '--public');
    expect(await names('own')).toEqual(['one']);
    await site.cli(owner, 'entry', 'withdraw', id, '--yes');
    expect(await names('own')).toEqual(['two']);
    expect((await site.upload(owner, 'own', pets(5))).status).toBe(429);
  });

  it('that is withdrawn while it waits is cancelled, and spends no quota', async () => {
    await pushPets(site, 'cancel', { quota: { total: 1 } });
    const token = await site.user();
    const { status } = await withScorerFrozen(async () => {
      const { body } = await site.upload(token, 'cancel', pets(9), named('first'));
      return call(token, 'POST', `submissions/${body.id}/withdrawal`);
    });
    expect(status).toBe('cancelled');
    await site.submit(token, 'cancel', pets(4), named('second'));
    expect(await names('cancel', '?entries=all')).toEqual(['second']);
  });

  it('is flagged to organisers if another team sent the same, and can be disqualified', async () => {
    await pushPets(site, 'copies');
    const [first, second] = [await site.user(), await site.user()];
    const original = await site.submit(first, 'copies', pets(9), named('original'));
    await site.submit(first, 'copies', pets(3), named('other'));
    const copy = await site.submit(
      second,
      'copies',
      { 'pets.csv': pets(9)['pets.tsv'].replaceAll('\t', ',') },
      named('copy'),
    );
    expect(copy.sameAs).toBeUndefined();
    const { submissions } = await admin('entry', 'list', 'copies');
    expect(submissions.map(({ sameAs }: any) => sameAs)).toEqual([[original.id], [], [copy.id]]);

    await admin('entry', 'disqualify', copy.id, '--reason', 'A copy');
    expect(await names('copies')).toEqual(['original']);
    expect((await call(second, 'GET', 'benchmarks/copies/submissions')).submissions).toMatchObject([
      { disqualified: 'A copy' },
    ]);
    await admin('entry', 'reinstate', copy.id);
    expect(await names('copies')).toEqual(['original', 'copy']);
  });

  it("that is an organiser's baseline stands by itself, outside quota and deadline", async () => {
    await pushPets(site, 'baselines', { quota: { total: 1 }, closes: inSeconds(-1) });
    const query = '?baseline=true';
    for (const right of [5, 6]) await site.submit(ADMIN_TOKEN, 'baselines', pets(right), { query });
    const baseline = { baseline: true, team: { name: 'Baseline' } };
    expect((await site.board('baselines')).entries).toMatchObject([baseline, baseline]);
    expect((await site.upload(await site.user(), 'baselines', pets(5), { query })).status).toBe(
      403,
    );
  });
});

describe('a correction', () => {
  it('lists the entries that no longer fit, and keeps their old results', async () => {
    await pushPets(site, 'unfit');
    const { id } = await site.submit(ADMIN_TOKEN, 'unfit', pets(9));
    await site.push(petsDefinition('unfit'), { 'pets.tsv': `${PETS_GOLD['pets.tsv']}10\tcat\n` });
    const { unfit, entries } = await admin('benchmark', 'preview', 'unfit', '2');
    expect(unfit).toMatchObject([{ submissionId: id, problems: [{ code: 'missing-ids' }] }]);
    expect(entries).toMatchObject([{ before: { rank: 1 }, after: null }]);
    await admin('benchmark', 'switch', 'unfit', '2');
    expect((await site.final(id)).status).toBe('rejected');
    expect((await admin('entry', 'show', id, '--version', '1')).result.score.median).toBe(90);
  });

  it('is rescored in turn with fresh submissions, and cannot go live before it is done', async () => {
    await pushPets(site, 'behind');
    for (let n = 0; n < 24; n++) await site.upload(ADMIN_TOKEN, 'behind', pets(n % 10));
    await site.submit(ADMIN_TOKEN, 'behind', pets(1));
    await site.push(
      petsDefinition('behind', { tasks: [{ ...petsDefinition('').tasks[0], metrics: ['mcc'] }] }),
      PETS_GOLD,
    );
    const versions = async () =>
      (await call(ADMIN_TOKEN, 'GET', 'benchmarks/behind/versions')).versions;
    const { id } = await withScorerFrozen(async () => {
      expect((await call(ADMIN_TOKEN, 'POST', 'benchmarks/behind/versions/2/switch')).code).toBe(
        'rescoring',
      );
      // The reconciler has to queue the rescoring first.
      const queuedBy = Date.now() + 2500;
      await eventually(() => Date.now() > queuedBy);
      return (await site.upload(ADMIN_TOKEN, 'behind', pets(2))).body;
    });
    await site.final(id);
    expect((await versions())[1].waiting).toBeGreaterThan(2);
    await call(ADMIN_TOKEN, 'POST', `submissions/${id}/withdrawal`);
    expect((await admin('benchmark', 'switch', 'behind', '2')).versions[1]).toMatchObject({
      isLive: true,
      scored: 26,
    });
  });
});

it('refuses a download that is a copy of the gold', async () => {
  const definition = JSON.stringify(petsDefinition('leaky', { downloads: ['test.tsv'] }));
  const body = form({ definition }, { ...PETS_GOLD, 'test.tsv': PETS_GOLD['pets.tsv'] });
  expect(
    (await site.call('benchmarks/leaky/imports', { token: ADMIN_TOKEN, body })).body.code,
  ).toBe('download-is-gold');
});

it('purges a submission, a version and a benchmark after confirming, files and all', async () => {
  const blobs = () => contentsOf(join(site.env.HOLDOUT_DATA!, 'blobs')).length;
  const gold = (first: string) => ({ 'pets.tsv': column('label', [first, 'dog', 'cat']) });
  const file = (last: string) => ({ 'pets.tsv': column('prediction', ['cat', 'cat', last]) });
  // A purge also deletes the blobs that refused uploads left behind.
  await pushPets(site, 'swept');
  await admin('benchmark', 'purge', 'swept', '--confirm', 'swept');
  const before = blobs();
  await site.push(petsDefinition('purged'), gold('dog'));
  await site.push(petsDefinition('purged'), gold('cat'));
  const [mistake, twin] = [
    await site.submit(ADMIN_TOKEN, 'purged', file('cat')),
    await site.submit(ADMIN_TOKEN, 'purged', file('cat')),
  ];
  await site.submit(ADMIN_TOKEN, 'purged', file('dog'), named('kept'));
  // Two gold files, two test sets, their one sample, and two different uploads.
  expect(blobs() - before).toBe(7);

  expect((await admin('entry', 'purge', mistake.id)).code).toBe('confirmation-required');
  await admin('entry', 'purge', mistake.id, '--confirm', mistake.id);
  expect([(await site.final(mistake.id)).status, blobs() - before]).toEqual([404, 7]);
  await admin('entry', 'purge', twin.id, '--confirm', twin.id);
  expect([await names('purged'), blobs() - before]).toEqual([['kept'], 6]);

  expect(
    (await admin('benchmark', 'purge', 'purged', '--version', '2', '--confirm', '2')).code,
  ).toBe('version-is-live');
  await admin('benchmark', 'purge', 'purged', '--version', '1', '--confirm', '1');
  expect([await names('purged'), blobs() - before]).toEqual([['kept'], 4]);
  const refused = await site.push(
    petsDefinition('purged', { feedback: 'blind', seeds: 2 }),
    gold('dog'),
  );
  expect(refused.status).toBe('rejected');
  await admin('benchmark', 'purge', 'purged', '--confirm', 'purged');
  expect([(await site.call('benchmarks/purged')).status, blobs() - before]).toEqual([404, 0]);
});

it('opens its labels with a new secret once the old one has been given, and no longer with the old', async () => {
  await pushPets(site, 'rekeyed');
  const old =
    site.env.HOLDOUT_SECRET ?? readFileSync(join(site.env.HOLDOUT_DATA!, 'secret'), 'utf8').trim();
  await site.reconfigure({
    HOLDOUT_SECRET: 'the second secret of this site',
    HOLDOUT_PREVIOUS_SECRET: old,
  });
  await site.reconfigure({ HOLDOUT_PREVIOUS_SECRET: undefined });
  expect((await site.submit(ADMIN_TOKEN, 'rekeyed', pets(7))).result.score.median).toBe(70);
  await site.stop();
  expect((await holdout(['serve'], { ...site.env, HOLDOUT_SECRET: old })).code).toBe(1);
});
