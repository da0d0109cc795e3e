import { isDeepStrictEqual } from 'node:util';
import {
  Cleaning,
  holdBlobs,
  loadState,
  lockBenchmark,
  Phase,
  PHASES_ONLY,
  TestSetVersion,
  type Backend,
} from '@holdout/backend';
import { InputError } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import { rescoreOnNewVersion } from '../evaluations/rescoring.js';
import { compareLabels, stillToCompare } from '../imports/compare-labels.js';
import { fitBoards } from '../imports/fit-boards.js';
import type { Processor } from '../jobs/job-runner.js';
import type { ImportedTestSet } from '../scorer/operations.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { sourceOf } from '../imports/pushed-source.js';

export function cleaningProcessor({ db, blobs }: Backend, scorers: ScorerPool): Processor {
  return async (lease) => {
    const where = { id: lease.job.id };
    const { testSet } = await db.manager.findOneOrFail(Cleaning, {
      where,
      relations: { testSet: { phase: { benchmark: true } } },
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

    const { benchmark } = testSet.phase;
    const state = await loadState(db.manager, benchmark, PHASES_ONLY);
    await compareLabels(db, scorers, benchmark.slug, stillToCompare(state, [clean.blob]));

    return lease.finish(
      async (manager) => {
        const version = await addDerived(manager, testSet, clean, lease.job.requestId);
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

/** Finds or adds the version, and returns its number. Only a switch makes it live. */
async function addDerived(
  manager: EntityManager,
  parent: TestSetVersion,
  clean: ImportedTestSet,
  requestId: string | null,
): Promise<number> {
  const { phaseId, tracks, environments } = parent;
  const alike = await manager.findBy(TestSetVersion, { phaseId, blob: clean.blob });
  const same = alike.find((one) => isDeepStrictEqual(one.tracks, tracks));
  if (same) return same.version;
  const phase = await manager.findOneByOrFail(Phase, { id: phaseId });
  const version = phase.lastVersion + 1;
  const origin = { derivedFrom: parent.version, source: await sourceOf(manager, parent) };
  const row = { ...clean, ...origin, phaseId, version, tracks, environments, hasBeenLive: false };
  const { id } = await manager.save(manager.create(TestSetVersion, row));
  await manager.update(Phase, phaseId, { lastVersion: version });
  await rescoreOnNewVersion(manager, id, requestId);
  await fitBoards(manager, phase.benchmarkId, phase);
  return version;
}
