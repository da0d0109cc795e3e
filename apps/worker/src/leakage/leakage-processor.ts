import { holdBlobs, LeakageCheck, type Backend } from '@holdout/backend';
import { InputError, type Problem } from '@holdout/formats';
import { sourceOf } from '../imports/pushed-source.js';
import type { Processor } from '../jobs/job-runner.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';

const LIMITS: Record<string, string | undefined> = {
  'memory-limit': 'more memory',
  'time-limit': 'more time',
};

export function leakageProcessor({ db, blobs }: Backend, scorers: ScorerPool): Processor {
  return async (lease) => {
    const { testSet } = await db.manager.findOneOrFail(LeakageCheck, {
      where: { id: lease.job.id },
      relations: { testSet: { phase: true } },
    });
    const source = await sourceOf(db.manager, testSet);
    if (!source) throw new Error('An audit was queued for a version without files');

    const reports: LeakageCheck['reports'] = [];
    const problems: Problem[] = [];
    const warnings: Problem[] = [];
    // A request for each task, so that each has the whole of the limits.
    for (const { name: task } of testSet.tasks) {
      try {
        const input = { testSet: testSet.blob, source, phase: testSet.phase.name, task };
        const audited = await scorers.run('auditLeakage', input);
        reports.push({ task, blob: audited.blob });
        warnings.push(...audited.warnings);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.push(...error.problems.map((problem) => reworded(problem, task)));
      }
    }
    if (problems.length > 0) throw new InputError(problems);

    const made = reports.map(({ blob }) => blob);
    return lease.finish(
      () => Promise.resolve({ status: 'audited', reports, warnings }),
      async (manager) => {
        if (!(await holdBlobs(manager, blobs, made))) throw new Error('A purge took the report');
      },
    );
  };
}

/** The scorer words its limits for a submitter, so an audit needs another message. */
function reworded(problem: Problem, task: string): Problem {
  const lack = LIMITS[problem.code];
  if (!lack) return problem;
  const message =
    `The audit of ${task} needs ${lack} than this server allows. Run \`holdout audit\` on your ` +
    'own machine, or ask the admin to raise the limit.';
  return { ...problem, message };
}
