import type { Step } from '../../../libs/rules/test/steps.js';
import { ORGANISERS } from '../../../libs/rules/test/world.js';
import { beyondRounding } from '../rounding.js';
import { codesOf, type Reply } from '../shared-task.js';
import type { Observed } from './observe.js';

// The eight promises, checked on what the routes say and without the rules' help.

export interface Turn {
  step: Step;
  user: string | null;
  /** To the step's last call, if it made any. */
  reply?: Reply;
  before: Observed;
  after: Observed;
  /** The letter of the labels that a version was pushed with. */
  letterOf: (phase: string, version: number) => string;
  history: History;
}

export class History {
  /** The letters of the labels that have been revealed. */
  readonly released = new Set<string>();
  /** By phase, when it was first revealed after its deadline. */
  readonly ended = new Map<string, string>();
  /** By user, the test phase's entries that were sent while they were in the team. */
  readonly spent = new Map<string, Set<string>>();
  /** The entries that have been told of as scored. */
  readonly toldOf = new Set<string>();
  /** By phase and track, the entry that was last seen to lead. */
  readonly leaders = new Map<string, string>();
}

const newLines = ({ before, after }: Turn) => after.log.slice(before.log.length);
export const phaseIn = ({ benchmark }: Observed, name: string) =>
  benchmark.phases.find((one) => one.name === name);
const isAccepted = ({ reply }: Turn) => reply !== undefined && reply.status < 300;
const warned = (turn: Turn) => (isAccepted(turn) ? codesOf(turn.reply!.body.warnings) : []);
const reveals = (turn: Turn) =>
  newLines(turn).filter(({ action }) => action === 'revealed' || action === 'reveal-repeated');
const idsOn = (board?: any): string[] => board?.entries.map((row) => row.submissionId) ?? [];
export const liveBoard = (seen: Observed, phase: string, entries: string) =>
  seen.boards.find(
    ({ address }) =>
      address.phase === phase &&
      address.entries === entries &&
      address.version === phaseIn(seen, phase).version,
  );

/** Notes what the step revealed and spent. Call it before the checks. */
export function remember(turn: Turn) {
  const { after, history, step, letterOf } = turn;
  for (const { details, at } of reveals(turn)) {
    history.released.add(letterOf(details.phase, details.version));
    const hasRanking = after.entries.some((one) => one.phase === details.phase && !one.baseline);
    const { state, reveal } = phaseIn(after, details.phase);
    // A period that ended before the deadline may be revealed after it.
    const isOver = hasRanking && state === 'closed' && !(reveal.every && reveal.due);
    if (isOver && !history.ended.has(details.phase)) history.ended.set(details.phase, at);
  }
  if (step.type === 'switch' && warned(turn).includes('reveals')) {
    history.released.add(letterOf(step.phase, step.version));
  }
  const { id, phase, baseline, team } = (step.type === 'submit' && turn.reply?.body) || {};
  if (phase !== 'test' || baseline) return;
  for (const { name } of after.teams.find((one) => one.id === team.id).members) {
    history.spent.set(name, (history.spent.get(name) ?? new Set<string>()).add(id));
  }
}

export const PROMISES: Record<string, (turn: Turn) => void> = {
  'sealed stays sealed'({ after, history, letterOf }) {
    const sealed = after.benchmark.phases
      .filter(({ policy }) => policy.revealed)
      .map(({ name, version }) => letterOf(name, version))
      .filter((letter) => !history.released.has(letter));
    for (const { address, basis, entries } of after.boards) {
      if (basis === 'public' || !sealed.includes(letterOf(address.phase, address.version)))
        continue;
      expect(entries).toEqual([]);
    }
  },

  'rounded stays rounded'({ after }) {
    const isRounded = (phase: string) => phaseIn(after, phase).feedback === 'rounded';
    const shown = [
      ...after.boards.filter(({ address }) => isRounded(address.phase)),
      ...after.entries.filter(({ phase }) => isRounded(phase)),
    ];
    expect(shown.flatMap((reply) => beyondRounding(reply))).toEqual([]);
  },

  'nobody competes after seeing the answers'(turn) {
    const { after, history } = turn;
    for (const { at, details } of reveals(turn).filter(({ actor }) => actor === null)) {
      const { closes, reveal } = phaseIn(after, details.phase);
      const isAtMidnightOnMonday = ({ at: end }) =>
        end.endsWith('T00:00:00.000Z') && new Date(end).getUTCDay() === 1 && !(end >= closes);
      const made = reveal.past.slice(phaseIn(turn.before, details.phase).reveal.count);
      if (reveal.every && made.length > 0 && made.every(isAtMidnightOnMonday)) continue;
      const extensions = after.teams
        .flatMap(({ grants = [] }) => grants)
        .filter(({ phase }) => closes && phase === details.phase);
      const times = [reveal.at, closes, ...extensions.map((one) => one.closes)];
      expect(times.filter((time) => time > at)).toEqual([]);
    }
    for (const { id, phase, receivedAt, baseline, late } of after.entries) {
      expect(late).toBe(!baseline && receivedAt > history.ended.get(phase)!);
      if (late) expect(after.boards.flatMap(idsOn)).not.toContain(id);
    }
  },

  'a final ranking is a record'(turn) {
    const { before, after, user } = turn;
    const ranking = (seen: Observed, phase: string) =>
      ['best', 'all'].map((entries) =>
        liveBoard(seen, phase, entries)?.entries.map(({ rank, name, submissionId }) => {
          const { team } = seen.entries.find(({ id }) => id === submissionId);
          return [rank, name, team.id];
        }),
      );
    for (const { name, state, reveal, late } of before.benchmark.phases) {
      const isArchived = before.benchmark.status === 'archived';
      if (!isArchived && !late && !(state === 'closed' && reveal.count > 0)) continue;
      const isLoggedAct = (user === null || ORGANISERS.includes(user)) && newLines(turn).length > 0;
      if (!isLoggedAct) expect(ranking(after, name)).toEqual(ranking(before, name));
    }
  },

  'what counts is what the team was shown'(turn) {
    const { before, after, step } = turn;
    for (const { details } of step.type === 'reveal' || step.type === 'wait' ? reveals(turn) : []) {
      const board = liveBoard(after, details.phase, 'best');
      const shown = before.entries.filter(({ phase, counts }) => phase === details.phase && counts);
      if (board?.withheld) continue;
      expect(idsOn(board)).toEqual(expect.arrayContaining(shown.map(({ id }) => id)));
    }
    for (const [at, { final, counts }] of before.entries.entries()) {
      const isChoice = step.type === 'change' && 'final' in step.edit;
      const isTold = !['roster', 'reveal', 'wait'].includes(step.type) && !isChoice;
      if (!final || !counts || after.entries[at].counts || !isTold) continue;
      expect(warned(turn).join()).toMatch(/final-moved|track-removed/);
    }
    const marked = after.entries.filter(({ final, disqualified }) => final && !disqualified);
    expect(marked.filter((one) => one.private || one.withdrawn)).toEqual([]);
  },

  'once is once'(turn) {
    const { before, after, step, user, history } = turn;
    const added = Number(step.type === 'submit' && isAccepted(turn));
    expect(after.entries).toHaveLength(before.entries.length + added);
    for (const { details } of step.type === 'reveal' ? reveals(turn) : []) {
      const [old, now] = [before, after].map((seen) => liveBoard(seen, details.phase, 'all'));
      if (!old?.provisional) expect(idsOn(now)).toEqual(expect.arrayContaining(idsOn(old)));
    }
    const granted = ({ teams }: Observed) =>
      teams.flatMap(({ grants = [] }) => grants).reduce((sum, one) => sum + one.extraQuota, 0);
    if (step.type !== 'grant') expect(granted(after)).toBe(granted(before));
    if (after.quota) {
      const spent = history.spent.get(user!)?.size ?? 0;
      expect(after.quota.periods[0].used).toBeGreaterThanOrEqual(spent);
    }
    expect(new Set(after.teams.map(({ name }) => name.toLowerCase())).size).toBe(
      after.teams.length,
    );
  },

  'nothing changes unseen'(turn) {
    const { before, after, step, reply } = turn;
    if (step.type !== 'push' || !reply) return;
    const words = reply.body.changes.map(({ message }) => message).join(' ');
    const hasNewStatus = after.benchmark.status !== before.benchmark.status;
    expect(words.includes('status changes')).toBe(hasNewStatus);
    if (!step.edit.status) expect(hasNewStatus).toBe(false);
    for (const old of before.benchmark.phases) {
      const phase = phaseIn(after, old.name);
      const [was, is] = [old, phase].map(({ opens, closes, reveal }) => [opens, closes, reveal.at]);
      for (const time of is.filter((one, at) => one !== was[at])) {
        expect([step.isStale, words]).toEqual([
          false,
          expect.stringContaining(`to ${time ?? 'none'}`),
        ]);
      }
      if (phase.version === old.version) continue;
      expect(words).toContain('live version changes');
      expect(step.edit.labels ?? step.edit.track).toBeDefined();
    }
  },

  'anonymous stays anonymous'({ after }) {
    const entryOf = (id: string) => after.entries.find((one) => one.id === id);
    if (after.benchmark.status === 'draft') return;
    for (const row of after.boards.flatMap(({ entries }) => entries)) {
      const { anonymous, team, shownAs } = entryOf(row.submissionId);
      expect(shownAs).toBe(row.team.name);
      if (anonymous)
        expect(JSON.stringify(row)).not.toMatch(new RegExp(`${team.id}|"${team.name}"`));
    }
    for (const { team, tracks } of after.boards.flatMap(({ overview }) => overview?.rows ?? [])) {
      const ids = Object.values<any>(tracks).map(({ submissionId }) => submissionId);
      if (!ids.map(entryOf).some(({ anonymous, baseline }) => anonymous && !baseline)) continue;
      expect([team.name, ids]).toEqual(['Anonymous', [team.id]]);
    }
    if (after.benchmark.status === 'archived') return;
    for (const { name, policy, reveal } of after.benchmark.phases) {
      if (!policy.live || reveal.count > 0) continue;
      const [shown, named] = ['best', 'all'].map((entries) =>
        idsOn(liveBoard(after, name, entries))
          .map(entryOf)
          .filter(({ anonymous, baseline }) => !anonymous && !baseline),
      );
      const isBest = (entry) => entry === named.find(({ team }) => team.id === entry.team.id);
      expect(shown).toEqual(named.filter(isBest));
    }
  },

  'the log is true'(turn) {
    const { before, after, step, reply } = turn;
    const lines = newLines(turn);
    const count = (action: string, phase?: string) =>
      lines.filter((one) => one.action === action && (!phase || one.details.phase === phase))
        .length;
    const refusals = lines.filter(({ action }) => action.endsWith('-refused'));
    expect(refusals).toHaveLength(reply && !isAccepted(turn) ? lines.length : 0);
    if (step.type === 'push' && reply) {
      expect(count(isAccepted(turn) ? 'benchmark-pushed' : 'push-refused')).toBe(1);
    }
    for (const { name, feedback, reveal } of before.benchmark.phases) {
      const phase = phaseIn(after, name);
      if (phase.feedback !== feedback) continue;
      expect(count('revealed', name)).toBe(phase.reveal.count - reveal.count);
    }
    for (const { details } of lines) {
      for (const key of ['team', 'into', 'submission'].filter((one) => details[one])) {
        expect(details).toHaveProperty(`${key}Name`, expect.any(String));
      }
    }
  },
};
