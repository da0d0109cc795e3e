import { dataOf, type Query, type Schemas } from '@holdout/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, REFRESH_MS } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useLook, type Look } from '../entry/use-look.js';
import { useUrlState } from '../ui/url-state.js';

export type BoardQuery = Query<'getLeaderboard'>;

/** The board that the address names. */
export function useBoardParams(): {
  path: { slug: string };
  query: Look & Pick<BoardQuery, 'phase' | 'track'>;
} {
  const [{ phase, track }] = useUrlState();
  return { path: { slug: useBenchmark().slug }, query: { phase, track, ...useLook() } };
}

export function useBoard(choices: BoardQuery): UseQueryResult<Schemas['Leaderboard']> {
  const { path, query } = useBoardParams();
  const params = { path, query: { ...query, ...choices } };
  return useQuery({
    queryKey: ['board', params],
    queryFn: ({ signal }) =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard', { params, signal })),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
}
