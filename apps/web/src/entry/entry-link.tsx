import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { useScoreView } from './use-score-view.js';

/** Leads to the same version and basis as this page shows. */
export function EntryLink({ id, name }: { id: string; name: string }): ReactNode {
  return <Link to={withQuery(`/entries/${id}`, useScoreView())}>{name}</Link>;
}
