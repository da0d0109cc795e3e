import {
  decide,
  Refusal,
  warningsIn,
  type Action,
  type Actor,
  type Allowed,
  type Decision,
} from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { audit } from '../accounts/index.js';
import { Benchmark } from '../entities/index.js';
import { recordEvent } from '../events/record-event.js';
import { EVERYTHING, loadState, type StateScope } from './load-state.js';
import { saveState, type NewColumns } from './save-state.js';

export interface ActionOptions {
  scope?: StateScope;
  now?: Date;
  newColumns?: NewColumns;
  /** Only asks the rules. Nothing is written or logged. */
  dryRun?: boolean;
  /** Refuses an action that would bring a warning, so that its user can be asked first. */
  askFirst?: boolean;
}

/**
 * Puts an action to the rules, and stores what comes of it: the new state, its events, and the lines
 * of the audit log. The caller holds the benchmark's lock. It commits after a refusal too, to keep its line.
 */
export async function carryOut(
  manager: EntityManager,
  benchmark: Benchmark,
  actor: Actor,
  action: Action,
  { scope = EVERYTHING, now = new Date(), newColumns = {}, dryRun, askFirst }: ActionOptions = {},
): Promise<Decision> {
  const before = await loadState(manager, benchmark, scope);
  const decision = decide(before, actor, action, now);
  if (dryRun) return decision;
  if (decision.isAllowed) {
    const problems = warningsIn(decision.consequences);
    if (askFirst && problems.length > 0) {
      const message = problems.map((problem) => problem.message).join(' ');
      const refusal = new Refusal('confirmation-required', message, { problems });
      return { isAllowed: false, refusal, events: [] };
    }
    await saveState(manager, benchmark, before, decision.state, newColumns);
    const changed = Object.assign(new Benchmark(), benchmark, decision.state.settings);
    for (const happening of decision.happenings) await recordEvent(manager, changed, happening);
  }
  for (const { action: logged, ...about } of decision.events) {
    await audit(manager, actor, logged, { benchmark: benchmark.slug, ...about });
  }
  return decision;
}

/** The decision if it allows the action. Otherwise throws the refusal. */
export function allowed(decision: Decision): Allowed {
  if (!decision.isAllowed) throw decision.refusal;
  return decision;
}
