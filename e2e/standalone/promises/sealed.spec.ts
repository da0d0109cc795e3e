import { codesOf, outcome, SharedTask } from '../../support/shared-task.js';
import { ADMIN } from '../../support/teams.js';
import { passAndSettle, timedSite } from '../../support/timed-site.js';

let clock, site, ada, bo;
beforeAll(async () => {
  ({ clock, site, ada, bo } = await timedSite());
});

const BLIND = { name: 'test', feedback: 'blind' } as const;
const inPhase = (phase: string, more = {}) => ({ query: { phase, ...more } });

describe('a reveal', () => {
  it('waits for a deadline that was pushed past it, and counts what came in time', async () => {
    const phase = { ...BLIND, closes: clock.in(1), revealAt: clock.in(2) };
    const task = await SharedTask.create(site, phase);
    await task.submit(ada, 'early', 3);
    const closes = clock.in(5);
    const pushed = await task.pushed({ phases: [{ ...phase, closes }] });
    expect(codesOf(pushed.warnings)).toEqual(['no-quota', 'reveal-waits']);

    await passAndSettle(clock, 3);
    expect((await task.phase()).reveal).toMatchObject({ count: 0, due: closes.toISOString() });
    expect(await task.board()).toBeNull();
    await task.submit(bo, 'in time', 6);
    await clock.pass(3);
    await task.revealedByClock();
    expect(await task.board()).toEqual(['in time by Bo', 'early by Ada']);
    expect((await task.log()).at(-1)).toMatchObject({ action: 'revealed', actor: null });
  });

  it("is not started by last year's date, but by the corrected one", async () => {
    const task = await SharedTask.create(site, BLIND);
    await task.submit(ada, 'first', 3);
    const pushed = await task.pushed({ phases: [{ ...BLIND, revealAt: clock.in(-8760) }] });
    expect(codesOf(pushed.warnings)).toEqual(['no-quota', 'reveal-in-past']);
    await passAndSettle(clock, 1);
    expect(await task.board()).toBeNull();
    expect(codesOf((await task.read()).warnings)).toEqual(['reveal-in-past']);

    await task.pushed({ phases: [{ ...BLIND, revealAt: clock.in(1) }] });
    await clock.pass(2);
    await task.revealedByClock();
    expect(await task.board()).toEqual(['first by Ada']);
  });

  it("by the clock waits for a team's extension", async () => {
    const task = await SharedTask.create(site, {
      ...BLIND,
      closes: clock.in(1),
      revealAt: clock.in(2),
    });
    await task.submit(ada, 'first', 3);
    await task.submit(bo, 'rival', 5);
    expect(codesOf((await task.grant(ada, { closes: clock.in(5) })).warnings)).toEqual([
      'reveal-waits',
    ]);

    await passAndSettle(clock, 3);
    expect(await task.board()).toBeNull();
    expect(outcome(await task.send(bo, 'too late', 9))).toBe('phase-closed');
    await task.submit(ada, 'extended', 7);
    await clock.pass(3);
    await task.revealedByClock();
    expect(await task.board()).toEqual(['extended by Ada', 'rival by Bo']);
  });

  it('by hand warns of an extension, and what that team then sends never ranks', async () => {
    const task = await SharedTask.create(site, { ...BLIND, closes: clock.in(1) });
    await task.submit(ada, 'first', 3);
    await task.submit(bo, 'rival', 5);
    await task.grant(ada, { closes: clock.in(5) });
    await clock.pass(2);
    expect(outcome(await task.reveal())).toEqual(['extension-running']);

    expect(await task.ok(ada, 'GET', 'quota')).toMatchObject({ state: 'open', late: true });
    const late = await task.submit(ada, 'informed', 9);
    expect([late.late, codesOf(late.warnings)]).toEqual([true, expect.arrayContaining(['late'])]);
    expect(outcome(await task.change(ada, late, { final: true }))).toBe('not-eligible');
    await task.reveal({ entries: 'all' });
    for (const entries of ['best', 'all']) {
      expect(await task.board({ entries })).toEqual(['rival by Bo', 'first by Ada']);
    }
  });
});

describe('labels that a phase seals', () => {
  it('do not show through a baseline in a phase that has yet to open', async () => {
    const revealAt = clock.in(2);
    const task = await SharedTask.create(
      site,
      { ...BLIND, revealAt },
      { name: 'after', opens: revealAt },
    );
    const { id } = await task.submit(ADMIN, 'majority', 4, inPhase('after', { baseline: true }));
    const seen = () => task.ok(ada, 'GET', `/submissions/${id}`);
    const hidden = await seen();
    expect([hidden.result, codesOf(hidden.warnings)]).toEqual([null, ['scores-withheld']]);
    expect(await task.ok(undefined, 'GET', 'leaderboard?phase=after')).toMatchObject({
      ...{ sealed: true, withheld: true },
      ...{ total: 0, entries: [], resolution: null },
    });
    expect((await task.read(`/submissions/${id}?sealed=true`)).result.score.median).toBe(4);

    await clock.pass(3);
    await task.revealedByClock();
    expect((await seen()).result.score.median).toBe(4);
    expect(await task.board({ phase: 'after' })).toHaveLength(1);
  });

  it("do not show through another phase's old version", async () => {
    const task = await SharedTask.create(site, { name: 'dev' });
    await task.pushed({ phases: [{ name: 'dev', labels: 'B' }, BLIND] });
    const { id, result } = await task.submit(ada, 'probe', 6, inPhase('dev'));
    await task.rescored('dev');
    expect(result).toMatchObject({ version: 2, score: { median: 6 } });
    const onOld = () => task.ok(ada, 'GET', `/submissions/${id}?version=1`);
    expect((await onOld()).result).toBeNull();
    expect(await task.board({ phase: 'dev', version: 1 })).toBeNull();
    expect(codesOf((await task.read()).warnings)).toEqual(['scores-withheld']);

    await task.reveal({ phase: 'test' });
    expect((await onOld()).result.score.median).toBe(6);
  });

  it('cannot be switched back to once an open phase has taken them', async () => {
    const task = await SharedTask.create(site, BLIND);
    await task.pushed({ phases: [{ ...BLIND, labels: 'B' }, { name: 'dev' }] });
    const preview = await task.read('versions/1/preview?phase=test');
    expect(codesOf(preview.problems)).toEqual(['shared-labels']);
    expect(outcome(await task.switchTo(1, 'test'))).toBe('shared-labels');
    expect((await task.phase()).version).toBe(2);
    expect((await task.log()).at(-1)).toMatchObject({
      action: 'switch-refused',
      details: { reason: 'shared-labels', to: 1 },
    });
  });
});
