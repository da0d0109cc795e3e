import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, REFRESH_MS } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';

export function useVersions(phase: Phase): UseQueryResult<Schemas['VersionList']> {
  const params = { path: { slug: useBenchmark().slug }, query: { phase: phase.name } };
  return useQuery({
    queryKey: ['versions', params],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}/versions', { params })),
    refetchInterval: ({ state }) =>
      state.data?.versions.some(({ waiting }) => waiting > 0) ? 1000 : REFRESH_MS,
  });
}
