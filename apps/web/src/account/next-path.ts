import { useUrlState } from '../ui/url-state.js';

/** Where `?next=` leads, if that is a path of this site. */
export function useNextPath(): string | undefined {
  const [{ next }] = useUrlState();
  if (!next?.startsWith('/') || !URL.canParse(next, location.origin)) return undefined;
  const { origin, pathname, search } = new URL(next, location.origin);
  // "/.//host" is of this site, but its path would be read as another's address.
  return origin === location.origin && !pathname.startsWith('//') ? pathname + search : undefined;
}
