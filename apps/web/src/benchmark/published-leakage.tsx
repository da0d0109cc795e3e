import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { counted } from '../ui/format.js';
import { CountsTable, ScansTable } from './leakage-tables.js';
import { useBenchmark } from './use-benchmark.js';

export function usePublishedLeakage(phase: string): UseQueryResult<Schemas['PublicLeakage']> {
  const params = { path: { slug: useBenchmark().slug }, query: { phase } };
  return useQuery({
    queryKey: ['published-leakage', params],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}/leakage', { params })),
  });
}

/** Shows an audit's counts if the organisers have published them. */
export function PublishedLeakage({ phase }: { phase: string }): ReactNode {
  const { data } = usePublishedLeakage(phase);
  if (!data?.summary) return null;
  const { version, tasks, scans, leftOut } = data.summary;
  return (
    <>
      <h3>Leakage audit</h3>
      <p>
        Test examples of version {version} that were also found elsewhere, exactly or nearly.{' '}
        {leftOut > 0
          ? `The board leaves out ${counted(leftOut, 'example')}.`
          : 'The board scores them all.'}
      </p>
      {tasks.length > 0 && <CountsTable tasks={tasks} />}
      {scans.length > 0 && <ScansTable scans={scans} />}
    </>
  );
}
