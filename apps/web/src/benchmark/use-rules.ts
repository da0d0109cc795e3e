import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api.js';
import { useBenchmark } from './use-benchmark.js';

export function useRules(): UseQueryResult<Schemas['Rules']> {
  const { slug } = useBenchmark();
  return useQuery({
    queryKey: ['rules', slug],
    queryFn: () =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/rules', { params: { path: { slug } } })),
  });
}
