import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../../api.js';

export type Source = Schemas['DefinitionSource'];

/** The last push's definition. Each `reader` fetches its own, and never starts from an older copy. */
export const useDefinition = (slug: string, reader: string): UseQueryResult<Source> =>
  useQuery({
    queryKey: ['definition', slug, reader],
    queryFn: () =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/definition', { params: { path: { slug } } })),
    // A form's upload stores line breaks as CRLF, and a text area gives them back as LF.
    select: (source) => ({ ...source, definition: source.definition.replaceAll('\r\n', '\n') }),
    gcTime: 0,
  });
