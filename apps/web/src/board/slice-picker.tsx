import { dataOf } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, REFRESH_MS } from '../api.js';
import { phaseOf, tasksOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { Select, type Option } from '../ui/form.js';
import { useUrlState } from '../ui/url-state.js';
import { useBoardParams } from './use-board.js';

/** Ranks the board by a slice, where the server shows any. */
export function SlicePicker(): ReactNode {
  const [url, set] = useUrlState();
  const params = useBoardParams();
  const tasks = tasksOf(phaseOf(useBenchmark(), url.phase), url.track);
  const { data } = useQuery({
    queryKey: ['slices', params],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard/slices', { params })),
    enabled: tasks.some(({ slices }) => slices),
    refetchInterval: 6 * REFRESH_MS,
  });
  if (!data || data.slices.length === 0) return null;
  const options = data.slices.map(({ sort, task, column, value }): Option => [
    sort,
    `${tasks.length > 1 ? `${task}, ` : ''}${column}: ${value}`,
  ]);
  return (
    <Select
      label="Rank by slice"
      value={data.slices.find(({ sort }) => sort === url.sort)?.sort ?? ''}
      options={[['', 'None'], ...options]}
      onChange={({ target }) => set({ sort: target.value })}
    />
  );
}
