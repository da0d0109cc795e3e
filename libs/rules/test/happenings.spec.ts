import { decide, SERVER, type Decision } from '@holdout/rules';
import { at, World, worldOf } from './world.js';

const happened = (decision: Decision) => (decision.isAllowed ? decision.happenings : undefined);
const types = (decision: Decision) => happened(decision)?.map(({ type }) => type);

function tickAt(world: World, hours: number) {
  world.now = at(hours);
  return world.act(null, { type: 'tick' });
}

describe('a phase that opens or closes', () => {
  const dated = { name: 'test', opens: at(1), closes: at(2) };

  it('is told of once, at its own times, though both passed unseen', () => {
    const world = worldOf(dated);
    expect(happened(tickAt(world, 5))).toMatchObject([
      { type: 'phase.opened', at: at(1) },
      { type: 'phase.closed', at: at(2) },
    ]);
    expect(types(tickAt(world, 6))).toEqual([]);
  });

  it('is not opened again by a clock that is behind', () => {
    const world = worldOf(dated);
    tickAt(world, 5);
    expect(decide(world.state, SERVER, { type: 'tick' }, at(1.5))).toMatchObject({
      happenings: [],
      state: { phases: [{ toldStatus: 'closed' }] },
    });
  });

  it('follows a push that moves a date', () => {
    const world = worldOf(dated);
    tickAt(world, 1.5);
    const moved = (dates: object) => types(world.push({ phases: [{ ...dated, ...dates }] }));
    expect(moved({})).toEqual([]);
    expect(moved({ closes: at(3) })).toEqual(['deadline.moved']);
    expect(moved({ closes: at(1.2) })).toEqual(['deadline.moved', 'phase.closed']);
    expect(moved({ closes: null })).toEqual(['deadline.moved', 'phase.opened']);
    expect(moved({ opens: at(1.8) })).toEqual(['deadline.moved', 'phase.closed']);
    // The push comes before the clock has seen either date pass.
    world.now = at(4);
    expect(moved({ opens: at(1.8), closes: at(9) })).toEqual([
      ...['phase.opened', 'phase.closed'],
      ...['deadline.moved', 'phase.opened'],
    ]);
  });

  it('opens when it is added or its draft is published, and not if it is over by then', () => {
    const world = new World();
    const phases = [{ name: 'old', labels: 'B', closes: at(-1) }, { name: 'test' }];
    world.push({ phases, status: 'draft' });
    expect(happened(world.push({ phases, status: 'published' }))).toMatchObject([
      { type: 'phase.opened', phaseId: world.phase('test').id },
    ]);
    const more = [...phases, { name: 'next', labels: 'C' }];
    expect(types(world.push({ phases: more }))).toEqual(['phase.opened']);
  });
});

it('calls a switch a correction, and not new labels in a phase without entries', () => {
  const world = worldOf({ name: 'test' });
  expect(types(world.push({ phases: [{ name: 'test', labels: 'A1' }] }))).toEqual([]);
  world.submit('ada', 'entry', 1);
  expect(types(world.push({ phases: [{ name: 'test', labels: 'A2' }] }))).toEqual([]);
  const toThird = () => happened(world.act('chair', { type: 'switchVersion', version: 3 }));
  expect(toThird()).toMatchObject([{ type: 'version.switched', data: { from: 2, to: 3 } }]);
  expect(toThird()).toEqual([]);
});
