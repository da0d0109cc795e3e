import { isDeepStrictEqual } from 'node:util';
import { quote, quoteSome } from '@holdout/formats';
import { byId, byName, entriesIn, groupsOf, liveVersionOf } from '../model/find.js';
import { Refusal } from '../model/outcome.js';
import { seals } from '../model/policy.js';
import type { EntryState, PhaseState } from '../model/state.js';
import { revealDue } from '../phases/clock.js';
import { finalOf, isCandidate, pickFinal } from '../phases/finals.js';
import { overlapsOf } from '../phases/labels.js';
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
  if (byClock) {
    const due = revealDue(state, phase);
    if (!due || due >= requestedAt) {
      throw new Refusal('reveal-moved', 'The reveal or a deadline was moved while this waited.');
    }
    phase.handledRevealAt = phase.revealAt;
  }

  const number = phase.reveals + 1;
  const covered = entriesIn(state, phase).filter(
    ({ receivedAt, isBaseline, dryRun }) => !dryRun && (isBaseline || receivedAt <= requestedAt),
  );
  const before = copies(covered);
  for (const group of groupsOf(covered)) takeFinal(phase, group, number);
  for (const entry of covered) {
    if (entry.isBaseline) entry.revealedAsFinal = true;
    if (entry.isBaseline || entries === 'all') entry.revealedIn ??= number;
  }

  const hasRanking = covered.some(({ isBaseline, status }) => !isBaseline && status === 'scored');
  if (hasRanking && statusAt(phase, requestedAt) === 'closed') phase.settledAt ??= requestedAt;
  if (!phase.revealedAt || requestedAt > phase.revealedAt) phase.revealedAt = requestedAt;
  const details = { phase: phase.name, entries, version: phase.liveVersion };
  if (phase.revealedVersion === phase.liveVersion && isDeepStrictEqual(before, covered)) {
    draft.tell('warning', 'nothing-new', 'All of this had been revealed already.');
    return draft.log('reveal-repeated', details);
  }
  phase.reveals = number;
  phase.revealedVersion = phase.liveVersion;
  draft.log('revealed', details);
}

function takeFinal(phase: PhaseState, group: EntryState[], number: number): void {
  const final = finalOf(phase, group);
  if (final) final.revealedIn ??= number;
  for (const entry of group) {
    if (entry.disqualifiedFor === null) {
      if (final) entry.revealedAsFinal = entry === final;
    } else if (!phase.settledAt || !entry.revealedAsFinal) {
      // Noted for its reinstatement: whether only the disqualification kept it from being final.
      const rivals = group.filter((one) => one === entry || one === final);
      const isUnseen = entry.revealedIn === null || entry.revealedAsFinal;
      entry.revealedAsFinal =
        isUnseen && isCandidate(phase, entry) && pickFinal(phase, rivals) === entry;
    }
  }
}
