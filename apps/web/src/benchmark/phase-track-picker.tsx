import type { ReactNode } from 'react';
import { Select } from '../ui/form.js';
import { useUrlState } from '../ui/url-state.js';
import { phaseOf, useBenchmark } from './use-benchmark.js';

/** Selects the phase and the track, where there is a choice, and keeps them in the URL. */
export function PhaseTrackPicker({ phaseOnly }: { phaseOnly?: boolean }): ReactNode {
  const benchmark = useBenchmark();
  const [url, set] = useUrlState();
  const phase = phaseOf(benchmark, url.phase);
  const ofTrack = { sort: undefined, a: undefined, b: undefined, picked: undefined };
  const ofPhase = { ...ofTrack, version: undefined, basis: undefined, reveal: undefined };
  return (
    <>
      {benchmark.phases.length > 1 && (
        <Select
          label="Phase"
          value={phase.name}
          options={benchmark.phases.map(({ name, state }) => [name, `${name} (${state})`])}
          onChange={({ target: { value } }) => {
            const { tracks } = phaseOf(benchmark, value);
            const track = tracks.find(({ name }) => name === url.track)?.name;
            set({ ...ofPhase, phase: value, track });
          }}
        />
      )}
      {!phaseOnly && phase.tracks.length > 1 && (
        <Select
          label="Track"
          value={url.track ?? phase.tracks[0].name}
          options={phase.tracks.map(({ name }) => name)}
          onChange={({ target }) => set({ ...ofTrack, track: target.value })}
        />
      )}
    </>
  );
}
