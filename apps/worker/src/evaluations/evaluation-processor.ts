import { createHmac } from 'node:crypto';
import { Board, Evaluation, Replicates, SUITE, type Backend } from '@holdout/backend';
import type { Processor } from '../jobs/job-runner.js';
import type { Ranker } from '../ranking/ranker.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';

export function evaluationProcessor(
  { db, dataKey }: Backend,
  scorers: ScorerPool,
  ranker: Ranker,
): Processor {
  return async (lease) => {
    const { submission, testSet } = await db.manager.findOneOrFail(Evaluation, {
      where: { id: lease.job.id },
      relations: { submission: { track: true }, testSet: true },
    });
    const { track, files, dryRun, isPublic } = submission;
    const { spreads, ...outcome } = await scorers.run('evaluate', {
      testSet: testSet.blob,
      track: { name: track.name, tasks: track.tasks },
      files,
      dryRun,
      // One for all entries, which pairs them, and owing nothing to the labels.
      planKey: createHmac('sha256', dataKey)
        .update(`plan ${testSet.phaseId} ${testSet.version}`)
        .digest(),
    });

    const board = { testSetId: testSet.id, trackId: track.id };
    const movesBoard = outcome.status === 'scored' && isPublic;
    const status = await lease.finish(async (manager) => {
      if (movesBoard) await manager.increment(Board, board, 'revision', 1);
      const replicates = spreads.map(({ task, replicates: deviations }) => ({
        evaluationId: lease.job.id,
        task: task ?? SUITE,
        deviations,
      }));
      await manager.insert(Replicates, replicates);
      return {
        ...outcome,
        spreads: spreads.map((spread) => ({ ...spread, replicates: undefined })),
        score: outcome.result?.score.median ?? null,
      };
    });
    if (movesBoard) await ranker.rankStaleBoards();
    return status;
  };
}
