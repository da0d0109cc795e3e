import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, REFRESH_MS } from '../api.js';
import { Grants } from '../benchmark/grants.js';
import { TeamReveals } from '../benchmark/team-reveals.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useRules } from '../benchmark/use-rules.js';
import { SignedIn } from '../shell/viewer.js';
import { DialogButton } from '../ui/action-button.js';
import { Copyable } from '../ui/copyable.js';
import { Facts } from '../ui/facts.js';
import { Form, Input, type Send } from '../ui/form.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';

export function Component(): ReactNode {
  const { title } = useBenchmark();
  return (
    <>
      <Title parts={['Team', title]} />
      <SignedIn to="see your team">{(user) => <OwnTeam user={user} />}</SignedIn>
    </>
  );
}

type Team = Omit<Schemas['TeamDetails'], 'id'>;

function OwnTeam({ user }: { user: Schemas['User'] }): ReactNode {
  const { slug } = useBenchmark();
  const rules = useRules();
  const own = useQuery({
    queryKey: ['own-team', slug],
    queryFn: () =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/team', { params: { path: { slug } } })),
    refetchInterval: REFRESH_MS,
  });
  // The team that a first submission would make.
  const alone: Team = { name: user.name, alias: null, members: [user] };
  return (
    <Loaded query={rules}>
      {({ teamsLocked, maxTeamSize }) => (
        <Loaded query={own}>
          {({ team }) => (
            <div className="columns">
              <Details team={team ?? alone} isLocked={teamsLocked} />
              {teamsLocked ? (
                <p className="note warn">
                  Teams are locked. Ask an organiser to change who is in yours. You can still set an
                  alias.
                </p>
              ) : (
                <div>
                  <Invitation team={team ?? alone} maxSize={maxTeamSize} />
                  <Joining team={team ?? alone} />
                </div>
              )}
            </div>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

function Details({ team, isLocked }: { team: Team; isLocked: boolean }): ReactNode {
  const { name, alias, members } = team;
  const params = { path: { slug: useBenchmark().slug } };
  // Only what differs is sent, so that a team of one keeps its name though a namesake has it too.
  const change: Send = (typed, header) => {
    const [newName, newAlias] = [typed('name').trim(), typed('alias').trim() || null];
    const body = {
      ...(!isLocked && newName !== name && { name: newName }),
      ...(newAlias !== alias && { alias: newAlias }),
    };
    return dataOf(
      api.PATCH('/api/v1/benchmarks/{slug}/team', { params: { ...params, header }, body }),
    );
  };
  return (
    <section>
      <h2>Your team</h2>
      <Facts
        facts={{
          Name: name,
          Alias: alias ?? 'None',
          Members: members.map((member) => <div key={member.id}>{member.name}</div>),
          Reveals: team.reveals && <TeamReveals reveals={team.reveals} />,
          Grants: team.grants && <Grants grants={team.grants} />,
        }}
      />
      <p className="muted">
        Members share the entries and the quota, and each can change the team.
      </p>
      <div className="row">
        <DialogButton label="Edit" title="Edit your team" action="Save" send={change}>
          <Input
            label="Team name"
            name="name"
            defaultValue={name}
            maxLength={100}
            disabled={isLocked}
            required
          />
          <Input
            label="Alias"
            hint="Optional. The public sees it in place of the name."
            name="alias"
            defaultValue={alias ?? ''}
            maxLength={100}
          />
        </DialogButton>
        {!isLocked && members.length > 1 && (
          <DialogButton
            label="Leave"
            title={`Leave “${name}”?`}
            send={() => dataOf(api.POST('/api/v1/benchmarks/{slug}/team/leave', { params }))}
          >
            <p>
              The entries stay with the team, and no quota comes back. You still see those that you
              sent. To return you need a new code.
            </p>
          </DialogButton>
        )}
      </div>
    </section>
  );
}

function Invitation({ team, maxSize }: { team: Team; maxSize: number | null }): ReactNode {
  const params = { path: { slug: useBenchmark().slug } };
  const limit = maxSize !== null && `A team has at most ${counted(maxSize, 'member')}.`;
  return (
    <>
      <h2>Invite someone</h2>
      {maxSize !== null && team.members.length >= maxSize ? (
        <p>Your team is full. {limit}</p>
      ) : (
        // The key hides an invitation code when the members change, since that may have revoked it.
        <Form
          key={team.members.map(({ id }) => id).join()}
          action="Make a code"
          send={() => dataOf(api.POST('/api/v1/benchmarks/{slug}/team/code', { params }))}
          done={({ code, expiresAt }) => (
            <>
              <p>
                It is shown only this once, and lasts until <Time at={expiresAt} />.
              </p>
              <Copyable what="the code" text={code} />
            </>
          )}
        >
          <p>Anyone with the code can join. A new code ends the one before. {limit}</p>
        </Form>
      )}
    </>
  );
}

function Joining({ team }: { team: Team }): ReactNode {
  const params = { path: { slug: useBenchmark().slug } };
  return (
    <>
      <h2>Join another team</h2>
      <p>Ask one of its members for a code.</p>
      <DialogButton
        label="Join with a code"
        title="Join another team"
        action="Join"
        send={(typed, header) =>
          dataOf(
            api.POST('/api/v1/benchmarks/{slug}/team/join', {
              params: { ...params, header },
              body: { code: typed('code') },
            }),
          )
        }
      >
        <p>
          {team.members.length > 1 && `You leave “${team.name}”, which keeps its entries. `}
          The quota that you have spent counts against the new team.
        </p>
        <Input label="Code" name="code" autoComplete="off" spellCheck={false} required />
      </DialogButton>
    </>
  );
}
