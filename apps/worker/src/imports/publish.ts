import { randomUUID } from 'node:crypto';
import {
  audit,
  Benchmark,
  BENCHMARK_LOCKS,
  carryOut,
  environmentsFor,
  programRefusal,
  TestSetVersion,
  Track,
  type Import,
  type LeakageCheck,
} from '@holdout/backend';
import type { Problem } from '@holdout/formats';
import { emptyState, missingQuota, warningsIn, type Push, type State } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { rescoreOnNewVersion } from '../evaluations/rescoring.js';
import type { ImportedBenchmark } from '../scorer/operations.js';
import { fitBoards } from './fit-boards.js';
import { pushAction } from './push-action.js';
import { rememberSource } from './pushed-source.js';
import { settleEnvironments } from './settle-environments.js';

const PUSH_LOCK = 0x70757368;

/** The stored benchmark, or one that is yet to be. */
export async function benchmarkOf(
  manager: EntityManager,
  slug: string,
  lock?: { mode: typeof BENCHMARK_LOCKS.exclusive },
): Promise<Benchmark> {
  const stored = await manager.findOne(Benchmark, { where: { slug }, lock });
  return stored ?? manager.create(Benchmark, { id: randomUUID(), slug, ...emptyState().settings });
}

/** Two first pushes have no row to lock, so pushes also take a lock on the slug. */
export async function lockForPush(manager: EntityManager, slug: string): Promise<Benchmark> {
  await manager.query('SELECT pg_advisory_xact_lock($1, hashtext($2))', [PUSH_LOCK, slug]);
  return benchmarkOf(manager, slug, { mode: BENCHMARK_LOCKS.exclusive });
}

export async function logRefusal(
  manager: EntityManager,
  job: Import,
  problems: Problem[],
): Promise<void> {
  if (job.dryRun) return;
  // Only the code, since a message about a gold file may quote a label.
  const details = { reason: problems[0].code, import: job.id };
  await audit(manager, { id: job.userId }, 'push-refused', { benchmark: job.slug, details });
}

/** Puts a push to the rules and carries it out. Returns the import's outcome, and the audits to deliver. */
export async function publish(
  manager: EntityManager,
  benchmark: Benchmark,
  job: Import,
  imported: ImportedBenchmark,
): Promise<{ outcome: Partial<Import> & Pick<Import, 'status'>; audits: LeakageCheck[] }> {
  const { dryRun } = job;
  const { definition } = imported;
  // This is the answer that counts: under the lock, no other push can change the programs.
  const refusal = await programRefusal(manager, job);
  if (refusal) {
    await logRefusal(manager, job, [refusal]);
    return { outcome: { status: 'rejected', problems: [refusal] }, audits: [] };
  }

  const push = await pushAction(manager, benchmark, job, imported);
  const newColumns = Object.fromEntries(
    push.phases.map(({ newVersionId }, at) => [
      newVersionId,
      {
        ...imported.testSets[at],
        environments: environmentsFor(definition.phases[at].tasks, job.environments),
      },
    ]),
  );
  const actor = { id: job.userId, name: '', isOrganiser: true };
  const action = { type: 'push', ...push } as const;
  const decision = await carryOut(manager, benchmark, actor, action, { newColumns, dryRun });
  if (!decision.isAllowed) {
    return { outcome: { status: 'rejected', problems: decision.refusal.problems }, audits: [] };
  }

  const { state, consequences } = decision;
  const versions = versionsPushed(state, push);
  const ofEnvironments = new Map<string, Problem>();
  for (const [at, { id: phaseId }] of state.phases.entries()) {
    if (job.environments.length === 0) break;
    const stored = await manager.findOneBy(TestSetVersion, {
      phaseId,
      version: versions[at].version,
    });
    for (const warning of await settleEnvironments(manager, job, definition.phases[at], stored))
      ofEnvironments.set(warning.message, warning);
  }
  const ofQuotas = state.phases.flatMap((phase, at) => {
    const labelled = imported.testSets[at].tasks.filter(({ selfReported }) => !selfReported);
    return missingQuota(
      state,
      phase,
      labelled.map(({ name }) => name),
    );
  });
  const outcome = {
    status: dryRun ? 'valid' : 'imported',
    revision: dryRun ? benchmark.revision : state.settings.revision,
    changes: consequences,
    warnings: [
      ...ofQuotas,
      ...imported.warnings,
      ...ofEnvironments.values(),
      ...warningsIn(consequences),
    ],
    versions,
  } satisfies Partial<Import>;
  if (dryRun) return { outcome, audits: [] };

  const tracks = definition.tracks.map(({ name }) => ({ benchmarkId: benchmark.id, name }));
  await manager.upsert(Track, tracks, ['benchmarkId', 'name']);
  const source = { text: job.definition, definition, files: job.files, requestId: job.requestId };
  const audits: LeakageCheck[] = [];
  for (const [at, phase] of state.phases.entries()) {
    const { version, isNew } = outcome.versions[at];
    const testSet = await manager.findOneByOrFail(TestSetVersion, { phaseId: phase.id, version });
    if (isNew) await rescoreOnNewVersion(manager, testSet.id, job.requestId);
    await fitBoards(manager, benchmark.id, phase);
    const check = await rememberSource(manager, testSet, source, definition.phases[at]);
    if (check) audits.push(check);
  }
  return { outcome, audits };
}

function versionsPushed({ phases, versions }: State, push: Push): Import['versions'] {
  return phases.map(({ name, pushedVersion, liveVersion }, at) => ({
    phase: name,
    version: pushedVersion,
    isNew: versions.some(({ id }) => id === push.phases[at].newVersionId),
    isLive: pushedVersion === liveVersion,
  }));
}
