import {
  BASES,
  deriveKey,
  Evaluation,
  lockBenchmark,
  markStale,
  partsOf,
  Replicates,
  Scores,
  SUITE,
  trackIn,
  type Backend,
  type Part,
} from '@holdout/backend';
import type { Outcome } from '@holdout/benchmark';
import { InputError, quote } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import type { Processor } from '../jobs/job-runner.js';
import type { Ranker } from '../ranking/ranker.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { rescoreOnOtherVersions } from './rescoring.js';

export function evaluationProcessor(
  { db, dataKey }: Backend,
  scorers: ScorerPool,
  ranker: Ranker,
): Processor {
  return async (lease) => {
    const { id } = lease.job;
    const { submission, testSet } = await db.manager.findOneOrFail(Evaluation, {
      where: { id },
      relations: { submission: { track: true, phase: { benchmark: true } }, testSet: true },
    });
    const { phase, trackId } = submission;
    const track = trackIn(testSet, submission.track.name);
    if (!track) {
      const message = `Version ${testSet.version} has no track ${quote(submission.track.name)}.`;
      throw new InputError({ code: 'no-such-track', message });
    }
    const outcome = await scorers.run('evaluate', {
      testSet: testSet.blob,
      track,
      files: submission.files,
      dryRun: submission.dryRun,
      bases: Object.values(BASES[phase.feedback]),
      // One for all entries, which pairs them, and owing nothing to the labels.
      planKey: deriveKey(dataKey, `plan ${phase.benchmark.slug} ${phase.name} ${testSet.version}`),
    });

    const finished = await lease.finish(
      async (manager) => {
        const { status, problems, warnings, files, ignored, fingerprints } = outcome;
        if (status === 'scored') {
          await store(manager, id, partsOf(phase.feedback), outcome);
          await rescoreOnOtherVersions(manager, submission.id, lease.job.requestId);
          await markStale(manager, { testSetId: testSet.id, trackId });
        }
        return { status, problems, warnings, files, ignored, fingerprints };
      },
      (manager) => lockBenchmark(manager, phase.benchmarkId, 'shared'),
    );
    // The next job need not wait for it. The reconciler ranks for a rescoring, which no one awaits.
    if (finished === 'scored' && testSet.version === phase.liveVersion)
      void ranker.rankStaleBoards();
    return finished;
  };
}

async function store(
  manager: EntityManager,
  evaluationId: string,
  parts: Part[],
  { scores }: Outcome,
): Promise<void> {
  for (const [at, part] of parts.entries()) {
    const { result, findings, spreads } = scores[at];
    const scalars = spreads.map((spread) => ({ ...spread, replicates: undefined }));
    await manager.insert(Scores, {
      evaluationId,
      part,
      median: result.score.median,
      result,
      findings,
      spreads: scalars,
    });
    await manager.insert(
      Replicates,
      spreads.map(({ task, replicates }) => ({
        evaluationId,
        part,
        task: task ?? SUITE,
        deviations: replicates,
      })),
    );
  }
}
