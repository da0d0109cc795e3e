import {
  Benchmark,
  Board,
  Evaluation,
  Phase,
  TestSetVersion,
  Track,
  UNFINISHED,
  type Import,
} from '@holdout/backend';
import type { PhaseDefinition } from '@holdout/benchmark';
import { InputError } from '@holdout/formats';
import { In, type EntityManager } from 'typeorm';
import type { ImportedBenchmark, ImportedTestSet } from '../scorer/operations.js';

/** Creates or updates the benchmark, inside the caller's transaction. */
export async function publish(
  manager: EntityManager,
  { definition, testSets }: ImportedBenchmark,
): Promise<Import['versions']> {
  const { slug, title } = definition;
  // The upsert also locks the row, so that other pushes and submissions wait for this one.
  await manager.upsert(Benchmark, { slug, title }, ['slug']);
  const { id: benchmarkId } = await manager.findOneByOrFail(Benchmark, { slug });
  for (const { name, tasks } of definition.tracks) {
    await manager.upsert(Track, { benchmarkId, name, tasks }, ['benchmarkId', 'name']);
  }
  const versions: Import['versions'] = [];
  for (const [index, phase] of definition.phases.entries()) {
    versions.push(await publishPhase(manager, benchmarkId, phase, testSets[index]));
  }
  return versions;
}

async function publishPhase(
  manager: EntityManager,
  benchmarkId: string,
  { name, feedback, quota, ceiling }: PhaseDefinition,
  testSet: ImportedTestSet,
): Promise<Import['versions'][number]> {
  const existing = await manager.findOneBy(Phase, { benchmarkId, name });
  const live =
    existing &&
    (await manager.findOneByOrFail(TestSetVersion, {
      phaseId: existing.id,
      version: existing.liveVersion,
    }));
  const isNew = live?.blob !== testSet.blob;
  if (live && isNew) await refuseIfEntered(manager, live);

  const version = (live?.version ?? 0) + (isNew ? 1 : 0);
  const phase = await manager.save(Phase, {
    id: existing?.id,
    benchmarkId,
    name,
    feedback,
    quota,
    ceiling,
    liveVersion: version,
  });
  if (isNew) {
    const stored = await manager.save(TestSetVersion, { ...testSet, phaseId: phase.id, version });
    const tracks = await manager.findBy(Track, { benchmarkId });
    const boards = tracks.map((track) => ({ testSetId: stored.id, trackId: track.id }));
    await manager.insert(Board, boards);
  } else if (existing?.ceiling !== ceiling) {
    await manager.increment(Board, { testSetId: live.id }, 'revision', 1);
  }
  return { phase: name, version, isNew };
}

async function refuseIfEntered(manager: EntityManager, live: TestSetVersion): Promise<void> {
  const entered = { testSetId: live.id, status: In([...UNFINISHED, 'scored']) };
  if (await manager.existsBy(Evaluation, entered)) {
    throw new InputError({
      code: 'has-entries',
      message:
        'The labels, tasks or seeds differ from those that the entries on the board were scored ' +
        'with, and rescoring is not supported yet. Nothing was changed. Push under another slug.',
    });
  }
}
