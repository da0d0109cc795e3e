import { dataOf, type Query, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, REFRESH_MS } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';

export const NEWS = '/api/v1/benchmarks/{slug}/news';

export function useNews(query: Query<'listNews'>): UseQueryResult<Schemas['NewsList']> {
  const { slug } = useBenchmark();
  return useQuery({
    queryKey: ['news', slug, query],
    queryFn: () => dataOf(api.GET(NEWS, { params: { path: { slug }, query } })),
    refetchInterval: 6 * REFRESH_MS,
  });
}
