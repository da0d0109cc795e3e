import { useEffect, useRef, type ReactNode } from 'react';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { VenuePicker } from '../benchmark/venue-picker.js';
import { Input, Select, type Option } from '../ui/form.js';
import { useUrlState } from '../ui/url-state.js';

const TYPING_MS = 200;

export function BoardFilters(): ReactNode {
  const [url, set] = useUrlState();
  const { feedback, reveal } = phaseOf(useBenchmark(), url.phase);
  const choice = (key: string, label: string, options: Option[]): ReactNode => (
    <Select
      {...{ label, options }}
      value={url[key] ?? ''}
      onChange={({ target }) => set({ [key]: target.value })}
    />
  );
  return (
    <div className="toolbar" role="search">
      <VenuePicker />
      {feedback === 'sealed' &&
        reveal.count > 0 &&
        choice('basis', 'Scores', [
          ['', 'Revealed'],
          ['public', 'Live (public part)'],
        ])}
      {choice('entries', 'Entries', [
        ['', 'One for each team'],
        ['all', 'All'],
      ])}
      {choice('only', 'Filter', [
        ['', 'None'],
        ['code', 'With code'],
        ['paper', 'With a paper'],
        ['teams', 'No baselines'],
        ['baselines', 'Baselines'],
      ])}
      <Search />
    </div>
  );
}

function Search(): ReactNode {
  const [{ search = '' }, set] = useUrlState();
  const field = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  // The address changed by other means, such as the back button.
  useEffect(() => {
    if (field.current && timer.current === undefined) field.current.value = search;
  }, [search]);
  useEffect(() => () => clearTimeout(timer.current), []);
  return (
    <Input
      ref={field}
      label="Search"
      type="search"
      placeholder="Entry or team"
      maxLength={100}
      onChange={({ target }) => {
        clearTimeout(timer.current);
        timer.current = window.setTimeout(() => {
          timer.current = undefined;
          set({ search: target.value }, true);
        }, TYPING_MS);
      }}
    />
  );
}
