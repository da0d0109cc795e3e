import type { Schemas } from '@holdout/client';
import { entryNames } from '@holdout/formats/tables';
import type { ReactNode } from 'react';
import { PhaseTrackPicker } from '../benchmark/phase-track-picker.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { BoardNotes } from '../board/board-notes.js';
import { OtherScores } from '../board/other-scores.js';
import { ScoreViewPicker } from '../board/score-view-picker.js';
import { useBoard } from '../board/use-board.js';
import { EntryLink } from '../entry/entry-link.js';
import { count, hasInterval, interval, score } from '../ui/format.js';
import { barsHead, IntervalBar, scaleOver } from '../ui/interval-bar.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { Title } from '../ui/title.js';
import { UnreliableMark } from '../ui/unreliable.js';
import { CostChart } from './cost-chart.js';
import { HistoryChart } from './history-chart.js';

const LEADERS = 20;

export function Component(): ReactNode {
  const benchmark = useBenchmark();
  return (
    <>
      <Title parts={['Charts', benchmark.title]} />
      <div className="toolbar">
        <PhaseTrackPicker />
        <ScoreViewPicker />
      </div>
      <Loaded query={useBoard({ limit: LEADERS })}>
        {(board) => (
          <>
            <BoardNotes board={board} of={phaseOf(benchmark, board.phase)} />
            {board.sealed && <OtherScores />}
            {board.total === 0 && !board.sealed && <Empty>There is nothing to draw yet.</Empty>}
            {board.total > 0 && (
              <>
                <div className="columns">
                  <HistoryChart precision={board.precision} />
                  <CostChart precision={board.precision} />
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

function Intervals(board: Schemas['Leaderboard']): ReactNode {
  const { entries, total } = board;
  if (!entries.some((entry) => hasInterval(entry.score))) return null;
  const names = entryNames(entries);
  const scale = scaleOver(
    entries.flatMap((entry) => [entry.score.median, ...entry.score.interval]),
  );
  return (
    <section>
      <h2>Intervals side by side</h2>
      <p className="muted">
        Each team’s best entry{total > LEADERS && `, for the first ${LEADERS} of ${count(total)}`}.
        Two whose intervals overlap may still differ, which a paired comparison can show.
      </p>
      <Table
        label="Intervals side by side"
        className="forest named"
        titles={['Entry', '#Median', barsHead('95% interval', scale)]}
      >
        {entries.map(({ submissionId, score: { median, interval: ends } }, at) => (
          <tr key={submissionId}>
            <th scope="row">
              <EntryLink id={submissionId} name={names[at]} />{' '}
              {entries[at].trainedAfterInputs && <Tag tone="info">later cut-off</Tag>}
            </th>
            <td className="number">
              <UnreliableMark of={entries[at].score} />
              {score(median, board.precision)}
              {!hasInterval({ interval: ends }) && <small className="aside">no interval</small>}
            </td>
            <td>
              <IntervalBar
                scale={scale}
                value={median}
                interval={ends}
                label={interval(ends, board.precision)}
              />
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
