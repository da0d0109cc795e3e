import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, isRefusal } from '../../api.js';
import type { Problem } from '../../ui/problems.js';

export type Check = UseQueryResult<Schemas['DefinitionCheck']>;

/** Has the server check a definition, and list the files that it needs. */
export const useCheck = (definition: string | undefined, bundle?: string, isWanted = true): Check =>
  useQuery({
    queryKey: ['definition-check', definition, bundle],
    queryFn: () =>
      dataOf(
        api.POST('/api/v1/definitions/check', {
          params: { query: { bundle } },
          body: { definition: definition ?? '' },
        }),
      ),
    // A text that was refused is sent again only on a click.
    enabled: ({ state }) => isWanted && definition !== undefined && state.status !== 'error',
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

/** What is wrong with the definition itself. */
export const problemsOf = ({ error }: Check): Problem[] =>
  (isRefusal(error) && error.document.problems) || [];
