import type { Schemas } from '@holdout/client';
import { intervalIn, scoreIn } from '@holdout/formats/tables';
import type { ReactNode } from 'react';
import { digitsOf, interval, score } from '../ui/format.js';
import { UnreliableMark } from '../ui/unreliable.js';

type Entry = Schemas['Entry'];
type Score = Entry['score'] | Entry['tasks'][string]['metrics'][string];

interface Props {
  entry: Entry;
  column: Schemas['ScoreColumn'];
  precision: Schemas['Leaderboard']['precision'];
}

/** An entry's score in one of a board's `columns`, with its interval as a tooltip. */
export function ScoreCell({ entry, column, precision }: Props): ReactNode {
  const own = scoreIn<Score>(entry, column);
  const digits = digitsOf(precision, column.task, column.metric);
  return (
    <td className="number" title={interval(intervalIn(own, column)?.slice() ?? null, digits)}>
      {column.task !== undefined && <UnreliableMark of={own} />}
      {score(own?.[column.statistic], digits)}
    </td>
  );
}
