import { isDeepStrictEqual } from 'node:util';
import { quote, quoteSome } from '@holdout/formats';
import { byId, byName, entriesIn, groupsOf, latest, liveVersionOf } from '../model/find.js';
import { Refusal } from '../model/outcome.js';
import { seals } from '../model/policy.js';
import type { EntryState, PhaseState } from '../model/state.js';
import { isListed } from '../phases/boards.js';
import { revealDue } from '../phases/clock.js';
import { finalOf, isCandidate, pickFinal } from '../phases/finals.js';
import { overlapsOf } from '../phases/labels.js';
import { boundaryAfter, isLastPeriod, isOnSchedule, isPending } from '../phases/periods.js';
import { datesFor, statusAt } from '../phases/schedule.js';
import { copies, type Draft } from './draft.js';

type Entries = PhaseState['revealEntries'];

/** The phase that a request to reveal means. */
export const phaseToReveal = <Phase extends Pick<PhaseState, 'name' | 'feedback'>>(
  phases: Phase[],
  name?: string,
): Phase => byName('phase', phases, name, (all) => all.filter(seals));

/** An organiser asks for a reveal. The worker carries it out once all that came before is scored. */
export function requestReveal(draft: Draft, request: { phase?: string; entries?: Entries }): void {
  const { state, now } = draft;
  draft.requireOrganiser();
  const phase = phaseToReveal(state.phases, request.phase);
  const name = quote(phase.name);
  if (!seals(phase))
    throw new Refusal('nothing-sealed', `The phase ${name} shows every score already.`);
  const entries = request.entries ?? phase.revealEntries;

  if (statusAt(phase, now) !== 'closed') {
    const message = `The phase ${name} has not closed. Teams can go on submitting after they see these scores, and a later reveal ranks those entries too.`;
    if (phase.closes) draft.tell('warning', 'phase-open', message);
    const early = `The phase ${name} is revealed each ${phase.revealEvery}. This ends the period early, so teams get one more private score in it, and those that have yet to choose a final entry stand by their ${phase.final}.`;
    if (phase.periodEnd) draft.tell('warning', 'period-cut', early);
  } else if (!phase.settledAt) {
    const extended = state.teams
      .filter(({ id }) => statusAt(datesFor(state, phase, id), now) === 'open')
      .map((team) => team.name);
    const message = `An extension is still running for ${quoteSome(extended)}. What they send after this reveal is marked late, and does not rank.`;
    if (extended.length > 0) draft.tell('warning', 'extension-running', message);
  }
  for (const { sealing } of overlapsOf(state, liveVersionOf(state, phase))) {
    const message = `The phase ${quote(sealing.name)} seals the same labels, and this shows scores on them.`;
    draft.tell('warning', 'shared-labels', message);
  }
  const whose = entries === 'all' ? 'every entry' : "each team's final entry";
  draft.tell(
    'irreversible',
    'reveals',
    `The sealed scores of ${whose} in the phase ${name} become public.`,
  );
  draft.log('reveal-requested', { phase: phase.name, entries });
}

export interface Reveal {
  phaseId: string;
  entries: Entries;
  /** It covers the entries received up to this time. */
  requestedAt: Date;
  byClock: boolean;
}

/** Releases sealed scores. What one reveal has shown, every later one shows too. */
export function reveal(draft: Draft, { phaseId, entries, requestedAt, byClock }: Reveal): void {
  const { state } = draft;
  draft.requireOrganiser();
  const phase = byId('phase', state.phases, phaseId);
  if (!seals(phase)) throw new Refusal('nothing-sealed', 'The phase shows every score now.');
  const overdue = (): Date | null => {
    const due = revealDue(state, phase);
    return due && due < requestedAt ? due : null;
  };
  if (byClock && !overdue()) {
    throw new Refusal('reveal-moved', 'The reveal or a deadline was moved while this waited.');
  }

  // Each period that has ended gets its own reveal first, however late and whoever asks.
  for (
    let end = overdue();
    end && phase.revealEvery && !isLastPeriod(phase, end);
    end = overdue()
  ) {
    release(draft, phase, phase.revealEntries, end, { evenIfEmpty: false });
    phase.periodEnd = boundaryAfter(phase.revealEvery, end);
  }

  let upTo = requestedAt;
  if (byClock) {
    const due = overdue();
    if (!due) return;
    // What came after the time of a late reveal waits for the next. After a deadline there is no next.
    const fellDue = latest([due, phase.madeDueAt]) ?? due;
    if (!phase.closes && fellDue < requestedAt) upTo = fellDue;
    phase.handledRevealAt = phase.revealAt;
    phase.periodEnd = null;
  }
  const evenIfEmpty = phase.revealedVersion !== phase.liveVersion;
  if (release(draft, phase, entries, upTo, { evenIfEmpty })) return;
  draft.tell('warning', 'nothing-new', 'All of this had been revealed already.');
  draft.log('reveal-repeated', { phase: phase.name, entries, version: phase.liveVersion });
}

/** Takes the entries received up to a time. True if that made a reveal, with a number of its own. */
function release(
  draft: Draft,
  phase: PhaseState,
  entries: Entries,
  time: Date,
  { evenIfEmpty }: { evenIfEmpty: boolean },
): boolean {
  const number = phase.reveals + 1;
  // A reveal that waited in the queue may come after one that was asked for later.
  const upTo = latest([time, phase.revealedAt]) ?? time;
  const covered = entriesIn(draft.state, phase).filter(
    ({ receivedAt, isBaseline, dryRun }) => !dryRun && (isBaseline || receivedAt <= upTo),
  );
  const before = copies(covered);
  const finals = groupsOf(covered).flatMap((group) => takeFinal(phase, group) ?? []);
  for (const final of finals) final.revealedIn ??= number;
  for (const entry of covered) {
    if (entry.isBaseline) entry.revealedAsFinal = true;
    if (entry.isBaseline || entries === 'all') entry.revealedIn ??= number;
  }

  const hasRanking = covered.some(({ isBaseline, status }) => !isBaseline && status === 'scored');
  if (hasRanking && statusAt(phase, upTo) === 'closed') phase.settledAt ??= upTo;
  phase.revealedAt = upTo;
  if (!evenIfEmpty && isDeepStrictEqual(before, covered)) return false;

  for (const entry of covered.filter((one) => one.revealedAsFinal && isListed(one))) {
    entry.finalIn = [...entry.finalIn, number];
  }
  phase.reveals = number;
  phase.revealTimes = [...phase.revealTimes, upTo];
  phase.revealedVersion = phase.liveVersion;
  draft.log('revealed', { phase: phase.name, entries, version: phase.liveVersion });
  return true;
}

/** Makes the group's final entry the one that stands, and returns it. */
function takeFinal(phase: PhaseState, group: EntryState[]): EntryState | undefined {
  const final = finalOf(phase, group);
  for (const entry of group) {
    if (entry.disqualifiedFor === null) {
      if (final) entry.revealedAsFinal = entry === final;
    } else if (!phase.settledAt || !entry.revealedAsFinal) {
      // Noted for its reinstatement: whether only the disqualification kept it from being final.
      const rivals = group.filter((one) => one === entry || one === final);
      const isNew = isOnSchedule(phase) ? isPending(phase, entry) : entry.revealedIn === null;
      const mayStand = isNew || entry.revealedAsFinal;
      entry.revealedAsFinal =
        mayStand && isCandidate(phase, entry) && pickFinal(phase, rivals) === entry;
    }
  }
  return final;
}
