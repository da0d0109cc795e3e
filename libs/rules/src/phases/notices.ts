import { quote, quoteSome } from '@holdout/formats';
import { isSameTime, phaseOf } from '../model/find.js';
import type { Notice } from '../model/outcome.js';
import type { PhaseState, State, VersionState } from '../model/state.js';
import { holdingUp, revealDue } from './clock.js';
import { downloadLeaks, overlapsOf, undoneRounding } from './labels.js';

/** For the team of a late entry. */
export const LATE: Notice = {
  code: 'late',
  message:
    'This phase was closed and revealed before the entry arrived, so the entry is marked late ' +
    'and is on no board.',
};

/** For the team of an entry whose scores are withheld. */
export const WITHHELD: Notice = {
  code: 'scores-withheld',
  message: 'Another phase still seals these labels. The scores are shown once it is revealed.',
};

/** Where the benchmark does not run as its definition reads, because that would break a promise. */
export function noticesOf(state: State): Notice[] {
  return [
    ...state.phases.flatMap(
      (phase) => revealNotice(state, phase) ?? scheduleNotice(state, phase) ?? [],
    ),
    ...state.versions
      .filter(({ withheld, hasBeenLive }) => withheld.length > 0 && hasBeenLive)
      .map((version) => withheldNotice(state, version)),
    ...downloadLeaks(state)
      .filter(({ isSealed }) => isSealed)
      .map(({ code, message }) => ({ code, message: `${message} Until then it is not served.` })),
    ...undoneRounding(state),
  ];
}

function revealNotice(state: State, phase: PhaseState): Notice | undefined {
  const { name, revealAt, handledRevealAt, revealedAt } = phase;
  if (!revealAt) return undefined;
  const due = revealDue(state, phase);
  if (due && due > revealAt) {
    const message =
      `The reveal of the phase ${quote(name)}, set for ${revealAt.toISOString()}, waits until ` +
      `${due.toISOString()}, when the last deadline or extension ends.`;
    return { code: 'reveal-waits', message };
  }
  if (!isSameTime(revealAt, handledRevealAt) || revealedAt) return undefined;
  const message =
    `The \`reveal.at\` of the phase ${quote(name)}, ${revealAt.toISOString()}, had passed when it ` +
    'was pushed, so nothing was revealed. Correct the date, or reveal the phase by hand.';
  return { code: 'reveal-in-past', message };
}

function scheduleNotice(state: State, phase: PhaseState): Notice | undefined {
  const { name, revealEvery, periodEnd, closes, revealedAt, settledAt } = phase;
  if (!revealEvery || settledAt || state.settings.status === 'archived') return undefined;
  const twins = [...new Set(holdingUp(state, phase).map((twin) => twin.name))];
  if (twins.length > 0) {
    const message = `The schedule of the phase ${quote(name)} waits until ${quoteSome(twins)}, which seals the same labels, is revealed.`;
    return { code: 'reveal-waits', message };
  }
  if (periodEnd || (closes && revealedAt && revealedAt > closes)) return undefined;
  const message =
    `The phase ${quote(name)} had closed when its schedule started, so the clock reveals nothing. ` +
    'Move `closes`, or reveal the phase by hand.';
  return { code: 'reveal-in-past', message };
}

function withheldNotice(state: State, version: VersionState): Notice {
  const sealing = [...new Set(overlapsOf(state, version).map(({ sealing }) => sealing.name))];
  const message =
    `Version ${version.version} of the phase ${quote(phaseOf(state, version).name)} has labels that ` +
    `${quoteSome(sealing)} seals. Its scores are withheld until that is revealed.`;
  return { code: WITHHELD.code, message };
}
