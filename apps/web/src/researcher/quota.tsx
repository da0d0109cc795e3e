import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, REFRESH_MS } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { PERIODS } from '../benchmark/words.js';
import { Facts } from '../ui/facts.js';
import { count, counted } from '../ui/format.js';
import { Deadline, Time } from '../ui/time.js';

type Quota = Schemas['QuotaLeft'];
type PhaseAndTrack = Pick<Quota, 'phase' | 'track'>;

export function useQuota(query: PhaseAndTrack): UseQueryResult<Quota> {
  const { slug } = useBenchmark();
  return useQuery({
    queryKey: ['quota', slug, query],
    queryFn: () =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/quota', { params: { path: { slug }, query } })),
    refetchInterval: 3 * REFRESH_MS,
  });
}

/** Why the team cannot submit now, if it cannot. */
export function obstacleIn({ state, left, periods, closes }: Quota): ReactNode {
  if (state === 'upcoming') return 'This phase has not opened yet.';
  if (state === 'closed') return 'This phase is closed.';
  if (left !== 0) return undefined;
  // Periods come shortest first, and the longest that is used up decides.
  const resetsAt = periods.findLast(({ allowed, used }) => used >= allowed)?.resetsAt;
  if (!resetsAt) return 'Your team has no submissions left. The quota does not reset.';
  if (closes && Date.parse(closes) <= Date.parse(resetsAt))
    return 'Your team has no submissions left. It gets no more before the deadline.';
  return (
    <>
      Your team has no submissions left. It can submit again from <Time at={resetsAt} />.
    </>
  );
}

/** For an upload to several tracks, where only the limits and the deadline are the same in all. */
export function TrackQuotaFacts({ quota: { periods, closes } }: { quota: Quota }): ReactNode {
  const limits = periods.map(
    ({ period, allowed }) => `${counted(allowed, 'submission')} ${PERIODS[period]}`,
  );
  return (
    <Facts
      facts={{
        Quota:
          limits.length === 0 ? (
            <strong>No limit</strong>
          ) : (
            <>
              <strong>{limits.join(' and ')}, for each track</strong>
              <small className="aside">Choose a track to see what is left in it.</small>
            </>
          ),
        Deadline: closes ? <Deadline at={closes} /> : 'None',
      }}
    />
  );
}

export function QuotaFacts({ quota: { left, periods, closes } }: { quota: Quota }): ReactNode {
  return (
    <Facts
      facts={{
        Quota: (
          <>
            <strong>{left === null ? 'No limit' : `${counted(left, 'submission')} left`}</strong>
            {periods.map(({ period, allowed, used, resetsAt }) => (
              <small className="aside" key={period}>
                Used {count(used)} of {count(allowed)} {PERIODS[period]}
                {resetsAt && (
                  <>
                    , resets <Time at={resetsAt} />
                  </>
                )}
              </small>
            ))}
          </>
        ),
        Deadline: closes ? <Deadline at={closes} /> : 'None',
      }}
    />
  );
}
