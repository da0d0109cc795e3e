import { noticesOf, revealDue } from '@holdout/rules';
import { at, outcome, World, worldOf } from './world.js';

// The world begins on Monday, 1 March 2027.
const WEEK = 168;
const weekly = (keys = {}) =>
  ({ name: 'test', feedback: 'sealed', revealEvery: 'week', ...keys }) as const;
const due = (world: World) => revealDue(world.state, world.phase('test'));
const notices = (world: World) => noticesOf(world.state).map(({ code }) => code);

it.each([
  ['month', '2027-12-31T23:59:59Z', '2028-01-01'],
  ['month', '2028-01-31T12:00:00Z', '2028-02-01'],
  ['month', '2028-02-01T00:00:00Z', '2028-03-01'],
  ['week', '2028-01-02T23:59:59Z', '2028-01-03'],
  ['week', '2028-02-28T00:00:00Z', '2028-03-06'],
])('ends the %s of a phase that opens at %s on %s', (revealEvery, opens, day) => {
  expect(due(worldOf(weekly({ revealEvery, opens: new Date(opens) })))).toEqual(new Date(day));
});

it('keeps a choice for each of two periods that wait for their reveals', () => {
  const world = worldOf(weekly());
  for (const week of [0, 1]) {
    world.now = at(week * WEEK + 1);
    world.submit('ada', `best ${week}`, 9);
    world.submit('ada', `chosen ${week}`, 1);
    world.change('ada', `chosen ${week}`, { final: true });
  }
  expect(world.finals()).toEqual(['chosen 0', 'chosen 1']);
  world.wait(2 * WEEK + 1);
  expect([1, 2].map((reveal) => world.board({ reveal }))).toEqual([
    ['chosen 0 by ada'],
    ['chosen 1 by ada'],
  ]);
});

it('brings no earlier entry back for one that is withdrawn or disqualified', () => {
  const world = worldOf(weekly());
  for (const week of [1, 2]) {
    for (const user of ['ada', 'bo']) world.submit(user, `${user} ${week}`, 9 - week);
    world.wait(week * WEEK + 1);
  }
  world.withdraw('ada', 'ada 2');
  world.disqualify('bo 2');
  world.wait(3 * WEEK + 1);
  expect([world.board(), world.phase().reveals]).toEqual([[], 2]);
  world.disqualify('bo 2', null);
  expect(world.board()).toEqual(['bo 2 by bo']);
});

it("keeps the later period's row of merged teams, and both on a past board", () => {
  const world = worldOf(weekly());
  world.submit('ada', 'earlier', 9);
  world.wait(WEEK + 1);
  world.submit('bo', 'later', 1);
  world.wait(2 * WEEK + 1);
  world.join('ada', 'bo');
  expect(world.board()).toEqual(['later by bo']);
  expect(world.board({ reveal: 2 })).toEqual(['earlier by bo', 'later by bo']);
});

it('starts a new period after a reveal by hand, which ends at the usual time', () => {
  const world = worldOf(weekly());
  world.submit('ada', 'first', 9);
  expect(outcome(world.reveal())).toEqual(['period-cut', 'reveals']);
  world.submit('ada', 'second', 1);
  world.wait(WEEK + 1);
  expect(world.board()).toEqual(['second by ada']);
});

it('skips a boundary during an extension, and settles after it', () => {
  const world = worldOf(weekly({ closes: at(100) }));
  world.submit('ada', 'first', 5);
  world.grant('ada', { closes: at(200) });
  world.wait(WEEK + 1);
  expect(world.phase().reveals).toBe(0);
  world.wait(201);
  expect([world.board(), world.phase().settledAt, due(world)]).toEqual([
    ['first by ada'],
    expect.any(Date),
    null,
  ]);
});

it('stops in an archive, and resumes without reaching back', () => {
  const world = worldOf(weekly());
  world.submit('ada', 'first', 5);
  const setStatus = (status) => world.act('chair', { type: 'changeRules', change: { status } });
  expect(outcome(setStatus('archived'))).toEqual(['schedule-stops']);
  world.wait(WEEK + 1);
  setStatus('published');
  expect([world.phase().reveals, due(world)]).toEqual([0, at(2 * WEEK)]);
});

it('reveals nothing when it is added to a phase that has closed', () => {
  const world = worldOf(weekly({ revealEvery: null, closes: at(1) }));
  world.submit('ada', 'first', 5);
  world.wait(2);
  expect(outcome(world.push({ phases: [weekly({ closes: at(1) })] }))).toEqual(['reveal-in-past']);
  expect(due(world)).toBeNull();
});

it('keeps its labels from other phases and downloads, however often it has revealed', () => {
  const world = worldOf(weekly());
  world.submit('ada', 'first', 5);
  world.wait(WEEK + 1);
  expect(outcome(world.push({ phases: [weekly(), { name: 'open' }] }))).toBe('shared-labels');
  expect(outcome(world.push({ phases: [weekly()], downloads: ['A.csv'] }))).toBe(
    'download-is-gold',
  );
});

it('waits for a later round on its labels, once an extension reaches into that', () => {
  const next = { name: 'next', feedback: 'blind', opens: at(300) } as const;
  const world = worldOf(weekly({ closes: at(100) }), next);
  world.submit('ada', 'first', 5, { phase: 'test' });
  expect(due(world)).toEqual(at(100));
  world.grant('ada', { phase: 'test', closes: at(301) });
  expect([due(world), notices(world)]).toEqual([null, expect.arrayContaining(['reveal-waits'])]);
});

it('takes no more than was due, when a `reveal.at` without a deadline runs late', () => {
  const world = worldOf(weekly({ revealEvery: null, revealAt: at(1) }));
  world.submit('ada', 'in time', 1);
  world.now = at(2);
  world.submit('ada', 'afterwards', 9);
  world.wait(3);
  expect(world.board()).toEqual(['in time by ada']);
});

it('takes what came while a `reveal.at` waited for a deadline that is then removed', () => {
  const once = (closes: Date | null) => weekly({ revealEvery: null, revealAt: at(1), closes });
  const world = worldOf(once(at(9)));
  world.wait(2);
  world.submit('ada', 'in time', 1);
  expect(outcome(world.push({ phases: [once(null)] }))).toEqual(['reveals']);
  world.submit('ada', 'afterwards', 9);
  world.wait(3);
  expect(world.board()).toEqual(['in time by ada']);
});
