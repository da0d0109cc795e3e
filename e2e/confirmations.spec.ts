// What the command line shows and asks before an action, on a real pseudo-terminal and in a script.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { findProgram } from './support/find-program.js';
import { folderOf } from './support/files.js';
import { pets, petsDefinition, petsFile, PETS_GOLD, pushPets } from './support/pets.js';
import { Child, freePort, holdout, temporaryFolder } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';
import { missing, splitGold, splitTask } from './support/split-task.js';
import { ADMIN, Contest, newPerson } from './support/teams.js';

const QUESTION = 'Go ahead? [y/N]';
const [CTRL_C, CTRL_D] = ['\x03', '\x04'];
const [PAST, SOON, LATER] = ['2020', '2090', '2091'].map((year) => `${year}-01-01T00:00:00.000Z`);

/** util-linux's `script` gives a command a pseudo-terminal. Other systems' take other flags. */
const script = process.platform === 'linux' ? findProgram('script') : undefined;
const onTerminals = script || process.env.CI ? describe : describe.skip;

let site: Site;
beforeAll(async () => {
  site = await Site.create();
});

/** Runs the command on a terminal, and types `keys` if it asks. */
async function typing(keys: string, token: string, ...args: string[]) {
  const cli = process.env.HOLDOUT_TEST_CLI ?? join(repositoryRoot, 'dist/cli.js');
  const words = [process.execPath, cli, ...args].map((word) => `'${word}'`);
  const child = new Child(script!, ['-qec', `exec ${words.join(' ')}`, '/dev/null'], {
    env: { HOLDOUT_URL: site.url, HOLDOUT_TOKEN: token, XDG_CONFIG_HOME: temporaryFolder() },
  });
  let asked = false;
  child.process.stdout.on('data', () => {
    if (asked || !child.stdout.includes(QUESTION)) return;
    asked = true;
    child.process.stdin.write(keys);
  });
  const code = await child.exit;
  return { code, asked, text: child.stdout };
}

const yes = (token: string, ...args: string[]) => typing('y\r', token, ...args);
const no = (token: string, ...args: string[]) => typing('n\r', token, ...args);
const text = async (token: string, ...args: string[]) => (await site.cli(token, ...args)).stdout;
const read = async (path: string, token = ADMIN_TOKEN) => (await site.call(path, { token })).body;
const codes = (list: { code: string }[]) => list.map(({ code }) => code);
const codesIn = (output: string) =>
  [...output.matchAll(/^warning: .* \[([a-z-]+)\]\r?$/gm)].map(([, code]) => code);

const push = (slug: string, keys = {}) => [
  'benchmark',
  'push',
  folderOf({ 'benchmark.yaml': JSON.stringify(petsDefinition(slug, keys)), ...PETS_GOLD }),
];

/** A blind phase with one entry from each of two teams. */
async function blindContest(keys = {}) {
  const contest = await Contest.create(site, { feedback: 'blind', ...keys });
  const [ada, bo] = [await newPerson(site, 'Ada'), await newPerson(site, 'Bo')];
  const [first, second] = await Promise.all(
    [ada, bo].map(({ token, name }) =>
      site.submit(token, contest.slug, pets(8), { fields: { name: `By ${name}` } }),
    ),
  );
  return { contest, slug: contest.slug, ada, bo, first, second };
}

async function closeAndReveal(contest: Contest) {
  await pushPets(site, contest.slug, { feedback: 'blind', closes: new Date().toISOString() });
  const { id } = await contest.ok(ADMIN, 'POST', 'reveals');
  expect((await contest.ok(ADMIN, 'GET', `reveals/${id}?wait=60`)).status).toBe('revealed');
}

describe('a script', () => {
  it('lists what a push would change, and pushes it on that revision alone', async () => {
    await pushPets(site, 'dry', { status: 'draft' });
    const edited = push('dry', { status: 'published', closes: SOON });
    const listed = await site.cli(ADMIN_TOKEN, ...edited, '--dry-run');
    expect(listed.code).toBe(0);
    expect(listed.stdout).toContain(
      `change: In the phase "main", the deadline changes from none to ${SOON}.`,
    );
    expect(listed.stdout).toContain('This cannot be undone. [becomes-public]');
    expect(listed.stdout).toContain('--based-on 1');
    const { json } = await site.cli(ADMIN_TOKEN, ...edited, '--dry-run', '--json');
    expect([json.status, codes(json.warnings)]).toEqual(['valid', ['no-quota', 'becomes-public']]);
    expect((await read('benchmarks/dry')).status).toBe('draft');

    const pushed = await text(ADMIN_TOKEN, ...edited, '--based-on', '1');
    expect(codesIn(pushed)).toEqual(['no-quota', 'becomes-public']);
    expect(pushed).toMatch(/the deadline changes.*revision 2\.\ndry is pushed/s);
    const stale = await site.cli(
      ADMIN_TOKEN,
      ...push('dry'),
      '--based-on',
      '1',
      '--dry-run',
      '--json',
    );
    expect([stale.code, codes(stale.json.problems)]).toEqual([1, ['stale-revision']]);
  });

  it('sends no dry run to a server that would take it for a push', async () => {
    const baseline = join(repositoryRoot, 'e2e/fixtures/openapi-baseline.json');
    const document = JSON.parse(readFileSync(baseline, 'utf8'));
    // This route came with dry runs, in 0.2.0.
    delete document.paths['/api/v1/imports/{id}/confirmation'];
    const [port, methods] = [await freePort(), new Set()];
    const old = createServer(({ method }, response) => {
      methods.add(method);
      response.end(JSON.stringify(document));
    });
    await once(old.listen(port, '127.0.0.1'), 'listening');
    const env = { HOLDOUT_URL: `http://127.0.0.1:${port}`, HOLDOUT_TOKEN: ADMIN_TOKEN };
    const { json } = await holdout([...push('old'), '--dry-run', '--json'], env).finally(() =>
      old.close(),
    );
    expect([json.code, [...methods]]).toEqual(['server-too-old', ['GET']]);
  });

  it('is not asked, gets codes, and must still say --yes to withdraw', async () => {
    const { slug, ada, first } = await blindContest({ closes: SOON });
    const bare = await site.cli(ada.token, 'entry', 'withdraw', first.id, '--json');
    expect([bare.code, bare.json.code]).toEqual([2, 'usage']);
    const withdrawn = await text(ada.token, 'entry', 'withdraw', first.id, '--yes');
    expect(codesIn(withdrawn)).toEqual(['withdrawn', 'final-moved']);
    expect(codesIn(await text(ADMIN_TOKEN, 'benchmark', 'reveal', slug))).toEqual(['phase-open']);
    const { json } = await site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', slug, '--json');
    expect(codes(json.warnings)).toEqual(['phase-open', 'nothing-new']);
  });

  it('grants one half at a time, ends an extension, and shows the reveal that waits for it', async () => {
    const { slug, ada, first } = await blindContest({ closes: SOON, reveal: { at: SOON } });
    const extend = (...flags: string[]) =>
      text(ADMIN_TOKEN, 'team', 'extend', slug, first.team.id, ...flags);
    expect(codesIn(await extend('--closes', LATER))).toEqual(['reveal-waits']);
    const both = `In main the team has 2 extra, and until ${LATER}.`;
    expect(await extend('--extra-quota', '2')).toContain(both);
    expect(await text(ada.token, 'team', 'show', slug)).toContain(both);
    expect(await text(ADMIN_TOKEN, 'team', 'list', slug)).toContain(both);
    const shown = await text(ADMIN_TOKEN, 'benchmark', 'show', slug);
    expect(shown).toContain(`reveal is due at ${LATER}`);
    expect(codesIn(shown)).toEqual(['reveal-waits']);

    const folder = temporaryFolder();
    await site.cli(ADMIN_TOKEN, 'export', slug, folder);
    expect(readFileSync(join(folder, 'benchmark.json'), 'utf8')).not.toContain('reveal-waits');
    expect(await extend('--no-closes')).toContain('has 2 extra, and the usual deadline');
  });

  it('says which entry counts and which is late, mends links, and logs by name', async () => {
    const { contest, slug, ada, first } = await blindContest();
    const file = join(folderOf({ 'pets.tsv': petsFile(9) }), 'pets.tsv');
    const submit = (name: string) => text(ada.token, 'submit', slug, file, '--name', name);
    expect(await submit('Second')).toContain('It is the entry that counts');
    expect(await text(ada.token, 'entry', 'show', first.id)).toContain('It is not marked as');
    await closeAndReveal(contest);
    await contest.ok(ADMIN, 'PUT', `teams/${first.team.id}/extension`, { closes: SOON });
    expect(await submit('Third')).toContain('It is late, and does not rank.');
    expect(await text(ada.token, 'benchmark', 'show', slug)).toContain('ranking is a record');

    const set = (...flags: string[]) =>
      site.cli(ada.token, 'entry', 'set', first.id, ...flags, '--json');
    const [paperUrl, codeUrl] = ['https://example.org/paper', 'https://example.org/code'];
    await set('--paper-url', paperUrl, '--code-url', codeUrl);
    expect((await set('--no-code-url', '--anonymous')).json.declared).toEqual({ paperUrl });
    const list = await text(ada.token, 'entry', 'list', slug);
    expect(list).toMatch(/Second .* counts$/m);
    expect(list).toMatch(/Third .* late$/m);
    expect(list).toMatch(/Ada \(shown as Anonymous[^)]*\) +By Ada/);
    const log = await text(ADMIN_TOKEN, 'audit-log', slug);
    expect(log).toMatch(/entry-changed .*submission: "By Ada".*team: "Ada"/);
    expect(log).not.toContain(first.id);
  });

  it('says why a board is withheld', async () => {
    const phases = [
      { name: 'test', feedback: 'blind', reveal: { at: SOON } },
      { name: 'after', feedback: 'full', opens: SOON },
    ];
    const definition = { slug: 'withheld', title: 'Withheld', tasks: [splitTask('a')], phases };
    expect((await site.push(definition, { 'a.tsv': splitGold() })).status).toBe('imported');
    expect(await text(ADMIN_TOKEN, 'board', 'withheld', '--phase', 'after')).toContain(
      'seals the same labels',
    );
    const shown = await text(ADMIN_TOKEN, 'benchmark', 'show', 'withheld');
    expect(shown).toContain('Phase after: Its scores are withheld');
    expect(codesIn(shown)).toEqual(['scores-withheld']);
  });
});

onTerminals('a person at a terminal', () => {
  it('is asked before a push that cannot be undone, and uploads once', async () => {
    await pushPets(site, 'asked', { status: 'draft' });
    const edited = push('asked', { status: 'published' });
    const declined = await no(ADMIN_TOKEN, ...edited);
    expect(declined).toMatchObject({ code: 1, asked: true });
    expect(declined.text).toMatch(/status changes.*becomes-public.*Go ahead.*Nothing was changed/s);
    expect((await read('benchmarks/asked')).status).toBe('draft');

    const agreed = await yes(ADMIN_TOKEN, ...edited);
    expect(agreed).toMatchObject({ code: 0, asked: true });
    expect(codesIn(agreed.text)).toEqual(['no-quota', 'becomes-public']);
    expect(agreed.text.split(QUESTION)[1]).not.toContain('Uploaded');
    expect((await read('benchmarks/asked')).status).toBe('published');
  });

  it("is asked before overwriting a colleague's push, and not before a plain one", async () => {
    const contest = await Contest.create(site, { closes: LATER });
    const chair = await newPerson(site, 'Chair');
    await contest.ok(ADMIN, 'PUT', `organisers/${chair.id}`);
    const edited = push(contest.slug, { closes: PAST });
    const declined = await no(chair.token, ...edited);
    expect(declined).toMatchObject({ code: 1, asked: true });
    expect(codesIn(declined.text)).toEqual(['no-quota', 'overwrites-push']);
    expect((await read(`benchmarks/${contest.slug}`)).phases[0].closes).toBe(LATER);
    // A missing quota is told of, and is no reason to ask.
    const plain = await no(ADMIN_TOKEN, ...edited);
    expect([plain.code, plain.asked, codesIn(plain.text)]).toEqual([0, false, ['no-quota']]);
    expect((await read(`benchmarks/${contest.slug}`)).phases[0].closes).toBe(PAST);
  });

  it('reveals only on a yes', async () => {
    const { slug } = await blindContest({ closes: SOON });
    for (const keys of ['n\r', '\r', CTRL_C, CTRL_D]) {
      const declined = await typing(keys, ADMIN_TOKEN, 'benchmark', 'reveal', slug);
      expect({ keys, ...declined }).toMatchObject({ code: 1, asked: true });
    }
    expect((await site.board(slug)).sealed).toBe(true);
    const agreed = await yes(ADMIN_TOKEN, 'benchmark', 'reveal', slug);
    expect([agreed.code, codesIn(agreed.text)]).toEqual([0, ['phase-open', 'reveals']]);
    expect((await site.board(slug)).total).toBe(2);
  });

  it('is not asked with --yes or --json, or where there is no warning', async () => {
    const { slug, ada, first } = await blindContest();
    const outcomes = [
      await no(ada.token, 'entry', 'set', first.id, '--name', 'Renamed'),
      await no(ADMIN_TOKEN, 'benchmark', 'reveal', slug, '--json'),
      await no(ada.token, 'entry', 'withdraw', first.id, '--yes'),
    ];
    for (const outcome of outcomes) expect(outcome).toMatchObject({ code: 0, asked: false });
    expect(await read(`submissions/${first.id}`)).toMatchObject({
      name: 'Renamed',
      withdrawn: true,
    });
  });

  it('is asked by each verb that would bring a warning, and a no changes nothing', async () => {
    const { contest, slug, ada, bo, first, second } = await blindContest();
    await closeAndReveal(contest);
    await contest.ok(ADMIN, 'PUT', `teams/${first.team.id}/extension`, { extraQuota: 1 });
    await site.call(`submissions/${second.id}/disqualification`, {
      ...{ token: ADMIN_TOKEN, method: 'PUT' },
      json: { reason: 'Copied' },
    });
    const draft = await Contest.create(site, { status: 'draft' });
    const code = await contest.codeOf(bo);
    const state = () =>
      Promise.all([
        ...['submissions', 'teams', 'audit-log'].map((path) => contest.ok(ADMIN, 'GET', path)),
        draft.ok(ADMIN, 'GET', 'rules'),
      ]);
    const before = await state();
    const [team, other] = [first.team.id, second.team.id];
    for (const [warning, token, ...args] of [
      ['becomes-public', ADMIN_TOKEN, 'benchmark', 'rules', draft.slug, '--status', 'published'],
      ['changes-record', ADMIN_TOKEN, 'entry', 'set', first.id, '--private'],
      ['withdrawn', ADMIN_TOKEN, 'entry', 'withdraw', first.id],
      ['changes-record', ADMIN_TOKEN, 'entry', 'disqualify', first.id, '--reason', 'Copied'],
      ['changes-record', ADMIN_TOKEN, 'entry', 'reinstate', second.id],
      ['name-kept', ada.token, 'team', 'set', slug, '--name', 'Otters'],
      ['entries-stay', ada.token, 'team', 'join', slug, code],
      ['teams-merged', ADMIN_TOKEN, 'team', 'merge', slug, team, other],
      ['entries-late', ADMIN_TOKEN, 'team', 'extend', slug, team, '--closes', SOON],
    ]) {
      const declined = await no(token, ...args);
      expect({ args, ...declined }).toMatchObject({ code: 1, asked: true });
      expect(codesIn(declined.text)).toContain(warning);
    }
    expect(await state()).toEqual(before);

    expect((await yes(ADMIN_TOKEN, 'entry', 'withdraw', first.id)).code).toBe(0);
    expect((await read(`submissions/${first.id}`)).withdrawn).toBe(true);
  });

  it('previews every track, and is asked before a switch that shows new scores', async () => {
    const definition = {
      ...{ slug: 'tracks', title: 'Tracks', feedback: 'blind' },
      tasks: [splitTask('a'), splitTask('b')],
      tracks: ['a', 'b'].map((name) => ({ name, tasks: [name] })),
    };
    await site.push(definition, { 'a.tsv': splitGold(), 'b.tsv': splitGold() });
    await site.submit(ADMIN_TOKEN, 'tracks', { 'b.tsv': missing(0, 0) }, { query: '?track=b' });
    await site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', 'tracks');
    await site.push(definition, { 'a.tsv': splitGold(), 'b.tsv': splitGold((row) => row < 2) });

    const preview = await text(ADMIN_TOKEN, 'benchmark', 'preview', 'tracks', '2');
    expect(preview).toMatch(/Track a, .*Track b, .*100\.00 -> 99\.00/s);
    expect(codesIn(preview)).toEqual(['reveals']);
    const switching = ['benchmark', 'switch', 'tracks', '2'];
    expect(await no(ADMIN_TOKEN, ...switching)).toMatchObject({ code: 1, asked: true });
    expect((await site.board('tracks')).version).toBe(1);
    expect(await yes(ADMIN_TOKEN, ...switching)).toMatchObject({ code: 0, asked: true });
    expect((await site.board('tracks')).version).toBe(2);
  });
});
