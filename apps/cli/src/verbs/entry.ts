import { dataOf, type Query, type Schemas } from '@holdout/client';
import { decimalsFor, formatScore } from '@holdout/formats';
import { report, reportNotice, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { renderSubmission } from '../render/submission.js';
import { listing } from '../render/table.js';

const ONE = '/api/v1/submissions/{id}';

function renderEntries(submissions: Schemas['Submission'][], total?: number): string {
  const rows = submissions.map((one) => {
    const marks = (['final', 'private', 'anonymous', 'baseline', 'withdrawn'] as const).filter(
      (mark) => one[mark],
    );
    const notes = [
      ...marks,
      ...(one.disqualified ? [`disqualified: ${one.disqualified}`] : []),
      ...(one.sameAs?.length ? [`same predictions as ${one.sameAs.join(', ')}`] : []),
    ];
    const score = formatScore(one.result?.score.median, decimalsFor(one.result?.basis ?? 'all'));
    return [
      one.id,
      one.receivedAt,
      `${one.phase}/${one.track}`,
      one.team.name,
      one.name,
      one.status,
      score,
      notes.join('; '),
    ];
  });
  return listing(
    ['Id', 'Received', 'In', 'Team', 'Entry', 'Status', 'Median', 'Notes'],
    rows,
    total,
  );
}

const reportEntry = (options: ReportOptions, entry: Schemas['Submission']): void =>
  report(options, entry, () => renderEntries([entry]));

export async function list(
  slug: string,
  { json, ...query }: ReportOptions & Query<'listSubmissions'>,
): Promise<void> {
  const params = { path: { slug }, query };
  const page = await dataOf(connect().GET('/api/v1/benchmarks/{slug}/submissions', { params }));
  report({ json }, page, () => renderEntries(page.submissions, page.total));
}

export async function show(
  id: string,
  { json, details, ...query }: ReportOptions & Query<'getSubmission'> & { details?: boolean },
): Promise<void> {
  const entry = await dataOf(connect().GET(ONE, { params: { path: { id }, query } }));
  report({ json }, entry, () => `${renderEntries([entry])}\n\n${renderSubmission(entry, details)}`);
}

export async function set(
  id: string,
  options: ReportOptions & { public?: true; private?: true },
): Promise<void> {
  const { json, public: isPublic, ...change } = options;
  const body = { ...change, ...(isPublic && { private: false }) };
  reportEntry({ json }, await dataOf(connect().PATCH(ONE, { params: { path: { id } }, body })));
}

export async function withdraw(id: string, options: ReportOptions): Promise<void> {
  reportEntry(
    options,
    await dataOf(connect().POST(`${ONE}/withdrawal`, { params: { path: { id } } })),
  );
}

export async function disqualify(
  id: string,
  options: ReportOptions & { reason: string },
): Promise<void> {
  const request = { params: { path: { id } }, body: { reason: options.reason } };
  reportEntry(options, await dataOf(connect().PUT(`${ONE}/disqualification`, request)));
}

export async function reinstate(id: string, options: ReportOptions): Promise<void> {
  reportEntry(
    options,
    await dataOf(connect().DELETE(`${ONE}/disqualification`, { params: { path: { id } } })),
  );
}

export async function purge(
  id: string,
  options: ReportOptions & { confirm?: string },
): Promise<void> {
  const params = { path: { id }, query: { confirm: options.confirm } };
  reportNotice(options, await dataOf(connect().DELETE(ONE, { params })));
}
