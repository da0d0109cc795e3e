import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { Clock } from '../../support/clock.js';
import { feedOf } from '../../support/feed.js';
import { eventually, holdout, temporaryFolder } from '../../support/processes.js';
import { copyEmptyDatabase } from '../../support/services.js';
import { codesOf, outcome, SharedTask } from '../../support/shared-task.js';
import { ADMIN } from '../../support/teams.js';
import { passAndSettle } from '../../support/timed-site.js';

// e2e/make-broken-promises.ts shows how each of these benchmarks came to be as it is.

const BACKUP = join(repositoryRoot, 'e2e/fixtures/broken-promises/backup.tar');
const DEADLINE = '2099-01-01T00:00:00.000Z';

let clock: Clock;
beforeAll(async () => {
  const env = { HOLDOUT_DATA: temporaryFolder(), HOLDOUT_SECRET: 'secret-of-a-synthetic-site' };
  copyEmptyDatabase(env.HOLDOUT_DATA);
  const restored = await holdout(['restore', BACKUP, '--json'], env);
  expect(restored.json).toMatchObject({ status: 'restored', holdout: '0.1.0' });
  clock = await Clock.withSite(env);
});

const open = (slug: string) => new SharedTask(clock.site, slug);
const warningsOf = async (task: SharedTask) => codesOf((await task.read()).warnings);
const entryOf = async (task: SharedTask, name: string) =>
  (await task.read('submissions')).submissions.find((one) => one.name === name);

it.each([
  ['old-version', 'probe', { phase: 'dev', version: 1 }],
  ['early-baseline', 'majority', { phase: 'after', version: 1 }],
])(
  'withholds the scores on sealed labels in %s, and tells the organiser',
  async (slug, name, board) => {
    const task = open(slug);
    // The worker compares the stored labels when it starts.
    await eventually(async () => (await warningsOf(task)).length > 0);
    expect(await warningsOf(task)).toEqual(['scores-withheld']);
    expect((await task.ok(undefined, 'GET', '')).warnings).toBeUndefined();
    expect(await task.board(board)).toBeNull();
    const { id } = await entryOf(task, name);
    expect((await task.ok(undefined, 'GET', `/submissions/${id}?version=1`)).result).toBeNull();
    await task.reveal({ phase: 'test' });
    expect(await task.board(board)).toEqual([expect.stringContaining(name)]);
  },
);

it('takes the mark from a final entry that was made private', async () => {
  const task = open('private-final');
  expect((await task.read('submissions')).submissions).toMatchObject([
    { name: 'last', final: false, counts: true },
    { name: 'chosen', final: false, counts: false },
  ]);
  await task.reveal();
  expect(await task.board()).toEqual(['last by Ada']);
});

it('shows again what a second reveal dropped, and keeps the final ranking', async () => {
  const task = open('revealed-twice');
  expect(await task.board({ entries: 'all' })).toEqual(['first by Ada', 'last by Ada']);
  expect(await task.board()).toEqual(['last by Ada']);
  expect(await task.phase()).toMatchObject({ record: true, late: true });
  // Of its reveals, 0.1.0 kept who stood at the latest.
  expect((await task.phase()).reveal).toMatchObject({ count: 2, past: [{ number: 2 }] });
  expect(await task.board({ reveal: 2 })).toEqual(['last by Ada']);
  const { body } = await task.call(undefined, 'GET', 'leaderboard?reveal=1');
  expect(body.detail).toMatch(/did not keep its final entries. Give reveal 2.$/);
});

it('puts back an entry that was disqualified during the reveal, when it is reinstated', async () => {
  const task = open('disqualified');
  expect(await task.board()).toEqual(['rival by Bo']);
  expect(outcome(await task.disqualify(await entryOf(task, 'suspect'), null))).toContain(
    'changes-record',
  );
  expect(await task.board()).toEqual(['suspect by Ada', 'rival by Bo']);
});

it('leaves it to the organiser to reveal an entry that was reinstated in vain', async () => {
  const task = open('reinstated');
  expect(await task.board()).toEqual(['rival by Bo']);
  expect(await entryOf(task, 'suspect')).toMatchObject({ counts: true, result: null });
  await task.reveal();
  expect(await task.board()).toEqual(['suspect by Ada', 'rival by Bo']);
});

it('shows the named entry that an anonymous one hid', async () => {
  expect(await open('anonymous').board()).toEqual([
    expect.stringMatching(/^masked by Anonymous/),
    'named by Ada',
  ]);
});

it('keeps a version that was rolled back to, through a push', async () => {
  const task = open('rolled-back');
  const pushed = await task.pushed({ title: 'New', phases: [{ name: 'test', labels: 'A2' }] });
  expect(codesOf(pushed.warnings)).toEqual(['no-quota', 'version-not-live']);
  expect(await task.read()).toMatchObject({ title: 'New', phases: [{ version: 1 }] });
});

it('keeps what was set under the rules, through a push', async () => {
  const task = open('set-under-rules');
  const written = { status: 'draft', visibility: 'public', phases: [{ name: 'test' }] } as const;
  const pushed = await task.pushed({ ...written, title: 'New' });
  expect(codesOf(pushed.warnings)).toEqual(['no-quota', 'setting-kept', 'setting-kept']);
  expect(await task.ok(ADMIN, 'GET', 'rules')).toMatchObject({
    status: 'published',
    visibility: 'invitation',
  });
});

it('reveals at the deadline where the reveal was set before it, or has fired before it', async () => {
  const [set, fired] = [open('set-early'), open('fired-early')];
  await clock.setTo(new Date('2097-12-31T23:00Z'));
  await passAndSettle(clock, 2);
  for (const task of [set, fired]) {
    expect(await warningsOf(task)).toEqual(['reveal-waits']);
    expect((await task.phase()).reveal.due).toBe(DEADLINE);
  }
  expect([await set.board(), await fired.board()]).toEqual([null, ['early by Ada']]);

  await clock.setTo(new Date('2099-01-02'));
  await set.revealedByClock();
  await eventually(async () => (await fired.phase()).reveal.count === 2);
  expect(await set.board()).toEqual(['entry by Ada']);
  expect(await fired.board()).toEqual(['in time by Bo', 'early by Ada']);
});

it.each([
  ['anonymous', 'named'],
  ['revealed-twice', 'first'],
])('does not take the old leader of %s for a new one', async (slug, name) => {
  const task = open(slug);
  // It does not lead. Taking it off the boards has them ranked again.
  expect((await task.disqualify(await entryOf(task, name))).status).toBe(200);
  expect(await task.board()).toHaveLength(1);
  expect(await feedOf(task)).toEqual([]);
});
