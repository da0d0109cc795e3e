import { quote } from '@holdout/formats';
import { byId, groupOf, phaseOf } from '../model/find.js';
import { Refusal } from '../model/outcome.js';
import type { EntryState, PhaseState } from '../model/state.js';
import { isAnonymous, isListed } from '../phases/boards.js';
import { isCandidate, keepOneFinal, shownFinals, standsAsFinal } from '../phases/finals.js';
import { isOnSchedule, isPending, periodOf } from '../phases/periods.js';
import { isInRecord } from '../phases/record.js';
import { loggedTeam, recordRefusal, type Draft } from './draft.js';
import { patched, type Declared, type Patch } from '../model/declared.js';
import { claimsOf, withAnswers, type Answers } from '../model/fields.js';

// What may change of a submission after it was sent. Its files never do. Whether a change touches
// a final ranking is checked for all actions alike, in `decide`.

export interface EntryChange extends Partial<
  Pick<EntryState, 'name' | 'isPublic' | 'anonymousUntil'>
> {
  entryId: string;
  final?: boolean;
  declared?: Patch<Declared>;
  answers?: Patch<Answers>;
  /** The names of other changed columns, such as the description, which no rule depends on. */
  others?: string[];
}

export function changeEntry(draft: Draft, change: EntryChange): void {
  const { state } = draft;
  const entry = entryToChange(draft, change.entryId);
  const [phase, old] = [phaseOf(state, entry), { ...entry }];
  entry.name = change.name ?? entry.name;
  entry.isPublic = change.isPublic ?? entry.isPublic;
  if (change.anonymousUntil !== undefined) entry.anonymousUntil = change.anonymousUntil;
  if (entry.isPublic !== old.isPublic) keepOneFinal(phase, groupOf(state, entry));
  if (change.final !== undefined) choose(draft, phase, entry, change.final);

  entry.declared = patched(entry.declared, change.declared);
  const { fields } = state.settings;
  const typed = change.answers ?? {};
  // An entry from before a field was required need not answer it to change something else.
  const needed = fields.filter(({ name, required }) => required && name in typed);
  entry.answers = withAnswers(fields, entry.answers, typed, entry.isBaseline ? [] : needed);

  const changed = [
    ...(change.others ?? []),
    ...differingKeys(old.declared, entry.declared),
    ...differingKeys(old.answers, entry.answers).map((name) => `field.${name}`),
  ];
  const [was, is] = [claimsOf(fields, old), claimsOf(fields, entry)];
  const claims = differingKeys(was, is).map(
    (key) => `${key} from ${was[key] ?? 'none'} to ${is[key] ?? 'none'}`,
  );
  const isHidden = isAnonymous(entry, draft.now);
  const details = {
    ...(entry.name !== old.name && { from: old.name, to: entry.name }),
    ...(entry.isPublic !== old.isPublic && { private: !entry.isPublic }),
    ...(isHidden !== isAnonymous(old, draft.now) && { anonymous: isHidden }),
    ...(Boolean(entry.chosenAt) !== Boolean(old.chosenAt) && { final: Boolean(entry.chosenAt) }),
    ...(change.final && entry.revealedAsFinal && !old.revealedAsFinal && { final: true }),
    ...(changed.length > 0 && { changed }),
    ...(claims.length > 0 && { claims }),
  };
  if (Object.keys(details).length > 0) logChange(draft, entry, 'entry-changed', details);
}

const differingKeys = <Values extends object>(before: Values, after: Values): string[] =>
  Object.keys({ ...before, ...after }).filter(
    (key) => before[key as keyof Values] !== after[key as keyof Values],
  );

/** It leaves the board for good. One that was still waiting is cancelled, and spends no quota. */
export function withdraw(draft: Draft, { entryId }: { entryId: string }): void {
  const entry = entryToChange(draft, entryId);
  if (entry.withdrawnAt) return;
  entry.withdrawnAt = draft.now;
  if (entry.status === 'waiting') entry.status = 'unscored';
  entry.chosenAt = null;
  draft.tell('irreversible', 'withdrawn', `${quote(entry.name)} leaves the board for good.`);
  logChange(draft, entry, 'entry-withdrawn', { withdrawn: true });
}

/** A null reason reinstates the entry, and puts it back where a reveal would have put it. */
export function disqualify(
  draft: Draft,
  { entryId, reason }: { entryId: string; reason: string | null },
): void {
  const { state } = draft;
  draft.requireOrganiser();
  const entry = byId('submission', state.entries, entryId);
  if (entry.disqualifiedFor === reason) return;
  entry.disqualifiedFor = reason;
  if (reason === null) keepOneFinal(phaseOf(state, entry), groupOf(state, entry));
  const action = reason === null ? 'entry-reinstated' : 'entry-disqualified';
  draft.log(action, { ...loggedEntry(draft, entry), reason });
}

/**
 * An entry is its team's to change, and a baseline the organisers'. One in a final ranking may also
 * be changed by organisers, and by its authors if they have all gone to other teams.
 */
function entryToChange(draft: Draft, id: string): EntryState {
  const { state, actor, userId, now } = draft;
  const entry = byId('submission', state.entries, id);
  if (entry.isBaseline) {
    draft.requireOrganiser();
    return entry;
  }
  const { memberIds } = byId('team', state.teams, entry.teamId);
  const isAuthor = memberIds.length === 0 && entry.memberIds.includes(userId);
  if (memberIds.includes(userId)) return entry;
  if ((actor.isOrganiser || isAuthor) && isInRecord(state, entry, now)) return entry;
  throw new Refusal('forbidden', 'Only its team may do this.');
}

function choose(draft: Draft, phase: PhaseState, entry: EntryState, isFinal: boolean): void {
  const { state, actor, now } = draft;
  const group = groupOf(state, entry);
  // After an early reveal, a team that has sent more since may still choose for the next one.
  const hasSentSince = group.some(({ receivedAt }) => receivedAt > (phase.revealedAt ?? now));
  const isOver = state.settings.status === 'archived' || phase.settledAt || !hasSentSince;
  const isDecided = isInRecord(state, entry, now) && isOver;
  if (isDecided && !actor.isOrganiser) {
    const changesNothing = isFinal ? shownFinals(state).includes(entry) : !entry.chosenAt;
    if (!changesNothing) throw recordRefusal('the final entries of a ranking');
    // A stand-in's mark would keep out the disqualified entry that it stands in for.
    if (group.some((one) => one.revealedAsFinal && one.disqualifiedFor !== null)) return;
  }
  if (!isFinal) {
    entry.chosenAt = null;
    return;
  }

  if (entry.isBaseline || !isListed(entry) || !isCandidate(phase, entry)) {
    const message =
      'A final entry must be scored and public, and not late, withdrawn or disqualified.';
    throw new Refusal('not-eligible', message);
  }
  const overrules = isDecided && actor.isOrganiser && phase.reveals > 0;
  if (isOnSchedule(phase) && !isPending(phase, entry) && !overrules) {
    if (shownFinals(state).includes(entry)) return;
    const message =
      'Its period has been revealed, so choosing it now would be choosing by sealed scores. ' +
      'Choose an entry that was sent since the last reveal, or send one.';
    throw new Refusal('not-eligible', message);
  }
  if (entry.revealedIn !== null && !standsAsFinal(entry) && !overrules) {
    const message =
      'Its sealed scores have been revealed, so choosing it now would be choosing by them.';
    throw new Refusal('not-eligible', message);
  }
  const rivals = group.filter((other) => periodOf(phase, other) === periodOf(phase, entry));
  for (const other of rivals) other.chosenAt = other === entry ? (other.chosenAt ?? now) : null;
  if (!overrules) return;
  // A later period's entry would outrank the choice.
  for (const other of group.filter((one) => !rivals.includes(one))) other.revealedAsFinal = false;
  entry.revealedAsFinal = true;
  keepOneFinal(phase, group);
}

const loggedEntry = ({ state }: Draft, entry: EntryState): object => ({
  submission: entry.id,
  phase: phaseOf(state, entry).name,
  ...(!entry.isBaseline && loggedTeam(byId('team', state.teams, entry.teamId))),
});

/** A team's everyday edits are its own business. Those of a baseline, a record or a claim are logged. */
function logChange(draft: Draft, entry: EntryState, action: string, details: object): void {
  const isEveryday = !entry.isBaseline && !('claims' in details);
  if (isEveryday && !isInRecord(draft.state, entry, draft.now)) return;
  draft.log(entry.isBaseline ? 'baseline-changed' : action, {
    ...loggedEntry(draft, entry),
    ...details,
  });
}
