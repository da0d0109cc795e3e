import { liveTestSet, Phase, TestSetVersion, Track, type Benchmark } from '@holdout/backend';
import { byName, statusAt } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { notFound } from '../../platform/http/api-error.js';
import type { BoardQuery } from '../../platform/http/schemas.js';

/** One track of one version of a phase: what a board shows. */
export interface BoardContext {
  benchmark: Benchmark;
  phase: Phase;
  track: Track;
  testSet: TestSetVersion;
}

/** A reader's default: the last phase that has opened. */
export const currentOf = (phases: Phase[]): Phase =>
  phases.findLast((phase) => statusAt(phase, new Date()) !== 'upcoming') ?? phases[0];

export const phasesOf = (manager: EntityManager, { id }: Benchmark): Promise<Phase[]> =>
  manager.find(Phase, { where: { benchmarkId: id }, order: { position: 'ASC' } });

export async function findPhase(
  manager: EntityManager,
  benchmark: Benchmark,
  name: string | undefined,
): Promise<Phase> {
  return byName('phase', await phasesOf(manager, benchmark), name);
}

/** For a reader, who gets the current phase by naming none. */
export async function findCurrentPhase(
  manager: EntityManager,
  benchmark: Benchmark,
  name?: string,
): Promise<Phase> {
  return byName('phase', await phasesOf(manager, benchmark), name, (all) => [currentOf(all)]);
}

export async function findVersion(
  manager: EntityManager,
  phase: Phase,
  version: number,
): Promise<TestSetVersion> {
  const found = await manager.findOneBy(TestSetVersion, { phaseId: phase.id, version });
  if (!found) throw notFound('version', String(version));
  return found;
}

/** A reader who names no track gets the first. */
export async function findBoardContext(
  manager: EntityManager,
  slug: string,
  query: BoardQuery & { version?: number },
): Promise<BoardContext> {
  const benchmark = await findBenchmark(manager, slug);
  const phase = await findCurrentPhase(manager, benchmark, query.phase);
  const testSet = await (query.version === undefined
    ? liveTestSet(manager, phase)
    : findVersion(manager, phase, query.version));
  const { name } = byName('track', testSet.tracks, query.track, (all) => all.slice(0, 1));
  const track = await manager.findOneByOrFail(Track, { benchmarkId: benchmark.id, name });
  return { benchmark, phase, track, testSet };
}
