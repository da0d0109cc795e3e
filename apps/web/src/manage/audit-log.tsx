import { dataOf } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Head, Table } from '../ui/table.js';
import { Time } from '../ui/time.js';

const LONG = 160;

/** One benchmark's, or without a slug the whole site's. */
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
      <p className="muted">What admins and organisers did, newest first. Nobody can change it.</p>
      <Loaded query={log}>
        {({ events, total }) =>
          total === 0 ? (
            <Empty>Nothing has been recorded yet.</Empty>
          ) : (
            <>
              <Table label="Audit log" className="roomy">
                <Head titles={['When', 'Who', 'What', ...(slug ? [] : ['Benchmark']), 'Details']} />
                <tbody>
                  {events.map(({ id, at, actor, action, user, benchmark, details }) => (
                    <tr key={id}>
                      <td>
                        <Time at={at} />
                      </td>
                      <td>{actor?.name ?? 'The server'}</td>
                      <th scope="row">{action.replaceAll('-', ' ')}</th>
                      {!slug && <td>{benchmark}</td>}
                      <td className="event-details">
                        <Details details={{ ...(user && { person: user.name }), ...details }} />
                      </td>
                    </tr>
                  ))}
                </tbody>
              </Table>
              <Pager total={total} />
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Details({ details }: { details: Record<string, unknown> }): ReactNode {
  const text = Object.entries(details)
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
