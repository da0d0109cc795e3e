import { decide, SERVER, shown } from '@holdout/rules';
import { at, outcome, World, worldOf } from './world.js';

const test = (keys = {}) => ({ name: 'test', feedback: 'blind' as const, ...keys });
const switchTo = (world: World, phase: string, version: number) =>
  world.act('chair', { type: 'switchVersion', phase, version });

describe('sealed labels', () => {
  it('do not show through a baseline in a phase that is to open after the reveal', () => {
    const world = worldOf(test({ revealAt: at(5) }), { name: 'after', opens: at(5) });
    world.submit('chair', 'majority', 5, { phase: 'after', isBaseline: true });
    expect(world.board()).toBeNull();
    world.wait(6);
    expect(world.board()).toEqual(['majority by chair']);
  });

  it('do not show through an old version of another phase', () => {
    const world = worldOf({ name: 'dev' });
    const pushed = world.push({ phases: [test(), { name: 'dev', labels: 'B' }] });
    expect(outcome(pushed)).toEqual(['scores-withheld']);
    world.submit('ada', 'probe', 5, { phase: 'dev' });
    expect([world.board({ version: 1 }), world.board()]).toEqual([null, ['probe by ada']]);
    expect(outcome(switchTo(world, 'dev', 1))).toBe('shared-labels');
    expect(outcome(world.reveal())).toEqual(['reveals']);
    expect(world.board({ version: 1 })).toEqual(['probe by ada']);
  });

  it('are not freed for another phase or a download by a reveal before the deadline', () => {
    const world = worldOf(test({ closes: at(10), revealAt: at(11) }));
    world.submit('ada', 'first', 5);
    world.reveal();
    const phases = [test({ closes: at(10), revealAt: at(11) }), { name: 'dev' }];
    expect(outcome(world.push({ phases, downloads: ['A.csv'] }))).toBe('download-is-gold');
    expect(outcome(world.push({ phases }))).toEqual(['scores-withheld']);
    world.submit('bo', 'probe', 9, { phase: 'dev' });
    expect(world.board()).toBeNull();
    world.wait(12);
    expect(world.board()).toEqual(['probe by bo']);
  });

  it('cannot be switched back to once an open phase has taken them', () => {
    const world = worldOf(test());
    world.push({ phases: [test({ labels: 'B' }), { name: 'dev' }] });
    expect(outcome(switchTo(world, 'test', 1))).toBe('shared-labels');
    expect(world.log.at(-1)).toMatchObject({ action: 'switch-refused', details: { to: 1 } });
  });

  it('are not switched to before they have been compared', () => {
    const world = worldOf(test());
    world.push({ phases: [test({ labels: 'B' }), { name: 'dev' }] });
    world.state.comparisons = [];
    expect(outcome(switchTo(world, 'test', 1))).toBe('comparing-labels');
  });

  it('may not be in a download, and open ones bring a warning', () => {
    const downloads = ['A.csv'];
    expect(outcome(new World().push({ phases: [test()], downloads }))).toBe('download-is-gold');
    expect(outcome(new World().push({ phases: [{ name: 'dev' }], downloads }))).toEqual([
      'download-is-gold',
    ]);
  });

  it('that an earlier release put in a download have it withheld', () => {
    const world = new World();
    world.push({ phases: [{ name: 'test' }], downloads: ['A.csv', 'B.csv'] });
    world.phase().feedback = 'blind';
    world.wait(1);
    expect(world.state.settings.withheldDownloads).toEqual(['A.csv']);
  });
});

describe('a push', () => {
  it('does not undo a switch back', () => {
    const world = worldOf({ name: 'dev' });
    const phases = [{ name: 'dev', labels: 'A2' }];
    world.push({ phases });
    switchTo(world, 'dev', 1);
    expect(outcome(world.push({ title: 'New', phases }))).toEqual(['version-not-live']);
    expect(world.phase().liveVersion).toBe(1);
  });

  it("does not undo a colleague's newer one, though it may be sent twice", () => {
    const world = worldOf(test({ closes: at(1) }));
    const moved = { phases: [test({ closes: at(2) })] };
    const retitled = { title: 'New', phases: [test({ closes: at(1) })] };
    for (let click = 0; click < 2; click++) {
      expect(outcome(world.push(moved, { user: 'colleague', basedOn: 1 }))).toEqual([]);
    }
    expect(outcome(world.push(retitled, { basedOn: 1 }))).toBe('stale-revision');
    expect(world.log.at(-1)).toMatchObject({ action: 'push-refused' });
    expect(outcome(world.push(retitled))).toEqual(['overwrites-push']);
  });

  it('leaves status and visibility as the rules set them, until its own value changes', () => {
    const world = new World();
    const written = { phases: [test()], status: 'draft', visibility: 'public' } as const;
    world.push(written);
    const change = { status: 'published', visibility: 'invitation' } as const;
    world.act('chair', { type: 'changeRules', change });
    expect(outcome(world.push({ ...written, title: 'New' }))).toEqual([
      'setting-kept',
      'setting-kept',
    ]);
    expect(world.state.settings).toMatchObject(change);
    world.push({ ...written, status: 'archived' });
    expect(world.state.settings).toMatchObject({ ...change, status: 'archived' });
  });

  it('lists all that it changes', () => {
    const world = worldOf(test({ closes: at(1) }));
    world.submit('ada', 'entry', 5);
    const phases = [test({ labels: 'A2', closes: at(2), revealAt: at(3) })];
    const { consequences } = world.push({ phases, visibility: 'invitation' }) as any;
    expect(consequences.map(({ message }) => message)).toEqual([
      'The phase "test" gets version 2 of its labels and scoring rules.',
      '1 submission in the phase "test" will be rescored beside the live board.',
      'In the phase "test", version 1 stays live. This push has version 2, which only a switch makes live.',
      'The visibility changes from "public" to "invitation".',
      'In the phase "test", the deadline changes from 2027-03-01T01:00:00.000Z to 2027-03-01T02:00:00.000Z.',
      'In the phase "test", the date of the reveal changes from none to 2027-03-01T03:00:00.000Z.',
      'The phase "test" will be revealed at 2027-03-01T03:00:00.000Z.',
    ]);
  });

  it('says a new phase and a new quota in words', () => {
    const world = worldOf(test({ quota: {} }));
    const phases = [
      test({ quota: { perDay: 3, total: 10 } }),
      test({ name: 'next', labels: 'B', quota: { perMonth: 5 }, closes: at(2) }),
    ];
    const { consequences } = world.push({ phases }) as any;
    expect(consequences.map(({ message }) => message)).toEqual(
      expect.arrayContaining([
        'In the phase "test", the quota changes from no limit to 3 a day and 10 in all.',
        'The phase "next" is added, with blind feedback and a quota of 5 a month. It is open at once, and closes at 2027-03-01T02:00:00.000Z. Its hidden scores are revealed by hand.',
      ]),
    );
  });

  it('cannot remove a phase with entries, or change its policy', () => {
    const world = worldOf(test());
    world.send('ada', 'waiting', 5);
    for (const phase of [test({ name: 'other' }), { name: 'test' }]) {
      expect(outcome(world.push({ phases: [phase] }))).toBe('has-entries');
    }
  });
});

it('leaves the state that it is given as it was', () => {
  const { state } = worldOf(test());
  const copy = JSON.stringify(state);
  decide(state, SERVER, { type: 'changeRules', change: { status: 'archived' } }, at(1));
  expect(JSON.stringify(state)).toBe(copy);
});

it("rounds only a split phase's live scores, and never to minus zero", () => {
  const split = { feedback: 'sealed' } as const;
  expect([shown(split, {}, 'open', 80.25), shown(split, {}, 'open', -0.04)]).toEqual([80.3, 0]);
  expect([
    shown(split, {}, 'sealed', 80.25),
    shown({ feedback: 'full' }, {}, 'open', 80.25),
  ]).toEqual([80.25, 80.25]);
});
