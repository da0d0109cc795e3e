import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { type Benchmark, markStale, Submission } from '@holdout/backend';
import { type Api, dataOf, type Schemas } from '@holdout/client';
import { connect } from '../remote/connect.js';
import { finalSubmission, sendSubmission } from '../remote/send-submission.js';
import { daysAfter, type DemoEntry } from './demo-benchmark.js';
import { check, type DemoSite } from './demo-site.js';
import { addressOf, type DemoUsers } from './demo-users.js';
import { writeFiles } from './files.js';

/** A key that identifies the entry on a later start, even if it has been renamed. */
const keyOf = ({ phase = 'main', track = 'main', name }: DemoEntry): string =>
  `demo/${phase}/${track}/${encodeURIComponent(name)}`;

/** Submits the entry, waits for its score and backdates it, skipping steps that are already done. */
export async function addEntry(
  site: DemoSite,
  users: DemoUsers,
  benchmark: Benchmark,
  entry: DemoEntry,
): Promise<void> {
  const sent = { phase: { benchmarkId: benchmark.id }, idempotencyKey: keyOf(entry) };
  const earlier = await site.db.manager.findOneBy(Submission, [
    { ...sent, user: { email: addressOf(entry.team), emailConfirmed: true } },
    { ...sent, user: { status: 'erased' } },
  ]);
  // An entry that is older than its benchmark has been backdated already.
  if (earlier && earlier.receivedAt < benchmark.createdAt) return;

  const member = connect(site.url, await users.tokenOf(entry.team), fetch);
  const submission = earlier
    ? await dataOf(member.GET('/api/v1/submissions/{id}', { params: { path: { id: earlier.id } } }))
    : await send(site, member, benchmark.slug, entry);
  check(await finalSubmission(member, submission));

  // Backdate in the database, since the API rightly has no route for it.
  await site.db.transaction(async (manager) => {
    const receivedAt = daysAfter(benchmark.createdAt, -entry.daysAgo);
    await manager.update(Submission, submission.id, { receivedAt });
    await markStale(manager, { benchmarkId: benchmark.id });
  });
}

async function send(
  { admin, scratch }: DemoSite,
  member: Api,
  slug: string,
  entry: DemoEntry,
): Promise<Schemas['Submission']> {
  const params = { path: { slug } };
  if (entry.baseline) {
    const path = { slug, user: addressOf(entry.team) };
    await dataOf(admin.PUT('/api/v1/benchmarks/{slug}/organisers/{user}', { params: { path } }));
  }
  const { terms } = await dataOf(member.GET('/api/v1/benchmarks/{slug}/rules', { params }));
  if (terms && !terms.acceptedAt) {
    const body = { version: terms.version };
    await dataOf(member.POST('/api/v1/benchmarks/{slug}/acceptances', { params, body }));
  }

  const folder = await mkdtemp(join(scratch, 'entry-'));
  await writeFiles(folder, entry.predictions());
  member.use({
    onRequest({ request: { headers } }) {
      if (headers.has('Idempotency-Key')) headers.set('Idempotency-Key', keyOf(entry));
    },
  });
  return sendSubmission(member, slug, [folder], entry);
}
