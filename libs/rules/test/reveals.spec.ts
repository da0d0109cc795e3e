import { noticesOf, revealDue } from '@holdout/rules';
import { at, outcome, World, worldOf } from './world.js';

const blind = (keys = {}) => ({ name: 'test', feedback: 'blind' as const, ...keys });
const notices = (world: World) => noticesOf(world.state).map(({ code }) => code);

describe("the clock's reveal", () => {
  it('waits for a deadline that was moved past it, and counts an entry sent in between', () => {
    const world = worldOf(blind({ closes: at(1), revealAt: at(2) }));
    const pushed = world.push({ phases: [blind({ closes: at(5), revealAt: at(2) })] });
    expect(outcome(pushed)).toEqual(['reveal-waits']);
    world.wait(3);
    expect(world.board()).toBeNull();
    world.submit('ada', 'in time', 5);
    world.wait(6);
    expect([world.board(), notices(world)]).toEqual([['in time by ada'], []]);
  });

  it('waits for an extension', () => {
    const world = worldOf(blind({ closes: at(1), revealAt: at(2) }));
    world.submit('ada', 'first', 5);
    expect(outcome(world.grant('ada', { closes: at(4) }))).toEqual(['reveal-waits']);
    expect(revealDue(world.state, world.phase())).toEqual(at(4));
    world.wait(3);
    expect(outcome(world.grant('ada', { closes: null }))).toEqual(['reveals']);
  });

  it('is skipped if its date had passed when it was pushed', () => {
    const world = worldOf(blind());
    world.submit('ada', 'first', 5);
    const slip = { phases: [blind({ revealAt: at(-8760) })] };
    expect(outcome(world.push(slip))).toEqual(['reveal-in-past']);
    world.wait(1);
    expect([world.board(), notices(world)]).toEqual([null, ['reveal-in-past']]);
    world.push({ phases: [blind({ revealAt: at(2) })] });
    world.wait(3);
    expect(world.board()).toEqual(['first by ada']);
  });

  it('is refused if the deadline moved while it waited for scores', () => {
    const world = worldOf(blind({ closes: at(1), revealAt: at(1) }));
    world.push({ phases: [blind({ closes: at(9), revealAt: at(1) })] });
    const queued = { phaseId: world.phase().id, requestedAt: at(2), byClock: true };
    const decision = world.act(null, { type: 'reveal', entries: 'final', ...queued });
    expect([outcome(decision), world.log.at(-1)?.action]).toEqual([
      'reveal-moved',
      'reveal-refused',
    ]);
  });

  it('waits for an extension in an earlier phase on the same labels', () => {
    const post = blind({ name: 'post', opens: at(11), closes: at(20), revealAt: at(21) });
    const world = worldOf(blind({ closes: at(10), revealAt: at(11) }), post);
    world.submit('ada', 'first', 5, { phase: 'test' });
    world.grant('ada', { phase: 'test', closes: at(30) });
    expect(revealDue(world.state, world.phase('post'))).toEqual(at(30));
  });

  it('waits for a phase that is to reveal the same labels at the same time', () => {
    const both = { closes: at(1), revealAt: at(2) };
    const world = worldOf(blind({ ...both, name: 'students' }), blind(both));
    world.submit('ada', 'first', 5, { phase: 'test' });
    world.grant('ada', { phase: 'test', closes: at(7) });
    expect(revealDue(world.state, world.phase('students'))).toEqual(at(7));
  });
});

describe("an organiser's reveal", () => {
  it('warns of a running extension, and what that team then sends is late', () => {
    const world = worldOf({ name: 'test', feedback: 'sealed', closes: at(1) });
    world.submit('ada', 'in time', 5);
    world.grant('ada', { closes: at(9) });
    world.wait(2);
    expect(outcome(world.reveal())).toEqual(['extension-running', 'reveals']);
    expect(outcome(world.submit('ada', 'informed', 9))).toEqual(['late']);
    world.reveal({ entries: 'all' });
    for (const kind of ['open', 'revealed'] as const) {
      expect(world.board({ kind, all: true })).toEqual(['in time by ada']);
    }
  });

  it('warns of an open phase, whose later entries count at the next one', () => {
    const world = worldOf(blind({ closes: at(5) }));
    world.submit('ada', 'first', 5);
    expect(outcome(world.reveal())).toEqual(['phase-open', 'reveals']);
    world.submit('ada', 'second', 3);
    world.reveal();
    expect([world.board(), world.board({ all: true })]).toEqual([
      ['second by ada'],
      ['first by ada', 'second by ada'],
    ]);
    expect(outcome(world.change('ada', 'first', { final: true }))).toBe('not-eligible');
  });

  it('drops nothing and counts once when it is repeated', () => {
    const world = worldOf(blind());
    world.submit('ada', 'first', 5);
    world.submit('ada', 'second', 3);
    world.reveal({ entries: 'all' });
    world.reveal();
    expect(world.board({ all: true })).toEqual(['first by ada', 'second by ada']);
    expect(world.phase().reveals).toBe(1);
    expect(world.log.slice(1).map(({ action }) => action)).toEqual([
      'reveal-requested',
      'revealed',
      'reveal-requested',
      'reveal-repeated',
    ]);
  });

  it('gives way to an entry that was disqualified then, once it is reinstated', () => {
    const world = worldOf(blind({ closes: at(1) }));
    for (const name of ['early', 'stand-in', 'last']) world.submit('ada', name, 5);
    world.disqualify('last');
    world.disqualify('early');
    world.wait(2);
    world.reveal();
    expect(world.board()).toEqual(['stand-in by ada']);
    expect(outcome(world.disqualify('early', null))).toEqual([]);
    expect(outcome(world.disqualify('last', null))).toContain('reveals');
    expect([world.board(), world.entry('early').revealedIn]).toEqual([['last by ada'], null]);
  });

  it('is refused where nothing is sealed', () => {
    expect(outcome(worldOf({ name: 'dev' }).reveal())).toBe('nothing-sealed');
  });
});

describe('the final entry', () => {
  it('loses its mark when it is made private, and the team is told which one counts', () => {
    const world = worldOf(blind());
    world.submit('ada', 'chosen', 5);
    world.submit('ada', 'last', 3);
    world.change('ada', 'chosen', { final: true });
    expect(world.change('ada', 'chosen', { isPublic: false })).toMatchObject({
      consequences: [{ code: 'final-moved', message: expect.stringMatching(/"last" is\.$/) }],
    });
    world.change('ada', 'chosen', { isPublic: true });
    expect([world.entry('chosen').chosenAt, world.finals()]).toEqual([null, ['last']]);
  });

  it('is the later choice of two teams that unite', () => {
    const world = worldOf(blind());
    for (const user of ['ada', 'bo']) world.submit(user, `of ${user}`, 5);
    for (const user of ['bo', 'ada']) world.change(user, `of ${user}`, { final: true });
    expect(outcome(world.join('ada', 'bo'))).toEqual(['entries-move', 'final-moved']);
    expect([world.entry('of bo').chosenAt, world.finals()]).toEqual([null, ['of ada']]);
  });

  it('is not named where that would tell which sealed score is best', () => {
    const world = worldOf(blind({ final: 'best' }));
    world.submit('ada', 'good', 9);
    world.submit('ada', 'poor', 1);
    expect(world.finals()).toEqual([]);
    expect(outcome(world.change('ada', 'good', { isPublic: false }))).toEqual([]);
  });
});
