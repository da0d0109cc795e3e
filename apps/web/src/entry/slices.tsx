import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import type { Task } from '../benchmark/use-benchmark.js';
import { Breakable } from '../ui/breakable.js';
import { Select } from '../ui/form.js';
import { digitsOf, count, interval, score } from '../ui/format.js';
import { barsHead, IntervalBar, scaleOver } from '../ui/interval-bar.js';
import { Table } from '../ui/table.js';
import { UnreliableMark, UnreliableNote } from '../ui/unreliable.js';
import { useUrlState } from '../ui/url-state.js';

type Result = Schemas['Result'];
type Column = NonNullable<Result['tasks'][string]['slices']>[string];

interface Props {
  result: Result;
  /** The tasks of the result's version of the test set, if they are known. */
  tasks: Task[];
}

export function Slices({ result, tasks }: Props): ReactNode {
  const [url, set] = useUrlState();
  const names = Object.keys(result.tasks).filter((name) => result.tasks[name].slices);
  if (names.length === 0) return null;
  const name = names.find((one) => one === url.task) ?? names[0];
  const { score: whole, slices = {} } = result.tasks[name];
  const digits = digitsOf(result.precision, name);
  const scores = Object.values(slices)
    .flatMap((column) => Object.values(column))
    .flatMap((slice) => slice.score ?? []);
  const scale = scaleOver([whole, ...scores].flatMap((one) => [one.median, ...one.interval]));
  const averageOver = tasks.find((task) => task.name === name)?.averageOver;
  return (
    <section>
      <h2>Slices</h2>
      <p className="muted">
        Each bar is the median on those examples alone, with its 95% interval. The dashed line is
        the score of {name}, {score(whole.median, digits)}. Slices of under 30 examples are shown to
        organisers only.
      </p>
      <div className="toolbar">
        {names.length > 1 && (
          <Select
            label="Slices of"
            value={name}
            options={names}
            onChange={({ target }) => set({ task: target.value }, true)}
          />
        )}
        <Select
          label="Order"
          value={url.order ?? ''}
          options={[
            ['', 'Highest first'],
            ['lowest', 'Lowest first'],
            ['name', 'By name'],
          ]}
          onChange={({ target }) => set({ order: target.value }, true)}
        />
      </div>
      {Object.entries(slices).map(([column, values]) => (
        <div key={column}>
          <h3>
            By {column}
            {column === averageOver && ', whose mean is the score'}
          </h3>
          <Table
            label={`Slices by ${column}`}
            className="forest slices"
            titles={['Slice', '#Median', barsHead('95% interval', scale)]}
          >
            {ordered(values, url.order).map(([value, { score: own, examples }]) => (
              <tr key={value}>
                <th scope="row">
                  <Breakable text={value} />
                  <small className="aside">n = {count(examples)}</small>
                </th>
                <td className="number">
                  <strong>{score(own?.median, digits)}</strong>
                  {own && (
                    <small className="aside">
                      <UnreliableMark of={own} />
                      {interval(own.interval, digits)}
                    </small>
                  )}
                </td>
                <td className="muted">
                  {own ? (
                    <IntervalBar
                      scale={scale}
                      value={own.median}
                      interval={own.interval}
                      reference={whole.median}
                    />
                  ) : (
                    'Cannot be scored on these examples alone'
                  )}
                </td>
              </tr>
            ))}
          </Table>
        </div>
      ))}
      <UnreliableNote of={scores} />
    </section>
  );
}

/** In an order by score, slices without one come last. */
function ordered(values: Column, order?: string): [string, Column[string]][] {
  const byName = Object.entries(values).sort(([a], [b]) =>
    a.localeCompare(b, 'en', { numeric: true }),
  );
  if (order === 'name') return byName;
  const sign = order === 'lowest' ? 1 : -1;
  const key = ({ score: own }: Column[string]): number =>
    own ? sign * own.median : Number.MAX_VALUE;
  return byName.sort(([, a], [, b]) => key(a) - key(b));
}
