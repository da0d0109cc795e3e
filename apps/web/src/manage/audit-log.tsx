import { dataOf } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/time.js';

const LONG = 160;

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

/** The audit log of one benchmark or, without a slug, of the whole site. */
export function AuditLog({ slug }: { slug?: string }): ReactNode {
  const query = usePage();
  const log = useQuery({
    queryKey: ['audit-log', slug, query],
    queryFn: () =>
      dataOf(
        slug
          ? api.GET('/api/v1/benchmarks/{slug}/audit-log', { params: { path: { slug }, query } })
          : api.GET('/api/v1/audit-log', { params: { query } }),
      ),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <p className="muted">
        What admins and organisers did, and what touched a final ranking, newest first. Nobody can
        change it.
      </p>
      <Loaded query={log}>
        {({ events, total }) =>
          total === 0 ? (
            <Empty>Nothing has been recorded yet.</Empty>
          ) : (
            <>
              <Table
                label="Audit log"
                className="roomy"
                titles={['When', 'Who', 'What', ...(slug ? [] : ['Benchmark']), 'Details']}
              >
                {events.map(({ id, at, actor, action, user, benchmark, details }) => (
                  <tr key={id}>
                    <td>
                      <Time at={at} />
                    </td>
                    <td>{actor?.name ?? 'The server'}</td>
                    <th scope="row">{ACTIONS[action] ?? action.replaceAll('-', ' ')}</th>
                    {!slug && <td>{benchmark}</td>}
                    <td className="event-details">
                      <Details details={{ ...(user && { person: user.name }), ...details }} />
                    </td>
                  </tr>
                ))}
              </Table>
              <Pager total={total} />
            </>
          )
        }
      </Loaded>
    </>
  );
}

/** Puts each name, such as `teamName`, in place of its id, and drops the id of a push, which has none. */
const withNames = (details: Record<string, unknown>): [string, unknown][] =>
  Object.entries(details)
    .filter(([key]) => key !== 'import' && !(key.endsWith('Name') && key.slice(0, -4) in details))
    .map(([key, value]) => [key, details[`${key}Name`] ?? value]);

function Details({ details }: { details: Record<string, unknown> }): ReactNode {
  const text = withNames(details)
    .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(' · ');
  if (text.length <= LONG) return text;
  return (
    <details>
      <summary>{text.slice(0, LONG / 2)}…</summary>
      {text}
    </details>
  );
}
