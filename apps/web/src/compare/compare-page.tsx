import { dataOf, type Query, type Schemas } from '@holdout/client';
import { describeSides, sideNames } from '@holdout/formats/tables';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { PhaseTrackPicker } from '../benchmark/phase-track-picker.js';
import {
  phaseOf,
  tasksOf,
  useBenchmark,
  useBenchmarkQuery,
  type Task,
} from '../benchmark/use-benchmark.js';
import { ExportLinks, TABLE_FORMATS } from '../board/export-links.js';
import { ScoreViewPicker } from '../board/score-view-picker.js';
import { EntryLink } from '../entry/entry-link.js';
import { useScoreView } from '../entry/use-score-view.js';
import { useSubmission, type Submission } from '../entry/use-submission.js';
import { Select } from '../ui/form.js';
import { digitsOf, hasInterval } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';
import { UnreliableNote } from '../ui/unreliable.js';
import { useUrlState } from '../ui/url-state.js';
import { EntryPicker } from './entry-picker.js';
import { Forest } from './forest.js';
import { NoneChosen } from './none-chosen.js';
import { SliceDifferences } from './slice-differences.js';
import { quotedNames, verdict } from './verdict.js';

export function Component(): ReactNode {
  const { title } = useBenchmark();
  const [{ a, b, statistic: chosen }, set] = useUrlState();
  const statistic = chosen === 'mean' ? 'mean' : 'median';
  return (
    <>
      <Title parts={['Compare', title]} />
      <div className="toolbar">
        <PhaseTrackPicker />
        <ScoreViewPicker />
        <EntryPicker label="Entry A" id={a} onChoose={(id) => set({ a: id })} />
        <EntryPicker label="Entry B" id={b} onChoose={(id) => set({ b: id })} />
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
        <NoneChosen>
          Choose two entries. They are tested on the same examples, pair by pair.
        </NoneChosen>
      )}
    </>
  );
}

function Pair(pair: Pick<Query<'compare'>, 'a' | 'b' | 'statistic'>): ReactNode {
  const query = { ...pair, ...useScoreView() };
  const first = useSubmission(pair.a, useScoreView());
  const test = useQuery({
    queryKey: ['comparison', query],
    queryFn: () => dataOf(api.GET('/api/v1/compare', { params: { query } })),
  });
  return (
    <Loaded query={test}>
      {(comparison) => (
        <>
          <Loaded query={first}>
            {(entry) => <Outcome comparison={comparison} entry={entry} />}
          </Loaded>
          <ExportLinks path="/api/v1/compare/export" query={query} formats={TABLE_FORMATS} />
        </>
      )}
    </Loaded>
  );
}

const directionOf = (task?: Task): 'higher' | 'lower' =>
  task?.metrics.find(({ averaged }) => averaged)?.direction ?? 'higher';

/** The direction of the scores comes from the entry's own benchmark and track, not from the URL. */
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
  const names = sideNames(comparison);
  const cautions = describeSides(comparison, quotedNames(comparison));
  const overall = directionOf(tasks.find(({ weight }) => weight > 0) ?? tasks[0]);
  const [claim, grounds] = verdict(comparison, overall);
  const ofTask = (name: string): 'higher' | 'lower' =>
    directionOf(tasks.find((task) => task.name === name));
  const each = Object.entries(comparison.tasks).map(([name, test]) => ({
    ...test,
    name,
    direction: ofTask(name),
    digits: digitsOf(comparison.precision, name),
  }));
  const rows = [
    { ...comparison, name: 'Overall', direction: overall, digits: comparison.precision },
    ...(each.length > 1 ? each : []),
  ];
  return (
    <>
      <div className="note info" role="status">
        <h2>{claim}</h2>
        <p>{grounds}</p>
      </div>
      {cautions.length > 0 && <p className="note warn">{cautions.join(' ')}</p>}
      <UnreliableNote of={rows}>
        That holds for one or both entries, so the tests so marked are in doubt.
      </UnreliableNote>
      <Forest label="Differences" title="Task" rows={rows} />
      <p className="legend">
        A is <EntryLink id={a.id} name={names[0]} /> and B is{' '}
        <EntryLink id={b.id} name={names[1]} />, on version {version} of the test set
        {basis !== 'all' && `, ${basis} part`}. The dashed line is no difference.
        {each.length > 1 &&
          ' The tasks’ p-values are corrected by Holm’s method, and their intervals are not.'}
        {!seedVarianceIncluded &&
          rows.some(hasInterval) &&
          ' With one run, the test leaves out the variance between seeds.'}
      </p>
      <SliceDifferences comparison={comparison} directionOf={ofTask} />
    </>
  );
}
