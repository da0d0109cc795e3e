import { useIsFetching, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { count } from './format.js';
import { useUrlState, type UrlValues } from './url-state.js';

const PAGE_SIZE = 50;
const LISTS = '.scroller, :scope > :is(ul, ol)';

/** The limit and offset of the page in the URL. */
export function usePage(): { limit: number; offset: number } {
  const [{ page = '' }] = useUrlState();
  return { limit: PAGE_SIZE, offset: /^[1-9]\d{0,6}$/.test(page) ? (+page - 1) * PAGE_SIZE : 0 };
}

const inAddress = (page: number): UrlValues => ({ page: page > 1 ? String(page) : undefined });

/** Takes the reader and the focus to the top of the nearest table or list before the pager. */
function showListBefore(pager: HTMLElement): void {
  const lists = [...(pager.parentElement?.querySelectorAll<HTMLElement>(LISTS) ?? [])];
  const isBefore = (list: Node): boolean =>
    list.compareDocumentPosition(pager) === Node.DOCUMENT_POSITION_FOLLOWING;
  const list = lists.findLast(isBefore) ?? pager.closest('main');
  list?.scrollTo({ top: 0 });
  list?.scrollIntoView({ block: 'start' });
  if (list && !list.hasAttribute('tabindex')) list.tabIndex = -1;
  list?.focus({ preventScroll: true });
}

/** Comes after its list. A page past the end becomes the last one. */
export function Pager({ total }: { total: number }): ReactNode {
  const [, set] = useUrlState();
  const { limit, offset } = usePage();
  const [page, last] = [offset / limit + 1, Math.max(1, Math.ceil(total / limit))];
  const pager = useRef<HTMLElement>(null);
  const queries = useQueryClient();
  const isFetching = useIsFetching() > 0;
  useEffect(() => {
    if (page <= last || isFetching) return;
    // `total` may still be that of the previous list, whose successor is asked for after this effect.
    const timer = setTimeout(() => {
      if (queries.isFetching() === 0) set(inAddress(last), true);
    });
    return () => clearTimeout(timer);
  });
  if (last === 1 || page > last) return null;
  const step = (words: string, to: number): ReactNode => {
    const isOff = to === page || to < 1 || to > last;
    const go = (): void => {
      set(inAddress(to));
      if (pager.current) showListBefore(pager.current);
    };
    return (
      <button type="button" aria-disabled={isOff} onClick={isOff ? undefined : go}>
        {words}
      </button>
    );
  };
  return (
    <nav ref={pager} className="row pager" aria-label="Pages" data-repeats>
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
