import { cpSync } from 'node:fs';
import { NEWS_TYPES, WEBHOOK_TYPES } from '@holdout/rules';
import fc from 'fast-check';
import {
  firstDefinition,
  scheduledDefinition,
  STEPS,
  USERS,
  WEEKLY_STEPS,
  type Step,
} from '../../../libs/rules/test/steps.js';
import { HOUR, ORGANISERS } from '../../../libs/rules/test/world.js';
import { Clock } from '../../support/clock.js';
import { Mirror, type Stage } from '../../support/model/mirror.js';
import { History } from '../../support/model/promises.js';
import { Rehearsal, SITUATIONS } from '../../support/model/rehearsal.js';
import { Run } from '../../support/model/run.js';
import { temporaryFolder } from '../../support/processes.js';
import { ALLOW_LOOPBACK, Receiver } from '../../support/receiver.js';
import { ADMIN, newPerson } from '../../support/teams.js';

// Random sequences are played in the pure world of the rules' tests, on a real site, and on a twin
// of that site whose private rows of the labels A put the entries in the opposite order, and are in
// other slices.

const USUAL_SEQUENCES = 24;
const SEQUENCES = Number(process.env.HOLDOUT_TEST_SITE_SEQUENCES ?? USUAL_SEQUENCES);
const SEED = Number(process.env.HOLDOUT_TEST_SEED ?? 14);

const receivers: Receiver[] = [];
afterAll(() => Promise.all(receivers.map((receiver) => receiver.stop())));

/** Gives the site a webhook that takes every event. */
async function receiverOf({ site }: Clock) {
  const receiver = await Receiver.create();
  receivers.push(receiver);
  const added = await site.call('webhooks', { ...ADMIN, json: { url: receiver.url } });
  expect(added.status).toBe(201);
  return receiver;
}

async function peopleOn(clock: Clock) {
  const people: Stage['people'] = {};
  for (const name of [...USERS, ...ORGANISERS]) people[name] = await newPerson(clock.site, name);
  for (const name of ORGANISERS) {
    const promotion = { ...ADMIN, method: 'PATCH', json: { isAdmin: true } };
    await clock.site.call(`users/${people[name].id}`, promotion);
  }
  return people;
}

/** The twin starts as a copy, since each new site draws a key of its own for resampling. */
async function twinStages(): Promise<Stage[]> {
  const clock = await Clock.withSite(ALLOW_LOOPBACK);
  const people = await peopleOn(clock);
  await clock.site.stop();
  const HOLDOUT_DATA = temporaryFolder();
  cpSync(clock.site.env.HOLDOUT_DATA!, HOLDOUT_DATA, { recursive: true });
  const env = { ...ALLOW_LOOPBACK, HOLDOUT_DATA };
  const [twin] = await Promise.all([Clock.withSite(env), clock.site.start()]);
  return [
    { clock, people, isUpsideDown: false, receiver: await receiverOf(clock) },
    { clock: twin, people, isUpsideDown: true, receiver: await receiverOf(twin) },
  ];
}

class Take implements fc.AsyncCommand<History, Run | Rehearsal> {
  constructor(private readonly step: Step) {}

  check = () => true;
  toString = () => JSON.stringify(this.step);

  async run(history: History, played: Run | Rehearsal) {
    try {
      await played.take(this.step, history);
    } catch (error) {
      error.message = `At the step ${this.toString()}: ${error.message}`;
      throw error;
    }
  }
}

const play = (real: Run | Rehearsal, steps: Take[]) =>
  fc.asyncModelRun(() => ({ model: new History(), real }), steps);

const CORRECTION = [
  { type: 'push', phase: 'test', user: 'chair', isStale: false, edit: { labels: 'A2' } },
  { type: 'switch', phase: 'test', version: 2 },
];

/** Steps on a real site are dear, so a sequence starts with entries, and some after a correction or a deadline. */
const opening = fc
  .tuple(fc.shuffledSubarray([1, 3, 5, 7], { minLength: 2, maxLength: 3 }), fc.nat(3))
  .map(([skills, stage]) => [
    ...skills.map((skill, at) => ({ type: 'submit', user: USERS[at % 2], phase: 'test', skill })),
    ...(stage === 1 && skills.length === 2 ? CORRECTION : []),
    ...(stage >= 2 ? [{ type: 'wait', hours: 3 }] : []),
    ...(stage >= 3 ? [{ type: 'reveal', phase: 'test' }] : []),
  ])
  .map((steps) => steps.map((step) => new Take(step as Step)));

const commands = fc.commands(
  STEPS.map((steps: fc.Arbitrary<Step>) => steps.map((step) => new Take(step))),
  { maxCommands: SEQUENCES > USUAL_SEQUENCES ? 25 : 8, size: 'max' },
);

it(
  `keeps the eight promises after each step of ${SEQUENCES} random sequences`,
  async () => {
    const stages = await twinStages();
    const runs: Run[] = [];
    const missing = () => SITUATIONS.filter((one) => !runs.some(({ reached }) => reached.has(one)));
    const sealing = firstDefinition.filter(({ phases: [test] }) => test.feedback !== 'full');

    const property = fc.asyncProperty(
      sealing,
      opening,
      commands,
      async (definition, first, rest) => {
        const steps = [...first, ...rest] as Take[];
        const rehearsal = new Rehearsal(definition);
        fc.pre(rehearsal.canBegin);
        await play(rehearsal, steps);
        // A sequence is played only if it brings a fifth of the situations that have yet to come up.
        const wanted = missing();
        fc.pre(5 * wanted.filter((one) => rehearsal.reached.includes(one)).length >= wanted.length);

        // Ten past the hour, so that no step comes near midnight, where the two could differ.
        const start = new Date(stages[0].clock.in(1).setUTCMinutes(10, 0, 0));
        await Promise.all(stages.map(({ clock }) => clock.setTo(start)));
        const [site, twin] = stages.map((one) => new Mirror(one, `sequence-${runs.length}`, start));
        const run = new Run(definition, site, twin);
        runs.push(run);
        await run.begin();
        await play(run, steps);
        await run.end();
      },
    );
    // Shrinking would take hours. A failure names its sequence, and the step that it failed at.
    const options = { endOnFailure: true, includeErrorInReport: true, maxSkipsPerRun: 1000 };
    await fc.assert(property, { seed: SEED, numRuns: SEQUENCES, ...options });

    expect(missing()).toEqual([]);
    const automatic = [...WEBHOOK_TYPES, ...NEWS_TYPES].filter((type) => type !== 'announcement');
    expect(new Set(runs.flatMap(({ told }) => [...told]))).toEqual(new Set(automatic));
    expect(runs.reduce((sum, { comparisons }) => sum + comparisons, 0)).toBeGreaterThan(300);
    for (const { clock } of stages) {
      expect(
        clock.site.output.match(/^.*(request|ranking|reconciling|outbox) failed.*/gm),
      ).toBeNull();
    }
  },
  SEQUENCES * 60_000,
);

const WEEKLY_SEQUENCES = Math.ceil(SEQUENCES / 8);

it(
  `keeps them, and the past boards, through ${WEEKLY_SEQUENCES} sequences of weekly reveals`,
  async () => {
    const clock = await Clock.withSite(ALLOW_LOOPBACK);
    const [people, receiver] = [await peopleOn(clock), await receiverOf(clock)];
    const stage = { clock, people, receiver, isUpsideDown: false };
    const weekly = fc.commands(
      [...STEPS, ...WEEKLY_STEPS, ...WEEKLY_STEPS].map((steps: fc.Arbitrary<Step>) =>
        steps.map((step) => new Take(step)),
      ),
      { maxCommands: 20, size: 'max' },
    );
    let played = 0;
    const property = fc.asyncProperty(
      scheduledDefinition('week'),
      weekly,
      async (definition, commands) => {
        const steps = [...commands] as Take[];
        const rehearsal = new Rehearsal(definition);
        await play(rehearsal, steps);
        fc.pre(rehearsal.reached.includes('second-period'));

        // The world begins on a Monday, so that its weeks are the site's.
        const start = new Date(clock.in(0).setUTCHours(0, 1, 0, 0));
        start.setTime(start.getTime() + (8 - (start.getUTCDay() || 7)) * 24 * HOUR);
        await clock.setTo(start);
        const run = new Run(definition, new Mirror(stage, `weekly-${++played}`, start), undefined);
        await run.begin();
        await play(run, steps);
        await run.end();
        expect(run.reached).toContain('second-period');
      },
    );
    const options = { endOnFailure: true, includeErrorInReport: true, maxSkipsPerRun: 1000 };
    await fc.assert(property, { seed: SEED, numRuns: WEEKLY_SEQUENCES, ...options });
  },
  WEEKLY_SEQUENCES * 120_000,
);
