import { dataOf, type Schemas } from '@holdout/client';
import { personLabel, personTag } from '@holdout/formats/tables';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useViewer } from '../shell/viewer.js';
import { DialogButton } from '../ui/action-button.js';
import { Form, Input } from '../ui/form.js';
import { count } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Title } from '../ui/title.js';
import { Teams } from './teams.js';

export function Component(): ReactNode {
  const { title, visibility } = useBenchmark();
  const isAdmin = Boolean(useViewer().data?.user?.isAdmin);
  return (
    <>
      <Title parts={['Teams and people', title]} />
      <div className="columns people">
        <People role="organisers" canChange={isAdmin}>
          They can push, reveal, and see every submission. So can any admin, and only an admin names
          them.
        </People>
        <People role="participants" canChange>
          {visibility === 'invitation'
            ? 'They can see this benchmark, which is by invitation.'
            : 'This benchmark is public, so nobody needs an invitation now.'}
        </People>
      </div>
      <h2>Teams</h2>
      <Teams />
    </>
  );
}

const WORDS = {
  organisers: { title: 'Organisers', field: 'New organiser’s address', add: 'Add' },
  participants: { title: 'Invited participants', field: 'Participant’s address', add: 'Invite' },
};

interface Props {
  role: keyof typeof WORDS;
  canChange: boolean;
  children: ReactNode;
}

function People({ role, canChange, children }: Props): ReactNode {
  const { slug } = useBenchmark();
  const { title, field, add } = WORDS[role];
  const query = useQuery({
    queryKey: [role, slug],
    queryFn: async (): Promise<Schemas['Person'][]> => {
      const params = { path: { slug } };
      return role === 'organisers'
        ? (await dataOf(api.GET('/api/v1/benchmarks/{slug}/organisers', { params }))).organisers
        : (await dataOf(api.GET('/api/v1/benchmarks/{slug}/participants', { params })))
            .participants;
    },
  });
  const route = `/api/v1/benchmarks/{slug}/${role}/{user}` as const;
  const naming = (user: string): { params: { path: { slug: string; user: string } } } => ({
    params: { path: { slug, user } },
  });
  return (
    // Folded, since a class's list would push the teams off the screen.
    <details className="card">
      <summary>
        {title}
        {query.data && ` (${count(query.data.length)})`}
      </summary>
      <p className="muted">{children}</p>
      {canChange && (
        <Form
          inline
          clears
          action={add}
          send={(typed) => dataOf(api.PUT(route, naming(typed('email'))))}
        >
          <Input label={field} name="email" type="email" required autoComplete="off" />
        </Form>
      )}
      <Loaded query={query}>
        {(people) =>
          people.length === 0 ? (
            <Empty>Nobody yet.</Empty>
          ) : (
            <Table label={title} titles={canChange ? ['Name', 'Actions'] : ['Name']}>
              {people.map((person) => (
                <tr key={person.id}>
                  <th scope="row">
                    {person.name}
                    <small className="aside">{personTag(person)}</small>
                  </th>
                  {canChange && (
                    <td className="row-actions">
                      <DialogButton
                        label="Remove"
                        title={`Remove ${personLabel(person)}?`}
                        send={() => dataOf(api.DELETE(route, naming(person.id)))}
                      >
                        <p>Their entries stay. To add them again you need their address.</p>
                      </DialogButton>
                    </td>
                  )}
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </details>
  );
}
