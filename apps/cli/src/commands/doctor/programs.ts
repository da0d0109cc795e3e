import { DEFAULT_ENVIRONMENT, liveHeartbeats, offers, type Config } from '@holdout/backend';
import { counted } from '@holdout/formats';
import { probeSandbox } from '@holdout/sandbox';
import type { DataSource } from 'typeorm';
import { failure, ok, skipped, warning, type Examination, type Verdict } from './examination.js';

/**
 * Tries the sandbox and each environment on this machine, and gives the environments that work.
 * A fault is only a warning: whether the site suffers from it is for `programs` to say.
 */
export async function checkSandbox(exam: Examination, { sandbox }: Config): Promise<string[]> {
  if (!sandbox) {
    exam.note('sandbox', skipped('HOLDOUT_SANDBOX is off.'));
    return [];
  }
  const { problem } = await probeSandbox({ ...sandbox, environments: {} });
  if (problem) {
    const detail = 'This machine cannot run scoring programs. Other tasks need no sandbox.';
    exam.note('sandbox', warning(detail, problem));
    return [];
  }
  exam.note('sandbox', ok("The system's python3 runs in the sandbox."));

  const working = [DEFAULT_ENVIRONMENT];
  for (const [name, folder] of Object.entries(sandbox.environments)) {
    const probe = await probeSandbox({ ...sandbox, environments: { [name]: folder } });
    working.push(...probe.environments);
    exam.note(
      `environment:${name}`,
      probe.problem
        ? warning(`${folder} does not work in the sandbox.`, probe.problem)
        : ok(`${folder} works in the sandbox.`),
    );
  }
  return working;
}

/** Whether some worker can run each program in use. `here` are the environments of this machine. */
export async function programs(db: DataSource, config: Config, here: string[]): Promise<Verdict> {
  const phases = await db.query<{ slug: string; needed: string[] }[]>(
    `SELECT b.slug, v.environments AS needed
     FROM benchmarks b
     JOIN phases p ON p.benchmark_id = b.id
     JOIN test_set_versions v ON v.phase_id = p.id AND v.version = p.live_version
     WHERE b.status <> 'archived' AND v.environments <> '{}'
     ORDER BY b.slug`,
  );
  if (phases.length === 0) return skipped('No benchmark has a scoring program.');

  // On the embedded database the only worker is this machine's, and it is stopped.
  const workers = config.databaseUrl ? await liveHeartbeats(db.manager) : [{ environments: here }];
  const stuck = phases
    .filter(({ needed }) => !workers.some((worker) => offers(worker, needed)))
    .map(({ slug, needed }) => `${slug} (${needed.join(', ')})`);
  return stuck.length === 0
    ? ok(`A worker can run the programs of ${counted(phases.length, 'phase')}.`)
    : failure(
        `No worker can run the programs of ${[...new Set(stuck)].join(', ')}.`,
        'Start a worker with a sandbox and these environments. See docs/operators/programs.md.',
      );
}
