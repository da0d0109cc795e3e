import { eventually } from '../../support/processes.js';
import { codesOf, outcome, SharedTask } from '../../support/shared-task.js';
import { missing, splitGold, splitTask } from '../../support/split-task.js';
import { ADMIN, newPerson } from '../../support/teams.js';
import { timedSite } from '../../support/timed-site.js';

let clock, site, ada, bo, cy;
beforeAll(async () => {
  ({ clock, site, ada, bo, cy } = await timedSite());
});

const OPEN = { name: 'test' };
const BLIND = { name: 'test', feedback: 'blind' } as const;

describe('once is once', () => {
  it('answers a retry with the first submission, though another phase is open by then', async () => {
    const turn = clock.in(1);
    const task = await SharedTask.create(
      site,
      { name: 'dev', labels: 'B', closes: turn },
      { ...BLIND, opens: turn },
    );
    const first = await task.submit(ada, 'entry', 4, { key: 'one' });
    await clock.pass(2);
    expect(await task.submit(ada, 'entry', 4, { key: 'one' })).toMatchObject({
      id: first.id,
      phase: 'dev',
    });
    expect((await task.read('submissions')).total).toBe(1);
  });

  it('keeps both halves of a grant, through a second grant, a join and a merge', async () => {
    const task = await SharedTask.create(site, {
      ...OPEN,
      quota: { total: 1 },
      closes: clock.in(1),
    });
    for (const person of [ada, bo, cy]) await task.submit(person, 'entry', 4);
    const closes = clock.in(5).toISOString();
    await task.grant(ada, { extraQuota: 2 });
    expect(await task.grant(ada, { closes })).toEqual({ phase: 'test', extraQuota: 2, closes });
    expect(await task.grant(ada, { extraQuota: 3 })).toEqual({
      phase: 'test',
      extraQuota: 3,
      closes,
    });
    await task.grant(cy, { extraQuota: 1 });

    await task.join(ada, bo);
    const joined = await task.teamOf(bo);
    expect(joined.grants).toEqual([{ phase: 'test', extraQuota: 3, closes }]);
    await task.ok(ADMIN, 'POST', `teams/${joined.id}/merge`, { into: (await task.teamOf(cy)).id });
    expect((await task.read('teams')).teams).toMatchObject([
      { name: 'Cy', grants: [{ extraQuota: 4, closes }] },
    ]);
    await clock.pass(2);
    expect(await task.ok(cy, 'GET', 'quota')).toMatchObject({
      state: 'open',
      periods: [{ allowed: 5, used: 3 }],
    });
  });

  it('gives no quota back when a track is renamed', async () => {
    const phases = [{ ...OPEN, quota: { total: 1 } }];
    const task = await SharedTask.create(site, ...phases);
    await task.submit(ada, 'entry', 4);
    const pushed = await task.pushed({ phases, tracks: [{ name: 'renamed', tasks: ['T'] }] });
    expect(codesOf(pushed.warnings)).toEqual(['track-removed']);
    expect(outcome(await task.switchTo(2))).toEqual(['track-removed']);
    expect(await task.ok(ada, 'GET', 'quota')).toMatchObject({ track: 'renamed', left: 0 });
    expect(outcome(await task.send(ada, 'again', 5))).toBe('quota-exceeded');
    await task.submit(bo, 'entry', 5);
  });
});

describe('a push', () => {
  it.each([
    ['with', true],
    ['without', false],
  ])('of a new title undoes no switch back, %s entries', async (_, hasEntries) => {
    const task = await SharedTask.create(site, OPEN);
    if (hasEntries) await task.submit(ada, 'entry', 4);
    const phases = [{ ...OPEN, labels: 'A2' }];
    await task.pushed({ phases });
    for (const version of [2, 1]) expect(outcome(await task.switchTo(version))).toEqual([]);
    const pushed = await task.pushed({ title: 'New', phases });
    expect(codesOf(pushed.warnings)).toEqual(['no-quota', 'version-not-live']);
    expect(await task.read()).toMatchObject({ title: 'New', phases: [{ version: 1 }] });
  });

  it("from an earlier revision is rejected, and keeps a colleague's deadline", async () => {
    const phases = [{ ...OPEN, closes: clock.in(1) }];
    const task = new SharedTask(site);
    await task.pushed({ phases }, { basedOn: 0 });
    await task.ok(ADMIN, 'PUT', `organisers/${cy.id}`);
    const { revision } = await task.read('definition');
    const closes = clock.in(9);
    await task.pushed({ phases: [{ ...OPEN, closes }] }, { basedOn: revision }, cy);

    for (const basedOn of [0, revision]) {
      const stale = await task.push({ title: 'New', phases }, { basedOn });
      expect(stale).toMatchObject({ status: 'rejected', problems: [{ code: 'stale-revision' }] });
    }
    expect(await task.read()).toMatchObject({
      title: 'Title',
      phases: [{ closes: closes.toISOString() }],
    });
    // A script that names no revision still works, and is warned.
    expect(codesOf((await task.pushed({ phases })).warnings)).toEqual([
      'no-quota',
      'overwrites-push',
    ]);
  });

  it('keeps a status and a visibility that were set under the rules', async () => {
    const written = { status: 'draft', visibility: 'public', phases: [OPEN] } as const;
    const task = new SharedTask(site);
    await task.pushed(written);
    const set = { status: 'published', visibility: 'invitation' };
    await task.ok(ADMIN, 'PATCH', 'rules', set);
    const pushed = await task.pushed({ ...written, title: 'New' });
    expect(codesOf(pushed.warnings)).toEqual(['no-quota', 'setting-kept', 'setting-kept']);
    expect(await task.read()).toMatchObject({ ...set, title: 'New' });
    expect((await task.call(undefined, 'GET', '')).status).toBe(404);

    await task.pushed({ ...written, ...set } as any);
    const opened = await task.pushed({ ...written, status: 'published' });
    expect(codesOf(opened.warnings)).toEqual(['no-quota', 'becomes-public']);
    expect((await task.call(undefined, 'GET', '')).status).toBe(200);
  });
});

describe('a dry run', () => {
  it('lists what a push would change, changes nothing, and can be confirmed', async () => {
    const task = await SharedTask.create(site, {
      ...BLIND,
      closes: clock.in(5),
      revealAt: clock.in(1),
    });
    await task.submit(ada, 'entry', 4);
    const { reveal } = await task.phase();
    await clock.pass(2);
    const everything = () =>
      Promise.all(['', 'definition', 'versions', 'audit-log'].map((path) => task.read(path)));
    const before = await everything();

    const closes = clock.in(-0.5);
    const phases = [{ ...BLIND, labels: 'A2', closes, revealAt: new Date(reveal.at) }];
    const dry = await task.push({ visibility: 'invitation', phases }, { dryRun: true });
    expect(dry).toMatchObject({ status: 'valid', revision: 1 });
    expect(dry.changes.map(({ severity, code }) => `${severity} ${code}`).sort()).toEqual([
      ...[
        'change new-version',
        'change phase-changed',
        'change rescoring',
        'change setting-changed',
      ],
      ...['change version-not-live', 'irreversible reveals', 'warning reveal-waits'],
    ]);
    expect(JSON.stringify(dry.changes)).toContain(`to ${closes.toISOString()}`);
    expect(await everything()).toEqual(before);

    const { id } = await task.ok(ADMIN, 'POST', `/imports/${dry.id}/confirmation`);
    const done = await task.read(`/imports/${id}?wait=60`);
    expect(done).toMatchObject({ status: 'imported', revision: 2, changes: dry.changes });
    await task.revealedByClock();
    expect((await task.read()).visibility).toBe('invitation');
    expect(outcome(await task.call(ADMIN, 'POST', `/imports/${id}/confirmation`))).toBe(
      'not-valid',
    );
  });

  it('makes no benchmark, and is confirmed neither after another push nor after a day', async () => {
    const task = new SharedTask(site);
    const dry = await task.push({ phases: [OPEN] }, { dryRun: true });
    expect(dry).toMatchObject({ status: 'valid', revision: 0 });
    expect((await task.call(ADMIN, 'GET', '')).status).toBe(404);

    await task.pushed({ title: 'Sooner', phases: [OPEN] });
    const confirm = () => task.call(ADMIN, 'POST', `/imports/${dry.id}/confirmation`);
    const stale = await task.read(`/imports/${(await confirm()).body.id}?wait=60`);
    expect(stale).toMatchObject({ status: 'rejected', problems: [{ code: 'stale-revision' }] });
    expect((await task.read()).title).toBe('Sooner');

    await clock.pass(25);
    await eventually(
      async () => (await task.call(ADMIN, 'GET', `/imports/${dry.id}`)).status === 404,
    );
    expect(outcome(await confirm())).toBe('not-found');
  });
});

it('previews a correction on every track', async () => {
  const definition = {
    ...{ slug: 'two-tracks', title: 'Two tracks', feedback: 'full' },
    tasks: [splitTask('A'), splitTask('B')],
    tracks: ['A', 'B'].map((name) => ({ name: name.toLowerCase(), tasks: [name] })),
  };
  const task = new SharedTask(site, definition.slug);
  await site.push(definition, { 'A.tsv': splitGold(), 'B.tsv': splitGold() });
  const enter = ({ token }, name: string, wrong: number) =>
    site.submit(
      token,
      task.slug,
      { [`${name}.tsv`]: missing(wrong, 0) },
      { query: `?track=${name.toLowerCase()}` },
    );
  await enter(ada, 'A', 0);
  await enter(ada, 'B', 0);
  await enter(bo, 'B', 10);
  // The ten rows of 200 that Bo missed turn out to be mislabelled.
  await site.push(definition, { 'A.tsv': splitGold(), 'B.tsv': splitGold((row) => row < 10) });
  await task.rescored();

  const [first, second] = [
    { rank: 1, median: 100 },
    { rank: 2, median: 95 },
  ];
  expect((await task.read('versions/2/preview')).tracks).toMatchObject([
    { track: 'a', entries: [{ team: 'Ada', before: first, after: first }] },
    {
      track: 'b',
      entries: [
        { team: 'Bo', before: second, after: first },
        { team: 'Ada', before: first, after: second },
      ],
    },
  ]);
});

it('logs a refused push as refused, a reveal when it happens, and names beside ids', async () => {
  const task = await SharedTask.create(site, BLIND);
  const entry = await task.submit(ada, 'suspect', 4);
  const refused = await task.push({ phases: [OPEN] });
  expect((await task.push({ phases: [OPEN] }, { dryRun: true })).status).toBe('rejected');
  await task.reveal();
  await task.reveal();
  await task.disqualify(entry);
  expect(await task.log()).toMatchObject([
    { action: 'benchmark-pushed' },
    { action: 'push-refused', details: { import: refused.id, reason: 'has-entries' } },
    ...['reveal-requested', 'revealed', 'reveal-requested', 'reveal-repeated'].map((action) => ({
      action,
    })),
    {
      action: 'entry-disqualified',
      details: {
        submission: entry.id,
        submissionName: 'suspect',
        team: entry.team.id,
        teamName: 'Ada',
      },
    },
  ]);
});

it('takes no push from the older text that a purge leaves', async () => {
  const task = await SharedTask.create(site, OPEN);
  await task.submit(ada, 'entry', 5);
  await task.pushed({ phases: [{ ...OPEN, labels: 'A2', closes: clock.in(9) }] });
  await task.rescored();
  await task.ok(ADMIN, 'DELETE', 'versions/2?confirm=2');
  const { revision } = await task.read('definition');
  const pushed = await task.push({ phases: [OPEN] }, { basedOn: revision });
  expect(pushed.problems).toMatchObject([{ code: 'stale-revision' }]);
});

it('logs a numbered team by its own name, which goes when its user is erased', async () => {
  const task = await SharedTask.create(site, OPEN);
  await task.ok(ada, 'PATCH', 'team', { name: 'Otters' });
  const namesake = await newPerson(site, 'Otters');
  await task.ok(namesake, 'PATCH', 'team', { alias: 'Herons' });
  await task.grant(namesake, { extraQuota: 1 });
  const logged = async () => (await task.log()).at(-1).details.teamName;
  expect(await logged()).toBe('Otters (2)');
  await site.call(`users/${namesake.id}`, { ...ADMIN, method: 'DELETE' });
  expect(await logged()).toBe('Erased user');
});
