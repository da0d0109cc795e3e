import type { ReactNode } from 'react';
import { EntryLink } from '../entry/entry-link.js';
import { interval, score, type Basis } from '../ui/format.js';
import { Head, Table } from '../ui/table.js';
import type { Point } from './plot.js';

interface Props {
  points: Point[];
  basis: Basis;
  xTitle: string;
  spell: (point: Point) => string;
}

/** A plot's figures, for a keyboard or a screen reader. */
export function PointsTable({ points, basis, xTitle, spell }: Props): ReactNode {
  return (
    <details>
      <summary>As a table</summary>
      <Table label={`Scores by ${xTitle}`}>
        <Head titles={['Entry', xTitle, '#Median', '#95% interval']} />
        <tbody>
          {points.map((point) => (
            <tr key={point.id}>
              <th scope="row">
                <EntryLink id={point.id} name={point.name} />
              </th>
              <td>{spell(point)}</td>
              <td className="number">{score(point.median, basis)}</td>
              <td className="number">{interval(point.interval, basis)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </details>
  );
}
