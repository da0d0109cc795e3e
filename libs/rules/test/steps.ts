import type { Decision, Feedback, Field } from '@holdout/rules';
import fc from 'fast-check';
import { at, HOUR, type Definition, type PhaseSpec, type World } from './world.js';

// Random steps through a benchmark's life. Each is plain data, so that two worlds can take it.

export const USERS = ['ada', 'bo', 'cy', 'di'];
const user = fc.constantFrom(...USERS);
const anyone = fc.oneof(
  { arbitrary: user, weight: 5 },
  { arbitrary: fc.constant('chair'), weight: 1 },
);
const phase = fc.constantFrom('test', 'test', 'test', 'dev');
const index = fc.nat(11);
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const often = fc.constantFrom(false, false, false, true);
/** Hours from now. */
const time = fc.constantFrom(null, -8760, -1, 1, 2, 3, 5);
const labels = fc.constantFrom('A', 'A2', 'B', 'B2', 'C');
const feedback = fc.constantFrom<Feedback>('full', 'rounded', 'sealed', 'blind');
const status = fc.constantFrom('draft' as const, 'published' as const, 'archived' as const);
const step = <Type extends string, Fields>(
  type: Type,
  fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> },
) =>
  fc.record({ type: fc.constant(type), ...fields } as any) as fc.Arbitrary<{ type: Type } & Fields>;

const submit = step('submit', {
  user: anyone,
  phase: maybe(phase),
  skill: fc.nat(9),
  isPrivate: often,
  isAnonymous: often,
  waits: often,
});
const edit = fc.oneof(
  ...[
    { final: true },
    { final: true },
    { final: false },
    { isPublic: false },
    { isPublic: true },
    { name: 'renamed' },
    { anonymous: true },
    { anonymous: false },
  ].map((one) => fc.constant<Record<string, any>>(one)),
);
const change = step('change', { index, byOrganiser: often, edit });
const push = step('push', {
  phase,
  user: fc.constantFrom('chair', 'colleague'),
  isStale: often,
  edit: fc.oneof(
    fc.record({ title: fc.constantFrom('One', 'Two') }),
    fc.record({ closes: time }),
    fc.record({ closes: time, revealAt: time }),
    fc.record({ opens: time }),
    fc.record({ labels }),
    fc.record({ labels, feedback }),
    fc.record({ status }),
    fc.record({ track: fc.constantFrom('main', 'renamed') }),
    fc.record({ download: labels }),
  ) as fc.Arbitrary<Record<string, any>>,
});
const wait = step('wait', { hours: fc.constantFrom(0.5, 1.5, 3) });

export const STEPS = [
  ...[submit, submit, submit, submit, change, change, change, push, push, wait, wait],
  step('retry', {}),
  step('withdraw', { index, byOrganiser: often }),
  step('disqualify', { index }),
  step('name', { user, name: fc.constantFrom('Otters', 'Herons', 'ada', 'BO'), asAlias: often }),
  step('join', { user, host: user }),
  step('leave', { user }),
  step('merge', { user, host: user }),
  step('expel', { user }),
  step('roster', {
    name: fc.constantFrom('Otters', 'cy'),
    users: fc.subarray(USERS, { minLength: 1 }),
  }),
  step('grant', { user, phase, extraQuota: maybe(fc.nat(2)), closes: maybe(time) }),
  step('switch', { phase, version: fc.integer({ min: 1, max: 3 }) }),
  step('reveal', { phase, all: often }),
  step('rules', { status, teamsLocked: often }),
];

export const fieldsWith = (title: string, choices = ['yes', 'no']): Field[] => [
  { name: 'data', title, type: 'choice', choices, required: false, onBoard: true },
  { name: 'model', title: 'Model', type: 'text', choices: [], required: false, onBoard: true },
];

const mend = step('change', {
  index,
  byOrganiser: often,
  edit: fc.constantFrom<Record<string, any>>(
    ...[1, 2, null].map((steps) => ({ declared: { steps } })),
    ...['yes', 'no', null].map((data) => ({ answers: { data } })),
    { declared: { codeUrl: 'https://example.org/' }, answers: { model: 'Ours' } },
  ),
});

/** Steps for a definition that has the fields of `fieldsWith`. */
export const FIELD_STEPS = [
  ...[mend, mend],
  step('push', {
    ...{ phase, user: fc.constant('chair'), isStale: often },
    edit: fc.constantFrom<Record<string, any>>(
      { fields: fieldsWith('Other data') },
      { fields: fieldsWith('Data', ['yes', 'no', 'some']) },
    ),
  }),
];

const WEEK = 168;
const send = submit.map((one) => ({ ...one, phase: 'test' as const }));
const pushToTest = (edit: fc.Arbitrary<Record<string, any>>) =>
  step('push', {
    phase: fc.constant('test'),
    user: fc.constant('chair'),
    isStale: fc.constant(false),
    edit,
  });
const waitDays = (...hours: number[]) => step('wait', { hours: fc.constantFrom(...hours) });

/** Steps for a `scheduledDefinition`. A real site can follow these, since its weeks are the world's. */
export const WEEKLY_STEPS = [
  ...[send, send, send, send, change],
  ...[waitDays(WEEK), waitDays(WEEK), waitDays(WEEK, 2 * WEEK, 100)],
  pushToTest(
    fc.oneof(
      fc.record({ revealEvery: fc.constantFrom('week', null) }),
      fc.record({ closes: fc.constantFrom(null, 100, 200) }),
    ),
  ),
  step('grant', { user, phase, extraQuota: maybe(fc.nat(2)), closes: fc.constantFrom(100, 400) }),
];

/** In an outage the clock's reveals fail, so they pile up until the next wait. */
const outage = step('outage', { hours: fc.constantFrom(100, WEEK, 750) });

export const SCHEDULE_STEPS = [
  ...[...WEEKLY_STEPS, send, send, outage, outage, waitDays(750)],
  pushToTest(
    fc.oneof(
      fc.record({ revealEvery: fc.constantFrom('week', 'month') }),
      fc.record({ revealEntries: fc.constantFrom('final', 'all') }),
    ),
  ),
];

type ValueOf<Steps> = Steps extends fc.Arbitrary<infer Value> ? Value : never;
export type Step = ValueOf<(typeof STEPS)[number] | typeof outage>;

export const scheduledDefinition = (...recurrences: ('week' | 'month')[]) =>
  fc
    .record({
      revealEvery: fc.constantFrom(...recurrences),
      final: fc.constantFrom('last' as const, 'best' as const),
      closes: fc.constantFrom(null, null, at(400), at(2000)),
    })
    .map((test): Definition => ({
      status: 'published',
      phases: [
        { name: 'test', feedback: 'sealed', quota: { total: 20 }, ...test },
        { name: 'dev', labels: 'B', opens: at(1) },
      ],
    }));

export const firstDefinition = fc
  .record({
    feedback,
    dev: fc.constantFrom<Feedback>('full', 'rounded', 'sealed'),
    final: fc.constantFrom('last' as const, 'best' as const),
    closes: fc.constantFrom(null, 2, 2, 4),
    revealAt: fc.constantFrom(null, 1, 4),
    sharesLabels: often,
  })
  .map(({ dev, sharesLabels, closes, revealAt, ...test }): Definition => {
    const [closesAt, revealsAt] = [closes, revealAt].map((hour) =>
      hour === null ? null : at(hour),
    );
    return {
      status: 'published',
      phases: [
        { name: 'test', ...test, quota: { total: 3 }, closes: closesAt, revealAt: revealsAt },
        sharesLabels && revealsAt
          ? { name: 'dev', opens: revealsAt }
          : { name: 'dev', feedback: dev, labels: 'B', opens: at(1) },
      ],
    };
  });

const inHours = ({ now }: World, hours: number | null) =>
  hours === null ? null : new Date(now.getTime() + hours * HOUR);

/** Takes steps in a world, as people would who remember what they last did. */
export class Player {
  private sent?: Parameters<World['send']>;
  private count = 0;

  constructor(
    readonly world: World,
    public definition: Definition,
  ) {}

  /** Who took the step, and the rules' answer if they were asked. */
  take(step: Step): { user: string | null; decision?: Decision } {
    const { world } = this;
    const teamId = (name: string) => world.teamOf(name)?.id ?? '';
    const by = (name: string, action: any) => ({ user: name, decision: world.act(name, action) });
    if ('index' in step) return this.takeOnEntry(step);
    switch (step.type) {
      case 'submit': {
        const name = `entry ${++this.count}`;
        this.sent = [
          step.user,
          name,
          step.skill + this.count / 100,
          {
            ...{ phase: step.phase, idempotencyKey: name, isBaseline: step.user === 'chair' },
            isPublic: !step.isPrivate,
            anonymousUntil: step.isAnonymous ? inHours(world, 4) : null,
          },
        ];
        const decision = world.send(...this.sent);
        if (!decision.isAllowed) this.sent = undefined;
        return { user: step.user, decision };
      }
      case 'retry':
        return this.sent
          ? { user: this.sent[0], decision: world.send(...this.sent) }
          : { user: null };
      case 'name':
        return {
          user: step.user,
          decision: world.nameTeam(step.user, { [step.asAlias ? 'alias' : 'name']: step.name }),
        };
      case 'join':
        return { user: step.user, decision: world.join(step.user, step.host) };
      case 'leave':
        return by(step.user, { type: 'leave' });
      case 'merge':
        return by('chair', { type: 'merge', teamId: teamId(step.user), into: teamId(step.host) });
      case 'expel':
        return by('chair', { type: 'expel', teamId: teamId(step.user), userId: step.user });
      case 'roster':
        return by('chair', {
          type: 'formTeams',
          teams: [{ name: step.name, userIds: step.users, newTeamId: world.id() }],
        });
      case 'grant': {
        const closes = step.closes === undefined ? undefined : inHours(world, step.closes);
        return {
          user: 'chair',
          decision: world.grant(step.user, {
            phase: step.phase,
            extraQuota: step.extraQuota,
            closes,
          }),
        };
      }
      case 'switch':
        return by('chair', { type: 'switchVersion', phase: step.phase, version: step.version });
      case 'reveal':
        return {
          user: 'chair',
          decision: world.reveal({ phase: step.phase, entries: step.all ? 'all' : 'final' }),
        };
      case 'rules':
        return by('chair', {
          type: 'changeRules',
          change: { status: step.status, teamsLocked: step.teamsLocked },
        });
      case 'push':
        return { user: step.user, decision: this.push(step) };
      case 'outage':
        world.now = inHours(world, step.hours)!;
        world.act(null, { type: 'tick' });
        return { user: null };
      case 'wait':
        world.now = inHours(world, step.hours)!;
        world.wait(0);
        return { user: null };
    }
  }

  private takeOnEntry(step: Extract<Step, { index: number }>) {
    const { world } = this;
    const entry = world.state.entries.at(step.index % (world.state.entries.length || 1));
    if (!entry) return { user: null };
    const entryId = entry.id;
    if (step.type === 'disqualify') {
      const reason = entry.disqualifiedFor ? null : 'A copy';
      return {
        user: 'chair',
        decision: world.act('chair', { type: 'disqualify', entryId, reason }),
      };
    }
    const user = step.byOrganiser ? 'chair' : entry.userId;
    if (step.type === 'withdraw')
      return { user, decision: world.act(user, { type: 'withdraw', entryId }) };
    const { anonymous, ...edit } = step.edit;
    if (anonymous !== undefined) edit.anonymousUntil = anonymous ? inHours(world, 4) : null;
    if (edit.name) edit.name = `renamed ${++this.count}`;
    return { user, decision: world.act(user, { type: 'changeEntry', entryId, ...edit }) };
  }

  private push({ phase, user, isStale, edit }: Extract<Step, { type: 'push' }>) {
    const { title, status, track, download, fields, ...own } = edit;
    for (const key of ['opens', 'closes', 'revealAt'].filter((one) => one in own)) {
      own[key] = inHours(this.world, own[key]);
    }
    // A schedule goes with neither a `reveal.at` nor another policy.
    if (own.revealEvery) Object.assign(own, { revealAt: null, feedback: 'sealed' });
    else if (own.revealAt || (own.feedback ?? 'sealed') !== 'sealed') own.revealEvery = null;
    const definition = {
      ...this.definition,
      ...(title && { title }),
      ...(fields && { fields }),
      ...(status && { status }),
      ...(track && { tracks: [{ name: track, tasks: ['T'] }] }),
      ...(download && { downloads: [`${download}.csv`] }),
      phases: this.definition.phases.map((one) => (one.name === phase ? { ...one, ...own } : one)),
    };
    // The parser refuses these, so the rules never see them.
    const isBackwards = ({ opens, closes, revealAt }: PhaseSpec) =>
      [closes, revealAt].some((time) => opens && time && time <= opens);
    if (definition.phases.some(isBackwards)) return undefined;
    const basedOn = this.world.state.settings.revision - Number(isStale);
    const decision = this.world.push(definition, { user, basedOn });
    if (decision.isAllowed) this.definition = definition;
    return decision;
  }
}
