import { counted, quote, quoteSome } from '@holdout/formats';
import { byName, findVersion, hasEntries, liveVersionOf } from '../model/find.js';
import { Refusal, type Notice } from '../model/outcome.js';
import { seals } from '../model/policy.js';
import type { PhaseState, VersionState } from '../model/state.js';
import { downloadLeaks, labelConflicts, missingComparisons } from '../phases/labels.js';
import { isRecord } from '../phases/record.js';
import type { Draft } from './draft.js';

/** Refuses for all these reasons, if there are any. */
export function refuseFor(reasons: Notice[]): void {
  const problems = [...new Map(reasons.map((one) => [one.message, one])).values()].map(
    ({ code, message }) => ({ code, message }),
  );
  if (problems.length > 0) throw new Refusal(problems[0].code, problems[0].message, { problems });
}

/** Tells of the tracks that `version` lacks, whose entries leave the board when it goes live. */
export function tellOfLostTracks(draft: Draft, phase: PhaseState, version: VersionState): void {
  const lost = liveVersionOf(draft.state, phase)
    .tracks.map(({ name }) => name)
    .filter((name) => !version.tracks.some((track) => track.name === name));
  if (lost.length === 0 || !hasEntries(draft.state, phase)) return;
  const message =
    `Version ${version.version} of the phase ${quote(phase.name)} has no track ${quoteSome(lost)}. ` +
    'Entries there leave the board at the switch, and the quota that they spent stays spent.';
  draft.tell('warning', 'track-removed', message);
}

interface Switch {
  phase?: string;
  version: number;
  /** How many entries are still to be rescored on that version. */
  waiting?: number;
}

export function switchVersion(draft: Draft, to: Switch): void {
  const { state } = draft;
  draft.requireOrganiser();
  const phase = byName('phase', state.phases, to.phase);
  const version = findVersion(state, phase, to.version);
  if (!version) throw new Refusal('not-found', `There is no version ${quote(String(to.version))}.`);
  const from = phase.liveVersion;
  if (from === to.version) return;
  if (to.waiting) {
    const message = `Still to be rescored on version ${to.version}: ${counted(to.waiting)}. Try again shortly.`;
    throw new Refusal('rescoring', message);
  }
  const blobs = state.versions.map(({ blob }) => blob);
  if (missingComparisons(state, state.phases, blobs, state.settings.downloads).length > 0) {
    const message =
      'The worker has yet to compare these labels with the other phases and the downloads. Try ' +
      'again shortly, or push the benchmark again.';
    throw new Refusal('comparing-labels', message);
  }

  tellOfLostTracks(draft, phase, version);
  phase.liveVersion = to.version;
  version.hasBeenLive = true;
  const live = state.phases.map((one) => liveVersionOf(state, one));
  refuseFor([
    ...labelConflicts(state, live, ({ shown, hidden }) => shown === version || hidden === version),
    ...downloadLeaks(state).filter((leak) => leak.isSealed && leak.version === version),
  ]);

  const name = quote(phase.name);
  if (phase.reveals > 0) {
    phase.revealedVersion = to.version;
    const message = `The phase ${name} is revealed, so its revealed entries' scores on version ${to.version} become public at once.`;
    draft.tell('irreversible', 'reveals', message);
  } else if (isRecord(state, phase, draft.now) && hasEntries(state, phase)) {
    draft.tell('warning', 'changes-record', `This ranks the archived phase ${name} anew.`);
  }
  if (seals(phase) && phase.final === 'best' && !phase.settledAt && hasEntries(state, phase)) {
    const message = `A team that has chosen no final entry stands by its best, which may be another on version ${to.version}.`;
    draft.tell('change', 'final-moved', message);
  }
  draft.log('version-switched', { phase: phase.name, from, to: to.version });
}
