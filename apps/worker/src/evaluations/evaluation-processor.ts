import {
  deriveKey,
  Evaluation,
  holdBlobs,
  lockBenchmark,
  markStale,
  storeScores,
  trackIn,
  type Backend,
} from '@holdout/backend';
import { InputError, quote } from '@holdout/formats';
import { basesOf, partsOf } from '@holdout/rules';
import type { Processor } from '../jobs/job-runner.js';
import type { Ranker } from '../ranking/ranker.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { recordScored } from './record-scored.js';
import { rescoreOnOtherVersions } from './rescoring.js';

export function evaluationProcessor(
  { db, dataKey, blobs }: Backend,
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
      allTracks: submission.allTracks,
      reading: submission.reading,
      dryRun: submission.dryRun,
      bases: basesOf(phase),
      // All entries share the resampling plan, which pairs them. It does not depend on the labels.
      planKey: deriveKey(dataKey, `plan ${phase.benchmark.slug} ${phase.name} ${testSet.version}`),
      environments: testSet.environments,
    });
    const { programLogBlob } = outcome;

    const finished = await lease.finish(
      async (manager) => {
        const { status, problems, warnings, files, ignored, fingerprints } = outcome;
        if (status === 'scored') {
          for (const [at, part] of partsOf(phase).entries())
            await storeScores(manager, { evaluationId: id, part }, outcome.scores[at]);
          await rescoreOnOtherVersions(manager, submission.id, lease.job.requestId);
          await markStale(manager, { testSetId: testSet.id, trackId });
          await recordScored(manager, { id, submissionId: submission.id }, testSet.version);
        }
        return { status, problems, warnings, files, ignored, fingerprints, programLogBlob };
      },
      async (manager) => {
        if (programLogBlob && !(await holdBlobs(manager, blobs, [programLogBlob])))
          throw new Error("A purge took the program's log");
        await lockBenchmark(manager, phase.benchmarkId, 'shared');
      },
    );
    // Ranking runs in the background. After a rescoring nobody waits, so the reconciler does it.
    if (finished === 'scored' && testSet.version === phase.liveVersion)
      void ranker.rankStaleBoards();
    return finished;
  };
}
