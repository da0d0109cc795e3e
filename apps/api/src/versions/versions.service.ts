import {
  audit,
  Board,
  Evaluation,
  Phase,
  TestSetVersion,
  totalLeftOut,
  type User,
} from '@holdout/backend';
import { counted } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource, Raw, type EntityManager } from 'typeorm';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { findPhase, findVersion } from '../benchmarks/venue.js';
import { ApiError } from '../http/api-error.js';
import type { PhaseQuery } from '../http/schemas.js';
import { Waiter } from '../http/waiter.js';
import type { Leaderboard } from '../leaderboard/leaderboard.schemas.js';
import {
  EVERY_ENTRY,
  LeaderboardService,
  RERANK_WAIT_SECONDS,
} from '../leaderboard/leaderboard.service.js';
import type { Preview, PreviewQuery, VersionList } from './versions.schemas.js';

/** Of an evaluation `e`: its submission has a score on some version. */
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
    const phase = await findPhase(manager, await findBenchmark(manager, slug), query.phase);
    const testSet = await findVersion(manager, phase, version);
    const whole = {
      ...query,
      phase: phase.name,
      entries: 'all' as const,
      sort: 'median',
      ...EVERY_ENTRY,
    };
    const before = await this.leaderboard.page(organiser, slug, whole);
    const isKept = testSet.tracks.some(({ name }) => name === before.track);
    const after = isKept
      ? await this.leaderboard.page(organiser, slug, { ...whole, track: before.track, version })
      : { entries: [] };

    const entries = new Map<string, Preview['entries'][number]>();
    const note = (when: 'before' | 'after', board: Pick<Leaderboard, 'entries'>): void => {
      for (const { submissionId, name, team, rank, score } of board.entries) {
        const known = entries.get(submissionId) ?? {
          submissionId,
          name,
          team: team.name,
          before: null,
          after: null,
        };
        entries.set(submissionId, { ...known, [when]: { rank, median: score.median } });
      }
    };
    note('after', after);
    note('before', before);

    const unfit = await manager
      .createQueryBuilder(Evaluation, 'e')
      .innerJoinAndSelect('e.submission', 's')
      .where(`e.test_set_id = :id AND ${IS_UNFIT}`, { id: testSet.id })
      .orderBy('s.received_at')
      .getMany();
    const { track, basis, sealed } = before;
    return {
      ...{ phase: phase.name, track, basis, sealed, from: before.version, to: version },
      waiting: await waitingOn(manager, phase, version),
      entries: [...entries.values()],
      unfit: unfit.map(({ submission, problems }) => ({
        submissionId: submission.id,
        name: submission.name,
        problems,
      })),
    };
  }

  async switch(
    organiser: User,
    slug: string,
    version: number,
    query: PhaseQuery,
  ): Promise<VersionList> {
    const testSetId = await this.db.transaction(async (manager) => {
      const phase = await findPhase(
        manager,
        await findBenchmark(manager, slug, 'exclusive'),
        query.phase,
      );
      const testSet = await findVersion(manager, phase, version);
      if (version === phase.liveVersion) return testSet.id;
      const waiting = await waitingOn(manager, phase, version);
      if (waiting > 0) {
        throw new ApiError(
          409,
          'rescoring',
          `Still to be rescored on version ${version}: ${counted(waiting)}. Try again shortly.`,
        );
      }
      await manager.update(Phase, phase.id, { liveVersion: version });
      await manager.update(TestSetVersion, testSet.id, { hasBeenLive: true });
      const details = { phase: phase.name, from: phase.liveVersion, to: version };
      await audit(manager, organiser, 'version-switched', { benchmark: slug, details });
      return testSet.id;
    });
    // The last rescored entry may be a moment ahead of the standings.
    const stale = { testSetId, revision: Raw((revision) => `${revision} > ranked_revision`) };
    await this.waiter.until(
      async () => !(await this.db.manager.existsBy(Board, stale)),
      RERANK_WAIT_SECONDS,
    );
    return this.list(slug, query);
  }
}

async function waitingOn(manager: EntityManager, phase: Phase, version: number): Promise<number> {
  const rows = await manager.query<Progress[]>(PROGRESS, [phase.id]);
  return rows.find((row) => row.version === version)?.waiting ?? 0;
}
