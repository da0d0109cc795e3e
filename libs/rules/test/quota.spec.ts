import { allowanceOf } from '@holdout/rules';
import { at, outcome, World, worldOf } from './world.js';

const left = (world: World, user: string, track = 'main') => {
  const [{ allowed, used }] = allowanceOf(
    world.state,
    user,
    world.phase(),
    track,
    world.now,
  ).periods;
  return allowed - used;
};
const limited = { name: 'test', quota: { total: 2 } };

it('returns the first submission to a retry, whichever phase is open by then', () => {
  const world = worldOf({ name: 'one', closes: at(1) }, { name: 'two', labels: 'B', opens: at(2) });
  const key = { idempotencyKey: 'key' };
  world.submit('ada', 'entry', 5, key);
  for (const hour of [1.5, 3]) {
    world.wait(hour);
    expect(world.submit('ada', 'entry', 5, key)).toMatchObject({
      entryId: world.entry('entry').id,
    });
  }
  expect(outcome(world.submit('ada', 'other', 6, { ...key, phase: 'one' }))).toBe(
    'idempotency-key-reused',
  );
  world.submit('ada', 'entry', 5, { ...key, phase: 'two' });
  expect(world.state.entries).toHaveLength(2);
});

it('counts a day and a month in UTC, and names the later reset', () => {
  const world = worldOf({ name: 'test', quota: { perDay: 1, perMonth: 2 } });
  const refusal = () => (world.submit('ada', 'entry', 5) as any).refusal?.extras.resetsAt;
  expect([refusal(), refusal()]).toEqual([undefined, '2027-03-02T00:00:00.000Z']);
  world.wait(24);
  expect([refusal(), refusal()]).toEqual([undefined, '2027-04-01T00:00:00.000Z']);
});

it('keeps each half of a grant when the other is granted', () => {
  const world = worldOf({ ...limited, closes: at(1) });
  world.submit('ada', 'entry', 5);
  world.grant('ada', { extraQuota: 3 });
  world.grant('ada', { closes: at(5) });
  world.grant('ada', { extraQuota: 2 });
  expect(world.state.grants).toMatchObject([{ extraQuota: 2, closes: at(5) }]);
});

it('adds up the grants of teams that unite', () => {
  const world = worldOf({ ...limited, closes: at(1) });
  for (const user of ['ada', 'bo']) world.submit(user, user, 5);
  world.grant('ada', { extraQuota: 3, closes: at(5) });
  world.grant('bo', { extraQuota: 1, closes: at(2) });
  world.join('ada', 'bo');
  expect(world.state.grants).toMatchObject([{ extraQuota: 4, closes: at(5) }]);
  expect(left(world, 'bo')).toBe(2 + 4 - 2);
});

it('carries a grant over to a phase that was renamed', () => {
  const world = worldOf(limited);
  world.nameTeam('ada', { name: 'Otters' });
  world.grant('ada', { extraQuota: 3 });
  world.push({ phases: [{ ...limited, name: 'final' }] });
  expect(left(world, 'ada')).toBe(5);
});

it('gives no quota back when a track is renamed, and takes none from the others', () => {
  const tracks = (first: string) => [
    { name: first, tasks: ['T'] },
    { name: 'other', tasks: ['T', 'U'] },
  ];
  const world = new World();
  world.push({ phases: [limited], tracks: tracks('old') });
  world.submit('ada', 'entry', 5, { track: 'old' });
  expect(outcome(world.push({ phases: [limited], tracks: tracks('new') }))).toEqual([
    'track-removed',
  ]);
  world.act('chair', { type: 'switchVersion', version: 2 });
  expect([left(world, 'ada', 'new'), left(world, 'ada', 'other')]).toEqual([1, 2]);
});

it("numbers a new team whose user has another team's name", () => {
  const world = worldOf(limited);
  world.nameTeam('ada', { name: 'BO' });
  world.submit('bo', 'entry', 5);
  expect(world.board()).toEqual(['entry by bo (2)']);
});

it('numbers a team of one whose name a roster gives to another team', () => {
  const world = worldOf(limited);
  world.submit('red', 'entry', 5);
  world.act('chair', {
    type: 'formTeams',
    teams: [{ name: 'Red', userIds: ['ada'], newTeamId: 'new' }],
  });
  expect(world.state.teams.map(({ name }) => name)).toEqual(['red (2)', 'Red']);
});

it('makes no second submission of a retry whose entry was renamed', () => {
  const world = worldOf({ name: 'one', closes: at(1) }, { name: 'two', labels: 'B', opens: at(2) });
  world.submit('ada', 'entry', 5, { idempotencyKey: 'key' });
  world.change('ada', 'entry', { name: 'renamed' });
  world.wait(3);
  expect(outcome(world.submit('ada', 'entry', 5, { idempotencyKey: 'key' }))).toBe(
    'idempotency-key-reused',
  );
});

it('still knows a team by its user when it is given the name that it has', () => {
  const world = worldOf(limited);
  world.nameTeam('ada', { name: 'ada' });
  expect(world.teamOf('ada')).toMatchObject({ name: 'ada', namesakeId: 'ada' });
});

it('lets no team drop its alias for a name that another is shown under', () => {
  const world = worldOf(limited);
  world.nameTeam('ada', { name: 'Otters', alias: 'X' });
  world.nameTeam('bo', { alias: 'Otters' });
  expect(outcome(world.nameTeam('ada', { alias: null }))).toBe('name-taken');
});
