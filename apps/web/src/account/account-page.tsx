import { dataOf } from '@holdout/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api.js';
import { SignedIn, type Viewer } from '../shell/viewer.js';
import { ActionButton } from '../ui/action-button.js';
import { Facts } from '../ui/facts.js';
import { Form, Input } from '../ui/form.js';
import { Empty } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Title } from '../ui/title.js';
import { signOut } from './auth.js';
import { NewPassword } from './fields.js';
import { Identities } from './identities.js';
import { Tokens } from './tokens.js';

export function Component(): ReactNode {
  return (
    <>
      <Title parts={['Account']} />
      <h1>Account</h1>
      <SignedIn to="see your account">
        {({ id, name, email, isAdmin, newsByMail }, viewer) => (
          <div className="columns" key={id}>
            <div>
              <Facts facts={{ Name: name, 'Email address': email, Role: isAdmin && 'Admin' }} />
              <ActionButton label="Sign out" act={signOut} />
              <Benchmarks viewer={viewer} />
              <NewsByMail isOn={newsByMail} />
              <Identities />
            </div>
            <div>
              <Tokens />
              <PasswordChange />
            </div>
          </div>
        )}
      </SignedIn>
    </>
  );
}

function Benchmarks({ viewer: { takesPartIn, organises } }: { viewer: Viewer }): ReactNode {
  const rows = [
    ...takesPartIn.map((one) => ({ ...one, page: 'entries', part: `Team ${one.team.name}` })),
    ...organises.map((one) => ({ ...one, page: 'manage', part: 'Organiser' })),
  ];
  return (
    <section>
      <h2>Your benchmarks</h2>
      {rows.length === 0 ? (
        <Empty>
          You take part in none yet. See <Link to="/">the benchmarks</Link>.
        </Empty>
      ) : (
        <Table label="Your benchmarks" titles={['Benchmark', 'Your part']}>
          {rows.map(({ slug, title, page, part }) => (
            <tr key={`${slug}/${page}`}>
              <th scope="row">
                <Link to={`/benchmarks/${slug}/${page}`}>{title}</Link>
              </th>
              <td>{part}</td>
            </tr>
          ))}
        </Table>
      )}
    </section>
  );
}

function NewsByMail({ isOn }: { isOn: boolean }): ReactNode {
  return (
    <section>
      <h2>News by mail</h2>
      <p role="status">
        {isOn
          ? 'It is on. If this site sends mail and your address is confirmed, you get the news of the benchmarks that you take part in.'
          : 'It is off. You still get mail about your account.'}
      </p>
      <ActionButton
        label={isOn ? 'Turn it off' : 'Turn it on'}
        act={() => dataOf(api.PATCH('/api/v1/me', { body: { newsByMail: !isOn } }))}
      />
    </section>
  );
}

function PasswordChange(): ReactNode {
  return (
    <section>
      <h2>Password</h2>
      <Form
        action="Change the password"
        clears
        send={(typed) => {
          const body = { currentPassword: typed('current'), password: typed('password') };
          return dataOf(api.POST('/api/v1/auth/password', { body }));
        }}
        done={({ detail }) => detail}
      >
        <Input
          label="Current password"
          hint="If you have none yet, a reset link sets one."
          name="current"
          type="password"
          autoComplete="current-password"
          required
        />
        <NewPassword label="New password" />
      </Form>
    </section>
  );
}
