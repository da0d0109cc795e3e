import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useOutletContext } from 'react-router';
import { api, REFRESH_MS } from '../api.js';

export type Benchmark = Schemas['Benchmark'];
export type Phase = Benchmark['phases'][number];
export type Task = Phase['tasks'][number];

export const useBenchmarkQuery = (slug: string): UseQueryResult<Benchmark> =>
  useQuery({
    queryKey: ['benchmark', slug],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}', { params: { path: { slug } } })),
    refetchInterval: 6 * REFRESH_MS,
  });

/** The benchmark of any page under /benchmarks/SLUG. A nested layout passes it on as outlet context. */
export const useBenchmark = (): Benchmark => useOutletContext();

/** The phase of that name, or else the last one that has begun. */
export const phaseOf = ({ phases }: Benchmark, name?: string): Phase =>
  phases.find((phase) => phase.name === name) ??
  phases.findLast(({ state }) => state !== 'upcoming') ??
  phases[0];

/** The tasks of the named track, or else of the first track. */
export function tasksOf({ tasks, tracks }: Phase, track?: string): Task[] {
  const names = (tracks.find(({ name }) => name === track) ?? tracks[0]).tasks;
  return tasks.filter(({ name }) => names.includes(name));
}
