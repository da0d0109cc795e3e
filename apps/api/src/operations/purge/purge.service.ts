import {
  audit,
  Benchmark,
  blobsInUse,
  BlobStore,
  collectBlobs,
  Evaluation,
  Import,
  LabelComparison,
  markStale,
  Submission,
  TestSetVersion,
  UNFINISHED,
  type Log,
  type User,
} from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource, In, type EntityManager } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { findPhase, findVersion, phasesOf } from '../../benchmarks/phases/board-context.js';
import { ApiError } from '../../platform/http/api-error.js';
import type { Notice } from '../../platform/http/schemas.js';
import { LOG } from '../../platform/http/injection.js';
import { SubmissionsService } from '../../submissions/submissions.service.js';

/** Submissions that were sent to a version and never scored have nothing else to show. */
const DELETE_BARE = `
  DELETE FROM submissions s WHERE s.phase_id = $1 AND NOT EXISTS (
    SELECT FROM evaluations e JOIN test_set_versions v ON v.id = e.test_set_id
    WHERE e.submission_id = s.id AND v.has_been_live)`;

/** Deletes rows for good, and with them every blob that no row refers to, those of refused uploads too. */
@Injectable()
export class PurgeService {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
    private readonly submissions: SubmissionsService,
    @Inject(LOG) private readonly log: Log,
  ) {}

  async submission(admin: User, id: string, confirm?: string): Promise<Notice> {
    const { phase, trackId, name, files } = (await this.submissions.visible(id, admin)).submission;
    const { slug } = phase.benchmark;
    const notice = await this.purge(slug, id, confirm, async (manager) => {
      await manager.delete(Submission, id);
      await markStale(manager, { phaseId: phase.id, trackId });
      await audit(manager, admin, 'submission-purged', {
        benchmark: slug,
        details: { submission: id, submissionName: name },
      });
    });
    const shared = await blobsInUse(
      this.db.manager,
      files.map(({ blob }) => blob),
    );
    if (shared.size === 0) return notice;
    const detail =
      'It is gone. Other entries have the same upload, which stays until they are purged too. Backups made before now still hold it.';
    return { detail };
  }

  version(
    admin: User,
    slug: string,
    version: number,
    query: { phase?: string; confirm?: string },
  ): Promise<Notice> {
    return this.purge(slug, String(version), query.confirm, async (manager, benchmark) => {
      const phase = await findPhase(manager, benchmark, query.phase);
      const { id: testSetId } = await findVersion(manager, phase, version);
      if (version === phase.liveVersion) {
        throw new ApiError(
          409,
          'version-is-live',
          'This version is live. Push and switch to another first.',
        );
      }
      if (
        await manager.existsBy(Evaluation, {
          testSetId,
          isBackground: false,
          status: In(UNFINISHED),
        })
      ) {
        throw new ApiError(
          409,
          'rescoring',
          'Submissions still wait to be scored on it. Try again shortly.',
        );
      }
      await manager.delete(Evaluation, { testSetId });
      await manager.delete(TestSetVersion, testSetId);
      await manager.query(DELETE_BARE, [phase.id]);
      // Imports hold the gold files as they were uploaded. A refused one or a dry run may hold the same.
      for (const { id, status, versions } of await manager.findBy(Import, { slug })) {
        const madeIt = versions.some((one) => one.phase === phase.name && one.version === version);
        if (madeIt || ['valid', 'converted', 'rejected', 'failed'].includes(status))
          await manager.delete(Import, id);
      }
      await audit(manager, admin, 'version-purged', {
        benchmark: slug,
        details: { phase: phase.name, version },
      });
    });
  }

  benchmark(admin: User, slug: string, confirm?: string): Promise<Notice> {
    return this.purge(slug, slug, confirm, async (manager, benchmark) => {
      const phases = await phasesOf(manager, benchmark);
      await manager.delete(Submission, { phaseId: In(phases.map(({ id }) => id)) });
      for (const entity of [Import, LabelComparison]) await manager.delete(entity, { slug });
      await manager.delete(Benchmark, benchmark.id);
      await audit(manager, admin, 'benchmark-purged', { benchmark: slug });
    });
  }

  private async purge(
    slug: string,
    name: string,
    confirm: string | undefined,
    deleteRows: (manager: EntityManager, benchmark: Benchmark) => Promise<void>,
  ): Promise<Notice> {
    const ours = await this.db.transaction(async (manager) => {
      const benchmark = await findBenchmark(manager, slug, 'exclusive');
      if (confirm !== name) {
        throw new ApiError(
          400,
          'confirmation-required',
          `A purge cannot be undone. To go on, confirm it with ${name}.`,
        );
      }
      const used = await blobsInUse(manager);
      await deleteRows(manager, benchmark);
      return used;
    });
    // After the commit, so that no row is ever left without its blobs.
    const deleted = await collectBlobs(this.db, this.blobs, { ours }).catch((err: unknown) => {
      this.log.warn({ err }, "a purge's blobs are left to the collector");
      return null;
    });
    const files =
      deleted === null
        ? 'It is gone. A backup is running or the file store is busy, so a worker will delete its files later.'
        : 'It is gone, with its files.';
    return { detail: `${files} Backups made before now still hold it.` };
  }
}
