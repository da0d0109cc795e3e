import { dataOf, isUnfinished, LEAKAGE, type AuditParams, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, REFRESH_MS } from '../../api.js';

export type Leakage = Schemas['Leakage'];
export type TaskLeakage = Leakage['tasks'][number];

export function useLeakage(params: AuditParams): UseQueryResult<Leakage> {
  return useQuery({
    queryKey: ['leakage', params],
    queryFn: () => dataOf(api.GET(LEAKAGE, { params })),
    refetchInterval: ({ state: { data } }) =>
      isUnfinished(data) || isUnfinished(data?.clean) ? 1000 : REFRESH_MS,
  });
}
