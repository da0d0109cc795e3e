import { dataOf, type Query, type Schemas } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { DialogButton } from '../ui/action-button.js';
import { Input, Select, type Option, type Typed } from '../ui/form.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Head, Table } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { everyPage } from './every-page.js';

type Team = Schemas['TeamDetails'];

const readTeams = (slug: string, query: Query<'listTeams'>): Promise<Schemas['TeamList']> =>
  dataOf(api.GET('/api/v1/benchmarks/{slug}/teams', { params: { path: { slug }, query } }));

export function Teams(): ReactNode {
  const { slug } = useBenchmark();
  const page = usePage();
  const query = useQuery({
    queryKey: ['teams', slug, page],
    queryFn: () => readTeams(slug, page),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {({ teams, total }) =>
        total === 0 ? (
          <Empty>No teams yet. Whoever submits without one becomes a team of one.</Empty>
        ) : (
          <>
            <Table label="Teams" className="roomy">
              <Head titles={['Team', 'Members', 'Actions']} />
              <tbody>
                {teams.map((team) => (
                  <Row key={team.id} team={team} canMerge={total > 1} />
                ))}
              </tbody>
            </Table>
            <Pager total={total} />
          </>
        )
      }
    </Loaded>
  );
}

function Row({ team, canMerge }: { team: Team; canMerge: boolean }): ReactNode {
  const { id, name, alias, members } = team;
  const path = { slug: useBenchmark().slug, team: id };
  const merge = (typed: Typed): Promise<Team> =>
    dataOf(
      api.POST('/api/v1/benchmarks/{slug}/teams/{team}/merge', {
        params: { path },
        body: { into: typed('into') },
      }),
    );
  const remove = (typed: Typed): Promise<Team> => {
    const params = { path: { ...path, user: typed('user') } };
    return dataOf(api.DELETE('/api/v1/benchmarks/{slug}/teams/{team}/members/{user}', { params }));
  };
  const [granted, setGranted] = useState<Schemas['Extension']>();
  return (
    <tr>
      <th scope="row">
        {name}
        {alias && <small className="aside">shown as {alias}</small>}
      </th>
      <td>{members.map((member) => member.name).join(', ') || '–'}</td>
      <td className="row-actions">
        <ExtendButton team={team} onGranted={setGranted} />
        {canMerge && (
          <DialogButton label="Merge" title={`Merge ${name} into another team?`} send={merge}>
            <p>
              Its members and entries go to the team that remains, and the board is reranked.{' '}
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
            <Select label="Member" name="user" required options={choices(members)} />
          </DialogButton>
        )}
        {granted && (
          <p className="note good" role="status">
            Granted in {granted.phase}: {granted.extraQuota} more on each limit
            {granted.closes && (
              <>
                , until <Time at={granted.closes} />
              </>
            )}
            .
          </p>
        )}
      </td>
    </tr>
  );
}

const choices = (named: { id: string; name: string }[]): Option[] => [
  ['', 'Choose…'],
  ...named.map(({ id, name }): Option => [id, name]),
];

function OtherTeam({ id }: { id: string }): ReactNode {
  const { slug } = useBenchmark();
  const query = useQuery({
    queryKey: ['teams', slug, 'all'],
    queryFn: () => everyPage(async (page) => (await readTeams(slug, page)).teams),
  });
  const described = (team: Team): Schemas['Team'] => ({
    id: team.id,
    name: `${team.name} (${team.members.map(({ name }) => name).join(', ') || 'no members'})`,
  });
  return (
    <Loaded query={query}>
      {(teams) => (
        <Select
          label="The team that remains"
          name="into"
          required
          options={choices(teams.filter((team) => team.id !== id).map(described))}
        />
      )}
    </Loaded>
  );
}

function ExtendButton(props: {
  team: Team;
  onGranted: (grant: Schemas['Extension']) => void;
}): ReactNode {
  const { team, onGranted } = props;
  const benchmark = useBenchmark();
  const send = async (typed: Typed): Promise<void> => {
    const params = {
      path: { slug: benchmark.slug, team: team.id },
      query: { phase: typed('phase') },
    };
    const closes = typed('closes') ? new Date(typed('closes')).toISOString() : undefined;
    const body = { extraQuota: Number(typed('extraQuota')), closes };
    onGranted(
      await dataOf(api.PUT('/api/v1/benchmarks/{slug}/teams/{team}/extension', { params, body })),
    );
  };
  return (
    <DialogButton label="Extend" title={`An extension for ${team.name}`} action="Grant" send={send}>
      <p>It replaces any earlier grant to this team in the phase.</p>
      <Select
        label="Phase"
        name="phase"
        defaultValue={phaseOf(benchmark).name}
        options={benchmark.phases.map(({ name }) => name)}
      />
      <Input
        label="Extra submissions"
        hint="Added to each limit of the quota."
        name="extraQuota"
        type="number"
        min={0}
        defaultValue={0}
      />
      <Input
        label="Later deadline"
        hint={`Optional. In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`}
        name="closes"
        type="datetime-local"
      />
    </DialogButton>
  );
}
