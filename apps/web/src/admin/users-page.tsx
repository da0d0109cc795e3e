import { dataOf, type Query, type Schemas } from '@holdout/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, REFRESH_MS } from '../api.js';
import { counted } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Table } from '../ui/table.js';
import { Title } from '../ui/title.js';
import { Filter, Search } from '../ui/url-filters.js';
import { useUrlState } from '../ui/url-state.js';
import { UserRow } from './user-row.js';

const useUsers = (query: Query<'listUsers'>): UseQueryResult<Schemas['UserList']> =>
  useQuery({
    queryKey: ['users', query],
    queryFn: () => dataOf(api.GET('/api/v1/users', { params: { query } })),
    refetchInterval: 6 * REFRESH_MS,
    placeholderData: keepPreviousData,
  });

export function Component(): ReactNode {
  const [{ status, search, only }] = useUrlState();
  // The values are not checked here, since the server explains an unknown one.
  const query = useUsers({ status, search, only, ...usePage() } as Query<'listUsers'>);
  const pending = useUsers({ status: 'pending', limit: 1 }).data?.total ?? 0;
  return (
    <>
      <Title parts={['Users', 'Admin']} />
      {pending > 0 && status !== 'pending' && (
        <p className="note info">
          <Link to="?status=pending">
            {counted(pending, 'person waits', 'people wait')} for approval
          </Link>
        </p>
      )}
      <div className="toolbar" role="search">
        <Search urlKey="search" label="Search" placeholder="Name or address" />
        <Filter
          urlKey="status"
          label="Status"
          options={[['', 'Any'], 'pending', 'active', 'suspended', 'erased']}
        />
        <Filter
          urlKey="only"
          label="Show"
          options={[
            ['', 'Everyone'],
            ['admins', 'Admins'],
            ['organisers', 'Organisers'],
            ['unused', 'Accounts not yet used'],
          ]}
        />
      </div>
      <Loaded query={query}>
        {({ users, total }) => (
          <>
            {users.length === 0 ? (
              <Empty>
                {status === 'pending' && total === 0 && !search && !only
                  ? 'Nobody waits for approval.'
                  : 'No user matches.'}
              </Empty>
            ) : (
              <Table label="Users" className="roomy" titles={['User', 'Status', 'Actions']}>
                {users.map((user) => (
                  <UserRow key={user.id} user={user} />
                ))}
              </Table>
            )}
            <Pager total={total} />
          </>
        )}
      </Loaded>
    </>
  );
}
