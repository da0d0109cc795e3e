import { dataOf, type Query, type Schemas } from '@holdout/client';
import { personLabel } from '@holdout/formats';
import { askingFirst } from '../../remote/ask-first.js';
import { connect } from '../../remote/connect.js';
import type { ConfirmOptions } from '../../terminal/confirm.js';
import { report, type ReportOptions } from '../../terminal/output.js';
import { withWarnings } from '../../terminal/problems.js';
import { listing } from '../../terminal/table.js';
import { orNull } from '../options.js';

const OWN = '/api/v1/benchmarks/{slug}/team';
const ALL = '/api/v1/benchmarks/{slug}/teams';

const renderGrant = ({ phase, extraQuota, closes }: Schemas['Extension']): string =>
  `In ${phase} the team has ${extraQuota} extra, and ${closes ? `until ${closes}` : 'the usual deadline'}.`;

const renderReveals = (reveals: Schemas['TeamDetails']['reveals'] = []): string =>
  reveals.map(({ phase, count }) => `${count} in ${phase}`).join(', ');

function renderTeams(teams: Schemas['TeamDetails'][], total?: number): string {
  const hasReveals = teams.some(({ reveals }) => reveals);
  const revealsCell = (text: string): string[] => (hasReveals ? [text] : []);
  const rows = teams.flatMap(({ id, name, alias, members, grants = [], reveals }) => [
    [
      alias ? `${name} (shown as ${alias})` : name,
      id,
      ...revealsCell(renderReveals(reveals)),
      grants.map(renderGrant).join(' '),
    ],
    ...members.map((member) => [
      `  ${member.email ? personLabel(member) : member.name}`,
      member.id,
      ...revealsCell(''),
      '',
    ]),
  ]);
  const more =
    total !== undefined && teams.length < total
      ? '\n\nThere are more. See --limit and --offset.'
      : '';
  const hasGrants = teams.some(({ grants }) => grants?.length);
  const header = ['Team and members', 'Id', ...revealsCell('Reveals'), hasGrants ? 'Grants' : ''];
  return listing(header, rows) + more;
}

const renderOwn = ({ team, warnings }: Schemas['OwnTeam']): string =>
  team
    ? withWarnings({ warnings }, renderTeams([team]))
    : 'You have no team here. Submitting makes you a team of one.';

export async function show(slug: string, options: ReportOptions): Promise<void> {
  report(options, await dataOf(connect().GET(OWN, { params: { path: { slug } } })), renderOwn);
}

export async function set(
  slug: string,
  options: ConfirmOptions & { name?: string; alias?: string | false },
): Promise<void> {
  const body = { name: options.name, alias: orNull(options.alias) };
  const request = { params: { path: { slug } }, body };
  report(options, await askingFirst(options, (api) => dataOf(api.PATCH(OWN, request))), renderOwn);
}

export async function invite(slug: string, options: ReportOptions): Promise<void> {
  const made = await dataOf(connect().POST(`${OWN}/code`, { params: { path: { slug } } }));
  report(
    options,
    made,
    ({ code, expiresAt }) =>
      `Until ${expiresAt}, a teammate can run:\n  holdout team join ${slug} ${code}`,
  );
}

export async function join(slug: string, code: string, options: ConfirmOptions): Promise<void> {
  const request = { params: { path: { slug } }, body: { code } };
  report(
    options,
    await askingFirst(options, (api) => dataOf(api.POST(`${OWN}/join`, request))),
    renderOwn,
  );
}

export async function leave(slug: string, options: ReportOptions): Promise<void> {
  report(
    options,
    await dataOf(connect().POST(`${OWN}/leave`, { params: { path: { slug } } })),
    renderOwn,
  );
}

export async function list(
  slug: string,
  { json, ...query }: ReportOptions & Query<'listTeams'>,
): Promise<void> {
  const page = await dataOf(connect().GET(ALL, { params: { path: { slug }, query } }));
  report({ json }, page, ({ teams, total }) => renderTeams(teams, total));
}

export async function merge(
  slug: string,
  team: string,
  into: string,
  options: ConfirmOptions,
): Promise<void> {
  const request = { params: { path: { slug, team } }, body: { into } };
  const merged = await askingFirst(options, (api) =>
    dataOf(api.POST(`${ALL}/{team}/merge`, request)),
  );
  report(options, merged, () => withWarnings(merged, renderTeams([merged])));
}

export async function remove(
  slug: string,
  team: string,
  user: string,
  options: ReportOptions,
): Promise<void> {
  const params = { path: { slug, team, user } };
  report(
    options,
    await dataOf(connect().DELETE(`${ALL}/{team}/members/{user}`, { params })),
    (left) => renderTeams([left]),
  );
}

export async function extend(
  slug: string,
  team: string,
  options: ConfirmOptions & { phase?: string; extraQuota?: number; closes?: string | false },
): Promise<void> {
  const { phase, extraQuota, closes } = options;
  const body = { extraQuota, closes: orNull(closes) };
  const request = { params: { path: { slug, team }, query: { phase } }, body };
  const grant = await askingFirst(options, (api) =>
    dataOf(api.PUT(`${ALL}/{team}/extension`, request)),
  );
  report(options, grant, () => withWarnings(grant, renderGrant(grant)));
}
