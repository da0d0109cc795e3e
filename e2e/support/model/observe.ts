import { isSplit, liveVersionOf, type State } from '@holdout/rules';
import { normaliser } from '../normaliser.js';
import { queryOf } from '../shared-task.js';
import { ADMIN } from '../teams.js';
import type { Mirror } from './mirror.js';

export interface BoardAddress {
  phase: string;
  track: string;
  version: number;
  entries: 'best' | 'all';
  /** The live board of a split phase that has been revealed. */
  basis?: 'public';
}

/** Both views of each live board, and all entries on each version that was live before. */
export function boardsOf(state: State): BoardAddress[] {
  return state.versions
    .filter(({ hasBeenLive }) => hasBeenLive)
    .flatMap((one) => {
      const phase = state.phases.find(({ id }) => id === one.phaseId)!;
      if (!state.entries.some(({ phaseId }) => phaseId === phase.id)) return [];
      const all = { phase: phase.name, track: one.tracks[0].name, version: one.version };
      if (one !== liveVersionOf(state, phase)) return [{ ...all, entries: 'all' }];
      const hasTwo = isSplit(phase) && phase.reveals > 0;
      return [
        { ...all, entries: 'best' },
        { ...all, entries: 'all' },
        ...(hasTwo ? [{ ...all, entries: 'best', basis: 'public' }] : []),
      ] as BoardAddress[];
    });
}

/** What the routes say of a benchmark. */
export async function observe({ task, people }: Mirror, state: State, member?: string) {
  // Only organisers can read a draft, and they get no more of a board unless they ask.
  const isDraft = state.settings.status === 'draft';
  const visitor = isDraft ? ADMIN : undefined;
  const boards = boardsOf(state).map(async (address) => ({
    address,
    ...(await task.ok(visitor, 'GET', `leaderboard?${queryOf(address)}`)),
    overview:
      address.entries === 'best'
        ? await task.ok(visitor, 'GET', `overview?${queryOf({ ...address, sort: address.track })}`)
        : undefined,
  }));
  const [benchmark, { submissions }, { teams }, log, quota, ...shown] = await Promise.all([
    task.read(),
    task.read('submissions?limit=1000'),
    task.read('teams?limit=1000'),
    task.log(),
    member && !isDraft ? task.ok(people[member], 'GET', 'quota?phase=test') : undefined,
    ...boards,
  ]);
  const entries: any[] = submissions.toReversed();
  return {
    benchmark,
    entries,
    teams: teams as any[],
    log: log as any[],
    quota,
    boards: shown,
  };
}

export type Observed = Awaited<ReturnType<typeof observe>>;

/** What a participant is told by these routes, with ids and times made alike. */
export async function toldTo({ task, people }: Mirror, user: string, paths: string[]) {
  const replies = await Promise.all(paths.map((path) => task.call(people[user], 'GET', path)));
  const normalise = normaliser();
  return replies.map(({ status, text }, at) => normalise(`${paths[at]} ${status} ${text}`));
}

/** The routes that are read after each step. */
export const usualPaths = (state: State) => [
  'submissions',
  ...boardsOf(state)
    .filter(({ entries }) => entries === 'all')
    .map((address) => `leaderboard?${queryOf(address)}`),
];

/** Every route that says anything of scores or labels. */
export function allPaths({ ids }: Mirror, state: State) {
  const entries = state.entries.map(({ id, phaseId }) => ({ id: ids.get(id), phaseId }));
  const ofVersions = state.versions.flatMap(({ phaseId, version, tracks }) => {
    const [own, phase] = [
      entries.filter((one) => one.phaseId === phaseId),
      state.phases.find(({ id }) => id === phaseId)!.name,
    ];
    if (own.length === 0) return [];
    const board = queryOf({ phase, version, track: tracks[0].name });
    return [
      ...['', '&basis=private', '&sealed=true'].map((more) => `leaderboard?${board}${more}`),
      `leaderboard/export?${board}&entries=all&format=csv`,
      `leaderboard/slices?${board}`,
      ...['common', 'rare'].map((genre) => `leaderboard?${board}&sort=genre=${genre}`),
      `leaderboard/history?${board}`,
      ...['', '&basis=private', '&sealed=true'].map((more) => `overview?${board}${more}`),
      `overview/export?${board}&format=csv`,
      `/compare?a=${own[0].id}&b=${own.at(-1)!.id}&version=${version}`,
      ...['', '&basis=private', '&sealed=true'].map(
        (more) =>
          `table?${own
            .map(({ id }) => `entry=${id}`)
            .slice(-2)
            .join('&')}&baseline=${own.at(-1)!.id}&spread=sd&version=${version}${more}`,
      ),
      `/submissions/${own[0].id}?version=${version}&basis=private`,
      `/submissions/${own.at(-1)!.id}?version=${version}`,
    ];
  });
  return [
    ...['', 'submissions', 'manifest?phase=test', ...ofVersions],
    ...entries
      .slice(0, 1)
      .flatMap(({ id }) => [`/submissions/${id}/place`, `/submissions/${id}/badge.svg`]),
    ...state.settings.downloads.map(({ name }) => `downloads/${name}`),
  ];
}
