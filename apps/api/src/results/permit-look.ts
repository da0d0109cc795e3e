import { audit, type Phase, type User } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { organises } from '../auth/roles.js';
import { ApiError } from '../http/api-error.js';
import type { Look } from './results.schemas.js';

/** Lets only an organiser ask for sealed scores, and records that they did. */
export async function permitLook(
  manager: EntityManager,
  caller: User | undefined,
  slug: string,
  phase: Phase,
  look: Look,
  at: string,
): Promise<void> {
  if (look.sealed !== 'true') return;
  if (!caller || !(await organises(manager, caller, slug))) {
    throw new ApiError(403, 'forbidden', "Only this benchmark's organisers may see sealed scores.");
  }
  if (phase.feedback === 'full') return;
  await audit(manager, caller, 'sealed-scores-read', {
    benchmark: slug,
    details: { phase: phase.name, at },
  });
}
