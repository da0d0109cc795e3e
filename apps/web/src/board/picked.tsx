import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { useBoardParams } from './use-board.js';

/** Where the ticked entries lead: two to their comparison, and any number to a paper's table. */
export function Picked({ entries }: { entries: Schemas['Entry'][] }): ReactNode {
  const { query } = useBoardParams();
  const ids = entries.map(({ submissionId }) => submissionId);
  const names = entries.map(({ name }) => `“${name}”`);
  return (
    <p className="note info row picked" role="status">
      {ids.length === 1 && `Tick a second entry to compare with ${names[0]}.`}
      {ids.length === 2 && (
        <>
          {names.join(' and ')}
          <Link
            className="button primary"
            to={withQuery('compare', { ...query, a: ids[0], b: ids[1] })}
          >
            Compare these two
          </Link>
        </>
      )}
      {ids.length > 2 && `${ids.length} entries`}
      {ids.length > 0 && (
        <Link
          className={ids.length > 2 ? 'button primary' : 'button'}
          to={withQuery('table', { ...query, rows: ids.join() })}
        >
          Make a table
        </Link>
      )}
    </p>
  );
}
