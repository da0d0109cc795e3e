import fc from 'fast-check';
import { at, World } from './world.js';

const NAMES = ['amh', 'deu', 'eng'];
const definition = (names = NAMES) => ({
  tracks: names.map((name) => ({ name, tasks: ['T'] })),
  phases: [{ name: 'test', quota: { total: 2 }, closes: at(5) }],
});

function start() {
  const world = new World();
  world.push(definition());
  const send = (key: string, names: string[]) => {
    const phaseId = world.phase('test').id;
    const tracks = names.map((name) => ({ phaseId, name, newEntryId: world.id() }));
    const decision = world.send('ada', key, 1, { idempotencyKey: key, tracks });
    return decision.isAllowed ? decision.admission : decision.refusal.code;
  };
  return { world, send };
}

it('gives each upload at most one entry in a track, and one wherever there is quota', () => {
  const uploads = fc.array(fc.subarray(NAMES, { minLength: 1 }), { minLength: 4, maxLength: 4 });
  const steps = fc.array(fc.tuple(fc.constantFrom('send', 'send', 'reject'), fc.nat(3)));
  const property = fc.property(uploads, steps, (tracksOf, sequence) => {
    const { world, send } = start();
    const model: { key: string; track: string; spends: boolean }[] = [];
    for (const [step, index] of sequence) {
      const key = `key ${index}`;
      if (step === 'reject') {
        if (!model[index]) continue;
        model[index].spends = false;
        world.state.entries[index].status = 'unscored';
        continue;
      }
      const refused = [];
      for (const track of tracksOf[index]) {
        const own = model.filter((one) => one.track === track);
        if (own.some((one) => one.key === key)) continue;
        if (own.filter(({ spends }) => spends).length < 2) model.push({ key, track, spends: true });
        else refused.push({ track, refusal: { code: 'quota-exceeded' } });
      }
      const reply = send(key, tracksOf[index]);
      const { entries } = world.state;
      expect(entries).toMatchObject(
        model.map(({ key, track }) => ({ name: key, trackName: track })),
      );
      const ids = entries.filter(({ name }) => name === key).map(({ id }) => id);
      if (ids.length === 0) expect(reply).toBe('quota-exceeded');
      else expect([reply.entryIds.toSorted(), reply.refused]).toMatchObject([ids.sort(), refused]);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});

it('answers a retry after the deadline, and refuses a new upload whole', () => {
  const { world, send } = start();
  const first = send('first', ['amh', 'eng']);
  world.now = at(6);
  expect([send('first', ['amh', 'eng']), send('second', NAMES)]).toEqual([first, 'phase-closed']);
});

it('does not enter a retry again under the new name of its track', () => {
  const { world, send } = start();
  const first = send('first', ['amh', 'eng']);
  world.score();
  world.push(definition(['amh', 'deu', 'english']));
  expect(world.act('chair', { type: 'switchVersion', phase: 'test', version: 2 }).isAllowed).toBe(
    true,
  );
  expect(send('first', ['amh', 'english']).entryIds.toSorted()).toEqual(first.entryIds.toSorted());
  expect(world.state.entries).toHaveLength(2);
});
