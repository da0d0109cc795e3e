import { useUrlState } from '../ui/url-state.js';

/** Where `?next=` leads, if that is a path of this site. */
export function useNextPath(): string | undefined {
  const [{ next }] = useUrlState();
  if (!next?.startsWith('/') || !URL.canParse(next, location.origin)) return undefined;
  const { origin, pathname, search } = new URL(next, location.origin);
  // "/.//host" has our origin, but its path, "//host", would lead to another site.
  return origin === location.origin && !pathname.startsWith('//') ? pathname + search : undefined;
}
