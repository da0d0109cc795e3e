import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Breakable } from '../ui/breakable.js';
import { type Digits, gap, hasInterval, interval } from '../ui/format.js';
import { barsHead, IntervalBar, scaleOver } from '../ui/interval-bar.js';
import { Table } from '../ui/table.js';
import { UnreliableMark } from '../ui/unreliable.js';
import { shortVerdict, spellP } from './verdict.js';

export type TestRow = Schemas['Comparison']['tasks'][string] & {
  name: string;
  /** Small print under the name. */
  aside?: string;
  direction: 'higher' | 'lower';
  digits: Digits;
};

interface Props {
  label: string;
  /** What the rows are. */
  title: string;
  rows: TestRow[];
}

/** Paired tests, one a row, drawn to one scale. */
export function Forest({ label, title, rows }: Props): ReactNode {
  const scale = scaleOver([0, ...rows.flatMap((row) => [row.difference, ...row.interval])]);
  return (
    <Table
      label={label}
      className="forest"
      titles={[title, '#A − B', barsHead('95% interval', scale), '#p', 'Verdict']}
    >
      {rows.map(({ name, aside, direction, digits, ...test }, at) => (
        <tr key={at}>
          <th scope="row">
            <Breakable text={name} />
            {aside && <small className="aside">{aside}</small>}
            <small className="aside verdict-in-view">{shortVerdict(test, direction)}</small>
          </th>
          <td className="number">
            <strong>{gap(test.difference, digits)}</strong>
            <small className="aside">
              <UnreliableMark of={test} />
              {interval(test.interval, digits, true)}
            </small>
          </td>
          <td>
            <IntervalBar
              scale={scale}
              value={test.difference}
              interval={test.interval}
              reference={0}
            />
          </td>
          <td className="number">{hasInterval(test) ? spellP(test.p) : '–'}</td>
          <td className={test.significant ? undefined : 'muted'}>
            {shortVerdict(test, direction)}
          </td>
        </tr>
      ))}
    </Table>
  );
}
