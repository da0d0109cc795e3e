import {
  deriveKey,
  holdBlobs,
  Import,
  isBundle,
  loadState,
  PHASES_ONLY,
  programRefusal,
  type Backend,
  type Benchmark,
  type LeakageCheck,
} from '@holdout/backend';
import { parseDefinition } from '@holdout/benchmark';
import { InputError } from '@holdout/formats';
import { liveVersionOf, type MissingComparison, type State } from '@holdout/rules';
import type { Processor } from '../jobs/job-runner.js';
import type { Lease } from '../jobs/lease.js';
import type { FailedSample, StoredPhase } from '../scorer/operations.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';
import { compareLabels, stillToCompare } from './compare-labels.js';
import { runConversion } from './convert-bundle.js';
import { benchmarkOf, lockForPush, logRefusal, publish } from './publish.js';
import { downloadsOf } from './push-action.js';
import { unmappedImages } from './settle-environments.js';

export function importProcessor(backend: Backend, scorers: ScorerPool): Processor {
  return async (lease) => {
    const job = await backend.db.manager.findOneByOrFail(Import, { id: lease.job.id });
    if (isBundle(job)) return runConversion(backend, scorers, lease, job);
    try {
      return await runImport(backend, scorers, lease, job);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return reject(backend, lease, job, { problems: error.problems, programLogBlob: null });
    }
  };
}

function reject(
  { blobs }: Backend,
  lease: Lease,
  job: Import,
  { problems, programLogBlob }: FailedSample,
): Promise<string | null> {
  // A missing package may be why the program failed.
  const warnings = programLogBlob
    ? unmappedImages(parseDefinition(job.definition).phases, job)
    : [];
  return lease.finish(
    async (manager) => {
      await logRefusal(manager, job, problems);
      return { status: 'rejected', problems, warnings, programLogBlob };
    },
    async (manager) => {
      if (programLogBlob && !(await holdBlobs(manager, blobs, [programLogBlob])))
        throw new Error("A purge took the program's log");
    },
  );
}

async function runImport(
  backend: Backend,
  scorers: ScorerPool,
  lease: Lease,
  job: Import,
): Promise<string | null> {
  const { db, dataKey, blobs, queue } = backend;
  const { slug, definition, files, environments } = job;
  // The API asked too, but an admin may have withdrawn the permission while the push waited.
  const refusal = await programRefusal(db.manager, job);
  if (refusal) throw new InputError(refusal);

  const state = await loadState(db.manager, await benchmarkOf(db.manager, slug), PHASES_ONLY);
  const splitKey = deriveKey(dataKey, `split ${slug}`);
  const stored = storedPhases(state);
  const imported = await scorers.run('importBenchmark', {
    definition,
    files,
    splitKey,
    stored,
    environments,
  });
  if ('problems' in imported) return reject(backend, lease, job, imported);

  const missingIn = (now: State): MissingComparison[] =>
    stillToCompare(
      now,
      imported.testSets.map(({ blob }) => blob),
      {
        phases: imported.definition.phases,
        downloads: downloadsOf(imported.definition, job),
      },
    );
  await compareLabels(db, scorers, slug, missingIn(state));

  const made = imported.testSets.flatMap(({ blob, sampleBlob }) => [blob, sampleBlob]);
  if (imported.programLogBlob) made.push(imported.programLogBlob);
  let benchmark: Benchmark;
  let audits: LeakageCheck[] = [];
  const status = await lease.finish(
    async (manager) => {
      const published = await publish(manager, benchmark, job, imported);
      audits = published.audits;
      return { ...published.outcome, programLogBlob: imported.programLogBlob };
    },
    async (manager) => {
      if (!(await holdBlobs(manager, blobs, made)))
        throw new Error('A purge took the new test set');
      benchmark = await lockForPush(manager, slug);
      if (missingIn(await loadState(manager, benchmark, PHASES_ONLY)).length === 0) return;
      throw new Error('Another push added labels meanwhile, so this one starts again');
    },
  );
  await Promise.all(audits.map((one) => queue.deliver('leakage', one)));
  return status;
}

function storedPhases(state: State): Map<string, StoredPhase> {
  return new Map(
    state.phases.map((phase) => {
      const live = liveVersionOf(state, phase).blob;
      const latest = state.versions.findLast(({ phaseId }) => phaseId === phase.id)?.blob ?? live;
      return [phase.name, { live, latest }];
    }),
  );
}
