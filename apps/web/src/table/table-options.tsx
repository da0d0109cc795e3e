import type { ComponentProps, ReactNode } from 'react';
import { phaseOf, tasksOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { Checkbox, Select, type Option } from '../ui/form.js';
import { useUrlState } from '../ui/url-state.js';

/** `rows` are the table's, as id and name. Each choice is kept in the address, and the first is the default. */
export function TableOptions({ rows }: { rows: Option[] }): ReactNode {
  const [url, set] = useUrlState();
  const tasks = tasksOf(phaseOf(useBenchmark(), url.phase), url.track);
  const select = (key: string, label: string, options: Option[]): ReactNode => (
    <Select
      {...{ label, options }}
      value={url[key] ?? ''}
      onChange={({ target }) => set({ [key]: target.value }, true)}
    />
  );
  const ticks = (key: string, value = 'true'): ComponentProps<'input'> => ({
    checked: url[key] === value,
    onChange: ({ target }) => set({ [key]: target.checked ? value : undefined }, true),
  });
  return (
    <>
      {select('baseline', 'Test against', [['', 'no baseline'], ...rows])}
      {select('statistic', 'Over seeds', [['', 'median'], 'mean'])}
      {select('spread', 'Spread', [
        ['', 'none'],
        ['sd', '± deviation'],
        ['interval', '95% interval'],
      ])}
      {select('decimals', 'Decimals', [['', 'the metric’s'], '0', '1', '2', '3', '4'])}
      {tasks.some(({ metrics }) => metrics.length > 1) && (
        <Checkbox label="All metrics" {...ticks('metrics', 'all')} />
      )}
      {tasks.some(({ name, countsAs }) => countsAs ?? name.endsWith('-mm')) && (
        <Checkbox label="Merge related tasks" {...ticks('merge')} />
      )}
      <Checkbox label="Signatures" {...ticks('signatures')} />
    </>
  );
}
