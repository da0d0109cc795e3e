import {
  deriveKey,
  holdBlobs,
  Import,
  liveTestSet,
  Phase,
  Reveal,
  TestSetVersion,
  type Backend,
  type LeakageCheck,
} from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import type { Processor } from '../jobs/job-runner.js';
import { rememberSource, type Push } from '../leakage/pushed-source.js';
import type { StoredPhase } from '../scorer/operations.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { hasEntries, publish } from './publish.js';

export function importProcessor(
  { db, dataKey, blobs, queue }: Backend,
  scorers: ScorerPool,
): Processor {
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
    const { requestId } = lease.job;
    const push = { text: definition, definition: imported.definition, files, requestId };
    let audits: LeakageCheck[] = [];
    const status = await lease.finish(
      async (manager) => {
        const versions = await publish(manager, imported, files, requestId);
        audits = await queueAudits(manager, push, versions);
        return { status: 'imported', warnings: imported.warnings, versions };
      },
      async (manager) => {
        if (!(await holdBlobs(manager, blobs, made)))
          throw new Error('A purge took the new test set');
      },
    );
    await Promise.all(audits.map((audit) => queue.deliver('leakage', audit)));
    return status;
  };
}

async function queueAudits(
  manager: EntityManager,
  push: Push,
  versions: Import['versions'],
): Promise<LeakageCheck[]> {
  const { slug, phases } = push.definition;
  const audits: LeakageCheck[] = [];
  for (const [at, { phase: name, version }] of versions.entries()) {
    const testSet = await manager.findOneByOrFail(TestSetVersion, {
      version,
      phase: { name, benchmark: { slug } },
    });
    const audit = await rememberSource(manager, testSet, push, phases[at]);
    if (audit) audits.push(audit);
  }
  return audits;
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
    live: live.blob,
    entered: (await hasEntries(manager, phase)) ? live.blob : undefined,
    // If that version was purged, the revealed entries show on the live one.
    revealed: reveal
      ? (versions.find(({ version }) => version === reveal.version) ?? live).blob
      : undefined,
  };
}
