import {
  Extension,
  liveTestSet,
  Phase,
  TeamMember,
  TestSetVersion,
  Track,
  type Benchmark,
  type User,
} from '@holdout/backend';
import { quote, quoteSome } from '@holdout/formats';
import { MoreThan, type EntityManager } from 'typeorm';
import { ApiError, notFound } from '../http/api-error.js';
import type { BoardQuery } from '../http/schemas.js';
import { findBenchmark } from './find-benchmark.js';

/** Where a submission goes, and what a board shows. */
export interface Venue {
  benchmark: Benchmark;
  phase: Phase;
  track: Track;
  testSet: TestSetVersion;
}

/** The phases that a request could mean when it names none. */
export type Likely = (phases: Phase[]) => Phase[];

export function stateOf(
  { opens, closes }: Pick<Phase, 'opens' | 'closes'>,
  at = new Date(),
): 'upcoming' | 'open' | 'closed' {
  return opens && at < opens ? 'upcoming' : closes && at > closes ? 'closed' : 'open';
}

/** For reading, where a default does no harm: the last one that has begun. */
export const current: Likely = (phases) => [
  phases.findLast((phase) => stateOf(phase) !== 'upcoming') ?? phases[0],
];

export const phasesOf = (manager: EntityManager, { id }: Benchmark): Promise<Phase[]> =>
  manager.find(Phase, { where: { benchmarkId: id }, order: { position: 'ASC' } });

export async function findPhase(
  manager: EntityManager,
  benchmark: Benchmark,
  name: string | undefined,
  likely?: Likely,
): Promise<Phase> {
  return choose('phase', await phasesOf(manager, benchmark), name, likely);
}

/** For a reader, who gets the current phase by naming none. */
export async function findCurrentPhase(
  manager: EntityManager,
  slug: string,
  name?: string,
): Promise<Phase> {
  return findPhase(manager, await findBenchmark(manager, slug), name, current);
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

/** A reader who names no track gets the first. A submitter must choose. */
export async function findVenue(
  manager: EntityManager,
  slug: string,
  query: BoardQuery & { version?: number },
  submitter?: User,
): Promise<Venue> {
  const benchmark = await findBenchmark(manager, slug);
  const likely = submitter ? await openTo(manager, submitter, benchmark) : current;
  const phase = await findPhase(manager, benchmark, query.phase, likely);
  const testSet = await (query.version === undefined
    ? liveTestSet(manager, phase)
    : findVersion(manager, phase, query.version));
  const { name } = choose('track', testSet.tracks, query.track, (all) =>
    submitter ? all : all.slice(0, 1),
  );
  const track = await manager.findOneByOrFail(Track, { benchmarkId: benchmark.id, name });
  return { benchmark, phase, track, testSet };
}

/** The phases that are open, if only to this user's team. */
async function openTo(manager: EntityManager, user: User, benchmark: Benchmark): Promise<Likely> {
  const member = await manager.findOneBy(TeamMember, {
    benchmarkId: benchmark.id,
    userId: user.id,
  });
  const running = member
    ? await manager.findBy(Extension, { teamId: member.teamId, closes: MoreThan(new Date()) })
    : [];
  return (phases) =>
    phases.filter(
      (phase) => stateOf(phase) === 'open' || running.some(({ phaseId }) => phaseId === phase.id),
    );
}

function choose<Part extends { name: string }>(
  kind: string,
  parts: Part[],
  name: string | undefined,
  likely = (all: Part[]): Part[] => all,
): Part {
  const unnamed = (): Part[] => (parts.length === 1 ? parts : likely(parts));
  const matches = name === undefined ? unnamed() : parts.filter((part) => part.name === name);
  if (matches.length === 1) return matches[0];
  const names = parts.map((part) => part.name);
  const choices = `Give ${kind} one of ${quoteSome(names, names.length)}.`;
  throw name === undefined
    ? new ApiError(400, `${kind}-required`, `This benchmark has several ${kind}s. ${choices}`)
    : new ApiError(404, 'not-found', `There is no ${kind} ${quote(name)}. ${choices}`);
}
