import { at, outcome, World, worldOf } from './world.js';

const FAR = at(1e6);
const RANKING = ['leader by ada', 'second by bo', 'third by cy'];

function contest(end: 'revealed' | 'archived') {
  const feedback = end === 'revealed' ? 'sealed' : 'full';
  const world = worldOf({ name: 'test', feedback, closes: at(1) });
  world.submit('ada', 'spare', 4);
  world.submit('ada', 'leader', 9);
  world.submit('bo', 'second', 7);
  world.submit('cy', 'third', 5);
  world.submit('di', 'kept back', 8, { isPublic: false });
  world.wait(2);
  if (end === 'revealed') world.reveal();
  else world.act('chair', { type: 'changeRules', change: { status: 'archived' } });
  expect(world.board()).toEqual(RANKING);
  return world;
}

describe.each(['revealed', 'archived'] as const)('a ranking that is %s', (end) => {
  const attempts: [string, (world: World, user: string) => any][] = [
    ['withdrawn', (world, user) => world.withdraw(user, 'leader')],
    ['hidden', (world, user) => world.change(user, 'leader', { isPublic: false })],
    ['renamed', (world, user) => world.change(user, 'leader', { name: 'other' })],
  ];
  it.each(attempts)('has an entry %s only by an organiser, and logs both tries', (_, attempt) => {
    const world = contest(end);
    expect([outcome(attempt(world, 'ada')), world.board()]).toEqual(['final-ranking', RANKING]);
    expect(outcome(attempt(world, 'chair'))).toContain('changes-record');
    expect(world.board()).not.toEqual(RANKING);
    expect(world.log.slice(-2)).toMatchObject([
      { actor: 'ada', action: 'change-refused' },
      {
        actor: 'chair',
        action: expect.stringMatching(/^entry-/),
        details: { teamNamesake: 'ada' },
      },
    ]);
  });

  it('takes no other final entry, and none that was kept back', () => {
    const world = contest(end);
    expect(outcome(world.change('ada', 'spare', { final: true }))).toBe('final-ranking');
    expect(outcome(world.change('di', 'kept back', { isPublic: true }))).toBe('final-ranking');
    expect(outcome(world.change('ada', 'leader', { final: true }))).toEqual([]);
  });

  it('stays when its leader joins another team, who can still become anonymous', () => {
    const world = contest(end);
    expect(outcome(world.join('ada', 'cy'))).toEqual(['entries-stay']);
    expect(world.teamOf('ada')).toBe(world.teamOf('cy'));
    expect(outcome(world.change('cy', 'leader', { anonymousUntil: FAR }))).toBe('forbidden');
    expect(outcome(world.change('ada', 'leader', { anonymousUntil: FAR }))).toEqual([]);
    expect(world.board()).toEqual(RANKING);
  });

  it("keeps a renamed team's name, which no other team can take", () => {
    const world = contest(end);
    expect(outcome(world.nameTeam('ada', { name: 'Otters' }))).toEqual(['name-kept']);
    expect(outcome(world.nameTeam('cy', { name: 'Ada' }))).toBe('name-taken');
    expect([world.teamOf('ada')?.name, world.board()]).toEqual(['Otters', RANKING]);
  });

  it("is changed by an organiser's merge", () => {
    const world = contest(end);
    const [teamId, into] = ['ada', 'cy'].map((user) => world.teamOf(user)!.id);
    expect(outcome(world.act('chair', { type: 'merge', teamId, into }))).toContain(
      'changes-record',
    );
    expect(world.board()).toEqual(['leader by cy', 'second by bo']);
  });
});

it('lets a team tidy away what a revealed ranking does not show', () => {
  const world = contest('revealed');
  expect(outcome(world.withdraw('ada', 'spare'))).toEqual(['withdrawn']);
  expect(world.board()).toEqual(RANKING);
});

it('lets an organiser make another entry final, which reveals it at once', () => {
  const world = contest('revealed');
  expect(outcome(world.change('chair', 'spare', { final: true }))).toEqual([
    'changes-record',
    'reveals',
  ]);
  expect(world.board()).toEqual(['second by bo', 'third by cy', 'spare by ada']);
});

it('logs that too where the team had marked the entry already', () => {
  const world = worldOf({ name: 'test', feedback: 'sealed' });
  world.reveal();
  world.submit('ada', 'after', 5);
  world.change('ada', 'after', { final: true });
  world.act('chair', { type: 'changeRules', change: { status: 'archived' } });
  world.change('chair', 'after', { final: true });
  expect(world.board()).toEqual(['after by ada']);
  expect(world.log.at(-1)).toMatchObject({ action: 'entry-changed', details: { final: true } });
});

it('keeps organisers out of entries while a phase runs', () => {
  const world = worldOf({ name: 'dev' });
  world.submit('ada', 'first', 5);
  expect(outcome(world.withdraw('chair', 'first'))).toBe('forbidden');
});

it("shows a team's best anonymous entry beside its best named one, until the anonymity ends", () => {
  const world = worldOf({ name: 'dev' });
  world.submit('ada', 'named', 5);
  world.submit('ada', 'masked', 9, { anonymousUntil: at(3) });
  expect(world.board()).toEqual(['masked by ada', 'named by ada']);
  world.wait(4);
  expect(world.board()).toEqual(['masked by ada']);
});

it('lets no team keep a disqualified final entry from coming back', () => {
  const world = worldOf({ name: 'test', feedback: 'blind', closes: at(1) });
  world.submit('ada', 'stand-in', 9);
  world.submit('ada', 'last', 2);
  world.disqualify('last');
  world.wait(2);
  world.reveal();
  world.change('ada', 'stand-in', { final: true });
  expect(outcome(world.withdraw('ada', 'last'))).toBe('final-ranking');
  expect(outcome(world.change('ada', 'last', { name: 'other' }))).toBe('final-ranking');
  world.disqualify('last', null);
  expect(world.board()).toEqual(['last by ada']);
});

it('keeps the members of a ranked team as they were, and logs who joins or leaves', () => {
  const world = contest('revealed');
  world.join('eve', 'bo');
  world.act('bo', { type: 'leave' });
  expect(world.entry('second').recordedMemberIds).toEqual(['bo']);
  expect(world.log.slice(-2)).toMatchObject([
    { action: 'member-moved', userId: 'eve' },
    { action: 'member-moved', userId: 'bo' },
  ]);
});

it('warns that a switch ranks an archive anew', () => {
  const world = contest('archived');
  world.push({ phases: [{ name: 'test', labels: 'A2', closes: at(1) }] });
  expect(outcome(world.act('chair', { type: 'switchVersion', version: 2 }))).toEqual([
    'changes-record',
  ]);
});
