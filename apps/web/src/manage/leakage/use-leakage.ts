import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, REFRESH_MS } from '../../api.js';

export type Leakage = Schemas['Leakage'];
export type TaskLeakage = Leakage['tasks'][number];

export const LEAKAGE = '/api/v1/benchmarks/{slug}/versions/{version}/leakage';

/** Which version's audit a request is about. */
export interface Params {
  path: { slug: string; version: number };
  query: { phase: string };
}

export const isWaiting = (status?: string): boolean => status === 'queued' || status === 'running';

export function useLeakage(params: Params): UseQueryResult<Leakage> {
  return useQuery({
    queryKey: ['leakage', params],
    queryFn: () => dataOf(api.GET(LEAKAGE, { params })),
    refetchInterval: ({ state: { data } }) =>
      isWaiting(data?.status) || isWaiting(data?.clean?.status) ? 1000 : REFRESH_MS,
  });
}
