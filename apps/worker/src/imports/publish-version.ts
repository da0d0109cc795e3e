import { isDeepStrictEqual } from 'node:util';
import {
  Board,
  boardKindsOf,
  markStale,
  Phase,
  TestSetVersion,
  Track,
  trackIn,
  type Import,
} from '@holdout/backend';
import { In, Not, type EntityManager } from 'typeorm';
import { rescoreOnNewVersion } from '../evaluations/rescoring.js';
import type { ImportedTestSet } from '../scorer/operations.js';

/**
 * Finds or adds the version that has these labels and rules. Unless it goes live at once, the
 * entries are rescored beside the live board, and the organiser switches.
 */
export async function publishVersion(
  manager: EntityManager,
  phase: Phase,
  pushed: ImportedTestSet &
    Pick<TestSetVersion, 'tracks'> &
    Partial<Pick<TestSetVersion, 'derivedFrom' | 'source'>>,
  { goesLive, requestId }: { goesLive: boolean; requestId: string | null },
): Promise<Import['versions'][number]> {
  const phaseId = phase.id;
  const versions = await manager.findBy(TestSetVersion, { phaseId });
  const same = versions.find(
    ({ blob, tracks }) => blob === pushed.blob && isDeepStrictEqual(tracks, pushed.tracks),
  );
  const version = same?.version ?? phase.lastVersion + 1;
  if (!same) {
    const added = await manager.save(
      manager.create(TestSetVersion, { ...pushed, phaseId, version, hasBeenLive: false }),
    );
    versions.push(added);
    await manager.update(Phase, phaseId, { lastVersion: version });
    await rescoreOnNewVersion(manager, added.id, requestId);
  }
  if (goesLive) {
    await manager.update(Phase, phaseId, { liveVersion: version });
    await manager.update(TestSetVersion, { phaseId, version }, { hasBeenLive: true });
  }
  await fitBoards(manager, phase, versions);
  return {
    phase: phase.name,
    version,
    isNew: !same,
    isLive: goesLive || version === phase.liveVersion,
  };
}

/** Gives each version the boards of its tracks that the policy calls for. */
async function fitBoards(
  manager: EntityManager,
  phase: Phase,
  versions: TestSetVersion[],
): Promise<void> {
  const kinds = boardKindsOf(phase.feedback);
  const tracks = await manager.findBy(Track, { benchmarkId: phase.benchmarkId });
  const boards = versions.flatMap((testSet) =>
    tracks
      .filter(({ name }) => trackIn(testSet, name))
      .flatMap((track) =>
        kinds.map((kind) => ({ testSetId: testSet.id, trackId: track.id, kind })),
      ),
  );
  await manager.createQueryBuilder().insert().into(Board).values(boards).orIgnore().execute();
  await manager.delete(Board, {
    testSetId: In(versions.map(({ id }) => id)),
    kind: Not(In(kinds)),
  });
  // The ceiling may have changed.
  await markStale(manager, { phaseId: phase.id });
}
