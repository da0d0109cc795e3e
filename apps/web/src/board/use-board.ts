import { dataOf, type Query, type Schemas } from '@holdout/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, REFRESH_MS } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useScoreView, type ScoreView } from '../entry/use-score-view.js';
import { useUrlState } from '../ui/url-state.js';

export type BoardQuery = Query<'getLeaderboard'>;

/** The request parameters for the board in the URL. */
export function useBoardParams(): {
  path: { slug: string };
  query: ScoreView & Pick<BoardQuery, 'phase' | 'track'>;
} {
  const [{ phase, track }] = useUrlState();
  return { path: { slug: useBenchmark().slug }, query: { phase, track, ...useScoreView() } };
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

/** The answers that the URL filters by, each as `NAME=ANSWER`. One to a field that has left the board is dropped. */
export function useFieldFilter(): string[] | undefined {
  const { fields = [] } = useBenchmark();
  const [url] = useUrlState();
  const wanted = fields.flatMap(({ name, onBoard }) => {
    const answer = url[`field.${name}`]?.trim();
    return onBoard && answer ? `${name}=${answer}` : [];
  });
  return wanted.length > 0 ? wanted : undefined;
}
