import { isDeepStrictEqual } from 'node:util';
import { counted, quote } from '@holdout/formats';
import { entriesIn, findVersion, hasEntries, isSameTime, versionsOf } from '../model/find.js';
import { Refusal } from '../model/outcome.js';
import type { PhaseSettings, PhaseState, Settings, VersionState } from '../model/state.js';
import { revealDue } from '../phases/clock.js';
import { downloadLeaks, labelConflicts } from '../phases/labels.js';
import type { Draft } from './draft.js';
import { refuseFor, tellOfLostTracks } from './versions.js';
import { setFields } from './set-fields.js';

/** The settings that both a definition and a change of the rules can set. */
type Access = Partial<Pick<Settings, 'status' | 'visibility'>>;

export interface PushedPhase {
  settings: PhaseSettings;
  testSet: Pick<VersionState, 'blob' | 'tracks' | 'taskNames'>;
  /** The tasks whose scoring program differs from the last push's, or is run in another way. */
  changedPrograms?: string[];
  /** Used if the phase, or the version, is new. */
  newPhaseId: string;
  newVersionId: string;
}

export interface Push {
  importId: string;
  receivedAt: Date;
  settings: Pick<Settings, 'title' | 'description' | 'canary' | 'downloads'>;
  fields?: Settings['fields'];
  pages?: Settings['pages'];
  access: Access;
  phases: PushedPhase[];
  /** The revision that the definition was edited from. */
  basedOn?: number;
  /** The latest successful push, unless there is none or it was purged. */
  previous?: { userId: string; access: Access; hasSameContent: boolean };
}

export function push(draft: Draft, pushed: Push): void {
  const { state, before, actor } = draft;
  const { settings } = state;
  const { basedOn, previous } = pushed;
  draft.requireOrganiser();
  if (!previous?.hasSameContent) {
    if (basedOn !== undefined && basedOn !== settings.revision) {
      const message =
        `This push is based on revision ${basedOn}, and the benchmark is at revision ` +
        `${settings.revision}. Take the current definition, make your change again, and push that.`;
      throw new Refusal('stale-revision', message);
    }
    settings.revision++;
  }
  Object.assign(settings, pushed.settings, { pages: pushed.pages ?? [] });
  setFields(draft, pushed.fields ?? []);
  setAccess(draft, pushed);
  replacePhases(draft, pushed.phases);
  const versions = pushed.phases.map((one, at) => addVersion(draft, state.phases[at], one));

  const leaks = downloadLeaks(state);
  refuseFor([...labelConflicts(state, versions), ...leaks.filter(({ isSealed }) => isSealed)]);
  for (const { code, message } of leaks) draft.tell('warning', code, message);
  for (const phase of state.phases) {
    skipPastReveal(draft, phase, pushed.receivedAt);
    warnOfWear(draft, phase);
  }

  const differs = (old: PhaseState): boolean =>
    pushed.phases.every(({ settings: now }) => !isDeepStrictEqual({ ...old, ...now }, old));
  if (
    basedOn === undefined &&
    previous &&
    previous.userId !== actor.id &&
    before.phases.some(differs)
  ) {
    const message =
      "Another organiser made the last push, and this one changes its phases' settings without " +
      'naming the revision that it is based on. Check that the changes are meant.';
    draft.tell('warning', 'overwrites-push', message);
  }
  draft.log('benchmark-pushed', { import: pushed.importId, revision: settings.revision });
}

/** A key applies when its value in the definition changes. Until then, a change of the rules stands. */
function setAccess(draft: Draft, { access, previous }: Push): void {
  const { settings } = draft.state;
  const isFirst = draft.before.settings.revision === 0;
  for (const key of ['status', 'visibility'] as const) {
    const written = access[key];
    if (written === undefined || written === settings[key]) continue;
    if (isFirst || (previous && previous.access[key] !== written)) {
      Object.assign(settings, { [key]: written });
      continue;
    }
    const message = `The definition still says \`${key}: ${written}\`, but it was set to ${settings[key]} under the rules, and stays so.`;
    draft.tell('warning', 'setting-kept', message);
  }
}

function replacePhases(draft: Draft, pushed: PushedPhase[]): void {
  const { state } = draft;
  const refuseIfEntered = (phase: PhaseState, consequence: string): void => {
    if (!hasEntries(state, phase)) return;
    throw new Refusal(
      'has-entries',
      `The phase ${quote(phase.name)} has entries, so ${consequence}.`,
    );
  };
  const former = state.phases;
  state.phases = pushed.map(({ settings, newPhaseId }, position) => {
    const existing = former.find(({ name }) => name === settings.name);
    const isKept = existing?.feedback === settings.feedback;
    if (existing && !isKept) {
      refuseIfEntered(existing, 'its `feedback` cannot change. Reveal it, or add a phase');
    }
    return {
      ...{ id: newPhaseId, liveVersion: 0, pushedVersion: 0, lastVersion: 0 },
      toldStatus: 'upcoming',
      ...existing,
      ...(isKept ? existing : NEVER_REVEALED),
      ...settings,
      position,
    };
  });

  for (const gone of former.filter(({ id }) => !state.phases.some((phase) => phase.id === id))) {
    refuseIfEntered(gone, 'it cannot be removed or renamed');
    const isElsewhere = ({ phaseId }: { phaseId: string }): boolean => phaseId !== gone.id;
    // A new phase in its place is the same one under another name.
    const heir = state.phases.at(gone.position);
    for (const grant of state.grants.filter((one) => !isElsewhere(one))) {
      if (heir && !former.some(({ id }) => id === heir.id)) grant.phaseId = heir.id;
      else
        draft.tell('irreversible', 'grants-lost', `The grants in ${quote(gone.name)} go with it.`);
    }
    state.grants = state.grants.filter(isElsewhere);
    state.entries = state.entries.filter(isElsewhere);
    state.versions = state.versions.filter(isElsewhere);
  }
}

const NEVER_REVEALED = {
  reveals: 0,
  revealTimes: [],
  periodEnd: null,
  revealedAt: null,
  revealedVersion: null,
  settledAt: null,
  handledRevealAt: null,
  madeDueAt: null,
};

/**
 * Finds or adds the version with these labels and tracks. New labels go live at once only in a
 * phase without entries, and the same labels as last time never undo a switch.
 */
function addVersion(draft: Draft, phase: PhaseState, pushed: PushedPhase): VersionState {
  const { state } = draft;
  const { testSet, newVersionId } = pushed;
  const name = quote(phase.name);
  let version = versionsOf(state, phase).find(
    ({ blob, tracks }) => blob === testSet.blob && isDeepStrictEqual(tracks, testSet.tracks),
  );
  if (!version) {
    const fresh = { id: newVersionId, phaseId: phase.id, hasBeenLive: false, withheld: [] };
    version = { ...testSet, ...fresh, version: ++phase.lastVersion };
    state.versions.push(version);
    const scored = entriesIn(state, phase).filter(({ status }) => status === 'scored').length;
    const message = `The phase ${name} gets version ${version.version} of its labels and scoring rules.`;
    draft.tell('change', 'new-version', message);
    if (scored > 0) {
      const rescored = `${counted(scored, 'submission')} in the phase ${name} will be rescored beside the live board.`;
      draft.tell('change', 'rescoring', rescored);
    }
  }

  const isRepeated = version.version === phase.pushedVersion;
  for (const task of isRepeated ? [] : (pushed.changedPrograms ?? [])) {
    const message = `In the phase ${name}, the program that scores ${quote(task)} has changed, or how it is run.`;
    draft.tell('change', 'program-changed', message);
  }
  phase.pushedVersion = version.version;
  if (!isRepeated && !hasEntries(state, phase)) {
    phase.liveVersion = version.version;
    version.hasBeenLive = true;
  } else if (version !== findVersion(state, phase, phase.liveVersion)) {
    const message = `In the phase ${name}, version ${phase.liveVersion} stays live. This push has version ${version.version}, which only a switch makes live.`;
    draft.tell(isRepeated ? 'warning' : 'change', 'version-not-live', message);
    tellOfLostTracks(draft, phase, version);
  }
  return version;
}

/** A new `reveal.at` that has passed is likelier a slip than a wish to reveal at once. */
function skipPastReveal({ state, before }: Draft, phase: PhaseState, receivedAt: Date): void {
  const old = before.phases.find(({ id }) => id === phase.id);
  const isNew =
    !old || old.feedback !== phase.feedback || !isSameTime(old.revealAt, phase.revealAt);
  if (!isNew) return;
  phase.handledRevealAt = null;
  const due = revealDue(state, phase);
  if (due && due <= receivedAt) phase.handledRevealAt = phase.revealAt;
}

function warnOfWear(draft: Draft, { name, revealEvery, revealEntries }: PhaseState): void {
  if (!revealEvery || revealEntries !== 'all') return;
  const message =
    `Each ${revealEvery}, the phase ${quote(name)} shows the private scores of every entry, so teams ` +
    'can fit the private part as they can the public one. Remove `reveal.entries` to show the final ones only.';
  draft.tell('warning', 'many-reveals', message);
}
