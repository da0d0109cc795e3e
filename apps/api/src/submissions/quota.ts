import type { Quota } from '@holdout/benchmark';
import { counted } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import type { Venue } from '../benchmarks/venue.js';
import { ApiError } from '../http/api-error.js';
import type { QuotaLeft } from './submissions.schemas.js';

/**
 * A submission holds its place while it waits, and keeps it only if it is scored. It counts against
 * its team, and against whichever team each of those who were then its members is in now.
 */
const SPENT = `
  SELECT count(*)::int AS total,
         count(*) FILTER (WHERE s.received_at >= $4)::int AS "perMonth",
         count(*) FILTER (WHERE s.received_at >= $5)::int AS "perDay"
  FROM submissions s
  WHERE (s.team_id = $1
         OR s.member_ids && (ARRAY(SELECT user_id FROM team_members WHERE team_id = $1) || $6::uuid[]))
    AND s.phase_id = $2 AND s.track_id = $3 AND NOT s.dry_run AND NOT s.is_baseline
    AND EXISTS (SELECT FROM evaluations e
                WHERE e.submission_id = s.id AND e.status IN ('queued', 'running', 'scored'))`;

const WORDS = { total: 'in all', perMonth: 'a month', perDay: 'a day' };

/** A person without a team brings what they spent into the one that they will have. */
type Spender = { teamId: string; userId?: undefined } | { teamId?: undefined; userId: string };

/** The periods that the phase limits, shortest first. */
export async function quotaPeriods(
  manager: EntityManager,
  { teamId, userId }: Spender,
  { phase, track }: Venue,
  now: Date,
  extra: number,
): Promise<QuotaLeft['periods']> {
  if (Object.keys(phase.quota).length === 0) return [];
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const utc = (inMonth: number, onDay: number): string =>
    new Date(Date.UTC(year, inMonth, onDay)).toISOString();
  const [spent] = await manager.query<Required<Quota>[]>(SPENT, [
    teamId,
    phase.id,
    track.id,
    utc(month, 1),
    utc(month, day),
    userId ? [userId] : [],
  ]);
  const periods = [
    { period: 'perDay', resetsAt: utc(month, day + 1) },
    { period: 'perMonth', resetsAt: utc(month + 1, 1) },
    { period: 'total', resetsAt: null },
  ] as const;
  return periods.flatMap(({ period, resetsAt }) => {
    const limit = phase.quota[period];
    return limit === undefined
      ? []
      : { period, allowed: limit + extra, used: spent[period], resetsAt };
  });
}

/** Throws if one of the periods is used up. To rely on the answer, hold the team's row lock. */
export function checkQuota(periods: QuotaLeft['periods']): void {
  // The longest, so that the time given is when a submission would really be taken.
  const spent = periods.findLast(({ allowed, used }) => used >= allowed);
  if (!spent) return;
  const { period, allowed, resetsAt } = spent;
  const detail =
    `Your team has used its ${counted(allowed, 'submission')} ${WORDS[period]}, counting its members' ` +
    `earlier teams and any that wait to be scored. ${resetsAt ? `The quota resets at ${resetsAt}.` : 'It does not reset.'}`;
  throw new ApiError(429, 'quota-exceeded', detail, { resetsAt });
}
