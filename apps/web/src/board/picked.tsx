import { entryNames } from '@holdout/formats/tables';
import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { useScoreView } from '../entry/use-score-view.js';
import { useSubmission } from '../entry/use-submission.js';
import { counted } from '../ui/format.js';
import { useUrlState } from '../ui/url-state.js';
import { useBoardParams } from './use-board.js';

type Listed = Parameters<typeof entryNames>[0][number];

/** The ids of the ticked entries. They are in the address, so that Back finds them again. */
export function usePicked(): [string[], (ids: string[]) => void] {
  const [{ picked: inAddress = '', page }, set] = useUrlState();
  // The address changes a moment later, and a checkbox must answer at once.
  const [picked, setPicked] = useState(inAddress);
  useEffect(() => setPicked(inAddress), [inAddress]);
  // The bar may have appeared over the box that was just ticked.
  useEffect(() => {
    document.querySelector('.board :focus-visible')?.scrollIntoView({ block: 'nearest' });
  }, [picked]);
  const change = (ids: string[]): void => {
    setPicked(ids.join());
    set({ picked: ids.join(), page }, true);
  };
  return [[...new Set(picked.split(',').filter(Boolean))], change];
}

function useTargets(ids: string[]): Record<'compare' | 'table', string> {
  const { query } = useBoardParams();
  return {
    compare: withQuery('compare', { ...query, a: ids[0], b: ids[1] }),
    table: withQuery('table', { ...query, rows: ids.join() }),
  };
}

/** Follows a ticked box and shows only with the focus, since the bar comes after every row. */
export function PickedShortcut({ ids }: { ids: string[] }): ReactNode {
  const { compare, table } = useTargets(ids);
  if (ids.length < 2) return null;
  return (
    <Link className="button primary shortcut" to={ids.length === 2 ? compare : table}>
      {ids.length === 2 ? 'Open the comparison' : `Open a table of ${ids.length}`}
    </Link>
  );
}

/** A ticked entry may be on another page, or filtered out. */
function useEntry(listed: Listed[], id = ''): Listed[] {
  const shown = listed.filter(({ submissionId }) => submissionId === id);
  const { data } = useSubmission(shown.length > 0 ? '' : id, useScoreView());
  return data ? [{ submissionId: id, name: data.name, team: { name: data.shownAs } }] : shown;
}

interface Props {
  ids: string[];
  listed: Listed[];
  onClear: () => void;
}

/** Where the ticked entries lead: two to their comparison, and any number to a paper's table. */
export function Picked({ ids, listed, onClear }: Props): ReactNode {
  const { compare, table } = useTargets(ids);
  const [a, b] = ids.length > 2 ? [] : ids;
  const names = entryNames([...useEntry(listed, a), ...useEntry(listed, b)]).map(
    (name) => `“${name}”`,
  );
  const words =
    names.length === ids.length ? names.join(' and ') : counted(ids.length, 'entry', 'entries');
  return (
    <p className="note info row picked" role="status">
      {ids.length > 0 && (
        <>
          <span>{ids.length === 1 ? `Tick a second entry to compare with ${words}.` : words}</span>
          {ids.length === 2 && (
            <Link className="button primary" to={compare}>
              Compare these two
            </Link>
          )}
          <Link className={ids.length > 2 ? 'button primary' : 'button'} to={table}>
            Make a table
          </Link>
          <button type="button" onClick={onClear}>
            Clear
          </button>
        </>
      )}
    </p>
  );
}
