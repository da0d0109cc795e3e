import { isDeepStrictEqual } from 'node:util';
import { quote, quoteSome } from '@holdout/formats';
import type { Draft } from './actions/draft.js';
import { groupOf, isSameTime, phaseOf } from './model/find.js';
import { seals } from './model/policy.js';
import { isPublic, type Download, type PhaseState, type Quota } from './model/state.js';
import { revealDue } from './phases/clock.js';
import { shownFinals } from './phases/finals.js';
import { PERIODS } from './phases/quota.js';
import { statusAt } from './phases/schedule.js';

// Consequences that are found by comparing the state before and after an action, whichever it was.

const SETTINGS = {
  title: 'The title',
  status: 'The status',
  visibility: 'The visibility',
  maxTeamSize: 'The size of the largest team',
  teamsLocked: 'Whether teams are locked',
} as const;
const LONG_SETTINGS = ['description', 'canary', 'terms'] as const;

/** What a reader calls each setting of a phase. */
const PHASE_SETTINGS = {
  feedback: 'the feedback policy',
  quota: 'the quota',
  opens: 'the opening',
  closes: 'the deadline',
  final: 'the entry that counts as final',
  revealAt: 'the date of the reveal',
  revealEvery: 'the period between reveals',
  revealEntries: 'what a reveal releases',
  ceiling: 'the ceiling',
  inputsPublished: 'the date on which the inputs were published',
  liveVersion: 'the live version',
} satisfies Partial<Record<keyof PhaseState, string>>;

function inWords(value: PhaseState[keyof typeof PHASE_SETTINGS] | boolean): string {
  if (value === null) return 'none';
  if (value instanceof Date) return value.toISOString();
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return typeof value === 'string' ? quote(value) : String(value);
  const limits = Object.entries(value).map(
    ([period, limit]) => `${limit} ${PERIODS[period as keyof Quota]}`,
  );
  return limits.join(' and ') || 'no limit';
}

function newPhaseInWords(phase: PhaseState): string {
  const { feedback, quota, opens, closes, revealAt, revealEvery } = phase;
  const limit = Object.keys(quota).length > 0 ? `a quota of ${inWords(quota)}` : 'no quota';
  const start = opens ? `opens at ${inWords(opens)}` : 'is open at once';
  const end = closes ? `closes at ${inWords(closes)}` : 'has no deadline';
  const when = revealEvery
    ? `every ${revealEvery}`
    : revealAt
      ? `at ${inWords(revealAt)}`
      : 'by hand';
  const reveal = seals(phase) ? ` Its hidden scores are revealed ${when}.` : '';
  return `with ${feedback} feedback and ${limit}. It ${start}, and ${end}.${reveal}`;
}

export function tellOfSettings(draft: Draft): void {
  const [old, now] = [draft.before.settings, draft.state.settings];
  if (old.revision === 0) {
    const message = `The benchmark is new. Its status is ${now.status}, and its visibility ${now.visibility}.`;
    draft.tell('change', 'benchmark-created', message);
  } else {
    for (const key of Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]) {
      if (old[key] === now[key]) continue;
      const message = `${SETTINGS[key]} changes from ${inWords(old[key])} to ${inWords(now[key])}.`;
      draft.tell('change', 'setting-changed', message);
    }
    for (const key of LONG_SETTINGS.filter((one) => old[one] !== now[one])) {
      draft.tell('change', 'setting-changed', `The text of the ${key} changes.`);
    }
    if (isPublic(now) && !isPublic(old)) {
      const message = 'Anyone will be able to read the benchmark, with its boards and downloads.';
      draft.tell('irreversible', 'becomes-public', message);
    }
  }
  tellOfFiles(draft, 'downloads');
  tellOfFiles(draft, 'pages');
}

function tellOfFiles(draft: Draft, kind: 'downloads' | 'pages'): void {
  const [old, now]: Download[][] = [draft.before.settings[kind], draft.state.settings[kind]];
  const added = now.filter((file) => !old.some((one) => isDeepStrictEqual(one, file)));
  const removed = old.filter((file) => !now.some(({ name }) => name === file.name));
  for (const [files, what] of [
    [added, 'New or changed'],
    [removed, 'Removed'],
  ] as const) {
    const names = files.map(({ name }) => name);
    if (names.length === 0) continue;
    draft.tell('change', `${kind}-changed`, `${what} ${kind}: ${quoteSome(names, 20)}.`);
  }
  if (kind === 'pages' && added.length + removed.length === 0 && !isDeepStrictEqual(old, now))
    draft.tell('change', 'pages-changed', 'The order of the pages changes.');
}

export function tellOfPhases(draft: Draft): void {
  const { before, state, now } = draft;
  for (const { name } of before.phases.filter(
    ({ id }) => !state.phases.some((one) => one.id === id),
  )) {
    draft.tell(
      'irreversible',
      'phase-removed',
      `The phase ${quote(name)} is removed, with its labels.`,
    );
  }
  for (const phase of state.phases) {
    const name = quote(phase.name);
    const old = before.phases.find(({ id }) => id === phase.id);
    if (!old) {
      draft.tell('change', 'phase-added', `The phase ${name} is added, ${newPhaseInWords(phase)}`);
      continue;
    }
    for (const key of Object.keys(PHASE_SETTINGS) as (keyof typeof PHASE_SETTINGS)[]) {
      if (isDeepStrictEqual(old[key], phase[key])) continue;
      const message = `In the phase ${name}, ${PHASE_SETTINGS[key]} changes from ${inWords(old[key])} to ${inWords(phase[key])}.`;
      draft.tell('change', 'phase-changed', message);
    }
    if (phase.settledAt && statusAt(old, now) === 'closed' && statusAt(phase, now) !== 'closed') {
      const message = `The phase ${name} was closed and revealed, so what teams send now is marked late and does not rank. For a new round, add a phase.`;
      draft.tell('warning', 'entries-late', message);
    }
    if (old.periodEnd && (!phase.revealEvery || state.settings.status === 'archived')) {
      const message = `The schedule of the phase ${name} stops. What was sent since its last reveal stays sealed until another.`;
      draft.tell('warning', 'schedule-stops', message);
    }
    const [wasDue, due] = [revealDue(before, old), revealDue(state, phase)];
    if (due && due <= now && !(wasDue && wasDue <= now)) {
      const message = `The reveal of the phase ${name} has nothing left to wait for, so its sealed scores become public now.`;
      draft.tell('irreversible', 'reveals', message);
    } else if (due && !isSameTime(due, wasDue)) {
      draft.tell(
        'change',
        'reveal-set',
        `The phase ${name} will be revealed at ${due.toISOString()}.`,
      );
    }
  }
}

/** Scores that were withheld or sealed, and no longer are. */
export function tellOfReleases(draft: Draft): void {
  const { before, state } = draft;
  for (const old of before.versions.filter(({ hasBeenLive }) => hasBeenLive)) {
    const version = state.versions.find(({ id }) => id === old.id);
    if (!version || old.withheld.every((part) => version.withheld.includes(part))) continue;
    const message = `The withheld scores on version ${old.version} of the phase ${quote(phaseOf(state, old).name)} become visible.`;
    draft.tell('irreversible', 'scores-released', message);
  }
  const wasRevealed = new Map(
    before.entries.map(({ id, revealedIn }) => [id, revealedIn !== null]),
  );
  for (const entry of state.entries) {
    const { reveals } = phaseOf(state, entry);
    const isOutsideReveal = before.phases.some(
      (old) => old.id === entry.phaseId && old.reveals === reveals,
    );
    if (!isOutsideReveal || entry.revealedIn === null || wasRevealed.get(entry.id) !== false)
      continue;
    draft.tell(
      'irreversible',
      'reveals',
      `The sealed scores of ${quote(entry.name)} become public.`,
    );
  }
}

/** Tells of each entry that was shown as final and no longer is. */
export function tellOfFinals(draft: Draft): void {
  const { before, state } = draft;
  const finals = new Set(shownFinals(state));
  const entries = new Map(state.entries.map((entry) => [entry.id, entry]));
  for (const { id, chosenAt } of shownFinals(before)) {
    const entry = entries.get(id);
    if (!entry || finals.has(entry)) continue;
    const phase = phaseOf(state, entry);
    if (!seals(phase) && !chosenAt) continue;
    const successor = groupOf(state, entry).find((one) => finals.has(one));
    const message =
      `${quote(entry.name)} is no longer its team's final entry in the phase ${quote(phase.name)}. ` +
      (successor
        ? `${quote(successor.name)} is.`
        : `The ${phase.final} eligible one counts, if there is one.`);
    draft.tell('warning', 'final-moved', message);
  }
}
