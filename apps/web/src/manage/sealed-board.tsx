import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark, type Phase } from '../benchmark/use-benchmark.js';
import { Select } from '../ui/form.js';
import { count, counted, interval, score } from '../ui/format.js';
import { Empty } from '../ui/loaded.js';
import { Head, Table } from '../ui/table.js';
import { SealedLook } from './sealed-look.js';

export function SealedBoard({ phase }: { phase: Phase }): ReactNode {
  const { slug } = useBenchmark();
  const names = phase.tracks.map(({ name }) => name);
  const [chosen, choose] = useState('');
  const track = names.includes(chosen) ? chosen : names[0];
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
      <SealedLook
        key={track}
        label="Look at the sealed board"
        read={() => dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard', { params }))}
      >
        {(board) => <Rows {...board} />}
      </SealedLook>
    </>
  );
}

function Rows({ entries, total, basis, version }: Schemas['Leaderboard']): ReactNode {
  if (total === 0) return <Empty>No entries yet.</Empty>;
  return (
    <>
      <Table label="Sealed board" className="roomy">
        <Head titles={['#Rank', 'Entry', 'Team', '#Median', '#95% interval']} />
        <tbody>
          {entries.map((entry) => (
            <tr key={entry.submissionId}>
              <td className="number">{entry.rank}</td>
              <th scope="row">{entry.name}</th>
              <td>{entry.team.name}</td>
              <td className="number">{score(entry.score.median, basis)}</td>
              <td className="number">{interval(entry.score.interval, basis)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <small>
        {entries.length < total && `The first ${count(entries.length)} of `}
        {counted(total, 'entry', 'entries')}, final or not, on the{' '}
        {basis === 'private' ? 'private part' : 'whole'} of version {version}. The revealed board
        ranks the final ones, so its ranks may differ.
      </small>
    </>
  );
}
