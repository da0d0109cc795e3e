import { dataOf, isUnfinished, type Schemas } from '@holdout/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, withQuery } from '../../api.js';

export type Proposal = Schemas['Proposal'];
export type Report = Schemas['ProposalReport'];
export type Choices = Schemas['ProposalChoices'];

const WAIT_SECONDS = 20;

/** The public sees nothing until the organiser has looked at the result. */
export const ALWAYS: Choices = { status: 'draft' };

export async function finished(job: Proposal): Promise<Proposal> {
  const params = { path: { id: job.id }, query: { wait: WAIT_SECONDS } };
  let now = job;
  while (isUnfinished(now)) now = await dataOf(api.GET('/api/v1/proposals/{id}', { params }));
  return now;
}

/** The proposal for the upload of `first`, given these choices. The last stays while one is made. */
export const useProposal = (first: Proposal, choices: Choices): UseQueryResult<Proposal> =>
  useQuery({
    queryKey: ['proposal', first.id, choices],
    queryFn: async () => {
      const request = { params: { path: { id: first.id } }, body: { ...choices, ...ALWAYS } };
      return finished(await dataOf(api.POST('/api/v1/proposals/{id}/corrections', request)));
    },
    initialData: Object.keys(choices).length === 0 ? first : undefined,
    placeholderData: keepPreviousData,
    // A second reading would have another canary and order than the one that was looked at.
    staleTime: 'static',
    gcTime: 0,
  });

export const fileUrl = (id: string, path: string): string =>
  withQuery(`/api/v1/proposals/${id}/file`, { path });
