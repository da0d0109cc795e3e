import { audit, TestSetVersion, type Phase, type User } from '@holdout/backend';
import { guardsLabels } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { organises } from '../../platform/access/roles.js';
import { ApiError } from '../../platform/http/api-error.js';
import type { ScoreQuery } from './results.schemas.js';

/** Lets only an organiser ask for sealed or unrounded scores, and records that they did. */
export async function authoriseSealedRead(
  manager: EntityManager,
  caller: User | undefined,
  slug: string,
  phase: Phase,
  query: ScoreQuery,
  at: string,
): Promise<void> {
  if (query.sealed !== 'true') return;
  if (!caller || !(await organises(manager, caller, slug))) {
    throw new ApiError(403, 'forbidden', "Only this benchmark's organisers may see sealed scores.");
  }
  const versions = await manager.find(TestSetVersion, {
    select: { withheld: true },
    where: { phaseId: phase.id },
  });
  if (!guardsLabels(phase) && versions.every(({ withheld }) => withheld.length === 0)) return;
  await audit(manager, caller, 'sealed-scores-read', {
    benchmark: slug,
    details: { phase: phase.name, at },
  });
}
