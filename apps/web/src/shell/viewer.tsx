import type { Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { withQuery } from '../api.js';
import { viewerQuery, WAYS_IN, type Viewer } from '../session.js';
import { Empty, Loaded } from '../ui/loaded.js';

export type { Viewer };

export const useViewer = (): UseQueryResult<Viewer> => useQuery(viewerQuery);

/** This only decides which controls to show. The server decides what is allowed. */
export const organises = (viewer: Viewer | undefined, slug: string): boolean =>
  Boolean(viewer?.user?.isAdmin || viewer?.organises.some((own) => own.slug === slug));

/** Leads back to this page afterwards. */
export function SignInLink(): ReactNode {
  const { pathname, search } = useLocation();
  const isAbout = pathname === '/' || WAYS_IN.includes(pathname);
  return (
    <Link to={withQuery('/sign-in', { next: isAbout ? undefined : pathname + search })}>
      Sign in
    </Link>
  );
}

interface Props {
  /** Ends the sentence "Sign in to …". */
  to: string;
  children: (user: Schemas['User'], viewer: Viewer) => ReactNode;
}

export function SignedIn({ to, children }: Props): ReactNode {
  return (
    <Loaded query={useViewer()}>
      {(viewer) =>
        viewer.user ? (
          children(viewer.user, viewer)
        ) : (
          <Empty>
            <SignInLink /> to {to}.
          </Empty>
        )
      }
    </Loaded>
  );
}
