import { dataOf, type Api, type Query, type Schemas } from '@holdout/client';
import { formatScore, printable } from '@holdout/formats';
import { typedAnswers } from '../../remote/answers.js';
import { askingFirst } from '../../remote/ask-first.js';
import { connect } from '../../remote/connect.js';
import type { ConfirmOptions } from '../../terminal/confirm.js';
import { report, reportNotice, type ReportOptions } from '../../terminal/output.js';
import { isColumnAssumed, without, withWarnings } from '../../terminal/problems.js';
import { renderProgramLog } from '../../terminal/program-log.js';
import { renderSubmission } from '../../terminal/submission.js';
import { listing } from '../../terminal/table.js';
import { orNull } from '../options.js';

const ONE = '/api/v1/submissions/{id}';
const MARKS = ['final', 'counts', 'late', 'private', 'anonymous', 'baseline', 'withdrawn'] as const;
const SEALED_NOT_JUDGED =
  'Sealed scores flag no entry, unless you add --sealed. The audit log records that.';

function renderEntries(submissions: Schemas['Submission'][], total?: number): string {
  // After a reveal, some scores are of other rows than the rest.
  const mixesParts = new Set(submissions.flatMap(({ result }) => result?.basis ?? [])).size > 1;
  const rows = submissions.map((one) => {
    const basis = one.result?.basis ?? 'all';
    const notes = [
      ...(mixesParts && basis !== 'all' ? [`on the ${basis} part`] : []),
      ...MARKS.filter((mark) => one[mark]),
      ...(one.formerTeam ? ['sent for a team that you have left'] : []),
      ...(one.disqualified ? [`disqualified: ${one.disqualified}`] : []),
      ...(one.nearlyPerfect?.length
        ? [`nearly perfect in ${one.nearlyPerfect.map(({ task }) => task).join(', ')}`]
        : []),
      ...(one.warnings.some(isColumnAssumed) ? ['column assumed'] : []),
      ...(one.sameAs?.length ? [`same predictions as ${one.sameAs.join(', ')}`] : []),
    ];
    const score = one.result ? formatScore(one.result.score.median, one.result.precision) : '-';
    return [
      one.id,
      one.receivedAt,
      `${one.phase}/${one.track}`,
      one.shownAs === one.team.name ? one.shownAs : `${one.team.name} (shown as ${one.shownAs})`,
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

/** What it declares, and its answers to the organiser's fields. */
function renderDeclared({ declared, fields }: Schemas['Submission']): string {
  return [...Object.entries(declared), ...Object.entries(fields ?? {})]
    .map(([name, value]) => `\n${printable(`${name}: ${String(value)}`)}`)
    .join('');
}

async function change(
  options: ConfirmOptions,
  action: (api: Api) => Promise<Schemas['Submission']>,
): Promise<void> {
  const entry = await askingFirst(options, action);
  let { warnings } = entry;
  if (!options.json && warnings.length > 0) {
    // The entry's warnings about its files and scores are no news here.
    const stored = await dataOf(connect().GET(ONE, { params: { path: { id: entry.id } } }));
    warnings = without(warnings, stored.warnings);
  }
  report(options, entry, () =>
    withWarnings({ warnings }, renderEntries([entry]) + renderDeclared(entry)),
  );
}

interface ListOptions extends ReportOptions, Omit<Query<'listSubmissions'>, 'breakdowns'> {
  breakdowns: boolean;
}

export async function list(
  slug: string,
  { json, breakdowns, ...query }: ListOptions,
): Promise<void> {
  // The table shows no breakdown.
  const wanted = json && breakdowns ? 'true' : 'false';
  const params = { path: { slug }, query: { ...query, breakdowns: wanted } } as const;
  const page = await dataOf(connect().GET('/api/v1/benchmarks/{slug}/submissions', { params }));
  const note = query.flagged && !query.sealed ? `\n\n${SEALED_NOT_JUDGED}` : '';
  report({ json }, page, () => renderEntries(page.submissions, page.total) + note);
}

export async function show(
  id: string,
  { json, details, ...query }: ReportOptions & Query<'getSubmission'> & { details?: boolean },
): Promise<void> {
  const entry = await dataOf(connect().GET(ONE, { params: { path: { id }, query } }));
  report(
    { json },
    entry,
    () =>
      `${renderEntries([entry])}${renderDeclared(entry)}\n\n${renderSubmission(entry, details)}`,
  );
}

export async function log(
  id: string,
  { json, ...query }: ReportOptions & Query<'getProgramLog'>,
): Promise<void> {
  const call = connect().GET(`${ONE}/program-log`, { params: { path: { id }, query } });
  report({ json }, await dataOf(call), renderProgramLog);
}

const TEXTS = [
  'paperUrl',
  'codeUrl',
  'parameters',
  'pretrainingTokens',
  'steps',
  'flops',
  'trainingCutoff',
] as const;
const FLAGS = ['preprocessingOnTrainOnly', 'testSetGuidedChoices'] as const;

interface SetOptions
  extends ConfirmOptions, Partial<Record<(typeof TEXTS | typeof FLAGS)[number], string | false>> {
  public?: true;
  private?: true;
  field?: string[];
}

export function set(id: string, options: SetOptions): Promise<void> {
  const { json, yes, public: isPublic, field, ...others } = options;
  const body: Record<string, unknown> = {
    ...others,
    ...(isPublic && { private: false }),
    ...(field && { fields: typedAnswers(field) }),
  };
  for (const key of TEXTS) body[key] = orNull(options[key]);
  for (const key of FLAGS)
    body[key] = options[key] ? options[key] === 'true' : orNull(options[key]);
  return change({ json, yes }, (api) => dataOf(api.PATCH(ONE, { params: { path: { id } }, body })));
}

export function withdraw(id: string, options: ConfirmOptions): Promise<void> {
  return change(options, (api) =>
    dataOf(api.POST(`${ONE}/withdrawal`, { params: { path: { id } } })),
  );
}

export function disqualify(
  id: string,
  options: ConfirmOptions & { reason: string },
): Promise<void> {
  const request = { params: { path: { id } }, body: { reason: options.reason } };
  return change(options, (api) => dataOf(api.PUT(`${ONE}/disqualification`, request)));
}

export function reinstate(id: string, options: ConfirmOptions): Promise<void> {
  const request = { params: { path: { id } } };
  return change(options, (api) => dataOf(api.DELETE(`${ONE}/disqualification`, request)));
}

export async function purge(
  id: string,
  options: ReportOptions & { confirm?: string },
): Promise<void> {
  const params = { path: { id }, query: { confirm: options.confirm } };
  reportNotice(options, await dataOf(connect().DELETE(ONE, { params })));
}
