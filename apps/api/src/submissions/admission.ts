import { Extension } from '@holdout/backend';
import { quote } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import { stateOf, type Venue } from '../benchmarks/venue.js';
import { ApiError } from '../http/api-error.js';
import { checkQuota } from './quota.js';

/** Throws unless the phase is open to the team at that instant, and the team has quota left. */
export async function checkAdmission(
  manager: EntityManager,
  teamId: string | undefined,
  venue: Venue,
  at: Date,
): Promise<void> {
  const { benchmark, phase } = venue;
  if (benchmark.status === 'archived') {
    throw new ApiError(409, 'archived', 'This benchmark is archived, and takes no submissions.');
  }
  const extension = teamId
    ? await manager.findOneBy(Extension, { teamId, phaseId: phase.id })
    : null;
  const isExtended = phase.closes && extension?.closes && extension.closes > phase.closes;
  const closes = isExtended ? extension.closes : phase.closes;
  const state = stateOf({ opens: phase.opens, closes }, at);
  if (state !== 'open') {
    const [code, when] =
      state === 'upcoming'
        ? ['phase-not-open', `opens at ${phase.opens?.toISOString()}`]
        : ['phase-closed', `closed at ${closes?.toISOString()}`];
    throw new ApiError(
      409,
      code,
      `The phase ${quote(phase.name)} ${when}, and this came at ${at.toISOString()}.`,
    );
  }
  if (teamId) await checkQuota(manager, teamId, venue, at, extension?.extraQuota ?? 0);
}
