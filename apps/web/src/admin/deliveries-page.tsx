import { dataOf, type Schemas } from '@holdout/client';
import { personTag } from '@holdout/formats/tables';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, REFRESH_MS } from '../api.js';
import { ActionButton } from '../ui/action-button.js';
import { Select } from '../ui/form.js';
import { count } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Table } from '../ui/table.js';
import { Tag, type Tone } from '../ui/tag.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';

type Delivery = Schemas['Delivery'];
type Filter = Partial<Pick<Delivery, 'channel' | 'status'>> & { webhook?: string };

const TONES: Record<Delivery['status'], Tone | undefined> = {
  waiting: 'warn',
  sending: 'info',
  delivered: 'good',
  failed: 'bad',
  skipped: undefined,
};

export function Component(): ReactNode {
  const [values, set] = useUrlState();
  const { channel, status, webhook } = values as Filter;
  const query = { ...usePage(), channel, status, webhook };
  const log = useQuery({
    queryKey: ['deliveries', query],
    queryFn: () => dataOf(api.GET('/api/v1/deliveries', { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
  return (
    <>
      <Title parts={['Deliveries', 'Admin']} />
      <p className="muted">
        Mail and webhooks of the last 30 days, newest first. Each is tried for up to three days.
      </p>
      <div className="form inline">
        <Select
          label="Channel"
          value={channel ?? ''}
          onChange={({ target }) => set({ channel: target.value, webhook: undefined })}
          options={[['', 'All'], 'mail', 'webhook']}
        />
        <Select
          label="Status"
          value={status ?? ''}
          onChange={({ target }) => set({ status: target.value })}
          options={[['', 'All'], ...Object.keys(TONES)]}
        />
        {webhook && (
          <button type="button" onClick={() => set({ webhook: undefined })}>
            Show every receiver
          </button>
        )}
      </div>
      <Loaded query={log}>
        {({ deliveries, total }) =>
          total === 0 ? (
            <Empty>There are no such deliveries.</Empty>
          ) : (
            <>
              <Table
                label="Deliveries"
                className="roomy"
                titles={['When', 'To', 'About', 'Status', '#Attempts', 'Action']}
              >
                {deliveries.map((delivery) => (
                  <DeliveryRow key={delivery.id} {...delivery} />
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

function DeliveryRow(delivery: Delivery): ReactNode {
  const { id, user, webhook, benchmark, status, attempts, detail, nextAttemptAt } = delivery;
  const resend = (): Promise<unknown> =>
    dataOf(api.POST('/api/v1/deliveries/{id}/resend', { params: { path: { id } } }));
  return (
    <tr>
      <td>
        <Time at={delivery.createdAt} />
      </td>
      <th scope="row">
        {webhook?.origin ?? user?.name}
        <small className="aside">
          {delivery.channel}
          {user && `, ${personTag(user)}`}
        </small>
      </th>
      <td>
        {delivery.about}
        {benchmark && <small className="aside">{benchmark}</small>}
      </td>
      <td>
        <Tag tone={TONES[status]}>{status}</Tag>
        {detail && <small className="aside">{detail}</small>}
        {nextAttemptAt && attempts > 0 && (
          <small className="aside">
            Next attempt: <Time at={nextAttemptAt} />
          </small>
        )}
      </td>
      <td className="number">{count(attempts)}</td>
      <td className="row-actions">
        {status === 'failed' && <ActionButton label="Send again" act={resend} />}
      </td>
    </tr>
  );
}
