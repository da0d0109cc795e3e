import { dataOf, type Schemas } from '@holdout/client';
import { UNROUNDED_NOTE } from '@holdout/formats/scores';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { OverviewTable } from '../overview/overview-table.js';
import { Select } from '../ui/form.js';
import { count, counted, interval, score } from '../ui/format.js';
import { Empty } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { LoggedRead } from '../ui/logged-read.js';
import { UnreliableMark, UnreliableNote } from '../ui/unreliable.js';

export function SealedBoard({ phase }: { phase: Phase }): ReactNode {
  const { slug } = useBenchmark();
  const names = phase.tracks.map(({ name }) => name);
  const [chosen, choose] = useState('');
  const track = names.includes(chosen) ? chosen : names[0];
  const kind = phase.policy.revealed || phase.withheld ? 'sealed' : 'unrounded';
  const query = { phase: phase.name, track, sealed: 'true', entries: 'all', limit: 1000 } as const;
  const params = { path: { slug }, query };
  return (
    <>
      {names.length > 1 && (
        <div className="toolbar">
          <Select
            label="Track"
            options={names}
            value={track}
            onChange={({ target }) => choose(target.value)}
          />
        </div>
      )}
      <LoggedRead
        key={track}
        label={`Look at the ${kind} board`}
        hide={`Hide the ${kind} scores`}
        read={() => dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard', { params }))}
      >
        {(board) => <Rows {...board} />}
      </LoggedRead>
      {names.length > 1 && <SealedOverview slug={slug} phase={phase.name} kind={kind} />}
    </>
  );
}

function SealedOverview({
  slug,
  phase,
  kind,
}: Record<'slug' | 'phase' | 'kind', string>): ReactNode {
  const params = { path: { slug }, query: { phase, sealed: 'true', limit: 200 } } as const;
  return (
    <LoggedRead
      label={`Look at the ${kind} overview`}
      hide={`Hide the ${kind} overview`}
      read={() => dataOf(api.GET('/api/v1/benchmarks/{slug}/overview', { params }))}
    >
      {(overview) =>
        overview.total === 0 ? (
          <Empty>No entries yet.</Empty>
        ) : (
          <>
            <OverviewTable overview={overview} />
            <small>
              {overview.rows.length < overview.total &&
                `The first ${count(overview.rows.length)} of ${counted(overview.total, 'row')}. `}
              {overview.unrounded
                ? UNROUNDED_NOTE
                : 'Each team’s best entry by the sealed scores, final or not. The revealed overview has the final ones, so it may differ.'}
            </small>
          </>
        )
      }
    </LoggedRead>
  );
}

function Rows(board: Schemas['Leaderboard']): ReactNode {
  const { entries, total, basis, version } = board;
  if (total === 0) return <Empty>No entries yet.</Empty>;
  return (
    <>
      <Table
        label={board.unrounded ? 'Unrounded board' : 'Sealed board'}
        className="roomy"
        titles={['#Rank', 'Entry', 'Team', '#Median', '#95% interval']}
      >
        {entries.map((entry) => (
          <tr key={entry.submissionId}>
            <td className="number">{entry.rank}</td>
            <th scope="row">{entry.name}</th>
            <td>{entry.team.name}</td>
            <td className="number">{score(entry.score.median, board.precision)}</td>
            <td className="number">
              <UnreliableMark of={entry.score} />
              {interval(entry.score.interval, board.precision)}
            </td>
          </tr>
        ))}
      </Table>
      <UnreliableNote of={entries.map((entry) => entry.score)} />
      <small>
        {entries.length < total && `The first ${count(entries.length)} of `}
        {counted(total, 'entry', 'entries')}, final or not, on the{' '}
        {basis === 'private' ? 'private part' : 'whole'} of version {version}.{' '}
        {board.unrounded
          ? UNROUNDED_NOTE
          : 'The revealed board ranks the final ones, so its ranks may differ.'}
      </small>
    </>
  );
}
