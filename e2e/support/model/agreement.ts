import {
  allowanceOf,
  isLate,
  isRecord,
  liveVersionOf,
  noticesOf,
  revealDue,
  shownFinals,
  warningsIn,
} from '@holdout/rules';
import type { World } from '../../../libs/rules/test/world.js';
import { asCell, columnOf } from '../overview.js';
import { codesOf, type Reply } from '../shared-task.js';
import type { Asked, Mirror } from './mirror.js';
import type { Observed } from './observe.js';

// The site loads a part of its state for each action, and stores what changed. The pure world keeps
// all of it in memory. If they disagree, something was not loaded, not stored or not ranked again.

/** The replies to these have no `warnings`. */
const SILENT = ['invite', 'leave', 'expel', 'formTeams'];

export function expectSameAnswer({ action, decision }: Asked, { status, body }: Reply) {
  if (!decision.isAllowed) return expect(body.code).toBe(decision.refusal.code);
  expect({ body, isOk: status < 300 }).toMatchObject({ isOk: true });
  const warned = codesOf(warningsIn(decision.consequences));
  if (action.type === 'push') {
    expect(codesOf(body.changes).sort()).toEqual(codesOf(decision.consequences).sort());
  } else if (action.type === 'requestReveal') {
    expect([...codesOf(body.warnings), 'reveals']).toEqual(expect.arrayContaining(warned));
  } else if (action.type === 'submit' || 'entryId' in action) {
    // An entry has warnings of its own too.
    expect(codesOf(body.warnings)).toEqual(expect.arrayContaining(warned));
  } else if (!SILENT.includes(action.type)) {
    expect(codesOf(body.warnings).sort()).toEqual(warned.sort());
  }
}

export function expectSameState(world: World, mirror: Mirror, seen: Observed, member?: string) {
  const { state, now } = world;
  const time = (date: Date | null) => mirror.time(date)?.toISOString() ?? null;
  const phaseOf = ({ phaseId }: { phaseId: string }) =>
    state.phases.find(({ id }) => id === phaseId)!;

  expect(seen.benchmark).toMatchObject({
    status: state.settings.status,
    title: state.settings.title,
    phases: state.phases.map((phase) => ({
      ...{ name: phase.name, feedback: phase.feedback, version: phase.liveVersion },
      ...{ opens: time(phase.opens), closes: time(phase.closes) },
      reveal: { count: phase.reveals, due: time(revealDue(state, phase)) },
      record: isRecord(state, phase, now),
      late: phase.settledAt !== null,
    })),
  });
  expect(codesOf(seen.benchmark.warnings).sort()).toEqual(codesOf(noticesOf(state)).sort());

  expect(seen.teams).toHaveLength(state.teams.length);
  for (const { id, name, alias, memberIds } of state.teams) {
    const team = seen.teams.find((one) => one.name === name);
    const grants = state.grants.filter(
      (one) => one.teamId === id && (one.extraQuota || one.closes),
    );
    expect([
      team?.alias,
      team?.members.map((one) => one.name).sort(),
      (team?.grants ?? []).map((one) => [one.phase, one.extraQuota, one.closes]).sort(),
    ]).toEqual([
      alias,
      memberIds.toSorted(),
      grants.map((one) => [phaseOf(one).name, one.extraQuota, time(one.closes)]).sort(),
    ]);
    mirror.ids.set(id, team.id);
  }

  const finals = shownFinals(state);
  expect(seen.entries).toMatchObject(
    state.entries.map((entry) => ({
      ...{ id: mirror.ids.get(entry.id), name: entry.name, phase: phaseOf(entry).name },
      team: { id: mirror.ids.get(entry.teamId) },
      ...{ private: !entry.isPublic, withdrawn: entry.withdrawnAt !== null },
      ...{ disqualified: entry.disqualifiedFor, late: isLate(phaseOf(entry), entry) },
      ...(entry.disqualifiedFor === null && { final: entry.chosenAt !== null }),
      ...(['sealed', 'blind'].includes(phaseOf(entry).feedback) &&
        !entry.isBaseline && { counts: finals.includes(entry) }),
    })),
  );

  for (const { address, sealed, entries } of seen.boards) {
    const rows = world.rows({
      ...address,
      all: address.entries === 'all',
      kind: address.basis && 'open',
    });
    expect([address, sealed ? null : entries.map(({ name }) => name)]).toEqual([
      address,
      rows?.map(({ name }) => name) ?? null,
    ]);
  }

  for (const { address, overview, sealed, entries } of seen.boards.filter((one) => one.overview)) {
    expect([overview.sealed, columnOf(overview, address.track)]).toEqual([
      sealed,
      entries.map(asCell),
    ]);
  }

  if (seen.quota) {
    const phase = world.phase('test');
    const track = liveVersionOf(state, phase).tracks[0].name;
    const { closes, ...allowance } = allowanceOf(state, member!, phase, track, now);
    expect(seen.quota).toMatchObject({ ...allowance, closes: time(closes) });
  }

  // A route answers that there is no such version without asking the rules.
  const logged = world.log.filter(({ details }: any) => details.reason !== 'not-found');
  const lines = seen.log.filter(({ action }) => action !== 'roster-imported');
  expect(lines.map(({ action, actor }) => `${action} by ${actor?.name ?? null}`).sort()).toEqual(
    logged.map(({ action, actor }) => `${action} by ${actor}`).sort(),
  );
}
