import { createApi, dataOf, type Schemas } from '@holdout/client';
import { queryOptions, type QueryClient } from '@tanstack/react-query';

/** With `hasEnded`, it is who was signed in, so that the page and all that was typed in it stay. */
export type Viewer = Schemas['Viewer'] & { hasEnded?: boolean };

/** The pages that lead to a session. They are not worth coming back to. */
export const WAYS_IN = ['/sign-in', '/sign-up', '/reset', '/link', '/provider', '/unsubscribe'];

const KEY = ['viewer'];

export const viewerQuery = queryOptions({
  queryKey: KEY,
  queryFn: async ({ client }): Promise<Viewer> => {
    const now = await dataOf(createApi(location.origin).GET('/api/v1/viewer'));
    // Signing out empties this first.
    const before = client.getQueryData<Viewer>(KEY);
    if (!before?.user || now.user?.id === before.user.id || WAYS_IN.includes(location.pathname))
      return now;
    // Someone else has signed in, and must not inherit what the page holds.
    if (now.user) location.reload();
    return { ...before, hasEnded: true };
  },
  staleTime: 30_000,
});

/** Not a refusal, so a page keeps what it has loaded. */
export class SessionEnded extends Error {
  constructor() {
    super('Your session had ended, so nothing was done. Try again.');
  }
}

/** Throws if a reply has this status because the session has ended. What is private then seems missing. */
export async function checkSession(client: QueryClient, status: number): Promise<void> {
  if (![401, 404].includes(status) || !client.getQueryData<Viewer>(KEY)?.user) return;
  const viewer = await client.fetchQuery({ ...viewerQuery, staleTime: 0 });
  if (viewer.hasEnded) throw new SessionEnded();
}
