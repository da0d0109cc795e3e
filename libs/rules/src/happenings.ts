import type { Draft } from './actions/draft.js';
import { entryScored, type Happening, type Move } from './model/events.js';
import { isSameTime, phaseOf } from './model/find.js';
import type { PhaseState, PhaseStatus } from './model/state.js';
import { isLate, isListed } from './phases/boards.js';
import { statusAt } from './phases/schedule.js';

// What people are told of an action. Like its consequences, it is found by comparing the two states.

export function happeningsOf(draft: Draft, isSwitch: boolean): Happening[] {
  const { before, state } = draft;
  // Nobody was told of a draft's phases, so they are new when it is published.
  const known = before.settings.status === 'draft' ? [] : before.phases;
  const ofPhases = state.phases.flatMap((phase): Happening[] => {
    const old = known.find(({ id }) => id === phase.id);
    if (!old) return statusChange(phase, 'upcoming', phase.toldStatus);
    const { id: phaseId, liveVersion: to } = phase;
    const reached = statusByClock(old, draft.now);
    return [
      ...passedDates(old, reached),
      ...movedDates(old, phase),
      ...statusChange(phase, reached, phase.toldStatus),
      ...(isSwitch && old.liveVersion !== to
        ? [{ type: 'version.switched', phaseId, data: { from: old.liveVersion, to } } as const]
        : []),
      ...reveals(old, phase),
    ];
  });
  const isArchived = state.settings.status === 'archived';
  return [...ofPhases, ...listedEntries(draft)].filter(
    ({ type }) => !(isArchived && type === 'phase.opened'),
  );
}

/** Brings each phase's `toldStatus` up to date. Only a new date can turn it back. */
export function followDates({ before, state, now }: Draft): void {
  for (const phase of state.phases) {
    const old = before.phases.find(({ id }) => id === phase.id);
    const hasSameDates =
      old && isSameTime(old.opens, phase.opens) && isSameTime(old.closes, phase.closes);
    phase.toldStatus = hasSameDates ? statusByClock(old, now) : statusAt(phase, now);
  }
}

const IN_TIME: PhaseStatus[] = ['upcoming', 'open', 'closed'];

/** It never goes back, so that a process whose clock is slow does not close a phase twice. */
const statusByClock = (phase: PhaseState, now: Date): PhaseStatus =>
  IN_TIME[Math.max(IN_TIME.indexOf(phase.toldStatus), IN_TIME.indexOf(statusAt(phase, now)))];

/** Both dates may have passed while the server was down. */
function passedDates(phase: PhaseState, reached: PhaseStatus): Happening[] {
  const { toldStatus: told, opens, closes } = phase;
  if (told === reached) return [];
  return [
    ...statusChange(phase, told, 'open', opens),
    ...statusChange(phase, 'open', reached, closes),
  ];
}

function statusChange(
  { id: phaseId, closes }: PhaseState,
  from: PhaseStatus,
  to: PhaseStatus,
  at: Date | null = null,
): Happening[] {
  const about = { phaseId, ...(at && { at }) };
  if ((from === 'open') === (to === 'open')) return [];
  return to === 'open'
    ? [{ type: 'phase.opened', ...about, data: { closes: closes?.toISOString() ?? null } }]
    : [{ type: 'phase.closed', ...about, data: {} }];
}

function movedDates(old: PhaseState, phase: PhaseState): Happening[] {
  const moves = (['opens', 'closes', 'revealAt'] as const)
    .filter((key) => !isSameTime(old[key], phase[key]))
    .map((key): [string, Move] => [
      key,
      { from: old[key]?.toISOString() ?? null, to: phase[key]?.toISOString() ?? null },
    ]);
  const { id: phaseId, revealEvery } = phase;
  const data = {
    ...Object.fromEntries(moves),
    ...(old.revealEvery !== revealEvery && { revealEvery }),
  };
  return Object.keys(data).length > 0 ? [{ type: 'deadline.moved', phaseId, data }] : [];
}

/** One action may catch up with several reveals. */
const reveals = (old: PhaseState, phase: PhaseState): Happening[] =>
  Array.from({ length: Math.max(phase.reveals - old.reveals, 0) }, (_, at) => ({
    type: 'phase.revealed',
    phaseId: phase.id,
    data: { number: old.reveals + at + 1 },
  }));

/** An entry that was hidden when it was scored is told of when it is first listed. */
function listedEntries({ before, state }: Draft): Happening[] {
  const hidden = new Set(before.entries.filter((one) => !isListed(one)).map(({ id }) => id));
  return state.entries
    .filter((entry) => hidden.has(entry.id) && isListed(entry) && entry.status === 'scored')
    .filter((entry) => !isLate(phaseOf(state, entry), entry))
    .map((entry) => entryScored(entry, phaseOf(state, entry).liveVersion));
}
