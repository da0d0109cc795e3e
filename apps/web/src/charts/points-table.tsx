import type { ReactNode } from 'react';
import { EntryLink } from '../entry/entry-link.js';
import { interval, score, type Digits } from '../ui/format.js';
import { Table } from '../ui/table.js';
import type { Point } from './plot.js';

interface Props {
  points: Point[];
  precision: Digits;
  xTitle: string;
  spell: (point: Point) => string;
}

/** A plot's figures, for a keyboard or a screen reader. */
export function PointsTable({ points, precision, xTitle, spell }: Props): ReactNode {
  return (
    <details>
      <summary>As a table</summary>
      <Table label={`Scores by ${xTitle}`} titles={['Entry', xTitle, '#Median', '#95% interval']}>
        {points.map((point) => (
          <tr key={point.id}>
            <th scope="row">
              <EntryLink id={point.id} name={point.name} />
            </th>
            <td>{spell(point)}</td>
            <td className="number">{score(point.median, precision)}</td>
            <td className="number">{interval(point.interval, precision)}</td>
          </tr>
        ))}
      </Table>
    </details>
  );
}
