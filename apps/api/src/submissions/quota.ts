import type { Quota } from '@holdout/benchmark';
import { counted } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import type { Venue } from '../benchmarks/venue.js';
import { ApiError } from '../http/api-error.js';

/**
 * A submission holds its place while it waits, and keeps it only if it is scored. It counts against
 * its team, and against whichever team each of those who were then its members is in now.
 */
const SPENT = `
  SELECT count(*)::int AS total,
         count(*) FILTER (WHERE s.received_at >= $4)::int AS "perMonth",
         count(*) FILTER (WHERE s.received_at >= $5)::int AS "perDay"
  FROM submissions s
  WHERE (s.team_id = $1 OR s.member_ids && ARRAY(SELECT user_id FROM team_members WHERE team_id = $1))
    AND s.phase_id = $2 AND s.track_id = $3 AND NOT s.dry_run AND NOT s.is_baseline
    AND EXISTS (SELECT FROM evaluations e
                WHERE e.submission_id = s.id AND e.status IN ('queued', 'running', 'scored'))`;

/** Throws if the team has no quota left. To rely on the answer, hold the team's row lock. */
export async function checkQuota(
  manager: EntityManager,
  teamId: string,
  { phase, track }: Venue,
  now: Date,
  extra: number,
): Promise<void> {
  if (Object.keys(phase.quota).length === 0) return;
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const utc = (inMonth: number, onDay: number): string =>
    new Date(Date.UTC(year, inMonth, onDay)).toISOString();
  const [spent] = await manager.query<Required<Quota>[]>(SPENT, [
    teamId,
    phase.id,
    track.id,
    utc(month, 1),
    utc(month, day),
  ]);

  // Longest first, so that the time given is when a submission would really be taken.
  const periods = [
    { key: 'total', words: 'in all', resetsAt: null },
    { key: 'perMonth', words: 'a month', resetsAt: utc(month + 1, 1) },
    { key: 'perDay', words: 'a day', resetsAt: utc(month, day + 1) },
  ] as const;
  for (const { key, words, resetsAt } of periods) {
    const allowed = (phase.quota[key] ?? Infinity) + extra;
    if (spent[key] < allowed) continue;
    const detail =
      `Your team has used its ${counted(allowed, 'submission')} ${words}, counting its members' ` +
      `earlier teams and any that wait to be scored. ${resetsAt ? `The quota resets at ${resetsAt}.` : 'It does not reset.'}`;
    throw new ApiError(429, 'quota-exceeded', detail, { resetsAt });
  }
}
