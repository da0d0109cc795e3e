import type { ReactNode } from 'react';
import { Select } from '../ui/form.js';
import { useUrlState } from '../ui/url-state.js';
import { phaseOf, useBenchmark } from './use-benchmark.js';

/**
 * The track that the URL says to submit to, or undefined for all that the files are for. That is the
 * default where each track is a task of its own.
 */
export function useTrackToEnter(): string | undefined {
  const [url] = useUrlState();
  const { tracks } = phaseOf(useBenchmark(), url.phase);
  const named = tracks.find(({ name }) => name === url.track);
  const taskNames = tracks.flatMap(({ tasks }) => tasks);
  const isPerTask = taskNames.length === tracks.length && new Set(taskNames).size === tracks.length;
  const isForAll = !named && tracks.length > 1 && (isPerTask || url.tracks === 'all');
  return isForAll ? undefined : (named ?? tracks[0]).name;
}

export function TrackToEnterPicker(): ReactNode {
  const [url, set] = useUrlState();
  const { tracks } = phaseOf(useBenchmark(), url.phase);
  const track = useTrackToEnter();
  if (tracks.length < 2) return null;
  return (
    <Select
      label="Track"
      value={track ?? ''}
      options={[['', 'All tracks that my files are for'], ...tracks.map(({ name }) => name)]}
      onChange={({ target: { value } }) => set({ track: value, tracks: value ? undefined : 'all' })}
    />
  );
}
