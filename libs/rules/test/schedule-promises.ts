import {
  isListed,
  liveVersionOf,
  noticesOf,
  type EntryState,
  type PhaseState,
} from '@holdout/rules';
import { hold, type Turn } from './promises.js';
import { at, HOUR, type World } from './world.js';

// What `reveal.every` promises, with a calendar of its own.

const DAY = 24 * HOUR;

const isBoundary = (every: string, time: Date) =>
  time.getTime() % DAY === 0 && (every === 'week' ? time.getUTCDay() : time.getUTCDate()) === 1;

function lastBoundary(every: string, now: Date) {
  let day = Math.floor(now.getTime() / DAY) * DAY;
  while (!isBoundary(every, new Date(day))) day -= DAY;
  return new Date(day);
}

const stands = (entry: EntryState) =>
  entry.revealedAsFinal && entry.revealedIn !== null && isListed(entry);

const areRivals = (a: EntryState, b: EntryState) =>
  a.teamId === b.teamId && a.trackName === b.trackName && !a.isBaseline && !b.isBaseline;

/** Each phase that was on a schedule before the step and has it still, with its entries then and now. */
function scheduled({ world, before }: Turn) {
  return before.phases.flatMap((old) => {
    const phase = world.phase(old.name);
    if (!old.revealEvery || old.settledAt || phase.revealEvery !== old.revealEvery) return [];
    const entries = before.entries
      .filter(({ phaseId, isBaseline }) => phaseId === old.id && !isBaseline)
      .map((was) => ({ was, is: world.state.entries.find(({ id }) => id === was.id)! }));
    return { old, phase, entries, every: old.revealEvery };
  });
}

const startOf = ({ history }: Turn, { id }: PhaseState) => history.scheduledSince.get(id) ?? at(0);

const idsAsOf = (world: World, phase: PhaseState, reveal?: number) =>
  liveVersionOf(world.state, phase).tracks.flatMap(({ name: track }) =>
    (world.rows({ phase: phase.name, track, reveal }) ?? []).map(({ id }) => id),
  );

export const SCHEDULE_PROMISES: Record<string, (turn: Turn) => void> = {
  'periods end by the calendar, once'(turn) {
    if (turn.step.type !== 'wait') return;
    const { state, now } = turn.world;
    for (const { old, phase, every } of scheduled(turn)) {
      const deadlines = state.grants.filter(({ phaseId }) => phaseId === phase.id);
      const isOver =
        phase.closes && [phase, ...deadlines].every(({ closes }) => !closes || closes < now);
      for (const time of phase.revealTimes.slice(old.reveals) as Date[]) {
        // A period that had ended when the schedule was changed keeps its end.
        const isAnEnd = isBoundary(every, time) || Number(time) === Number(old.periodEnd);
        const isInTime = isAnEnd && !(phase.closes && time >= phase.closes);
        hold(isInTime || isOver, 'the clock reveals at a boundary, or after every deadline');
        hold(time > startOf(turn, phase), 'a schedule does not reach back');
      }
      const times = phase.revealTimes.slice(old.reveals - 1).map(Number);
      hold(new Set(times).size === times.length, 'no period is revealed twice');
    }
  },

  'each period reveals what was shown as final, however late'(turn) {
    const { world, before, step } = turn;
    if (step.type !== 'wait' || world.state.settings.status === 'archived') return;
    if (noticesOf(world.state).some(({ code }) => code.startsWith('reveal-'))) return;
    for (const { phase, entries, every } of scheduled(turn)) {
      const until = phase.closes && phase.closes < world.now ? phase.closes : world.now;
      const end = lastBoundary(every, new Date(until.getTime() - 1));
      if (end <= startOf(turn, phase) || (phase.opens && end <= phase.opens)) continue;
      for (const { was, is } of entries) {
        const isShown = before.finals.some(({ id }) => id === was.id);
        const isSure = !entries.some(
          (one) => one.was.status === 'waiting' && areRivals(one.was, was),
        );
        if (!isShown || !isSure || was.revealedIn !== null || was.receivedAt > end) continue;
        hold(is.finalIn.length > 0, "an ended period's final entry has stood on the board");
      }
    }
  },

  'a reveal takes the entries of its own period'(turn) {
    if (turn.step.type !== 'wait' && turn.step.type !== 'reveal') return;
    for (const { old, phase, entries } of scheduled(turn)) {
      for (const { was, is } of entries.filter((one) => one.was.revealedIn !== one.is.revealedIn)) {
        const [from, to] = [2, 1].map((back) => phase.revealTimes[is.revealedIn! - back]);
        hold(was.receivedAt <= to!, 'nothing is revealed before its period has ended');
        const isItsOwn = [from, old.revealedAt].every((time) => !time || was.receivedAt > time);
        hold(isItsOwn || is.finalIn.length === 0, 'a final entry was sent in its period');
      }
    }
  },

  'nobody chooses by private scores'(turn) {
    const { step, user } = turn;
    for (const { phase, entries } of scheduled(turn)) {
      for (const { was, is } of entries.filter((one) => one.was.revealedIn !== null)) {
        const isOverruled = user === 'chair' && step.type === 'change';
        hold(was.revealedAsFinal || !stands(is) || isOverruled, 'a replaced entry stays replaced');
        if (!stands(was) || (step.type !== 'wait' && step.type !== 'reveal')) continue;
        const isReplaced = entries.some(
          (other) =>
            areRivals(other.is, is) &&
            isListed(other.is) &&
            other.is.merit !== null &&
            other.was.revealedIn === null &&
            other.was.receivedAt > (turn.before.phases[phase.position].revealedAt ?? 0) &&
            other.was.receivedAt <= phase.revealedAt!,
        );
        hold(stands(is) !== isReplaced, 'a team keeps its standing exactly if it sent nothing');
      }
    }
  },

  'a past board stays as it was'({ world, before, history }) {
    for (const phase of world.state.phases) {
      const isShown = liveVersionOf(world.state, phase).withheld.length === 0;
      const boards = history.pastBoards.get(phase.id) ?? new Map<number, string[]>();
      history.pastBoards.set(phase.id, boards);
      if (phase.reveals === 0) boards.clear();
      if (!isShown) continue;
      if (phase.reveals > (before.phases[phase.position]?.reveals ?? 0)) {
        boards.set(phase.reveals, idsAsOf(world, phase));
      }
      const current = new Set(liveVersionOf(world.state, phase).tracks.map(({ name }) => name));
      for (const [number, ids] of boards) {
        const entries = world.state.entries.filter(({ id }) => ids.includes(id));
        if (entries.some(({ trackName }) => !current.has(trackName))) continue;
        const still = entries.filter(isListed).map(({ id }) => id);
        const shown = idsAsOf(world, phase, number);
        const isSame =
          still.every((id) => shown.includes(id)) &&
          (ids.length === 0 || shown.length === still.length);
        hold(isSame, 'it has the entries that stood then, but for those that have left');
      }
    }
  },

  'labels stay sealed while a schedule runs'({ world }) {
    const { phases, settings } = world.state;
    for (const phase of phases.filter((one) => one.revealEvery && !one.closes && !one.settledAt)) {
      const letter = liveVersionOf(world.state, phase).blob[0];
      for (const { name } of settings.downloads.filter((one) => one.name[0] === letter)) {
        hold(settings.withheldDownloads.includes(name), 'no download holds them');
      }
      for (const other of phases.filter(({ feedback }) => feedback === 'full')) {
        const { blob, tracks } = liveVersionOf(world.state, other);
        const rows = world.rows({ phase: other.name, track: tracks[0].name });
        hold(blob[0] !== letter || rows === null, 'no other phase shows them');
      }
    }
  },
};

/** Notes since when each schedule has run unchanged. Call it after the checks. */
export function rememberSchedules({ world, before, history }: Turn) {
  for (const phase of world.state.phases) {
    const old = before.phases.find(({ id }) => id === phase.id);
    const isOverdue = old?.periodEnd && old.periodEnd <= world.now;
    const isSame = old?.periodEnd && (old.revealEvery === phase.revealEvery || isOverdue);
    if (!phase.periodEnd || !isSame) history.scheduledSince.set(phase.id, world.now);
  }
}
