import { Extension, type Phase } from '@holdout/backend';
import { quote } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import { stateOf, type Venue } from '../benchmarks/venue.js';
import { ApiError } from '../http/api-error.js';
import { findTeamOf } from '../teams/team-rows.js';
import { checkQuota, quotaPeriods } from './quota.js';
import type { QuotaLeft } from './submissions.schemas.js';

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
  const { state, closes, extra } = await termsFor(manager, teamId, phase, at);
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
  if (teamId) checkQuota(await quotaPeriods(manager, { teamId }, venue, at, extra));
}

/** What `checkAdmission` would find for this user now. */
export async function quotaLeft(
  manager: EntityManager,
  userId: string,
  venue: Venue,
): Promise<QuotaLeft> {
  const { benchmark, phase, track } = venue;
  const now = new Date();
  const teamId = (await findTeamOf(manager, userId, benchmark.id))?.id;
  const { state, closes, extra } = await termsFor(manager, teamId, phase, now);
  const periods = await quotaPeriods(manager, teamId ? { teamId } : { userId }, venue, now, extra);
  const left = periods.map(({ allowed, used }) => Math.max(0, allowed - used));
  return {
    phase: phase.name,
    track: track.name,
    state: benchmark.status === 'archived' ? 'closed' : state,
    closes: closes?.toISOString() ?? null,
    left: left.length > 0 ? Math.min(...left) : null,
    periods,
  };
}

/** The phase as it stands for the team, with its extension. */
async function termsFor(
  manager: EntityManager,
  teamId: string | undefined,
  phase: Phase,
  at: Date,
): Promise<{ state: QuotaLeft['state']; closes: Date | null; extra: number }> {
  const extension = teamId
    ? await manager.findOneBy(Extension, { teamId, phaseId: phase.id })
    : null;
  const isExtended = phase.closes && extension?.closes && extension.closes > phase.closes;
  const closes = isExtended ? extension.closes : phase.closes;
  const state = stateOf({ opens: phase.opens, closes }, at);
  return { state, closes, extra: extension?.extraQuota ?? 0 };
}
