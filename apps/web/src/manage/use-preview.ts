import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';

export type Version = Schemas['VersionList']['versions'][number];
export type Preview = Schemas['Preview'];

/** A switch of a phase from its `live` version to another. */
export interface Switch {
  phase: Phase;
  of: Version;
  live: number;
}

export function readPreview(
  slug: string,
  { phase, of }: Switch,
  sealed?: 'true',
): Promise<Preview> {
  const params = { path: { slug, version: of.version }, query: { phase: phase.name, sealed } };
  return dataOf(api.GET('/api/v1/benchmarks/{slug}/versions/{version}/preview', { params }));
}

export function usePreview(wanted: Switch, enabled: boolean): UseQueryResult<Preview> {
  const { slug } = useBenchmark();
  return useQuery({
    queryKey: ['preview', slug, wanted.phase.name, wanted.live, wanted.of],
    queryFn: () => readPreview(slug, wanted),
    enabled,
  });
}
