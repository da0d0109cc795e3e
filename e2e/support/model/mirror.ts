import { randomUUID } from 'node:crypto';
import { Refusal, seals, type Action, type Decision } from '@holdout/rules';
import { at, ORGANISERS, World, type Definition } from '../../../libs/rules/test/world.js';
import type { Clock } from '../clock.js';
import type { Receiver } from '../receiver.js';
import { SharedTask, type Reply } from '../shared-task.js';
import type { Person } from '../teams.js';

/** An action that the pure world was asked for, and its answer. */
export interface Asked {
  user: string | null;
  action: Action;
  decision: Decision;
  /** Of a push. */
  definition?: Definition;
}

/** The pure world, with the ladder task's scores. It notes each action, for a real site to take too. */
export class NotingWorld extends World {
  readonly asked: Asked[] = [];

  act(user: string | null, action: Action) {
    // Every set of the ladder's labels has the same split.
    for (const { matches } of this.state.comparisons) {
      for (const match of matches) match.showsPrivateRows = false;
    }
    // The API hides a draft before the rules are asked.
    const isHidden = this.state.settings.status === 'draft' && user && !ORGANISERS.includes(user);
    const decision: Decision = isHidden
      ? { isAllowed: false, refusal: new Refusal('not-found', 'A draft'), events: [] }
      : super.act(user, action);
    this.asked.push({ user, action, decision });
    return decision;
  }

  push(definition: Definition, options?: Parameters<World['push']>[1]) {
    // As the site gets them: `null` is the same as no key, and only what seals can have a `reveal`.
    const phases = definition.phases.map(
      ({
        labels = 'A',
        feedback = 'full',
        opens = null,
        closes = null,
        revealAt = null,
        revealEvery = null,
        ...phase
      }) => ({
        ...{ ...phase, labels, feedback, opens, closes, revealEvery },
        revealAt: seals({ feedback }) ? revealAt : null,
      }),
    );
    const decision = super.push({ ...definition, phases }, options);
    this.asked.at(-1)!.definition = { ...definition, phases };
    return decision;
  }

  send(user: string, name: string, skill: number, more?: object) {
    return super.send(user, name, Math.floor(skill), more);
  }
}

export interface Stage {
  clock: Clock;
  people: Record<string, Person>;
  isUpsideDown: boolean;
  /** Of the site's one webhook, which takes every event. */
  receiver: Receiver;
}

/** A benchmark on a real site, which takes the pure world's actions through its routes. */
export class Mirror {
  readonly task: SharedTask;
  readonly people: Stage['people'];
  /** The site's ids and team codes, by the world's. */
  readonly ids = new Map<string, string>();
  private readonly shift: number;

  constructor(
    readonly stage: Stage,
    slug: string,
    /** The site's time when the world begins. */
    start: Date,
  ) {
    this.task = new SharedTask(stage.clock.site, slug, {
      isUpsideDown: stage.isUpsideDown,
      isSliced: true,
    });
    this.people = stage.people;
    // The site stays a minute ahead of the world, which is more than its clock's grace.
    this.shift = start.getTime() - 60_000 - at(0).getTime();
  }

  /** A time of the world on the site's clock. */
  time<None extends null | undefined>(time: Date | None) {
    return time && new Date(time.getTime() + this.shift);
  }

  /** The site's reply, unless the action is one that the site takes by itself. */
  async take({ user, action, decision, definition }: Asked): Promise<Reply | undefined> {
    const { task, people, ids } = this;
    const caller = people[user!];
    const idOf = (id: string) => ids.get(id) ?? randomUUID();
    const call = (method: string, path: string, json?: object) =>
      task.call(caller, method, path, json);
    switch (action.type) {
      case 'submit': {
        const { name, upload, isPublic, anonymousUntil } = action.content!;
        const reply = await task.send(caller, name, Number(upload), {
          query: { phase: action.phase, baseline: action.isBaseline },
          key: action.idempotencyKey!,
          fields: {
            private: String(!isPublic),
            ...(anonymousUntil && { anonymousUntil: this.time(anonymousUntil).toISOString() }),
          },
        });
        if (decision.isAllowed) ids.set(decision.entryId!, reply.body.id);
        return reply;
      }
      case 'changeEntry': {
        const { entryId, name, final, isPublic, anonymousUntil: until } = action;
        return call('PATCH', `/submissions/${idOf(entryId)}`, {
          ...{ name, final, private: isPublic === undefined ? undefined : !isPublic },
          ...(until === null ? { anonymous: false } : { anonymousUntil: this.time(until) }),
        });
      }
      case 'withdraw':
        return call('POST', `/submissions/${idOf(action.entryId)}/withdrawal`);
      case 'disqualify':
        return task.disqualify({ id: idOf(action.entryId) }, action.reason, caller);
      case 'nameTeam':
        return call('PATCH', 'team', { name: action.name, alias: action.alias });
      case 'invite': {
        const reply = await call('POST', 'team/code');
        ids.set(action.codeHash, reply.body.code);
        return reply;
      }
      case 'join':
        return call('POST', 'team/join', { code: idOf(action.codeHash) });
      case 'leave':
        return call('POST', 'team/leave');
      case 'merge':
        return call('POST', `teams/${idOf(action.teamId)}/merge`, { into: idOf(action.into) });
      case 'expel':
        return call('DELETE', `teams/${idOf(action.teamId)}/members/${people[action.userId].id}`);
      case 'grant': {
        const json = { extraQuota: action.extraQuota, closes: this.time(action.closes) };
        return call('PUT', `teams/${idOf(action.teamId)}/extension?phase=${action.phase}`, json);
      }
      case 'formTeams': {
        const rows = action.teams.flatMap(({ name, userIds }) =>
          userIds.map((id) => `${people[id].email},${id},${name}\n`),
        );
        return task.site.call(`rosters?benchmark=${task.slug}`, {
          token: caller.token,
          headers: { 'content-type': 'text/csv' },
          body: `email,name,team\n${rows.join('')}`,
        });
      }
      case 'changeRules':
        return call('PATCH', 'rules', action.change);
      case 'push': {
        const phases = definition!.phases.map((phase) => ({
          ...phase,
          ...{ opens: this.time(phase.opens), closes: this.time(phase.closes) },
          revealAt: this.time(phase.revealAt),
        }));
        const done = await task.push(
          { ...definition, phases },
          { basedOn: action.basedOn },
          caller,
        );
        const isRefused = done.status !== 'imported';
        return { status: isRefused ? 422 : 200, body: { ...done, ...done.problems[0] } } as Reply;
      }
      case 'switchVersion':
        return task.switchTo(action.version, action.phase, caller);
      case 'requestReveal':
        return task.reveal({ phase: action.phase, entries: action.entries }, caller);
      case 'reveal':
      case 'tick':
        return undefined;
    }
  }
}
