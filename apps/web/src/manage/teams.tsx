import { dataOf, type Query, type Schemas } from '@holdout/client';
import { personLabel, personTag } from '@holdout/formats/tables';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { Grants } from '../benchmark/grants.js';
import { TeamReveals } from '../benchmark/team-reveals.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { DialogButton } from '../ui/action-button.js';
import { Select, type Option, type Send, type Typed } from '../ui/form.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Table } from '../ui/table.js';
import { Filter, Search } from '../ui/url-filters.js';
import { useUrlState } from '../ui/url-state.js';
import { everyPage } from './every-page.js';
import { GrantButton } from './grant-button.js';

type Team = Schemas['TeamDetails'];

const KINDS: Option[] = [
  ['', 'All teams'],
  ['submissions', 'With submissions'],
  ['no-submissions', 'Without submissions'],
  ['grants', 'With grants'],
  ['no-members', 'Without members'],
];

const readTeams = (slug: string, query: Query<'listTeams'>): Promise<Schemas['TeamList']> =>
  dataOf(api.GET('/api/v1/benchmarks/{slug}/teams', { params: { path: { slug }, query } }));

export function Teams(): ReactNode {
  const { slug } = useBenchmark();
  const [{ search, with: having }] = useUrlState();
  // The values are not checked here, since the server explains an unknown one.
  const wanted = { search, with: having, ...usePage() } as Query<'listTeams'>;
  const query = useQuery({
    queryKey: ['teams', slug, wanted],
    queryFn: () => readTeams(slug, wanted),
    placeholderData: keepPreviousData,
  });
  const isFiltered = Boolean(search ?? having);
  return (
    <>
      <div className="toolbar" role="search">
        <Search urlKey="search" label="Search" placeholder="Team, member or address" />
        <Filter urlKey="with" label="Show" options={KINDS} />
      </div>
      <Loaded query={query}>
        {({ teams, total }) =>
          total === 0 ? (
            <Empty>
              {isFiltered
                ? 'No team matches.'
                : 'No teams yet. Whoever submits without one becomes a team of one.'}
            </Empty>
          ) : (
            <>
              <Table
                label="Teams"
                className="roomy"
                titles={['Team', 'Members', 'Grants', 'Actions']}
              >
                {teams.map((team) => (
                  <Row key={team.id} team={team} canMerge={isFiltered || total > 1} />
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

function Row({ team, canMerge }: { team: Team; canMerge: boolean }): ReactNode {
  const { id, name, alias, members } = team;
  const path = { slug: useBenchmark().slug, team: id };
  const merge: Send = (typed, header) =>
    dataOf(
      api.POST('/api/v1/benchmarks/{slug}/teams/{team}/merge', {
        params: { path, header },
        body: { into: typed('into') },
      }),
    );
  const remove = (typed: Typed): Promise<Team> => {
    const params = { path: { ...path, user: typed('user') } };
    return dataOf(api.DELETE('/api/v1/benchmarks/{slug}/teams/{team}/members/{user}', { params }));
  };
  return (
    <tr>
      <th scope="row">
        {name}
        {alias && <small className="aside">shown as {alias}</small>}
        {team.reveals && (
          <small className="aside">
            <TeamReveals reveals={team.reveals} />
          </small>
        )}
      </th>
      <td className="members">
        {members.map((member) => (
          <div key={member.id}>
            {member.name} <small>{personTag(member)}</small>
          </div>
        ))}
        {members.length === 0 && '–'}
      </td>
      <td>
        <Grants grants={team.grants} />
      </td>
      <td className="row-actions">
        <GrantButton team={team} />
        {canMerge && (
          <DialogButton label="Merge" title={`Merge ${name} into another team`} send={merge}>
            <p>
              <strong>This cannot be undone.</strong>
            </p>
            <OtherTeam id={id} />
          </DialogButton>
        )}
        {members.length > 0 && (
          <DialogButton
            label="Remove a member"
            title={`Remove a member of ${name}?`}
            action="Remove"
            send={remove}
          >
            <p>The entries stay with the team, and its invitation code ends.</p>
            <Select label="Member" name="user" required options={choices(members, personLabel)} />
          </DialogButton>
        )}
      </td>
    </tr>
  );
}

const choices = <One extends { id: string }>(all: One[], words: (one: One) => string): Option[] => [
  ['', 'Choose…'],
  ...all.map((one): Option => [one.id, words(one)]),
];

function OtherTeam({ id }: { id: string }): ReactNode {
  const { slug } = useBenchmark();
  const query = useQuery({
    queryKey: ['teams', slug, 'all'],
    queryFn: () => everyPage(async (page) => (await readTeams(slug, page)).teams),
  });
  const described = ({ name, members }: Team): string =>
    `${name}: ${members.map(personLabel).join(', ') || 'no members'}`;
  return (
    <Loaded query={query}>
      {(teams) => (
        <Select
          label="The team that remains"
          name="into"
          required
          options={choices(
            teams.filter((team) => team.id !== id),
            described,
          )}
        />
      )}
    </Loaded>
  );
}
