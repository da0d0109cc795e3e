import { dataOf, type Schemas } from '@holdout/client';
import { personTag, shownDetails } from '@holdout/formats/tables';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, withQuery } from '../api.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { useUrlState } from '../ui/url-state.js';
import { actionWords, AuditFilters, useAuditFilters } from './audit-filters.js';

const LONG = 160;

/** The audit log of one benchmark or, without a slug, of the whole site. */
export function AuditLog({ slug }: { slug?: string }): ReactNode {
  const query = { ...useAuditFilters(), ...usePage() };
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
      <AuditFilters log={log.data} />
      <Loaded query={log}>
        {({ events, total, actions }) =>
          total === 0 ? (
            <Empty>
              {actions.length > 0 ? 'No event matches.' : 'Nothing has been recorded yet.'}
            </Empty>
          ) : (
            <>
              <Table
                label="Audit log"
                className="roomy events"
                titles={[
                  'When',
                  'Who',
                  'What',
                  'To whom',
                  ...(slug ? [] : ['Benchmark']),
                  'Details',
                ]}
              >
                {events.map(({ id, at, actor, action, user, benchmark, details }) => (
                  <tr key={id}>
                    <td>
                      <Time at={at} />
                    </td>
                    <td>{actor ? <Who person={actor} /> : 'The server'}</td>
                    <th scope="row">{actionWords(action)}</th>
                    <td>{user && <Who person={user} />}</td>
                    {!slug && (
                      <td>
                        {benchmark && (
                          <Only by="benchmark" value={benchmark}>
                            {benchmark}
                          </Only>
                        )}
                      </td>
                    )}
                    <td className="event-details">
                      <Details details={details} />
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

/** A link that keeps the filters, and adds this one. */
function Only(props: { by: string; value: string; children: ReactNode }): ReactNode {
  const [url] = useUrlState();
  return (
    <Link to={withQuery('', { ...url, page: undefined, [props.by]: props.value })}>
      {props.children}
    </Link>
  );
}

function Who({ person }: { person: Schemas['Person'] }): ReactNode {
  return (
    <div className="person">
      <Only by="person" value={person.id}>
        {person.name}
      </Only>
      <small className="aside">{personTag(person)}</small>
    </div>
  );
}

function Details({ details }: { details: Record<string, unknown> }): ReactNode {
  const text = shownDetails(details)
    // A push has no name to show for its id.
    .filter(([key]) => key !== 'import')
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
