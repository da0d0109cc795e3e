import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api.js';
import type { Look } from './use-look.js';

export type Submission = Schemas['Submission'];

export const isWaiting = ({ status }: Submission): boolean =>
  status === 'queued' || status === 'running';

/** Follows a submission until its status is final. */
export const useSubmission = (id: string, query: Look = {}): UseQueryResult<Submission> =>
  useQuery({
    queryKey: ['submission', id, query],
    queryFn: () => dataOf(api.GET('/api/v1/submissions/{id}', { params: { path: { id }, query } })),
    refetchInterval: ({ state }) => (state.data && isWaiting(state.data) ? 750 : false),
    enabled: id !== '',
  });

export const usePlace = ({ id, status }: Submission): UseQueryResult<Schemas['Place']> =>
  useQuery({
    queryKey: ['place', id],
    queryFn: () => dataOf(api.GET('/api/v1/submissions/{id}/place', { params: { path: { id } } })),
    enabled: status === 'scored',
  });
