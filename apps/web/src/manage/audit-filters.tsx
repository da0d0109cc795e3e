import type { Query, Schemas } from '@holdout/client';
import { personLabel } from '@holdout/formats/tables';
import type { ReactNode } from 'react';
import { Input, type Option } from '../ui/form.js';
import { Filter, Search } from '../ui/url-filters.js';
import { useUrlState } from '../ui/url-state.js';

/** Words for the actions whose own names would not be clear. */
const ACTIONS: Record<string, string> = {
  'reveal-repeated': 'reveal repeated, with nothing new',
  'change-refused': 'change to a final ranking refused',
  'entry-changed': 'entry changed in a final ranking',
  'entry-withdrawn': 'entry withdrawn from a final ranking',
  'member-moved': 'member moved to another team',
  'program-log-read': 'read what a program printed',
  'programs-allowed': 'allowed to push programs',
  'programs-disallowed': 'no longer allowed to push programs',
  'webhook-resent': 'a webhook’s failed events sent again',
  'delivery-resent': 'a failed delivery sent again',
  'alias-changed': 'team’s alias changed',
};

export const actionWords = (action: string): string =>
  ACTIONS[action] ?? action.replaceAll('-', ' ');

/** When a day starts here, or the one so many days later. A year that is half typed gives none. */
function startOf(day: string | undefined, later = 0): string | undefined {
  if (!day || !/^[1-8]\d{3}-/.test(day)) return undefined;
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + later);
  return Number.isNaN(start.getTime()) ? undefined : start.toISOString();
}

/** The filters in the page's address, as the API takes them. */
export function useAuditFilters(): Query<'getAuditLog'> {
  const [{ search, action, person, benchmark, from, to }] = useUrlState();
  return { search, action, person, benchmark, since: startOf(from), before: startOf(to, 1) };
}

export function AuditFilters({ log }: { log?: Schemas['AuditLog'] }): ReactNode {
  const [url, set] = useUrlState();
  const actions = new Set([...(log?.actions ?? []), ...(url.action ? [url.action] : [])]);
  const options = [...actions].map((action): Option => [action, actionWords(action)]);
  const person = log?.events
    .flatMap(({ actor, user }) => [actor, user])
    .find((one) => one?.id === url.person);
  const day = (key: string, label: string): ReactNode => (
    <Input
      label={label}
      type="date"
      value={url[key] ?? ''}
      onChange={({ target }) => set({ [key]: target.value }, true)}
    />
  );
  const undo = (key: string, words: string): ReactNode =>
    url[key] && (
      <button type="button" onClick={() => set({ [key]: undefined })}>
        Not only {words}
      </button>
    );
  return (
    <div className="toolbar" role="search">
      <Search urlKey="search" label="Search" placeholder="Name, address or detail" />
      <Filter urlKey="action" label="What" options={[['', 'Anything'], ...options]} />
      {day('from', 'From')}
      {day('to', 'To')}
      {undo('person', person ? personLabel(person) : 'one person')}
      {undo('benchmark', url.benchmark ?? '')}
    </div>
  );
}
