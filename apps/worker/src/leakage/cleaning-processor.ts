import { Cleaning, holdBlobs, lockBenchmark, Phase, type Backend } from '@holdout/backend';
import { InputError } from '@holdout/formats';
import { publishVersion } from '../imports/publish-version.js';
import type { Processor } from '../jobs/job-runner.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { sourceOf } from './leakage-processor.js';

export function cleaningProcessor({ db, blobs }: Backend, scorers: ScorerPool): Processor {
  return async (lease) => {
    const where = { id: lease.job.id };
    const { testSet } = await db.manager.findOneOrFail(Cleaning, {
      where,
      relations: { testSet: { phase: true } },
    });
    const { examples } = await db.manager.findOneOrFail(Cleaning, {
      where,
      select: { id: true, examples: true },
    });
    const clean = await scorers.run('leaveOut', { testSet: testSet.blob, examples });
    if (clean.blob === testSet.blob) {
      const message = `Version ${testSet.version} leaves all these examples out already.`;
      throw new InputError({ code: 'nothing-flagged', message });
    }

    return lease.finish(
      async (manager) => {
        const phase = await manager.findOneByOrFail(Phase, { id: testSet.phaseId });
        const derived = {
          ...clean,
          tracks: testSet.tracks,
          derivedFrom: testSet.version,
          source: await sourceOf(manager, testSet),
        };
        const { version } = await publishVersion(manager, phase, derived, {
          goesLive: false,
          requestId: lease.job.requestId,
        });
        return { status: 'derived', version };
      },
      async (manager) => {
        if (!(await holdBlobs(manager, blobs, [clean.blob, clean.sampleBlob])))
          throw new Error('A purge took the new test set');
        await lockBenchmark(manager, testSet.phase.benchmarkId, 'exclusive');
      },
    );
  };
}
