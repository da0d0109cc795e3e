import {
  Board,
  carryOut,
  Evaluation,
  liveTestSet,
  trackIn,
  type Phase,
  TestSetVersion,
  totalLeftOut,
  type User,
} from '@holdout/backend';
import { unitsFlag, type Result } from '@holdout/benchmark';
import { byName, warningsIn } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource, Raw, type EntityManager } from 'typeorm';
import { boardView, precisionFor } from '../../benchmarks/results/release.js';
import type { Requester } from '../../platform/access/access.js';
import { Actions, actorOf, warningsOf } from '../../platform/access/actions.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { findPhase, findVersion } from '../../benchmarks/phases/board-context.js';
import type { PhaseQuery } from '../../platform/http/schemas.js';
import { Waiter } from '../../platform/http/waiter.js';
import type { Entry } from '../leaderboard/leaderboard.schemas.js';
import {
  EVERY_ENTRY,
  LeaderboardService,
  RERANK_WAIT_SECONDS,
} from '../leaderboard/leaderboard.service.js';
import type { Preview, PreviewQuery, VersionList } from './versions.schemas.js';

/** True for an evaluation `e` whose submission has a score on some version. */
const IS_ENTRY = `EXISTS (SELECT FROM evaluations o WHERE o.submission_id = e.submission_id AND o.status = 'scored')`;
const IS_UNFIT = `e.status IN ('rejected', 'failed') AND ${IS_ENTRY}`;

const PROGRESS = `
  SELECT v.version, v.created_at AS "createdAt", v.left_out AS "leftOut", v.derived_from AS "derivedFrom",
         count(*) FILTER (WHERE e.status = 'scored')::int AS scored,
         count(*) FILTER (WHERE e.status IN ('queued', 'running') AND ${IS_ENTRY})::int AS waiting,
         count(*) FILTER (WHERE ${IS_UNFIT})::int AS unfit
  FROM test_set_versions v LEFT JOIN evaluations e ON e.test_set_id = v.id
  WHERE v.phase_id = $1 GROUP BY v.id ORDER BY v.version`;

type Progress = Record<'version' | 'scored' | 'waiting' | 'unfit', number> &
  Pick<TestSetVersion, 'createdAt' | 'leftOut' | 'derivedFrom'>;

@Injectable()
export class VersionsService {
  constructor(
    private readonly db: DataSource,
    private readonly leaderboard: LeaderboardService,
    private readonly actions: Actions,
    private readonly waiter: Waiter,
  ) {}

  async list(slug: string, query: PhaseQuery): Promise<VersionList> {
    const { manager } = this.db;
    const phase = await findPhase(manager, await findBenchmark(manager, slug), query.phase);
    const rows = await manager.query<Progress[]>(PROGRESS, [phase.id]);
    const versions = rows.map((row) => ({
      ...row,
      createdAt: row.createdAt.toISOString(),
      leftOut: totalLeftOut(row),
      isLive: row.version === phase.liveVersion,
    }));
    return { phase: phase.name, versions };
  }

  /** How every public entry's place would change with a switch to this version. */
  async preview(
    organiser: User,
    slug: string,
    version: number,
    query: PreviewQuery,
  ): Promise<Preview> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    const phase = await findPhase(manager, benchmark, query.phase);
    const [live, testSet] = [
      await liveTestSet(manager, phase),
      await findVersion(manager, phase, version),
    ];
    const either = [...live.tracks, ...testSet.tracks.filter(({ name }) => !trackIn(live, name))];
    const chosen = query.track === undefined ? either : [byName('track', either, query.track)];
    const whole = {
      ...query,
      ...EVERY_ENTRY,
      phase: phase.name,
      entries: 'all' as const,
      sort: 'median',
    };
    const entriesOn = async (on: TestSetVersion, track: string): Promise<Entry[]> =>
      trackIn(on, track)
        ? (await this.leaderboard.page(organiser, slug, { ...whole, track, version: on.version }))
            .entries
        : [];
    const precisionOn = (on: TestSetVersion, track: string): Result['precision'] =>
      precisionFor(boardView(phase, on, query), on, track);
    const tracks: Preview['tracks'] = [];
    for (const { name: track } of chosen) {
      tracks.push({
        track,
        entries: moves(await entriesOn(live, track), await entriesOn(testSet, track)),
        precision: { before: precisionOn(live, track), after: precisionOn(testSet, track) },
      });
    }

    const action = { type: 'switchVersion', phase: phase.name, version } as const;
    const actor = await actorOf(manager, organiser, slug);
    const decision = await carryOut(manager, benchmark, actor, action, { dryRun: true });
    const unfit = await manager
      .createQueryBuilder(Evaluation, 'e')
      .innerJoinAndSelect('e.submission', 's')
      .where(`e.test_set_id = :id AND ${IS_UNFIT}`, { id: testSet.id })
      .orderBy('s.received_at')
      .getMany();
    const { basis, isSealed: sealed } = boardView(phase, live, query);
    return {
      ...{
        phase: phase.name,
        basis,
        ...unitsFlag([...live.tasks, ...testSet.tasks]),
        sealed,
        from: live.version,
        to: version,
        ...tracks[0],
        tracks,
      },
      waiting: await waitingOn(manager, phase, version),
      problems: decision.isAllowed ? [] : decision.refusal.problems,
      warnings: decision.isAllowed ? warningsIn(decision.consequences) : [],
      unfit: unfit.map(({ submission, problems }) => ({
        submissionId: submission.id,
        name: submission.name,
        problems,
      })),
    };
  }

  async switch(
    requester: Requester,
    slug: string,
    version: number,
    query: PhaseQuery,
  ): Promise<VersionList> {
    let testSetId: string | undefined;
    const decision = await this.actions.take(requester, slug, async (manager, benchmark) => {
      const phase = await findPhase(manager, benchmark, query.phase);
      testSetId = (await findVersion(manager, phase, version)).id;
      const waiting = await waitingOn(manager, phase, version);
      return { action: { type: 'switchVersion', phase: phase.name, version, waiting } };
    });
    // The last rescored entry may be a moment ahead of the standings.
    const stale = { testSetId, revision: Raw((revision) => `${revision} > ranked_revision`) };
    await this.waiter.until(
      async () => !(await this.db.manager.existsBy(Board, stale)),
      RERANK_WAIT_SECONDS,
    );
    return { ...(await this.list(slug, query)), ...warningsOf(decision) };
  }
}

/** Each entry's place on the two boards, in the order of the second. */
function moves(before: Entry[], after: Entry[]): Preview['entries'] {
  const entries = new Map<string, Preview['entries'][number]>();
  for (const [when, board] of Object.entries({ after, before })) {
    for (const { submissionId, name, team, rank, score } of board) {
      const blank = { submissionId, name, team: team.name, before: null, after: null };
      const known = entries.get(submissionId) ?? blank;
      entries.set(submissionId, { ...known, [when]: { rank, median: score.median } });
    }
  }
  return [...entries.values()];
}

async function waitingOn(manager: EntityManager, phase: Phase, version: number): Promise<number> {
  const rows = await manager.query<Progress[]>(PROGRESS, [phase.id]);
  return rows.find((row) => row.version === version)?.waiting ?? 0;
}
