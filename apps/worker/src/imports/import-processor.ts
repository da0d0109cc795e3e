import {
  deriveKey,
  holdBlobs,
  Import,
  liveTestSet,
  Phase,
  Reveal,
  TestSetVersion,
  type Backend,
} from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import type { Processor } from '../jobs/job-runner.js';
import type { StoredPhase } from '../scorer/operations.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { hasEntries, publish } from './publish.js';

export function importProcessor({ db, dataKey, blobs }: Backend, scorers: ScorerPool): Processor {
  return async (lease) => {
    const { slug, definition, files } = await db.manager.findOneByOrFail(Import, {
      id: lease.job.id,
    });
    const stored = new Map<string, StoredPhase>();
    for (const phase of await db.manager.findBy(Phase, { benchmark: { slug } })) {
      stored.set(phase.name, await storedPhase(db.manager, phase));
    }
    const splitKey = deriveKey(dataKey, `split ${slug}`);
    const imported = await scorers.run('importBenchmark', { definition, files, splitKey, stored });

    const made = imported.testSets.flatMap(({ blob, sampleBlob }) => [blob, sampleBlob]);
    return lease.finish(
      async (manager) => ({
        status: 'imported',
        warnings: imported.warnings,
        versions: await publish(manager, imported, files),
      }),
      async (manager) => {
        if (!(await holdBlobs(manager, blobs, made)))
          throw new Error('A purge took the new test set');
      },
    );
  };
}

async function storedPhase(manager: EntityManager, phase: Phase): Promise<StoredPhase> {
  const phaseId = phase.id;
  const versions = await manager.find(TestSetVersion, {
    where: { phaseId },
    order: { version: 'DESC' },
  });
  const reveal = await manager.findOne(Reveal, {
    where: { phaseId, status: 'revealed' },
    order: { finishedAt: 'DESC' },
  });
  const live = await liveTestSet(manager, phase);
  return {
    latest: versions[0].blob,
    entered: (await hasEntries(manager, phase)) ? live.blob : undefined,
    // If that version was purged, the revealed entries show on the live one.
    revealed: reveal
      ? (versions.find(({ version }) => version === reveal.version) ?? live).blob
      : undefined,
  };
}
