import { quote, quoteSome } from '@holdout/formats';
import { Refusal } from './outcome.js';
import type { EntryState, PhaseState, State, TeamState, VersionState } from './state.js';

/** The row with this id, or a refusal that calls it a `kind`. */
export function byId<Row extends { id: string }>(kind: string, rows: Row[], id: string): Row {
  const row = rows.find((one) => one.id === id);
  if (!row) throw new Refusal('not-found', `There is no ${kind} ${quote(id)}.`);
  return row;
}

/** The phase or track with this name. Without a name, the only one, or the only one of `candidates`. */
export function byName<Row extends { name: string }>(
  kind: 'phase' | 'track',
  rows: Row[],
  name: string | undefined,
  candidates = (all: Row[]): Row[] => all,
): Row {
  const unnamed = (): Row[] => (rows.length === 1 ? rows : candidates(rows));
  const matches = name === undefined ? unnamed() : rows.filter((row) => row.name === name);
  if (matches.length === 1) return matches[0];
  const names = rows.map((row) => row.name);
  const choices = `Give ${kind} one of ${quoteSome(names, names.length)}.`;
  throw name === undefined
    ? new Refusal(`${kind}-required`, `This benchmark has several ${kind}s. ${choices}`)
    : new Refusal('not-found', `There is no ${kind} ${quote(name)}. ${choices}`);
}

export const phaseOf = (state: State, { phaseId }: { phaseId: string }): PhaseState =>
  byId('phase', state.phases, phaseId);

export const versionsOf = (state: State, { id }: PhaseState): VersionState[] =>
  state.versions.filter(({ phaseId }) => phaseId === id);

export const findVersion = (
  state: State,
  phase: PhaseState,
  number: number | null,
): VersionState | undefined => versionsOf(state, phase).find(({ version }) => version === number);

export const liveVersionOf = (state: State, phase: PhaseState): VersionState =>
  findVersion(state, phase, phase.liveVersion) as VersionState;

export const teamOfUser = (state: State, userId: string): TeamState | undefined =>
  state.teams.find(({ memberIds }) => memberIds.includes(userId));

export const entriesIn = (state: State, { id }: PhaseState): EntryState[] =>
  state.entries.filter(({ phaseId }) => phaseId === id);

/** Whether the phase holds anything that is scored or may yet be. */
export const hasEntries = (state: State, phase: PhaseState): boolean =>
  entriesIn(state, phase).some(({ status }) => status !== 'unscored');

/** The entries of one team in one phase and track, of which one is final. */
export type EntryGroup = EntryState[];

const groupKey = ({ teamId, phaseId, trackName }: EntryState): string =>
  `${teamId} ${phaseId} ${trackName}`;

/** Baselines are in no group, since each stands for itself. */
export function groupsOf(entries: EntryState[]): EntryGroup[] {
  const groups = new Map<string, EntryGroup>();
  for (const entry of entries.filter(({ isBaseline }) => !isBaseline)) {
    if (!groups.get(groupKey(entry))?.push(entry)) groups.set(groupKey(entry), [entry]);
  }
  return [...groups.values()];
}

export const groupOf = (state: State, entry: EntryState): EntryGroup =>
  state.entries.filter((other) => !other.isBaseline && groupKey(other) === groupKey(entry));

export const isSameTime = (a: Date | null, b: Date | null): boolean =>
  a?.getTime() === b?.getTime();

/** The latest of the times that are given. */
export const latest = (times: (Date | null)[]): Date | null =>
  times.reduce((last, time) => (time && (!last || time > last) ? time : last), null);
