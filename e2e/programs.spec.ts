import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_LIMITS, readTree } from '@holdout/formats';
import { describeWithSandbox } from '@holdout/testing';
import { contentsOf, folderOf } from './support/files.js';
import { normaliser } from './support/normaliser.js';
import { eventually, holdout, temporaryFolder } from './support/processes.js';
import {
  accuracy,
  answers,
  goldTable,
  isSleeping,
  labelling,
  LABELS,
  obeying,
  obeyingFiles,
  PUBLIC_ROWS,
  rightIn,
  SECRET,
  TRUTH,
  uniquely,
  zip,
} from './support/programs.js';
import { startPostgres } from './support/services.js';
import { ADMIN_TOKEN, form, Site } from './support/site.js';
import { ADMIN, newPerson, type Person } from './support/teams.js';

let site: Site;
let team: string;

const filesOf = async (program = accuracy(), labels = LABELS) => ({
  'gold.csv': goldTable(labels),
  scorer: await zip(program),
});
const codes = (problems: { code: string }[]) => problems.map(({ code }) => code);
const admin = (...args: string[]) => site.cli(ADMIN_TOKEN, ...args);
const events = async (slug: string) =>
  (await site.call(`benchmarks/${slug}/audit-log`, ADMIN)).body.events;
const NONSENSE = answers(LABELS.map(() => 'nonsense'));

async function push(definition, files, token = ADMIN_TOKEN) {
  const pushed = await site.push(definition, await files, token);
  expect(pushed).toMatchObject({ status: 'imported', problems: [] });
  return pushed;
}

describeWithSandbox("an organiser's program", () => {
  beforeAll(async () => {
    site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off', HOLDOUT_LOG_LEVEL: 'debug' });
    team = await site.user();
  });

  it('is pushed from a folder, and gives a score with an interval on the board', async () => {
    const program = Object.entries(accuracy({ withExamples: false }));
    const folder = folderOf({
      'benchmark.yaml': JSON.stringify(labelling('plain', { quota: { total: 5 } })),
      'gold.csv': goldTable(),
      ...Object.fromEntries(program.map(([name, text]) => [`scorer/${name}`, text])),
    });
    expect(await admin('benchmark', 'push', folder)).toMatchObject({ code: 0 });
    const again = await admin('benchmark', 'push', folder, '--json');
    expect(again.json.versions).toMatchObject([{ version: 1, isNew: false }]);

    const entry = await site.submit(team, 'plain', rightIn(150));
    expect(entry).toMatchObject({ status: 'scored', result: { score: { median: 75 } } });
    expect(entry).not.toHaveProperty('hasProgramLog');
    // The standard error of 150 in 200 is 3.06 points.
    const [{ score }] = (await site.board('plain')).entries;
    expect(score.median).toBe(75);
    expect(score.interval[1] - score.interval[0]).toBeGreaterThan(6);
    expect(score.interval[1] - score.interval[0]).toBeLessThan(24);
  });

  it('refuses a file at no cost, and what it printed is for organisers, whose look is logged', async () => {
    const quota = async () => (await site.call('benchmarks/plain/quota', { token: team })).body;
    const before = await quota();
    const refused = await site.submit(team, 'plain', NONSENSE);
    expect(codes(refused.problems)).toEqual(['scorer-refused']);
    expect(await quota()).toEqual(before);
    const seen = await site.final(refused.id);
    expect(seen.hasProgramLog).toBe(true);
    expect(JSON.stringify([refused, seen])).not.toContain(SECRET);

    expect(await site.cli(team, 'entry', 'log', refused.id)).toMatchObject({ code: 1, stdout: '' });
    expect((await admin('entry', 'log', refused.id)).stdout).toContain(`unlike ${SECRET}`);
    const looks = (await events('plain')).filter(({ action }) => action === 'program-log-read');
    expect(looks).toMatchObject([{ details: { submission: refused.id, version: 1 } }]);
  });

  it('is tried on its sample at a push, and the log of a failure is kept alike', async () => {
    const definition = labelling('sampled', {}, { sample: 'answers.csv' });
    const failed = await site.push(definition, { ...(await filesOf()), ...NONSENSE });
    expect(failed).toMatchObject({ status: 'rejected', hasProgramLog: true });
    expect(JSON.stringify(failed)).not.toContain(SECRET);
    expect((await site.call(`imports/${failed.id}/program-log`, { token: team })).status).toBe(404);
    expect((await admin('benchmark', 'push-log', failed.id)).stdout).toContain(`unlike ${SECRET}`);

    await push(definition, { ...(await filesOf()), ...rightIn(200) });
    expect((await events('sampled')).map(({ action }) => action)).toEqual([
      'benchmark-pushed',
      'program-log-read',
      'push-refused',
    ]);
  });

  it('passes its message on with showErrors, while the labels are open and the version live', async () => {
    const told = async (id: string, query = '') =>
      (await site.call(`submissions/${id}${query}`, { token: team })).text.includes(SECRET);
    const talkative = (slug: string, keys = {}) => labelling(slug, keys, { showErrors: true });
    await push(talkative('mute', { feedback: 'blind' }), filesOf());
    const unseen = await site.submit(team, 'mute', NONSENSE);
    expect(codes(unseen.problems)).toEqual(['scorer-refused']);

    await push(talkative('talk'), filesOf());
    const { id, problems } = await site.submit(team, 'talk', NONSENSE);
    expect(problems[1].message).toBe(
      `The scorer of answers said: nonsense is no label, unlike ${SECRET}`,
    );

    await push(talkative('talk'), filesOf(accuracy({ credit: 2 })));
    await admin('benchmark', 'switch', 'talk', '2');
    expect([await told(id), await told(id, '?version=1')]).toEqual([false, false]);
    await admin('benchmark', 'switch', 'talk', '1');
    expect(await told(id)).toBe(true);
  });

  it('is mended by a correction, with preview, switch and roll back', async () => {
    await push(labelling('mended'), filesOf(accuracy({ credit: 0.5 })));
    const { id } = await site.submit(team, 'mended', rightIn(160));
    const pushed = await push(labelling('mended'), filesOf());
    expect(codes(pushed.changes)).toEqual(expect.arrayContaining(['program-changed', 'rescoring']));
    expect(pushed.versions).toMatchObject([{ version: 2, isLive: false }]);
    await site.call(`submissions/${id}?version=2&wait=60`, ADMIN);

    const median = async () => (await site.board('mended')).entries[0].score.median;
    expect((await admin('benchmark', 'preview', 'mended', '2')).stdout).toMatch(/40.*80/);
    expect(await median()).toBe(40);
    await admin('benchmark', 'switch', 'mended', '2');
    expect(await median()).toBe(80);
    await admin('benchmark', 'switch', 'mended', '1');
    expect(await median()).toBe(40);

    const relabelled = await push(labelling('mended'), filesOf(accuracy(), LABELS.with(0, 'c')));
    expect(codes(relabelled.changes)).not.toContain('program-changed');
  });

  it('seals the private rows: a team sees the same whatever their labels, until the reveal', async () => {
    async function run(labels: string[]) {
      const definition = labelling('sealed', { feedback: 'sealed' }, { showErrors: true });
      await push(definition, filesOf(accuracy({ withExamples: false }), labels));
      const guesses = LABELS.map((label, row) => (row < 15 ? 'z' : label));
      const entry = await site.submit(team, 'sealed', answers(guesses));
      const told = [entry, await site.submit(team, 'sealed', NONSENSE), await site.board('sealed')];
      for (const path of ['', '/manifest', '/submissions'])
        told.push((await site.call(`benchmarks/sealed${path}`, { token: team })).body);
      await admin('benchmark', 'reveal', 'sealed');
      const revealed = (await site.board('sealed')).entries[0].score.median;
      await site.call('benchmarks/sealed?confirm=sealed', { ...ADMIN, method: 'DELETE' });
      return { open: entry.result, told: normaliser()(JSON.stringify(told)), revealed };
    }
    const first = await run(LABELS);
    const second = await run(LABELS.map((one, row) => (row >= PUBLIC_ROWS + 70 ? 'd' : one)));
    expect(first.open).toMatchObject({ basis: 'public', score: { median: 75 } });
    expect(second.told).toEqual(first.told);
    expect(first.told).not.toContain(SECRET);
    expect([first.revealed, second.revealed]).toEqual([100, 50]);
  });

  it('is in no export, sample or manifest, and neither is its gold', async () => {
    const [saved, exported] = [temporaryFolder(), temporaryFolder()];
    expect(await site.cli(team, 'benchmark', 'download', 'plain', saved)).toMatchObject({
      code: 0,
    });
    await admin('benchmark', 'rules', 'plain', '--status', 'archived');
    expect(await admin('export', 'plain', exported)).toMatchObject({ code: 0 });
    const sample = await fetch(`${site.url}/api/v1/benchmarks/plain/sample`);
    const bytes = Buffer.from(await sample.arrayBuffer());
    const inSample = await readTree(
      { name: 'sample.zip', read: () => Promise.resolve(bytes) },
      DEFAULT_LIMITS,
    );
    const published = [
      ...[saved, exported].flatMap(contentsOf),
      ...inSample.map((file) => file.bytes),
      (await site.call('benchmarks/plain/manifest')).text,
    ].join('\n');
    expect(published).toContain('r199');
    expect(published).not.toMatch(new RegExp(`${SECRET}|score\\.py|DictReader`));
  });

  it('has its gold looked for in downloads, and can be audited for leakage', async () => {
    const blind = { feedback: 'blind', downloads: ['kit'] };
    const withKit = async (definition, files, kit) =>
      site.push(definition, { ...(await files), kit });
    for (const kit of [TRUTH, await zip({ 'data/copy.txt': TRUTH, 'notes.txt': 'Hello' })]) {
      const pushed = await withKit(obeying('leaky', {}, blind), obeyingFiles(), kit);
      expect(codes(pushed.problems)).toEqual(['download-is-gold']);
    }
    const labels = await withKit(labelling('leaky', blind), filesOf(), rightIn(200)['answers.csv']);
    expect(codes(labels.problems)).toEqual(['download-is-gold']);

    await push(obeying('tight', {}, blind), { ...(await obeyingFiles()), kit: 'Hello' });
    for (const slug of ['tight', 'mended']) {
      const path = `benchmarks/${slug}/versions/1/leakage`;
      await site.call(path, { ...ADMIN, method: 'POST' });
      const { body, text } = await site.call(`${path}?wait=60`, ADMIN);
      expect(body).toMatchObject({ status: 'audited' });
      expect(text).not.toContain(SECRET);
    }
  });

  describe('may be pushed only by those whom an admin allows', () => {
    let colleague: Person;
    const definition = labelling('guarded');
    const send = async ({ token }, changed, files: object | Promise<object> = {}, query = '') =>
      site.call(`benchmarks/guarded/imports?keepFiles=true&${query}`, {
        token,
        body: form({ definition: JSON.stringify(changed) }, await files),
      });
    const outcome = async ({ body }) => (await site.call(`imports/${body.id}?wait=60`, ADMIN)).body;
    const REFUSED = { status: 403, body: { code: 'programs-not-allowed' } };

    beforeAll(async () => {
      colleague = await newPerson(site);
      await push(definition, filesOf());
      await site.call(`benchmarks/guarded/organisers/${colleague.id}`, { ...ADMIN, method: 'PUT' });
    });

    it('but any organiser may change dates and text', async () => {
      const changed = { ...definition, title: 'New', closes: '2100-01-01T00:00:00Z' };
      for (const files of [{}, filesOf()])
        expect(await outcome(await send(colleague, changed, files))).toMatchObject({
          status: 'imported',
        });
    });

    it.each([
      ['the program', definition, async () => ({ scorer: await zip(accuracy({ credit: 3 })) })],
      ['the gold', definition, () => ({ 'gold.csv': goldTable(LABELS.with(0, 'c')) })],
      ['the command', labelling('guarded', {}, { command: 'true' })],
      ['the image', labelling('guarded', {}, { image: 'other:1' })],
      ['the environment', labelling('guarded', {}, { environment: 'other' })],
      ['which held file is run', labelling('guarded', {}, { path: 'gold.csv' })],
      ['showErrors', labelling('guarded', {}, { showErrors: true })],
      ['the sample', labelling('guarded', {}, { sample: 'answers.csv' }), () => rightIn(1)],
    ])('so a change of %s is refused, in a dry run too', async (...[, changed, files]) => {
      for (const query of ['', 'dryRun=true'])
        expect(await send(colleague, changed, files?.(), query)).toMatchObject(REFUSED);
    });

    it('so a dry run is confirmed only while its confirmer has the permission', async () => {
      const changed = filesOf(accuracy({ credit: 3 }));
      const { id } = await outcome(await send(ADMIN, definition, changed, 'dryRun=true'));
      const confirm = () =>
        site.call(`imports/${id}/confirmation`, { token: colleague.token, method: 'POST' });
      expect(await confirm()).toMatchObject(REFUSED);
      expect((await events('guarded'))[0]).toMatchObject({
        action: 'push-refused',
        details: { reason: 'programs-not-allowed' },
      });

      expect((await site.cli(colleague.token, 'user', 'allow-programs', colleague.id)).code).toBe(
        1,
      );
      const allowed = await admin('user', 'allow-programs', colleague.email);
      expect(allowed.stdout).toContain('may push programs');
      expect(await outcome(await confirm())).toMatchObject({ status: 'imported' });
    });

    it('so a push is refused if the permission goes while it runs', async () => {
      const slow = accuracy();
      const seconds = uniquely(4);
      slow['score.py'] += `\nimport os; os.system('sleep ${seconds}')\n`;
      const sampled = labelling('guarded', {}, { sample: 'answers.csv' });
      const accepted = await send(colleague, sampled, { ...(await filesOf(slow)), ...rightIn(9) });
      await eventually(() => isSleeping(seconds));
      const json = { mayPushPrograms: false };
      await site.call(`users/${colleague.id}`, { ...ADMIN, method: 'PATCH', json });
      expect(codes((await outcome(accepted)).problems)).toEqual(['programs-not-allowed']);

      const all = (await site.call('audit-log', ADMIN)).body.events;
      expect(all.filter(({ action }) => action.startsWith('programs-'))).toMatchObject([
        { action: 'programs-disallowed', user: { id: colleague.id } },
        { action: 'programs-allowed', user: { id: colleague.id } },
      ]);
    });
  });

  it('leaves what it printed in no log and no plain file, and a backup keeps it', async () => {
    const { id } = await site.submit(team, 'mended', NONSENSE);
    const audit = await site.call('audit-log?limit=1000', ADMIN);
    expect(site.output + audit.text).not.toContain(SECRET);

    await site.stop();
    const archive = join(temporaryFolder(), 'site.tar');
    expect(await holdout(['backup', archive], site.env)).toMatchObject({ code: 0 });
    const kept = [...contentsOf(site.env.HOLDOUT_DATA), readFileSync(archive)];
    expect(kept.filter((bytes) => bytes.includes(SECRET))).toEqual([]);

    site.env.HOLDOUT_SECRET ??= readFileSync(join(site.env.HOLDOUT_DATA, 'secret'), 'utf8').trim();
    site.env.HOLDOUT_DATA = temporaryFolder();
    site.env.DATABASE_URL &&= await startPostgres();
    expect(await holdout(['restore', archive], site.env)).toMatchObject({ code: 0 });
    await site.start();
    expect((await site.call(`submissions/${id}/program-log`, ADMIN)).text).toContain(SECRET);
  });
});
