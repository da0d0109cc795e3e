import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, REFRESH_MS } from '../api.js';
import { ActionButton, DialogButton } from '../ui/action-button.js';
import { Copyable } from '../ui/copyable.js';
import { Checkbox, Form, Input, Select, type Typed } from '../ui/form.js';
import { count } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { Title } from '../ui/title.js';

type Webhook = Schemas['Webhook'];

const EVENTS: Record<Webhook['events'][number], string> = {
  'entry.scored': 'An entry is scored',
  'leader.changed': 'A board has a new leader',
  'phase.revealed': 'Scores are revealed',
  'phase.opened': 'A phase opens',
  'phase.closed': 'A phase closes',
};
const TYPES = Object.keys(EVENTS) as Webhook['events'];
/** Longer than a worker takes to find a test and to give up on a silent receiver. */
const TEST_SECONDS = 30;

export function Component(): ReactNode {
  const list = useQuery({
    queryKey: ['webhooks'],
    queryFn: () => dataOf(api.GET('/api/v1/webhooks')),
    refetchInterval: REFRESH_MS,
  });
  return (
    <>
      <Title parts={['Webhooks', 'Admin']} />
      <p className="muted">
        A webhook is told what happens in public benchmarks, and only what a visitor could read.
      </p>
      <Loaded query={list}>
        {({ webhooks }) =>
          webhooks.length === 0 ? (
            <Empty>There are no webhooks.</Empty>
          ) : (
            <Table
              label="Webhooks"
              className="roomy"
              titles={['To', 'Benchmark', 'Events', '#Waiting', '#Given up', 'Actions']}
            >
              {webhooks.map((webhook) => (
                <WebhookRow key={webhook.id} {...webhook} />
              ))}
            </Table>
          )
        }
      </Loaded>
      <h2>Add a webhook</h2>
      <AddWebhook />
    </>
  );
}

function WebhookRow(webhook: Webhook): ReactNode {
  const { id, origin, benchmark, events, format, isDisabled, waiting, failed } = webhook;
  const [outcome, setOutcome] = useState<string>();
  const path = { id };
  const test = async (): Promise<void> => {
    setOutcome('Sending a test…');
    const params = { path, query: { wait: TEST_SECONDS } };
    const { status, detail, responseCode } = await dataOf(
      api.POST('/api/v1/webhooks/{id}/test', { params }),
    ).finally(() => setOutcome(undefined));
    setOutcome(
      status === 'delivered'
        ? `The test was delivered. The receiver answered ${responseCode}.`
        : `The test was not delivered. ${detail ?? 'No worker has sent it yet.'}`,
    );
  };
  const resend = async (): Promise<void> =>
    setOutcome(
      (await dataOf(api.POST('/api/v1/webhooks/{id}/resend', { params: { path } }))).detail,
    );
  return (
    <>
      <tr>
        <th scope="row">
          <Link to={`/admin/deliveries?webhook=${id}`}>{origin}</Link>{' '}
          {isDisabled && <Tag tone="bad">disabled</Tag>}
          <small className="aside">{format === 'slack' ? 'Plain text for Slack' : 'JSON'}</small>
        </th>
        <td>{benchmark ?? 'All'}</td>
        <td>{events.length === TYPES.length ? 'All' : events.join(', ')}</td>
        <td className="number">{count(waiting)}</td>
        <td className="number">{count(failed)}</td>
        <td className="row-actions">
          <ActionButton label="Test" act={test} />
          {failed > 0 && <ActionButton label="Send again" act={resend} />}
          <DialogButton
            label="Remove"
            title={`Remove the webhook to ${origin}?`}
            send={() => dataOf(api.DELETE('/api/v1/webhooks/{id}', { params: { path } }))}
          >
            <p>Its waiting events and its log go with it. This cannot be undone.</p>
          </DialogButton>
        </td>
      </tr>
      {outcome && (
        <tr>
          <td colSpan={6}>
            <span role="status">{outcome}</span>
          </td>
        </tr>
      )}
    </>
  );
}

function AddWebhook(): ReactNode {
  const query = { limit: 1000 };
  const { data } = useQuery({
    queryKey: ['benchmarks', query],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks', { params: { query } })),
  });
  const add = (typed: Typed): Promise<Schemas['CreatedWebhook']> => {
    const body = {
      url: typed('url'),
      benchmark: typed('benchmark') || null,
      events: TYPES.filter(typed),
      format: (typed('format') || undefined) as Webhook['format'] | undefined,
    };
    return dataOf(api.POST('/api/v1/webhooks', { body }));
  };
  const showSecret = ({ secret }: Schemas['CreatedWebhook']): ReactNode => (
    <>
      <p>This secret signs its deliveries. Copy it now: it is shown only this once.</p>
      <Copyable what="the secret" text={secret} />
    </>
  );
  return (
    <Form action="Add the webhook" send={add} done={showSecret} clears>
      <Input
        label="Address"
        hint="It is stored encrypted, and only its host is shown again."
        name="url"
        type="url"
        autoComplete="off"
        required
      />
      <Select
        label="Benchmark"
        hint="One that is a draft or by invitation sends nothing."
        name="benchmark"
        options={[['', 'All'], ...(data?.benchmarks.map(({ slug }) => slug) ?? [])]}
      />
      <Select
        label="Format"
        name="format"
        options={[
          ['', 'JSON, unless the address is Slack’s'],
          ['slack', 'Plain text for Slack'],
        ]}
      />
      <div className="field" role="group" aria-label="Events">
        <strong>Events</strong>
        {TYPES.map((type) => (
          <Checkbox key={type} label={EVENTS[type]} name={type} defaultChecked />
        ))}
      </div>
    </Form>
  );
}
