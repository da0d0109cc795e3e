import { phaseOf } from '@holdout/rules';
import { Player, type Step } from '../../../libs/rules/test/steps.js';
import { outcome, type Definition, type World } from '../../../libs/rules/test/world.js';
import { NotingWorld } from './mirror.js';

/** Each kind of step being accepted, and the answers that the promises are about. */
export const SITUATIONS =
  `submit retry change withdraw disqualify name join leave merge expel roster
  grant push switch reveal rules wait revealed-by-clock final-ranking changes-record entries-stay
  name-kept final-moved reveal-waits reveal-in-past scores-withheld shared-labels
  download-is-gold stale-revision setting-kept version-not-live track-removed quota-exceeded
  not-eligible rounded-entry`.split(/\s+/);

export const situationsOf = (
  step: Step,
  codes: string[],
  isAccepted: boolean,
  byClock: boolean,
  { state }: World,
) => [
  ...codes,
  ...(state.entries.some((one) => phaseOf(state, one).feedback === 'rounded')
    ? ['rounded-entry']
    : []),
  ...(state.phases.some((one) => one.revealEvery && one.reveals > 1) ? ['second-period'] : []),
  ...(isAccepted ? [step.type] : []),
  ...(byClock ? ['revealed-by-clock'] : []),
];

/** Plays a sequence in the pure world alone, to see whether it is worth a real site's time. */
export class Rehearsal {
  readonly reached: string[] = [];
  readonly canBegin: boolean;
  private readonly world = new NotingWorld();
  private readonly player: Player;

  constructor(definition: Definition) {
    this.canBegin = this.world.push(definition).isAllowed;
    this.player = new Player(this.world, definition);
  }

  take(step: Step) {
    const { world } = this;
    const { decision } = this.player.take(step);
    world.score();
    world.wait(0);
    const codes = decision ? [outcome(decision)].flat() : [];
    const isAccepted = decision?.isAllowed ?? step.type === 'wait';
    const byClock = world.log.some(({ action, actor }) => action === 'revealed' && !actor);
    this.reached.push(...situationsOf(step, codes, isAccepted, byClock, world));
  }
}
