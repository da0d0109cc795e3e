import { dataOf } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, isRefusal } from '../../api.js';
import { useBenchmark } from '../../benchmark/use-benchmark.js';
import { ErrorNote, Loading } from '../../ui/loaded.js';
import { Title } from '../../ui/title.js';
import { DefinitionEditor } from './definition-editor.js';

export function Component(): ReactNode {
  const { slug, title } = useBenchmark();
  const { data, error, isFetched, refetch } = useQuery({
    queryKey: ['definition', slug],
    queryFn: () =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/definition', { params: { path: { slug } } })),
    // An edit must start from the last push, and not from a copy of an earlier visit.
    gcTime: 0,
  });
  const [edited, setEdited] = useState<string>();
  // The text is taken once, so that a later read does not replace it under the cursor.
  if (edited === undefined && data) setEdited(data.definition);
  return (
    <>
      <Title parts={['Definition and labels', title]} />
      <p className="muted">
        This is the last push, even if you have rolled back since. Edit it to change phases, tracks
        and dates, or add the files that you have corrected. A push that fails changes nothing.
      </p>
      {error && <ErrorNote error={error} retry={isRefusal(error) ? undefined : refetch} />}
      {/* Also without a definition, which a purge can take with it. */}
      {isFetched ? (
        <DefinitionEditor slug={slug} text={edited ?? data?.definition ?? ''} onText={setEdited} />
      ) : (
        <Loading />
      )}
    </>
  );
}
