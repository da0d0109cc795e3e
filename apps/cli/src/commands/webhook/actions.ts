import { dataOf, type Schemas } from '@holdout/client';
import { connect } from '../../remote/connect.js';
import { askSecret } from '../../terminal/ask.js';
import {
  CliError,
  progress,
  report,
  reportNotice,
  type ReportOptions,
} from '../../terminal/output.js';
import { listing } from '../../terminal/table.js';

/** Longer than a worker takes to find a test and to give up on a silent receiver. */
const TEST_SECONDS = 30;

export async function list(options: ReportOptions): Promise<void> {
  report(options, await dataOf(connect().GET('/api/v1/webhooks')), ({ webhooks }) =>
    listing(
      ['To', 'Benchmark', 'Events', 'Format', 'Waiting', 'Given up', 'Id'],
      webhooks.map((one) => [
        one.isDisabled ? `${one.origin} (disabled)` : one.origin,
        one.benchmark ?? '(all)',
        one.events.join(','),
        one.format,
        String(one.waiting),
        String(one.failed),
        one.id,
      ]),
    ),
  );
}

export async function add(
  url: string | undefined,
  options: ReportOptions &
    Pick<Schemas['NewWebhook'], 'benchmark' | 'format'> & { events?: string },
): Promise<void> {
  const { benchmark, format } = options;
  // The server names the events that there are.
  const events = options.events
    ?.split(',')
    .map((name) => name.trim()) as Schemas['NewWebhook']['events'];
  const api = connect();
  const body = { url: url ?? (await askSecret('address', options)), benchmark, events, format };
  const added = await dataOf(api.POST('/api/v1/webhooks', { body }));
  const whose = added.benchmark
    ? `${added.benchmark}, while it is public`
    : 'every public benchmark';
  progress(`It gets events of ${whose}. Try it with: holdout webhook test ${added.id}`);
  progress('The secret that signs its deliveries is shown only this once.');
  report(options, added, ({ secret }) => secret);
}

export async function test(id: string, options: ReportOptions): Promise<void> {
  const params = { path: { id }, query: { wait: TEST_SECONDS } };
  const delivery = await dataOf(connect().POST('/api/v1/webhooks/{id}/test', { params }));
  if (delivery.status !== 'delivered') {
    const detail = delivery.detail ?? 'No worker has sent it yet. See that one is running.';
    throw new CliError('not-delivered', `The test was not delivered. ${detail}`);
  }
  report(options, delivery, (sent) => `Delivered. The receiver answered ${sent.responseCode}.`);
}

export async function resend(id: string, options: ReportOptions): Promise<void> {
  const params = { path: { id } };
  reportNotice(options, await dataOf(connect().POST('/api/v1/webhooks/{id}/resend', { params })));
}

export async function remove(id: string, options: ReportOptions): Promise<void> {
  const params = { path: { id } };
  reportNotice(options, await dataOf(connect().DELETE('/api/v1/webhooks/{id}', { params })));
}
