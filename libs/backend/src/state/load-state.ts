import { suiteDirection } from '@holdout/benchmark';
import {
  emptyState,
  partsOf,
  shown,
  type EntryState,
  type Settings,
  type State,
  type TeamState,
} from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { trackIn } from '../benchmarks/entries.js';
import {
  Extension,
  LabelComparison,
  Phase,
  TestSetVersion,
  type Benchmark,
  type Submission,
} from '../entities/index.js';

/** Which teams and entries to load, since a benchmark may have thousands. */
export interface StateScope {
  /** Their ids, or all. */
  teams: string[] | 'all';
  /** An SQL condition on a submission `s`, with parameters from `$3` on. */
  entries: [condition: string, ...parameters: unknown[]];
}

export const EVERYTHING: StateScope = { teams: 'all', entries: ['true'] };
export const PHASES_ONLY: StateScope = { teams: [], entries: ['false'] };

export const scopeOfTeams = (ids: string[]): StateScope => ({
  teams: ids,
  entries: ['s.team_id = ANY ($3)', ids],
});

/** What a user's quota and a retry with this key depend on. A new team needs the names in use. */
export function scopeOfSender(
  userId: string,
  teamId: string | undefined,
  key: string | null,
): StateScope {
  const members = 'ARRAY(SELECT user_id FROM team_members WHERE team_id = $4) || $3::uuid';
  const condition = `
    (s.user_id = $3 AND s.idempotency_key = $5)
    OR ($4::uuid IS NULL AND s.recorded_team_name IS NOT NULL)
    OR (s.phase_id = ANY (ARRAY(SELECT id FROM phases WHERE benchmark_id = $1 AND quota::text <> '{}'))
        AND (s.team_id = $4 OR s.member_ids && (${members})))`;
  return { teams: teamId ? [teamId] : 'all', entries: [condition, userId, teamId, key] };
}

const TEAMS = `
  SELECT t.id, t.name, t.namesake_id AS "namesakeId", t.alias, t.code_hash AS "codeHash",
         t.code_expires_at AS "codeExpiresAt",
         ARRAY(SELECT user_id FROM team_members WHERE team_id = t.id ORDER BY user_id) AS "memberIds"
  FROM teams t WHERE t.benchmark_id = $1 AND ($2::uuid[] IS NULL OR t.id = ANY ($2))
  ORDER BY t.created_at, t.id`;

// `median` is that of the first part, since "open" sorts before "sealed".
const entriesWhere = (condition: string): string => `
  SELECT s.id, s.phase_id AS "phaseId", t.name AS "trackName", s.team_id AS "teamId",
         s.user_id AS "userId", s.member_ids AS "memberIds", s.received_at AS "receivedAt",
         s.idempotency_key AS "idempotencyKey", s.files, s.all_tracks AS "allTracks",
         s.reading, s.dry_run AS "dryRun",
         s.is_baseline AS "isBaseline", s.name, s.declared, s.answers, s.is_public AS "isPublic",
         s.anonymous_until AS "anonymousUntil", s.ranks_apart AS "ranksApart",
         s.recorded_team_name AS "recordedTeamName", s.recorded_member_ids AS "recordedMemberIds",
         s.withdrawn_at AS "withdrawnAt",
         s.disqualified_for AS "disqualifiedFor", s.chosen_at AS "chosenAt",
         s.revealed_in AS "revealedIn", s.revealed_as_final AS "revealedAsFinal",
         s.final_in AS "finalIn",
         (SELECT CASE WHEN bool_or(status = 'scored') THEN 'scored'
                      WHEN bool_or(status IN ('queued', 'running')) THEN 'waiting' ELSE 'unscored' END
          FROM evaluations WHERE submission_id = s.id) AS status,
         (SELECT sc.median FROM evaluations e JOIN scores sc ON sc.evaluation_id = e.id
          WHERE e.submission_id = s.id AND e.test_set_id = ANY ($2) ORDER BY sc.part LIMIT 1) AS median
  FROM submissions s JOIN tracks t ON t.id = s.track_id
  WHERE t.benchmark_id = $1 AND (${condition})
  ORDER BY s.received_at, s.id`;

type Sent = Pick<Submission, 'files' | 'allTracks' | 'reading'>;
type EntryRow = Omit<EntryState, 'merit'> & Sent & { median: number | null };

/** An `EntryState`'s `upload`. */
export const uploadOf = ({ files, allTracks, reading }: Sent): string =>
  JSON.stringify([allTracks, reading, files.map(({ name, blob }) => [name, blob])]);

const SETTINGS = Object.keys(emptyState().settings) as (keyof Settings)[];

/** The state that the rules judge by. To act on the answer, hold the benchmark's lock. */
export async function loadState(
  manager: EntityManager,
  benchmark: Benchmark,
  scope: StateScope,
): Promise<State> {
  if (!manager.queryRunner?.isTransactionActive) {
    // Without the lock, only a snapshot keeps a push from changing the phases between the queries.
    return manager.transaction('REPEATABLE READ', (inner) => loadState(inner, benchmark, scope));
  }
  const { id: benchmarkId, slug } = benchmark;
  const phases = await manager.find(Phase, { where: { benchmarkId }, order: { position: 'ASC' } });
  const ofPhases = { phase: { benchmarkId } };
  const versions = await manager.find(TestSetVersion, {
    where: ofPhases,
    order: { version: 'ASC' },
  });
  const grants = await manager.findBy(Extension, ofPhases);
  const live = versions.filter(({ phaseId, version }) =>
    phases.some(({ id, liveVersion }) => id === phaseId && liveVersion === version),
  );
  const teamIds = scope.teams === 'all' ? null : scope.teams;
  const [condition, ...parameters] = scope.entries;
  const rows = await manager.query<EntryRow[]>(entriesWhere(condition), [
    benchmarkId,
    live.map(({ id }) => id),
    ...parameters,
  ]);
  const meritOf = meritIn(phases, live);
  return {
    settings: Object.fromEntries(
      SETTINGS.map((key) => [key, benchmark[key]]),
    ) as object as Settings,
    phases: phases.map((phase) => ({ ...phase })),
    versions: versions.map(
      ({ id, phaseId, version, blob, tracks, tasks, hasBeenLive, withheld }) => ({
        ...{ id, phaseId, version, blob, tracks, hasBeenLive, withheld },
        taskNames: tasks.map(({ name }) => name),
      }),
    ),
    comparisons: await manager.findBy(LabelComparison, { slug }),
    grants: grants.map((grant) => ({ ...grant })),
    teams: await manager.query<TeamState[]>(TEAMS, [benchmarkId, teamIds]),
    entries: rows.map(({ files, allTracks, reading, median, ...entry }) => ({
      ...entry,
      upload: uploadOf({ files, allTracks, reading }),
      merit: median === null ? null : meritOf(entry, median),
    })),
  };
}

function meritIn(
  phases: Phase[],
  live: TestSetVersion[],
): (entry: Pick<EntryState, 'phaseId' | 'trackName'>, median: number) => number | null {
  return ({ phaseId, trackName }, median) => {
    const phase = phases.find(({ id }) => id === phaseId) as Phase;
    const testSet = live.find((version) => version.phaseId === phaseId) as TestSetVersion;
    const track = trackIn(testSet, trackName);
    if (!track) return null;
    const sign = suiteDirection(testSet.tasks, track) === 'higher' ? 1 : -1;
    return sign * shown(phase, testSet, partsOf(phase)[0], median);
  };
}
