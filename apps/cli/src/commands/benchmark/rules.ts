import { dataOf, type Schemas } from '@holdout/client';
import { decodeText, fileSource, personLabel, printable } from '@holdout/formats';
import { askingFirst } from '../../remote/ask-first.js';
import { connect } from '../../remote/connect.js';
import type { ConfirmOptions } from '../../terminal/confirm.js';
import { report, type PageOptions, type ReportOptions } from '../../terminal/output.js';
import { withWarnings } from '../../terminal/problems.js';
import { listing } from '../../terminal/table.js';

const BENCHMARK = '/api/v1/benchmarks/{slug}';

interface RuleOptions
  extends ConfirmOptions, Partial<Pick<Schemas['Rules'], 'status' | 'visibility'>> {
  maxTeamSize?: number | 'none';
  lockTeams?: true;
  unlockTeams?: true;
  terms?: string | false;
}

export async function change(slug: string, options: RuleOptions): Promise<void> {
  const { status, visibility, maxTeamSize, lockTeams, unlockTeams, terms: file } = options;
  const body = {
    status,
    visibility,
    maxTeamSize: maxTeamSize === 'none' ? null : maxTeamSize,
    teamsLocked: unlockTeams ? false : lockTeams,
    terms: file === false ? null : file && decodeText(await fileSource(file).read(), file),
  };
  const params = { path: { slug } };
  const rules = Object.values(body).some((value) => value !== undefined)
    ? await askingFirst(options, (api) => dataOf(api.PATCH(`${BENCHMARK}/rules`, { params, body })))
    : await dataOf(connect().GET(`${BENCHMARK}/rules`, { params }));
  const lines = [
    `Status: ${rules.status}, ${rules.visibility === 'public' ? 'for everyone' : 'by invitation'}`,
    `Largest team: ${rules.maxTeamSize ?? 'any size'}`,
    `Teams: ${rules.teamsLocked ? 'locked' : 'open to change'}`,
    `Terms: ${rules.terms ? `version ${rules.terms.version}` : 'none'}`,
  ];
  report(options, rules, () => withWarnings(rules, lines.join('\n')));
}

export async function terms(
  slug: string,
  { json, accept, list, ...query }: PageOptions & { accept?: string; list?: true },
): Promise<void> {
  const api = connect();
  const path = { slug };
  if (list) {
    const page = await dataOf(api.GET(`${BENCHMARK}/acceptances`, { params: { path, query } }));
    const rows = page.acceptances.map(({ user, version, at }) => [personLabel(user), version, at]);
    return report({ json }, page, () => listing(['Who', 'Version', 'When'], rows, page.total));
  }
  const call = accept
    ? api.POST(`${BENCHMARK}/acceptances`, { params: { path }, body: { version: accept } })
    : api.GET(`${BENCHMARK}/rules`, { params: { path } });
  report({ json }, await dataOf(call), (rules) => renderTerms(slug, rules));
}

function renderTerms(slug: string, { terms }: Schemas['Rules']): string {
  if (!terms) return 'This benchmark has no terms.';
  const state = terms.acceptedAt
    ? `You accepted these terms at ${terms.acceptedAt}.`
    : `To accept them, run: holdout terms ${slug} --accept ${terms.version}`;
  return [...terms.text.split(/\r?\n/).map(printable), '', state].join('\n');
}

export async function roles(
  role: 'organisers' | 'participants',
  slug: string,
  { json, add, remove }: ReportOptions & { add?: string; remove?: string },
): Promise<void> {
  const api = connect();
  const one = `${BENCHMARK}/${role}/{user}` as const;
  if (add) await dataOf<object>(api.PUT(one, { params: { path: { slug, user: add } } }));
  if (remove) await dataOf<object>(api.DELETE(one, { params: { path: { slug, user: remove } } }));
  const call = api.GET(`${BENCHMARK}/${role}`, { params: { path: { slug } } });
  const list = await dataOf<Partial<Record<typeof role, Schemas['Person'][]>>>(call);
  report({ json }, list, () =>
    listing(
      ['Name', 'Address', 'Id'],
      (list[role] ?? []).map(({ id, name, email = '' }) => [name, email, id]),
    ),
  );
}
