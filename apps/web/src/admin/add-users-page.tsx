import { dataOf, type Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { Copyable } from '../ui/copyable.js';
import { Form, Input, type Typed } from '../ui/form.js';
import { Title } from '../ui/title.js';
import { Roster } from './roster.js';

export function Component(): ReactNode {
  const create = (typed: Typed): Promise<Schemas['CreatedUser']> =>
    dataOf(api.POST('/api/v1/users', { body: { email: typed('email'), name: typed('name') } }));
  return (
    <div className="columns">
      <Title parts={['Add users', 'Admin']} />
      <section>
        <h2>One user</h2>
        <Form clears action="Create the user" send={create} done={(user) => <Created {...user} />}>
          <Input label="Name" name="name" required autoComplete="off" />
          <Input label="Address" name="email" type="email" required autoComplete="off" />
        </Form>
      </section>
      <section>
        <h2>A roster</h2>
        <Roster />
      </section>
    </div>
  );
}

function Created({ name, token }: Schemas['CreatedUser']): ReactNode {
  return (
    <>
      <p>
        {name} is approved. Their token is shown only this once. For the web site, make them a
        password link under Users.
      </p>
      <Copyable text={token} what="the token" />
    </>
  );
}
