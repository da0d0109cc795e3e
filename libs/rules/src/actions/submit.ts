import { counted, quote, quoteSome } from '@holdout/formats';
import { byName, liveVersionOf, phaseOf, teamOfUser } from '../model/find.js';
import { Refusal, type Admission } from '../model/outcome.js';
import type { EntryState, PhaseState } from '../model/state.js';
import { isAnonymous, isLate } from '../phases/boards.js';
import { isRevealed, overlapsOf } from '../phases/labels.js';
import { LATE } from '../phases/notices.js';
import { allowanceOf, PERIODS } from '../phases/quota.js';
import { datesFor, statusAt } from '../phases/schedule.js';
import type { Draft } from './draft.js';
import { ownTeam } from './membership.js';
import { firstAnswers } from '../model/fields.js';

/** A track that an upload has files for, should it go to this phase. */
export interface TrackToEnter {
  phaseId: string;
  name: string;
  newEntryId: string;
}

export interface Submit extends Pick<EntryState, 'idempotencyKey' | 'dryRun' | 'isBaseline'> {
  newEntryId: string;
  newTeamId: string;
  /** As the sender named them, if at all. */
  phase?: string;
  track?: string;
  /** In place of `track` and `newEntryId`, for an upload to all tracks. Empty until there is `content`. */
  tracks?: TrackToEnter[];
  /** When the upload began. A phase that is not named is the one that was open then. */
  startedAt: Date;
  /** Absent while the upload has yet to be read, when the question is whether to read it at all. */
  content?: Pick<
    EntryState,
    'name' | 'isPublic' | 'anonymousUntil' | 'upload' | 'declared' | 'answers'
  >;
}

/** The action's time is when the upload's last byte arrived. */
export function submit(draft: Draft, sent: Submit): void {
  const { state, userId } = draft;
  const { idempotencyKey, isBaseline, content } = sent;
  if (isBaseline && !draft.actor.isOrganiser) {
    throw new Refusal('forbidden', "Only this benchmark's organisers may add a baseline.");
  }
  const withKey = state.entries.filter(
    (one) =>
      idempotencyKey !== null && one.idempotencyKey === idempotencyKey && one.userId === userId,
  );
  const alike = withKey.filter((entry) => isSameUpload(draft, entry, sent));
  // Before anything that may have changed since the first try: the open phase, the tracks, the quota.
  const first = alike.findLast(({ name }) => name === (content?.name ?? name));
  if (first) {
    draft.entryId = first.id;
    const earlier = alike.filter(({ phaseId }) => phaseId === first.phaseId);
    if (sent.tracks) enterTracks(draft, sent, phaseOf(state, first), earlier);
    return;
  }
  // The same files under another name may be a retry of an entry that was renamed since.
  if (alike.length > 0) throw keyReused();

  const teamId = teamOfUser(state, userId)?.id;
  const isOpen = (one: PhaseState): boolean =>
    statusAt(datesFor(state, one, teamId), sent.startedAt) === 'open';
  const phase = byName('phase', state.phases, sent.phase, (all) => all.filter(isOpen));
  const track = sent.tracks
    ? null
    : byName('track', liveVersionOf(state, phase).tracks, sent.track);
  if (withKey.some(({ phaseId }) => phaseId === phase.id)) throw keyReused();
  if (!track) return enterTracks(draft, sent, phase, []);
  const refusal = refusalOf(draft, sent, phase, track.name);
  if (refusal) throw refusal;
  if (content) draft.entryId = addEntry(draft, { ...sent, content }, phase, track.name);
}

/**
 * Judges each track apart, and refuses the upload only if none takes it. A retry keeps its `earlier`
 * entries, and asks again for the tracks that were refused.
 */
function enterTracks(draft: Draft, sent: Submit, phase: PhaseState, earlier: EntryState[]): void {
  const { content, tracks = [] } = sent;
  const live = liveVersionOf(draft.state, phase).tracks.map(({ name }) => name);
  const entered = new Map(earlier.map(({ trackName, id }) => [trackName, id]));
  // After a renaming, a track that seems to lack its entry may have it under the old name.
  const isRenamed = earlier.some(({ trackName }) => !live.includes(trackName));
  const refused: Admission['refused'] = [];
  let isAnyOpen = false;
  for (const name of isRenamed ? [] : live.filter((one) => !entered.has(one))) {
    const found = tracks.find((track) => track.phaseId === phase.id && track.name === name);
    if (content && !found) continue;
    const refusal = refusalOf(draft, sent, phase, name);
    if (refusal) refused.push({ track: name, refusal });
    else if (content && found) {
      const { newEntryId } = found;
      entered.set(name, addEntry(draft, { ...sent, content, newEntryId }, phase, name));
    } else isAnyOpen = true;
  }
  if (entered.size === 0 && !isAnyOpen && refused.length > 0) throw refusalOfAll(refused);
  const inOrder = [...entered].sort(([a], [b]) => live.indexOf(a) - live.indexOf(b));
  draft.admission = { phaseId: phase.id, entryIds: inOrder.map(([, id]) => id), refused };
}

/** Tracks differ only in their quotas. The one that comes back first speaks for all. */
function refusalOfAll(refused: Admission['refused']): Refusal {
  const resetOf = ({ extras }: Refusal): string => extras.resetsAt ?? 'never';
  const [first] = refused
    .map(({ refusal }) => refusal)
    .sort((a, b) => resetOf(a).localeCompare(resetOf(b)));
  if (first.code !== 'quota-exceeded') return first;
  const tracks = quoteSome(refused.map(({ track }) => track));
  const problems = refused.map(({ track, refusal: { code, message } }) => ({
    code,
    message: `${track}: ${message}`,
  }));
  const message = `No quota is left in ${tracks}. ${first.message}`;
  return new Refusal(first.code, message, { ...first.extras, problems });
}

/** Returns the entry's id. */
function addEntry(
  draft: Draft,
  sent: Submit & Required<Pick<Submit, 'content'>>,
  phase: PhaseState,
  trackName: string,
): string {
  const { state, now, userId } = draft;
  const { idempotencyKey, dryRun, isBaseline, content } = sent;
  const live = liveVersionOf(state, phase);
  const team = ownTeam(draft, sent.newTeamId);
  const isShownAtOnce =
    isBaseline && isRevealed(state, live) && overlapsOf(state, live).length === 0;
  const entry: EntryState = {
    ...content,
    ...{ id: sent.newEntryId, phaseId: phase.id, trackName, idempotencyKey, dryRun, isBaseline },
    ...{ teamId: team.id, userId, memberIds: [...team.memberIds], receivedAt: now },
    ...{
      withdrawnAt: null,
      disqualifiedFor: null,
      chosenAt: null,
      recordedTeamName: null,
      recordedMemberIds: null,
    },
    answers: firstAnswers(state.settings.fields, content.answers, sent),
    ranksApart: isAnonymous(content, now),
    revealedIn: isShownAtOnce ? phase.reveals : null,
    revealedAsFinal: isShownAtOnce,
    finalIn: [],
    status: 'waiting',
    merit: null,
  };
  state.entries.push(entry);
  if (isLate(phase, entry)) draft.tell('warning', LATE.code, LATE.message);
  if (isBaseline && !dryRun)
    draft.log('baseline-added', { submission: entry.id, phase: phase.name });
  return entry.id;
}

const keyReused = (): Refusal =>
  new Refusal(
    'idempotency-key-reused',
    'This Idempotency-Key was used for a different submission. Choose a new one.',
  );

function isSameUpload({ state }: Draft, entry: EntryState, sent: Submit): boolean {
  const { phase = phaseOf(state, entry).name, track = entry.trackName, content = entry } = sent;
  return (
    phase === phaseOf(state, entry).name &&
    track === entry.trackName &&
    sent.dryRun === entry.dryRun &&
    sent.isBaseline === entry.isBaseline &&
    content.upload === entry.upload
  );
}

/** Why the track takes no such entry now, if it does not. */
function refusalOf(
  { state, now, userId }: Draft,
  { dryRun, isBaseline }: Submit,
  phase: PhaseState,
  track: string,
): Refusal | undefined {
  if (dryRun || isBaseline) return undefined;
  if (state.settings.status === 'archived') {
    return new Refusal('archived', 'This benchmark is archived, and takes no submissions.');
  }
  const allowance = allowanceOf(state, userId, phase, track, now);
  if (allowance.state !== 'open') {
    const [code, when] =
      allowance.state === 'upcoming'
        ? ['phase-not-open', `opens at ${phase.opens?.toISOString()}`]
        : ['phase-closed', `closed at ${allowance.closes?.toISOString()}`];
    const message = `The phase ${quote(phase.name)} ${when}, and this came at ${now.toISOString()}.`;
    return new Refusal(code, message);
  }
  // The longest period, so that the time given is when a submission would really be taken.
  const spent = allowance.periods.findLast(({ allowed, used }) => used >= allowed);
  if (!spent) return undefined;
  const { period, allowed, resetsAt } = spent;
  const message =
    `Your team has used its ${counted(allowed, 'submission')} ${PERIODS[period]}, counting its members' ` +
    `earlier teams and any that wait to be scored. ${resetsAt ? `The quota resets at ${resetsAt}.` : 'It does not reset.'}`;
  return new Refusal('quota-exceeded', message, { resetsAt });
}
