import { dataOf, isUnfinished, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api.js';
import type { ScoreView } from './use-score-view.js';

export type Submission = Schemas['Submission'];

export const isWithheld = ({ status, warnings }: Submission): boolean =>
  status === 'scored' && warnings.some(({ code }) => code === 'scores-withheld');

/** What a table shows in place of an entry's score. */
export function whyNoScore(entry: Submission): string {
  if (entry.status !== 'scored') return '–';
  return isWithheld(entry) ? 'withheld' : 'sealed';
}

/** Follows a submission until its status is final. */
export const useSubmission = (id: string, query: ScoreView = {}): UseQueryResult<Submission> =>
  useQuery({
    queryKey: ['submission', id, query],
    queryFn: () => dataOf(api.GET('/api/v1/submissions/{id}', { params: { path: { id }, query } })),
    refetchInterval: ({ state }) => (isUnfinished(state.data) ? 750 : false),
    enabled: id !== '',
  });

/** Its rank among scores of the same version and basis as those that it came with. */
export function usePlace({ id, result }: Submission): UseQueryResult<Schemas['Place']> {
  const params = { path: { id }, query: { version: result?.version, basis: result?.basis } };
  return useQuery({
    queryKey: ['place', params],
    queryFn: () => dataOf(api.GET('/api/v1/submissions/{id}/place', { params })),
    enabled: result !== null,
  });
}
