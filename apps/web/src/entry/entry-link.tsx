import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { useLook } from './use-look.js';

/** Leads to the same version and basis as this page shows. */
export function EntryLink({ id, name }: { id: string; name: string }): ReactNode {
  return <Link to={withQuery(`/entries/${id}`, useLook())}>{name}</Link>;
}
