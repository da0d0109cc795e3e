import { Board, Evaluation } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { Processor } from '../jobs/job-runner.js';
import type { Ranker } from '../ranking/ranker.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';

export function evaluationProcessor(
  db: DataSource,
  scorers: ScorerPool,
  ranker: Ranker,
): Processor {
  return async (lease) => {
    const { submission, testSet } = await db.manager.findOneOrFail(Evaluation, {
      where: { id: lease.job.id },
      relations: { submission: { track: true }, testSet: true },
    });
    const { track, files, dryRun, isPublic } = submission;
    const outcome = await scorers.run('evaluate', {
      testSet: testSet.blob,
      track: { name: track.name, tasks: track.tasks },
      files,
      dryRun,
    });

    const board = { testSetId: testSet.id, trackId: track.id };
    const movesBoard = outcome.status === 'scored' && isPublic;
    const status = await lease.finish(async (manager) => {
      if (movesBoard) await manager.increment(Board, board, 'revision', 1);
      return { ...outcome, score: outcome.result?.score.median ?? null };
    });
    if (movesBoard) await ranker.rankStaleBoards();
    return status;
  };
}
