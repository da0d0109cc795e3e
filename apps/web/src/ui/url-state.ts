import { useSearchParams } from 'react-router';

export type UrlValues = Record<string, string | undefined>;

/** The page's query, and a way to change some of it. Any other change goes back to page 1. */
export function useUrlState(): [UrlValues, (change: UrlValues, replace?: boolean) => void] {
  const [query, setQuery] = useSearchParams();
  const set = (change: UrlValues, replace = false): void => {
    // Read the URL itself, since `query` may lack a change that was made a moment ago.
    const now = Object.fromEntries(new URLSearchParams(location.search));
    const next: UrlValues = { ...now, page: undefined, ...change };
    const kept = Object.entries(next).filter(([, to]) => to);
    setQuery(kept as [string, string][], { replace, preventScrollReset: true });
  };
  return [Object.fromEntries([...query].filter(([, value]) => value)), set];
}
