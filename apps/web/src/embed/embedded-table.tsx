import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { ScoreCell } from '../board/score-cell.js';
import { hasInterval, interval, range, score } from '../ui/format.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { UnreliableMark } from '../ui/unreliable.js';

/** A board in its default order, with nothing to operate. The first column of scores is the one that ranks. */
export function EmbeddedTable({ board }: { board: Schemas['Leaderboard'] }): ReactNode {
  const { entries, precision } = board;
  const [overall, ...columns] = board.columns;
  const hasIntervals = entries.some((entry) => hasInterval(entry.score));
  const titles = [
    <th scope="col">Rank {hasIntervals && <small className="aside">range</small>}</th>,
    'Entry',
    <th scope="col" className="number">
      {overall.title} <small className="aside">{overall.measure}</small>
      {hasIntervals && <small className="aside">95% interval</small>}
    </th>,
    ...columns.map(({ title, measure }) => (
      <th scope="col" className="number">
        {title} <small className="aside">{measure}</small>
      </th>
    )),
  ];
  return (
    <Table label="Leaderboard" titles={titles}>
      {entries.map((entry) => (
        <tr key={entry.submissionId}>
          <td className="unbroken">
            <strong>{entry.rank}</strong>
            {hasIntervals && (
              <small className="aside">{entry.rankRange ? range(entry.rankRange) : 'none'}</small>
            )}
          </td>
          <th scope="row">
            <a href={`/entries/${entry.submissionId}`}>{entry.name}</a>
            <small className="aside">
              {entry.team.name} {entry.trainedAfterInputs && <Tag tone="info">later cut-off</Tag>}
            </small>
          </th>
          <td className="number sorted">
            <strong>{score(entry.score.median, precision)}</strong>
            <small className="aside">
              <UnreliableMark of={entry.score} />
              {interval(entry.score.interval, precision)}
            </small>
          </td>
          {columns.map((column, at) => (
            <ScoreCell key={at} {...{ entry, column, precision }} />
          ))}
        </tr>
      ))}
    </Table>
  );
}
