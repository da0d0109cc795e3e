import { parse } from 'csv-parse/sync';
import { eventually } from '../../support/processes.js';
import { codesOf, outcome, SharedTask } from '../../support/shared-task.js';
import { ADMIN, newPerson } from '../../support/teams.js';
import { timedSite } from '../../support/timed-site.js';

let clock, site, ada, bo, cy;
beforeAll(async () => {
  ({ clock, site, ada, bo, cy } = await timedSite());
});

const BLIND = { name: 'test', feedback: 'blind' } as const;

describe('a closed and revealed phase', () => {
  const RANKING = ['winner by Ada', 'second by Bo', 'third by Cy'];

  async function finished() {
    const task = await SharedTask.create(site, { ...BLIND, closes: clock.in(1) });
    const spare = await task.submit(ada, 'spare', 9);
    const winner = await task.submit(ada, 'winner', 8);
    await task.submit(bo, 'second', 5);
    await task.submit(cy, 'third', 2);
    await clock.pass(2);
    await task.reveal();
    expect([await task.board(), (await task.phase()).record]).toEqual([RANKING, true]);
    return { task, spare, winner };
  }

  it('credits the same people in the export, whoever joins whom afterwards', async () => {
    const { task } = await finished();
    await task.join(ada, cy);
    await task.join(await newPerson(site, 'Di'), bo);
    await task.ok(bo, 'PATCH', 'team', { name: 'Runners-up' });
    const { text } = await task.call(ADMIN, 'GET', 'records/results.csv');
    const rows = parse<any>(text, { columns: true }).filter(({ final }) => final === 'true');
    expect(rows.map(({ entry, team, members }) => [entry, team, members])).toEqual([
      ['winner', 'Ada', 'Ada'],
      ['third', 'Cy', 'Cy'],
      ['second', 'Bo', 'Bo'],
    ]);
  });

  it("keeps the leader's place when the leader joins the third team", async () => {
    const { task, winner } = await finished();
    expect(outcome(await task.join(ada, cy))).toEqual(['entries-stay']);
    expect((await task.teamOf(ada)).name).toBe('Cy');
    expect(await task.board()).toEqual(RANKING);
    expect((await task.log()).at(-1)).toMatchObject({
      action: 'member-moved',
      details: { teamName: 'Ada', intoName: 'Cy' },
    });

    expect(outcome(await task.call(cy, 'PATCH', 'team', { name: 'Champions' }))).toEqual([
      'name-kept',
    ]);
    await task.reveal();
    expect(await task.board()).toEqual(RANKING);
    expect((await task.change(ada, winner, { anonymous: true })).body.anonymous).toBe(true);
  });

  it('refuses a team that withdraws, hides, renames or replaces its entry, and logs that', async () => {
    const { task, spare, winner } = await finished();
    const attempts = [
      await task.call(ada, 'POST', `/submissions/${winner.id}/withdrawal`),
      await task.change(ada, winner, { private: true }),
      await task.change(ada, winner, { name: 'another' }),
      await task.change(ada, spare, { final: true }),
    ];
    expect(attempts.map(outcome)).toEqual(Array(4).fill('final-ranking'));
    expect((await task.log()).slice(-4)).toMatchObject(
      ['winner', 'winner', 'winner', 'spare'].map((submissionName) => ({
        action: 'change-refused',
        actor: { name: 'Ada' },
        details: { reason: 'final-ranking', submissionName },
      })),
    );
    expect(outcome(await task.reveal())).toEqual(['nothing-new']);
    expect(await task.board()).toEqual(RANKING);
  });

  it('lets a team mend its links and become anonymous, and an organiser do the rest', async () => {
    const { task, winner } = await finished();
    const paperUrl = 'https://example.org/paper';
    const { body } = await task.change(ada, winner, { paperUrl });
    expect(body.declared).toEqual({ paperUrl });
    const { shownAs } = (await task.change(ada, winner, { anonymous: true })).body;
    expect(shownAs).not.toContain('Ada');
    expect(await task.board()).toEqual([`winner by ${shownAs}`, ...RANKING.slice(1)]);

    const withdrawal = await task.call(ADMIN, 'POST', `/submissions/${winner.id}/withdrawal`);
    expect(outcome(withdrawal)).toContain('changes-record');
    expect(await task.board()).toEqual(RANKING.slice(1));
    expect((await task.log()).slice(-3)).toMatchObject([
      { action: 'entry-changed', details: { changed: ['paperUrl'] } },
      { action: 'entry-changed', details: { anonymous: true } },
      { action: 'entry-withdrawn', details: { submissionName: 'winner', teamName: 'Ada' } },
    ]);
  });
});

it('moves the mark of a final entry that is made private, and reveals the one that it then shows', async () => {
  const task = await SharedTask.create(site, BLIND);
  const chosen = await task.submit(ada, 'chosen', 8);
  await task.submit(ada, 'last', 3);
  expect((await task.change(ada, chosen, { final: true })).body).toMatchObject({
    final: true,
    counts: true,
  });
  expect(outcome(await task.change(ada, chosen, { private: true }))).toContain('final-moved');
  expect((await task.ok(ada, 'GET', 'submissions')).submissions).toMatchObject([
    { name: 'last', final: false, counts: true },
    { name: 'chosen', final: false, counts: false },
  ]);
  await task.reveal();
  expect(await task.board()).toEqual(['last by Ada']);
});

it('keeps, after a plain reveal, what a reveal of all entries showed', async () => {
  const task = await SharedTask.create(site, BLIND);
  await task.submit(ada, 'first', 8);
  await task.submit(ada, 'last', 3);
  await task.reveal({ entries: 'all' });
  await task.submit(bo, 'newcomer', 5);
  await task.reveal();
  expect(await task.board({ entries: 'all' })).toEqual([
    'first by Ada',
    'newcomer by Bo',
    'last by Ada',
  ]);
  expect(await task.board()).toEqual(['newcomer by Bo', 'last by Ada']);
});

it('puts back an entry that was disqualified during the reveal', async () => {
  const task = await SharedTask.create(site, { ...BLIND, closes: clock.in(1) });
  await task.submit(ada, 'stand-in', 2);
  const suspect = await task.submit(ada, 'suspect', 8);
  await task.submit(bo, 'rival', 5);
  await task.disqualify(suspect);
  await clock.pass(2);
  await task.reveal();
  expect(await task.board()).toEqual(['rival by Bo', 'stand-in by Ada']);
  expect(outcome(await task.disqualify(suspect, null))).toContain('changes-record');
  expect(await task.board()).toEqual(['suspect by Ada', 'rival by Bo']);
});

it("shows a team's best named entry beside its anonymous one, until the anonymity ends", async () => {
  const task = await SharedTask.create(site, { name: 'test' });
  await task.submit(ada, 'named', 4);
  const publicRow = async () => (await task.ok(undefined, 'GET', 'leaderboard')).entries.at(-1);
  const before = await publicRow();
  const fields = { anonymousUntil: clock.in(1).toISOString() };
  const { shownAs, team } = await task.submit(ada, 'masked', 8, { fields });
  expect(await task.board()).toEqual([`masked by ${shownAs}`, 'named by Ada']);
  expect(await publicRow()).toEqual({ ...before, rank: 2, rankRange: expect.anything() });
  expect([team.name, shownAs]).toEqual(['Ada', expect.stringMatching(/^Anonymous/)]);

  await clock.pass(2);
  await eventually(async () => (await task.board()).length === 1);
  expect(await task.board()).toEqual(['masked by Ada']);
});

it("gives a new user who has a team's name a team of another name", async () => {
  const task = await SharedTask.create(site, { name: 'test' });
  await task.ok(ada, 'PATCH', 'team', { name: 'Otters' });
  await task.submit(ada, 'real', 7);
  await task.submit(await newPerson(site, 'otters'), 'namesake', 3);
  expect(await task.board()).toEqual(['real by Otters', 'namesake by otters (2)']);
});

it('asks first, and then does what it said', async () => {
  const task = await SharedTask.create(site, {
    ...BLIND,
    closes: clock.in(5),
    revealAt: clock.in(6),
  });
  const entry = await task.submit(ada, 'only', 4);
  await task.submit(bo, 'other', 6);
  const [own, other] = [await task.teamOf(ada), await task.teamOf(bo)];
  const askFirst = { 'Holdout-Ask-First': 'true' };
  const everything = () =>
    Promise.all(['', 'submissions', 'teams', 'audit-log'].map((path) => task.read(path)));

  const harmless = await task.call(
    ada,
    'PATCH',
    `/submissions/${entry.id}`,
    { name: 'new' },
    askFirst,
  );
  expect(harmless).toMatchObject({ status: 200, body: { name: 'new' } });
  for (const [codes, ...request] of [
    [['reveal-waits'], ADMIN, 'PUT', `teams/${own.id}/extension`, { closes: clock.in(9) }],
    [['teams-merged', 'final-moved'], ADMIN, 'POST', `teams/${own.id}/merge`, { into: other.id }],
    [['withdrawn'], ada, 'POST', `/submissions/${entry.id}/withdrawal`, undefined],
    [['phase-open', 'reveals'], ADMIN, 'POST', 'reveals', undefined],
  ] as const) {
    const before = await everything();
    const { status, body } = await task.call(...request, askFirst);
    expect([status, body.code, codesOf(body.problems)]).toEqual([
      409,
      'confirmation-required',
      codes,
    ]);
    expect(await everything()).toEqual(before);
    // That it reveals is no news to whoever asked for a reveal.
    const news = codes.filter((code) => code !== 'reveals');
    expect(outcome(await task.call(...request))).toEqual(expect.arrayContaining(news));
  }
});
