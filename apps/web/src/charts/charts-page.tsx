import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { VenuePicker } from '../benchmark/venue-picker.js';
import { BoardNotes } from '../board/board-notes.js';
import { useBoard } from '../board/use-board.js';
import { EntryLink } from '../entry/entry-link.js';
import { count, interval, score } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Title } from '../ui/title.js';
import { CostChart } from './cost-chart.js';
import { HistoryChart } from './history-chart.js';
import { Axis, IntervalBar, scaleOver } from './interval-bar.js';

const LEADERS = 20;

export function Component(): ReactNode {
  const { title } = useBenchmark();
  return (
    <>
      <Title parts={['Charts', title]} />
      <div className="toolbar">
        <VenuePicker />
      </div>
      <Loaded query={useBoard({ limit: LEADERS })}>
        {(board) => (
          <>
            <BoardNotes board={board} />
            {board.total === 0 && !board.sealed && <Empty>There is nothing to draw yet.</Empty>}
            {board.total > 0 && (
              <>
                <div className="columns">
                  <HistoryChart basis={board.basis} />
                  <CostChart basis={board.basis} />
                </div>
                <Intervals {...board} />
              </>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Intervals({ entries, basis, total }: Schemas['Leaderboard']): ReactNode {
  const scale = scaleOver(entries.flatMap((entry) => entry.score.interval));
  return (
    <section>
      <h2>Intervals side by side</h2>
      <p className="muted">
        Each team’s best entry{total > LEADERS && `, for the first ${LEADERS} of ${count(total)}`}.
        Two whose intervals overlap may still differ, which a paired comparison can show.
      </p>
      <Table label="Intervals side by side" className="forest">
        <thead>
          <tr>
            <th scope="col">Entry</th>
            <th scope="col" className="number">
              Median
            </th>
            <th scope="col" className="wide">
              95% interval
              <Axis scale={scale} />
            </th>
          </tr>
        </thead>
        <tbody>
          {entries.map(({ submissionId, name, score: { median, interval: ends } }) => (
            <tr key={submissionId}>
              <th scope="row">
                <EntryLink id={submissionId} name={name} />
              </th>
              <td className="number">{score(median, basis)}</td>
              <td>
                <IntervalBar
                  scale={scale}
                  value={median}
                  interval={ends}
                  label={interval(ends, basis)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </section>
  );
}
