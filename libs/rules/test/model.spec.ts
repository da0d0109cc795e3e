import { shownFinals, type Decision } from '@holdout/rules';
import fc from 'fast-check';
import { History, PROMISES, remember, snapshot } from './promises.js';
import { FIELD_STEPS, fieldsWith, firstDefinition, Player, STEPS, type Step } from './steps.js';
import { ORGANISERS, World } from './world.js';

const SEQUENCES = Number(process.env.HOLDOUT_TEST_SEQUENCES ?? 2000);
const SEED = Number(process.env.HOLDOUT_TEST_SEED ?? 14);

interface Real {
  player: Player;
  /** The same benchmark, but its sealed labels put the entries in the opposite order. */
  twin: Player;
}

const seen = new Set<string>();

const replyOf = (decision?: Decision) =>
  decision?.isAllowed ? decision.consequences : decision?.refusal.message;

class Take implements fc.Command<History, Real> {
  constructor(private readonly step: Step) {}

  check = () => true;
  toString = () => JSON.stringify(this.step);

  run(history: History, { player, twin }: Real) {
    const { step } = this;
    const { world } = player;
    const before = snapshot(world);
    const turn = { world, history, before, step, ...player.take(step) };
    remember(turn);
    for (const check of Object.values(PROMISES)) check(turn);
    const { user, decision } = turn;
    if (decision?.isAllowed) for (const { code } of decision.consequences) seen.add(code);
    else if (decision) seen.add(decision.refusal.code);
    if (step.type === 'submit' && !step.waits) world.score();

    if (history.released.size > 0) return;
    const twinDecision = twin.take(step).decision;
    if (step.type === 'submit' && !step.waits) twin.world.score();
    const readable = ({ state }: World, reply?: Decision) =>
      JSON.stringify([
        shownFinals(state).map(({ id }) => id),
        user && !ORGANISERS.includes(user) && replyOf(reply),
      ]);
    expect(readable(twin.world, twinDecision)).toBe(readable(world, decision));
  }
}

it(`keeps the eight promises after each step of ${SEQUENCES} random sequences`, () => {
  const commands = fc.commands(
    [...STEPS, ...FIELD_STEPS].map((steps: fc.Arbitrary<Step>) =>
      steps.map((step) => new Take(step)),
    ),
    { maxCommands: 60, size: 'max' },
  );
  const property = fc.property(firstDefinition, commands, (first, sequence) => {
    const definition = { ...first, fields: fieldsWith('Data') };
    const [player, twin] = [new World(), new World((skill) => -2 * skill)].map((world) => {
      fc.pre(world.push(definition).isAllowed);
      return new Player(world, definition);
    });
    fc.modelRun(() => ({ model: new History(), real: { player, twin } }), sequence);
  });
  fc.assert(property, { seed: SEED, numRuns: SEQUENCES });

  // The sequences do reach the situations that the promises are about.
  const expected = `final-ranking changes-record entries-stay name-kept late extension-running final-moved
    reveal-waits reveal-in-past scores-withheld scores-released shared-labels download-is-gold
    stale-revision setting-kept version-not-live track-removed quota-exceeded not-eligible fields-changed
    rounding-undone`;
  expect([...seen]).toEqual(expect.arrayContaining(expected.split(/\s+/)));
});
