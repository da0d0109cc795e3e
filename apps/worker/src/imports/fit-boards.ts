import { Board, markStale, TestSetVersion, Track, trackIn } from '@holdout/backend';
import { boardKindsOf, type PhaseState } from '@holdout/rules';
import { In, Not, type EntityManager } from 'typeorm';

/** Gives each version of a phase the boards that its tracks and the policy call for. */
export async function fitBoards(
  manager: EntityManager,
  benchmarkId: string,
  phase: PhaseState,
): Promise<void> {
  const kinds = boardKindsOf(phase);
  const versions = await manager.findBy(TestSetVersion, { phaseId: phase.id });
  const tracks = await manager.findBy(Track, { benchmarkId });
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
  await markStale(manager, { phaseId: phase.id });
}
