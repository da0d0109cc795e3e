import { isDeepStrictEqual } from 'node:util';
import { Draft, recordRefusal, type Actor } from './actions/draft.js';
import { changeEntry, disqualify, withdraw } from './actions/entries.js';
import { expel, grant, merge } from './actions/manage-teams.js';
import { invite, join, leave, nameTeam } from './actions/own-team.js';
import { push } from './actions/push.js';
import { requestReveal, reveal } from './actions/reveal.js';
import { formTeams } from './actions/roster.js';
import { changeRules } from './actions/settings.js';
import { submit } from './actions/submit.js';
import { switchVersion } from './actions/versions.js';
import { tellOfFinals, tellOfPhases, tellOfReleases, tellOfSettings } from './consequences.js';
import { followDates, happeningsOf } from './happenings.js';
import type { Happening } from './model/events.js';
import { Refusal, type Admission, type Consequence, type LogEvent } from './model/outcome.js';
import { entriesIn, groupsOf } from './model/find.js';
import type { State } from './model/state.js';
import { isAnonymous } from './phases/boards.js';
import { madeDueAt } from './phases/clock.js';
import { keepOneMark } from './phases/finals.js';
import { downloadLeaks, partsToWithhold } from './phases/labels.js';
import { noticesOf } from './phases/notices.js';
import { currentPeriodEnd } from './phases/periods.js';
import { isInRecord, recordOf } from './phases/record.js';

const ACTIONS = {
  submit,
  changeEntry,
  withdraw,
  disqualify,
  nameTeam,
  invite,
  join,
  leave,
  merge,
  expel,
  grant,
  formTeams,
  changeRules,
  push,
  switchVersion,
  requestReveal,
  reveal,
  /** Time has passed, or labels have been compared. `keepPromises` does all that is needed. */
  tick: (): void => {},
};

type Actions = typeof ACTIONS;

export type Action = {
  [Type in keyof Actions]: { type: Type } & (Parameters<Actions[Type]> extends [Draft, infer Input]
    ? Input
    : unknown);
}[keyof Actions];

export interface Allowed {
  isAllowed: true;
  /** The state after the action. */
  state: State;
  consequences: Consequence[];
  events: LogEvent[];
  /** What news, feeds and webhooks tell of it. */
  happenings: Happening[];
  /** The id of the entry that a submission made or repeated. */
  entryId?: string;
  admission?: Admission;
}

export type Decision = Allowed | { isAllowed: false; refusal: Refusal; events: LogEvent[] };

/** Whether `actor` may take `action` at the time `now`, and what would come of it. It changes nothing. */
export function decide(state: State, actor: Actor, action: Action, now: Date): Decision {
  const draft = new Draft(state, actor, now);
  try {
    (ACTIONS[action.type] as (draft: Draft, action: Action) => void)(draft, action);
    // A submission only adds its own rows, and many are taken at once.
    if (action.type !== 'submit') {
      followDates(draft);
      keepPromises(draft);
      review(draft, action);
    }
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return { isAllowed: false, refusal, events: refusalEvents(action, refusal) };
  }
  const { consequences, events, entryId, admission } = draft;
  const happenings =
    action.type === 'submit' ? [] : happeningsOf(draft, action.type === 'switchVersion');
  const outcome = { consequences, events, happenings, entryId, admission };
  return { isAllowed: true, state: draft.state, ...outcome };
}

/** Brings up to date what follows from the rest of the state, and is stored for readers. */
function keepPromises({ before, state, now }: Draft): void {
  for (const phase of state.phases) {
    phase.periodEnd = currentPeriodEnd(state, phase, now);
    phase.madeDueAt = madeDueAt(before, state, phase, now);
    if (!phase.revealEvery) continue;
    for (const group of groupsOf(entriesIn(state, phase))) keepOneMark(phase, group);
  }
  for (const version of state.versions) version.withheld = partsToWithhold(state, version);
  const leaks = downloadLeaks(state).filter(({ isSealed }) => isSealed);
  state.settings.withheldDownloads = [...new Set(leaks.map(({ name }) => name))];
  for (const entry of state.entries) {
    // In an archive, a change of anonymity must not add a row to the board or take one away.
    if (state.settings.status !== 'archived') entry.ranksApart = isAnonymous(entry, now);
    if (!isInRecord(state, entry, now)) entry.recordedTeamName = entry.recordedMemberIds = null;
  }
}

/** Guards the final rankings, and says what the action changes beside what it says itself. */
function review(draft: Draft, action: Action): void {
  const { before, state, actor, now } = draft;
  // Compared under the same dates and status, so that becoming a record is not changing one.
  const frame = { settings: before.settings, phases: before.phases };
  const isRecordKept =
    action.type === 'push' ||
    isDeepStrictEqual(recordOf(before, now), recordOf({ ...state, ...frame }, now));
  if (!isRecordKept) {
    if (!actor.isOrganiser) throw recordRefusal('a final ranking');
    const message = 'This changes a final ranking, and the audit log records it.';
    draft.tell('warning', 'changes-record', message);
  }

  const isChoice = action.type === 'changeEntry' && action.final !== undefined;
  if (!isChoice && action.type !== 'reveal') tellOfFinals(draft);
  tellOfSettings(draft);
  tellOfPhases(draft);
  tellOfReleases(draft);
  // A push repeats the notices that still hold. Other actions give those that they bring about.
  const known = action.type === 'push' ? [] : noticesOf(before).map(({ message }) => message);
  for (const { code, message } of actor.isOrganiser ? noticesOf(state) : []) {
    if (!known.includes(message)) draft.tell('warning', code, message);
  }
}

const REFUSALS_LOGGED: Partial<Record<Action['type'], string>> = {
  push: 'push-refused',
  switchVersion: 'switch-refused',
  requestReveal: 'reveal-refused',
  reveal: 'reveal-refused',
};

/** A refused push, switch or reveal is logged, and so is a participant's attempt on a record. */
function refusalEvents(action: Action, { code }: Refusal): LogEvent[] {
  const logged = code === 'final-ranking' ? 'change-refused' : REFUSALS_LOGGED[action.type];
  const details = {
    reason: code,
    ...('entryId' in action && { submission: action.entryId }),
    ...('importId' in action && { import: action.importId }),
    ...('version' in action && { to: action.version }),
  };
  return logged ? [{ action: logged, details }] : [];
}
