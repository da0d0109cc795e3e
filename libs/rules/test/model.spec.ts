import { shownFinals, type Decision } from '@holdout/rules';
import fc from 'fast-check';
import { History, PROMISES, remember, snapshot } from './promises.js';
import { rememberSchedules, SCHEDULE_PROMISES } from './schedule-promises.js';
import {
  FIELD_STEPS,
  fieldsWith,
  firstDefinition,
  Player,
  SCHEDULE_STEPS,
  scheduledDefinition,
  STEPS,
  type Step,
} from './steps.js';
import { ORGANISERS, World, type Definition } from './world.js';

const SEQUENCES = Number(process.env.HOLDOUT_TEST_SEQUENCES ?? 2000);
const SEED = Number(process.env.HOLDOUT_TEST_SEED ?? 14);

interface Real {
  player: Player;
  /** The same benchmark, but its sealed labels put the entries in the opposite order. */
  twin: Player;
}

const CHECKS = [...Object.values(PROMISES), ...Object.values(SCHEDULE_PROMISES)];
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
    for (const check of CHECKS) check(turn);
    rememberSchedules(turn);
    if (world.phase('test').reveals > before.phases[0].reveals + 1) seen.add('several-periods');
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

function play(definitions: fc.Arbitrary<Definition>, steps: fc.Arbitrary<Step>[], numRuns: number) {
  const commands = fc.commands(
    steps.map((some) => some.map((step) => new Take(step))),
    { maxCommands: 60, size: 'max' },
  );
  const property = fc.property(definitions, commands, (first, sequence) => {
    const definition = { ...first, fields: fieldsWith('Data') };
    const [player, twin] = [new World(), new World((skill) => -2 * skill)].map((world) => {
      fc.pre(world.push(definition).isAllowed);
      return new Player(world, definition);
    });
    fc.modelRun(() => ({ model: new History(), real: { player, twin } }), sequence);
  });
  seen.clear();
  fc.assert(property, { seed: SEED, numRuns });
}

it(`keeps the eight promises after each step of ${SEQUENCES} random sequences`, () => {
  play(firstDefinition, [...STEPS, ...FIELD_STEPS], SEQUENCES);

  // The sequences do reach the situations that the promises are about.
  const expected = `final-ranking changes-record entries-stay name-kept late extension-running final-moved
    reveal-waits reveal-in-past scores-withheld scores-released shared-labels download-is-gold
    stale-revision setting-kept version-not-live track-removed quota-exceeded not-eligible fields-changed
    rounding-undone`;
  expect([...seen]).toEqual(expect.arrayContaining(expected.split(/\s+/)));
});

it(`keeps them, and those of a schedule, through ${SEQUENCES / 4} sequences of weeks and months`, () => {
  play(scheduledDefinition('week', 'week', 'month'), [...STEPS, ...SCHEDULE_STEPS], SEQUENCES / 4);

  const expected = `several-periods period-cut schedule-stops many-reveals not-eligible final-ranking
    shared-labels download-is-gold reveal-in-past`;
  expect([...seen]).toEqual(expect.arrayContaining(expected.split(/\s+/)));
});
