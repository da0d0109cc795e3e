import { programNeeds, type TaskDefinition } from '@holdout/benchmark';
import type { EntityManager } from 'typeorm';
import { Heartbeat } from '../entities/index.js';
import { JOB_ENTITIES, type JobKind } from './job-queue.js';
import { IS_FRESH } from './vitals.js';

// A worker offers a list of environments, and a job needs one. Both lists hold names of environments
// and of mapped images. A worker without a sandbox offers none, and a job without a program needs none.

/** The default environment in those lists. No admin can give this name, since it has a space. */
export const DEFAULT_ENVIRONMENT = 'system python3';

/** What a worker needs for these tasks. An image that is not among `mapped` gets the default environment. */
export function environmentsFor(tasks: TaskDefinition[], mapped: string[]): string[] {
  const names = programNeeds(tasks).flatMap(({ environment, image }) => [
    DEFAULT_ENVIRONMENT,
    ...(environment ? [environment] : mapped.filter((name) => name === image)),
  ]);
  return [...new Set(names)];
}

/** SQL for the environments that a row of the kind's table needs. A dry run of a submission runs no program. */
export const NEEDED_ENVIRONMENTS: Partial<Record<JobKind, string>> = {
  import: 'imports.environments',
  evaluation: `(
    SELECT CASE WHEN s.dry_run THEN '{}' ELSE v.environments END
    FROM test_set_versions v, submissions s
    WHERE v.id = evaluations.test_set_id AND s.id = evaluations.submission_id)`,
};

export const liveHeartbeats = (manager: EntityManager): Promise<Heartbeat[]> =>
  manager.findBy(Heartbeat, { seenAt: IS_FRESH });

export const offers = (worker: Pick<Heartbeat, 'environments'>, needed: string[]): boolean =>
  needed.every((name) => worker.environments.includes(name));

/** How many queued jobs of this kind have a program that no live worker can run. */
export async function waitingForSandbox(manager: EntityManager, kind: JobKind): Promise<number> {
  if (!NEEDED_ENVIRONMENTS[kind]) return 0;
  const workers = await liveHeartbeats(manager);
  const groups = await manager.query<{ needed: string[]; jobs: number }[]>(
    `SELECT ${NEEDED_ENVIRONMENTS[kind]} AS needed, count(*)::int AS jobs
     FROM ${manager.dataSource.getMetadata(JOB_ENTITIES[kind]).tableName}
     WHERE status = 'queued' GROUP BY 1`,
  );
  return groups
    .filter(({ needed }) => needed.length > 0 && !workers.some((one) => offers(one, needed)))
    .reduce((sum, { jobs }) => sum + jobs, 0);
}
