import {
  DEFAULT_ENVIRONMENT,
  environmentsFor,
  liveHeartbeats,
  offers,
  programRefusal,
  type Heartbeat,
  type Import,
} from '@holdout/backend';
import { parseDefinition } from '@holdout/benchmark';
import { quoteSome } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';

/**
 * Refuses a push whose programs its sender may not push, or no live worker can run. Returns the
 * environments that its worker needs.
 */
export async function admitPrograms(
  manager: EntityManager,
  push: Pick<Import, 'slug' | 'userId' | 'definition' | 'files'>,
): Promise<string[]> {
  const refusal = await programRefusal(manager, push);
  if (refusal) throw new ApiError(403, refusal.code, refusal.message);

  const tasks = parseDefinition(push.definition).phases.flatMap((phase) => phase.tasks);
  const workers = await liveHeartbeats(manager);
  const offered = workers.flatMap(({ environments }) => environments);
  const needed = environmentsFor(tasks, offered);
  if (needed.length === 0 || workers.some((worker) => offers(worker, needed))) return needed;

  if (offered.length === 0) {
    const detail = `No live worker can run a scoring program, and none runs outside a sandbox. ${problemsOf(workers) || 'Ask the admin to start a worker.'}`;
    throw new ApiError(422, 'no-sandbox', detail);
  }
  const named = (names: string[]): string =>
    quoteSome([...new Set(names)].filter((name) => name !== DEFAULT_ENVIRONMENT));
  const known = named(offered);
  const detail = [
    `No live worker has all the environments that this push needs: ${named(needed)}.`,
    known && `Workers have ${known}.`,
    'Correct `program.environment`, or ask the admin to add them to HOLDOUT_ENVIRONMENTS on one worker.',
    problemsOf(workers.filter(({ environments }) => environments.length > 0)),
  ];
  throw new ApiError(422, 'unknown-environment', detail.filter(Boolean).join(' '));
}

const problemsOf = (workers: Heartbeat[]): string =>
  [...new Set(workers.flatMap(({ sandboxProblem }) => sandboxProblem ?? []))].join(' ');
