import { setTimeout as sleep } from 'node:timers/promises';
import { liveVersionOf, seals } from '@holdout/rules';
import { Player, USERS, type Step } from '../../../libs/rules/test/steps.js';
import type { Definition } from '../../../libs/rules/test/world.js';
import { normaliser } from '../normaliser.js';
import { outcome } from '../shared-task.js';
import { ADMIN } from '../teams.js';
import { expectSameAnswer, expectSameState } from './agreement.js';
import { comparable, hear, type Heard } from './hear.js';
import { NotingWorld, type Mirror } from './mirror.js';
import { allPaths, observe, toldTo, usualPaths, type Observed } from './observe.js';
import { PROMISES, remember, type History, type Turn } from './promises.js';
import { situationsOf } from './rehearsal.js';
import { expectSamePastBoards } from './schedule.js';
import { eventsDue, PROMISES_OF_TELLING } from './telling.js';

/** Gives the site's clock, which looks at the time now and then, a while to make `check` pass. */
async function soon<Value>(check: () => Promise<Value>, tries: number): Promise<Value> {
  if (tries <= 1) return check();
  return check().catch(() => sleep(100).then(() => soon(check, tries - 1)));
}

function expectKept<Seen>(promises: Record<string, (seen: Seen) => void>, seen: Seen) {
  for (const [promise, check] of Object.entries(promises)) {
    try {
      check(seen);
    } catch (error) {
      throw new Error(`Broken: ${promise}\n${error.message}`, { cause: error });
    }
  }
}

/** One sequence, played in the pure world, on a real site and on its twin. */
export class Run {
  /** The situations that the site's replies showed. */
  readonly reached = new Set<string>();
  /** The types of the events that it told of. */
  readonly told = new Set<string>();
  /** How many replies to reads were compared between the twins. */
  comparisons = 0;
  private readonly world = new NotingWorld();
  private readonly player: Player;
  private seen!: Observed;
  private heard!: Heard;

  constructor(
    definition: Definition,
    private readonly site: Mirror,
    /** It is left behind once the labels A are no longer sealed. */
    private twin: Mirror | undefined,
  ) {
    this.player = new Player(this.world, definition);
  }

  async begin() {
    this.world.push(this.player.definition);
    if (!this.sealsA()) this.twin = undefined;
    await this.replay();
    this.seen = await observe(this.site, this.world.state);
    [this.heard] = await Promise.all(this.mirrors.map(hear));
  }

  async take(step: Step, history: History) {
    const { world, site } = this;
    const earlier = world.state;
    const { user } = this.player.take(step);
    const actions = [...world.asked];
    if (actions.length === 0) return;
    // The site scores at once, and its clock acts without being asked.
    world.score();
    world.wait(0);
    if (!this.sealsA()) await this.leaveTwin(earlier);

    const isTimed =
      step.type === 'wait' ||
      world.asked.some(({ action }) => 'byClock' in action && action.byClock);
    const tries = isTimed ? 100 : 1;
    if (step.type === 'wait') {
      await Promise.all(this.mirrors.map(({ stage }) => stage.clock.pass(step.hours)));
    }
    const reply = await this.replay();
    const member = user && USERS.includes(user) ? user : undefined;
    // If a refused action wrote more than a line of the log, the next step's look finds it.
    const isIdle = !isTimed && actions.every(({ decision }) => !decision.isAllowed);
    const look = async () => {
      const after = isIdle
        ? { ...this.seen, quota: undefined, log: await site.task.log() }
        : await observe(site, world.state, member);
      expectSameState(world, site, after, member);
      if (!isIdle) await expectSamePastBoards(world, site, after.benchmark.phases[0].reveal.due);
      return after;
    };
    const [after] = await Promise.all([soon(look, tries), this.learnTwinsTeams()]);

    const turn = { step, user, reply, before: this.seen, after, history, letterOf: this.letterOf };
    remember(turn);
    expectKept(PROMISES, turn);
    this.seen = after;
    if (!isIdle) {
      await soon(() => this.compareTwins(member ?? USERS[0], () => usualPaths(world.state)), tries);
      await this.listen(turn, tries);
    }
    const codes = reply ? [outcome(reply)].flat() : [];
    const byClock = after.log.some(({ action, actor }) => action === 'revealed' && !actor);
    for (const one of situationsOf(step, codes, (reply?.status ?? 0) < 300, byClock, world))
      this.reached.add(one);
  }

  async end() {
    const { task } = this.site;
    await this.leaveTwin(this.world.state);
    await task.ok(ADMIN, 'DELETE', `/benchmarks/${task.slug}?confirm=${task.slug}`);
  }

  private get mirrors() {
    return this.twin ? [this.site, this.twin] : [this.site];
  }

  private readonly letterOf = (phase: string, version: number) => {
    const { id } = this.world.phase(phase);
    const { versions } = this.world.state;
    return versions.find((one) => one.phaseId === id && one.version === version)!.blob[0];
  };

  /** Whether a phase seals the labels A, and none has revealed them. */
  private sealsA() {
    const { state } = this.world;
    const withA = state.phases.filter((phase) => liveVersionOf(state, phase).blob[0] === 'A');
    return withA.some(seals) && withA.every(({ reveals }) => reveals === 0);
  }

  /** Has the sites take what the world has taken, and returns the site's last reply. */
  private async replay() {
    let last;
    for (const asked of this.world.asked.splice(0)) {
      const replies = await Promise.all(this.mirrors.map((mirror) => mirror.take(asked)));
      if (!replies[0]) continue;
      last = replies[0];
      expectSameAnswer(asked, last);
      if (this.twin && USERS.includes(asked.user!)) {
        expect(normaliser()(replies[1]!.text)).toBe(normaliser()(last.text));
      }
    }
    for (const { name, lastVersion } of this.world.state.phases) {
      if (lastVersion > 1) await Promise.all(this.mirrors.map(({ task }) => task.rescored(name)));
    }
    return last;
  }

  /** Checks what the step told by webhook, feed and news, and that the twin told the same. */
  private async listen(turn: Turn, tries: number) {
    const due = eventsDue(turn);
    this.heard = await soon(async () => {
      const [heard, twins] = await Promise.all(this.mirrors.map(hear));
      if (twins) expect(comparable(twins)).toEqual(comparable(heard));
      expectKept(PROMISES_OF_TELLING, { ...turn, due, earlier: this.heard, heard });
      return heard;
    }, tries);
    for (const event of due) this.told.add(event.split(' ')[0]);
  }

  private async learnTwinsTeams() {
    const { twin, world } = this;
    const unknown = world.state.teams.filter(({ id }) => twin && !twin.ids.has(id));
    const { teams } = unknown.length > 0 ? await twin!.task.read('teams') : { teams: [] };
    for (const { id, name } of unknown)
      twin!.ids.set(id, teams.find((one) => one.name === name).id);
  }

  private async compareTwins(user: string, pathsOn: (mirror: Mirror) => string[]) {
    if (!this.twin) return;
    const told = await Promise.all(this.mirrors.map((one) => toldTo(one, user, pathsOn(one))));
    expect(told[1]).toEqual(told[0]);
    this.comparisons += told[0].length;
  }

  /** Compares all routes, for the last time. `state` is the one that the sites are in. */
  private async leaveTwin(state: NotingWorld['state']) {
    await this.compareTwins(USERS[0], (mirror) => allPaths(mirror, state));
    const task = this.twin?.task;
    this.twin = undefined;
    await task?.ok(ADMIN, 'DELETE', `/benchmarks/${task.slug}?confirm=${task.slug}`);
  }
}
