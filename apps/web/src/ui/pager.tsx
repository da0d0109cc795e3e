import type { ReactNode } from 'react';
import { count } from './format.js';
import { useUrlState } from './url-state.js';

const PAGE_SIZE = 50;

/** The limit and offset of the page in the URL. */
export function usePage(): { limit: number; offset: number } {
  const [{ page = '' }] = useUrlState();
  return { limit: PAGE_SIZE, offset: /^[1-9]\d{0,6}$/.test(page) ? (+page - 1) * PAGE_SIZE : 0 };
}

export function Pager({ total }: { total: number }): ReactNode {
  const [, set] = useUrlState();
  const { limit, offset } = usePage();
  const [page, last] = [offset / limit + 1, Math.max(1, Math.ceil(total / limit))];
  if (last === 1 && page === 1) return null;
  const step = (words: string, to: number): ReactNode => {
    const isOff = to === page || to < 1 || to > last;
    const go = (): void => set({ page: to > 1 ? String(to) : undefined });
    return (
      <button type="button" aria-disabled={isOff} onClick={isOff ? undefined : go}>
        {words}
      </button>
    );
  };
  return (
    <nav className="row pager" aria-label="Pages" data-repeats>
      {step('First', 1)}
      {step('Previous', page - 1)}
      <span role="status">
        Page {count(page)} of {count(last)}
      </span>
      {step('Next', page + 1)}
      {step('Last', last)}
    </nav>
  );
}
