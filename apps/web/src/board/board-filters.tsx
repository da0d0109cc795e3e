import type { ReactNode } from 'react';
import { PhaseTrackPicker } from '../benchmark/phase-track-picker.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { Select, type Option } from '../ui/form.js';
import { Search } from '../ui/url-filters.js';
import { useUrlState } from '../ui/url-state.js';
import { RevealPicker } from './reveal-picker.js';
import { ScoreViewPicker } from './score-view-picker.js';
import { SlicePicker } from './slice-picker.js';

export function BoardFilters(): ReactNode {
  const [url, set] = useUrlState();
  const fields = useBenchmark().fields?.filter(({ onBoard }) => onBoard) ?? [];
  const choice = (key: string, label: string, options: Option[]): ReactNode => (
    <Select
      key={key}
      {...{ label, options }}
      value={url[key] ?? ''}
      onChange={({ target }) => set({ [key]: target.value })}
    />
  );
  return (
    <div className="toolbar" role="search">
      <PhaseTrackPicker />
      <ScoreViewPicker />
      <RevealPicker />
      {choice('entries', 'Entries', [
        ['', 'One for each team'],
        ['all', 'All'],
      ])}
      <SlicePicker />
      {choice('only', 'Filter', [
        ['', 'None'],
        ['code', 'With code'],
        ['paper', 'With a paper'],
        ['teams', 'No baselines'],
        ['baselines', 'Baselines'],
      ])}
      {fields.map(({ name, title, type, choices }) =>
        type === 'text' ? (
          <Search key={name} urlKey={`field.${name}`} label={title} placeholder="Any" />
        ) : (
          choice(`field.${name}`, title, [['', 'Any'], ...choices])
        ),
      )}
      <Search urlKey="search" label="Search" placeholder="Entry or team" />
    </div>
  );
}
