import { dataOf, type Schemas } from '@holdout/client';
import { report, type PageOptions, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { listing } from '../render/table.js';

const OWN = '/api/v1/benchmarks/{slug}/team';
const ALL = '/api/v1/benchmarks/{slug}/teams';

function renderTeams(teams: Schemas['TeamDetails'][], total?: number): string {
  const rows = teams.flatMap(({ id, name, alias, members }) => [
    [alias ? `${name} (shown as ${alias})` : name, id],
    ...members.map((member) => [`  ${member.name}`, member.id]),
  ]);
  const more =
    total !== undefined && teams.length < total
      ? '\n\nThere are more. See --limit and --offset.'
      : '';
  return listing(['Team and members', 'Id'], rows) + more;
}

const renderOwn = ({ team }: Schemas['OwnTeam']): string =>
  team ? renderTeams([team]) : 'You have no team here. Submitting makes you a team of one.';

export async function show(slug: string, options: ReportOptions): Promise<void> {
  report(options, await dataOf(connect().GET(OWN, { params: { path: { slug } } })), renderOwn);
}

export async function set(
  slug: string,
  { json, name, alias }: ReportOptions & { name?: string; alias?: string | false },
): Promise<void> {
  const request = {
    params: { path: { slug } },
    body: { name, alias: alias === false ? null : alias },
  };
  report({ json }, await dataOf(connect().PATCH(OWN, request)), renderOwn);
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

export async function join(slug: string, code: string, options: ReportOptions): Promise<void> {
  const request = { params: { path: { slug } }, body: { code } };
  report(options, await dataOf(connect().POST(`${OWN}/join`, request)), renderOwn);
}

export async function leave(slug: string, options: ReportOptions): Promise<void> {
  report(
    options,
    await dataOf(connect().POST(`${OWN}/leave`, { params: { path: { slug } } })),
    renderOwn,
  );
}

export async function list(slug: string, { json, ...query }: PageOptions): Promise<void> {
  const page = await dataOf(connect().GET(ALL, { params: { path: { slug }, query } }));
  report({ json }, page, ({ teams, total }) => renderTeams(teams, total));
}

export async function merge(
  slug: string,
  team: string,
  into: string,
  options: ReportOptions,
): Promise<void> {
  const request = { params: { path: { slug, team } }, body: { into } };
  report(options, await dataOf(connect().POST(`${ALL}/{team}/merge`, request)), (merged) =>
    renderTeams([merged]),
  );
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
  {
    json,
    phase,
    ...body
  }: ReportOptions & { phase?: string; extraQuota?: number; closes?: string },
): Promise<void> {
  const request = { params: { path: { slug, team }, query: { phase } }, body };
  const set = await dataOf(connect().PUT(`${ALL}/{team}/extension`, request));
  report(
    { json },
    set,
    () =>
      `In ${set.phase} the team has ${set.extraQuota} extra, and ${set.closes ? `until ${set.closes}` : 'the usual deadline'}.`,
  );
}
