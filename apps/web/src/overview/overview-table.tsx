import '../board/board.css';
import './overview.css';
import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useScoreView } from '../entry/use-score-view.js';
import { interval, range, score, type Digits } from '../ui/format.js';
import { Table } from '../ui/table.js';
import { UnreliableMark, UnreliableNote } from '../ui/unreliable.js';

interface Props {
  overview: Schemas['Overview'];
  /** Without it the table only shows: nothing sorts, and nothing links to the public's pages. */
  onSort?: (track: string | undefined) => void;
}

export function OverviewTable({ overview, onSort }: Props): ReactNode {
  const { phase, sort, tracks, rows } = overview;
  const { slug } = useBenchmark();
  const view = useScoreView();
  const titles = [
    <th scope="col" className="entry">
      Team
    </th>,
    ...tracks.map(({ name, measure, direction }) => {
      const [order, arrow] =
        direction === 'lower' ? (['ascending', '↑'] as const) : (['descending', '↓'] as const);
      const metric = measure && <small className="aside">{measure}</small>;
      return (
        <th
          scope="col"
          className="number"
          ref={name === sort ? showColumn : undefined}
          aria-sort={name === sort ? order : undefined}
        >
          {onSort ? (
            <>
              <button onClick={() => onSort(name === sort ? undefined : name)}>
                {name}
                {name === sort && <span aria-hidden> {arrow}</span>}
              </button>
              {metric}
              <small className="aside">
                <Link
                  aria-label={`Board of ${name}`}
                  to={withQuery(`/benchmarks/${slug}`, { ...view, phase, track: name })}
                >
                  board
                </Link>
              </small>
            </>
          ) : (
            <>
              {name}
              {metric}
            </>
          )}
        </th>
      );
    }),
  ];
  return (
    <>
      <Table label="Overview" className="board overview" titles={titles}>
        {rows.map((row) => (
          <tr key={Object.values(row.tracks)[0].submissionId}>
            <th scope="row" className="entry">
              {row.name}
            </th>
            {tracks.map(({ name, precision }) => (
              <td key={name} className={name === sort ? 'number sorted' : 'number'}>
                {Object.hasOwn(row.tracks, name) ? (
                  <Cell cell={row.tracks[name]} precision={precision} links={!!onSort} />
                ) : (
                  <span className="muted">–</span>
                )}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <UnreliableNote
        of={rows.flatMap((row) => Object.values(row.tracks).map((cell) => cell.score))}
      />
    </>
  );
}

/** Among thirty columns, the sorted one may be out of sight. */
function showColumn(head: HTMLElement | null): void {
  head?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

interface CellProps {
  cell: Schemas['OverviewCell'];
  precision: Digits;
  links: boolean;
}

function Cell({ cell, precision, links }: CellProps): ReactNode {
  const { submissionId, name, rank, rankRange } = cell;
  const to = withQuery(`/entries/${submissionId}`, useScoreView());
  const median = score(cell.score.median, precision);
  const shown = rank === 1 ? <strong>{median}</strong> : median;
  const luck = rankRange ? `, rank range ${range(rankRange)}` : '';
  return (
    <span title={`${name}: ${interval(cell.score.interval, precision)}${luck}`}>
      <UnreliableMark of={cell.score} />
      {links ? <Link to={to}>{shown}</Link> : shown} <small className="place">({rank})</small>
    </span>
  );
}
