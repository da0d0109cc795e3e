import { dataOf, type Query, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import {
  phaseOf,
  tasksOf,
  useBenchmark,
  useBenchmarkQuery,
  type Task,
} from '../benchmark/use-benchmark.js';
import { VenuePicker } from '../benchmark/venue-picker.js';
import { Axis, IntervalBar, scaleOver } from '../charts/interval-bar.js';
import { EntryLink } from '../entry/entry-link.js';
import { useLook } from '../entry/use-look.js';
import { useSubmission, type Submission } from '../entry/use-submission.js';
import { Select } from '../ui/form.js';
import { interval, score } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { EntryPicker } from './entry-picker.js';
import { spellP, verdict } from './verdict.js';

export function Component(): ReactNode {
  const { title } = useBenchmark();
  const [{ a, b, statistic: chosen }, set] = useUrlState();
  const statistic = chosen === 'mean' ? 'mean' : 'median';
  return (
    <>
      <Title parts={['Compare', title]} />
      <div className="toolbar">
        <VenuePicker />
        <EntryPicker side="a" />
        <EntryPicker side="b" />
        <Select
          label="Over seeds"
          value={statistic}
          options={['median', 'mean']}
          onChange={({ target }) => set({ statistic: target.value })}
        />
      </div>
      {a && b ? (
        <Pair a={a} b={b} statistic={statistic} />
      ) : (
        <Empty>Choose two entries. They are tested on the same examples, pair by pair.</Empty>
      )}
    </>
  );
}

function Pair(pair: Pick<Query<'compare'>, 'a' | 'b' | 'statistic'>): ReactNode {
  const query = { ...pair, ...useLook() };
  const first = useSubmission(pair.a, useLook());
  const test = useQuery({
    queryKey: ['comparison', query],
    queryFn: () => dataOf(api.GET('/api/v1/compare', { params: { query } })),
  });
  return (
    <Loaded query={test}>
      {(comparison) => (
        <Loaded query={first}>
          {(entry) => <Outcome comparison={comparison} entry={entry} />}
        </Loaded>
      )}
    </Loaded>
  );
}

const directionOf = (task?: Task): 'higher' | 'lower' =>
  task?.metrics.find(({ averaged }) => averaged)?.direction ?? 'higher';

/** Which way is better goes by the entry's own benchmark and track, whatever the address says. */
function Outcome(props: { comparison: Schemas['Comparison']; entry: Submission }): ReactNode {
  const { comparison, entry } = props;
  return (
    <Loaded query={useBenchmarkQuery(entry.benchmark)}>
      {(benchmark) => (
        <Differences
          comparison={comparison}
          tasks={tasksOf(phaseOf(benchmark, entry.phase), entry.track)}
        />
      )}
    </Loaded>
  );
}

function Differences(props: { comparison: Schemas['Comparison']; tasks: Task[] }): ReactNode {
  const { comparison, tasks } = props;
  const { a, b, basis, version, seedVarianceIncluded } = comparison;
  const overall = directionOf(tasks.find(({ weight }) => weight > 0) ?? tasks[0]);
  const [claim, grounds] = verdict(comparison, overall);
  const each = Object.entries(comparison.tasks).map(([name, test]) => ({
    ...test,
    name,
    direction: directionOf(tasks.find((task) => task.name === name)),
  }));
  const rows = [
    { ...comparison, name: 'Overall', direction: overall },
    ...(each.length > 1 ? each : []),
  ];
  const scale = scaleOver([0, ...rows.flatMap((row) => row.interval)]);
  return (
    <>
      <div className="note info" role="status">
        <h2>{claim}</h2>
        <p>{grounds}</p>
      </div>
      <Table label="Differences" className="forest">
        <thead>
          <tr>
            <th scope="col">Task</th>
            <th scope="col" className="number">
              A − B
            </th>
            <th scope="col" className="wide">
              95% interval
              <Axis scale={scale} />
            </th>
            <th scope="col" className="number">
              p
            </th>
            <th scope="col">Verdict</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, difference, interval: ends, p, significant, direction }, at) => (
            <tr key={at}>
              <th scope="row">{name}</th>
              <td className="number">
                <strong>{score(difference, basis)}</strong>
                <small className="aside">{interval(ends, basis)}</small>
              </td>
              <td>
                <IntervalBar scale={scale} value={difference} interval={ends} reference={0} />
              </td>
              <td className="number">{spellP(p)}</td>
              <td className={significant ? undefined : 'muted'}>
                {significant
                  ? `${difference > 0 === (direction === 'higher') ? 'A' : 'B'} is better`
                  : 'Not distinguishable'}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="legend">
        A is <EntryLink {...a} /> and B is <EntryLink {...b} />, on version {version} of the test
        set
        {basis !== 'all' && `, ${basis} part`}. The dashed line is no difference.
        {each.length > 1 &&
          ' The tasks’ p-values are corrected by Holm’s method, and their intervals are not.'}
        {!seedVarianceIncluded && ' With one run, the test leaves out the variance between seeds.'}
      </p>
    </>
  );
}
